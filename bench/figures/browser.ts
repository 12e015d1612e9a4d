// Runs the same timings on a cross-origin isolated page, served as `npm start` serves the app.
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createServer } from 'vite';
import { launchBrowser } from '../../tests/support/browser.ts';
import type { Request } from './page.ts';
import type { Contest } from './turns.ts';

const PAGE = 'bench/figures/page.html';

export async function timeInBrowser(request: Request): Promise<Contest & { version: string }> {
  const paths = request.files.map((file) => resolve(file));
  const server = await createServer({
    logLevel: 'error',
    cacheDir: '.build/vite-bench',
    optimizeDeps: { entries: [PAGE] },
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
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls!.local[0] + PAGE, { timeout: 0 });
      const files = paths.map((path) => `/@fs${pathToFileURL(path).pathname}`);
      const contest = await page.evaluate((asked) => timeCrowds(asked), { ...request, files });
      return { ...contest, version: browser.version().split('.')[0] };
    } finally {
      await browser.close();
    }
  } finally {
    await server.close();
  }
}
