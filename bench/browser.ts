// Runs a benchmark on a cross-origin isolated page, served as `npm start` serves the app.
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { createServer } from 'vite';
import { launchBrowser } from '../tests/support/browser.ts';

export interface PageOptions {
  /** From the project's root. */
  readonly page: string;
  /** The paths of files that the page may fetch. */
  readonly files: readonly string[];
  /** For Chromium. */
  readonly flags?: readonly string[];
}

/** `run` is given the page, and the address of each file. */
export async function onPage<Result>(
  { page, files, flags = [] }: PageOptions,
  run: (page: Page, addresses: string[]) => Promise<Result>,
): Promise<Result & { version: string }> {
  const paths = files.map((file) => resolve(file));
  const server = await createServer({
    logLevel: 'error',
    cacheDir: '.build/vite-bench',
    optimizeDeps: { entries: [page] },
    // A model's buffers and images lie beside it.
    server: {
      host: '127.0.0.1',
      port: 0,
      watch: null,
      hmr: false,
      fs: { allow: paths.map(dirname) },
    },
  });
  await server.listen();
  try {
    const browser = await launchBrowser(flags);
    try {
      const tab = await browser.newPage();
      await tab.goto(server.resolvedUrls!.local[0] + page, { timeout: 0 });
      const addresses = paths.map((path) => `/@fs${pathToFileURL(path).pathname}`);
      return { ...(await run(tab, addresses)), version: browser.version().split('.')[0] };
    } finally {
      await browser.close();
    }
  } finally {
    await server.close();
  }
}
