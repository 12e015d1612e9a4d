import { existsSync, readFileSync, readdirSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('src', import.meta.url));
// Threads and a fine-grained clock need cross-origin isolation.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

// The files that `npm start` was given.
const served = JSON.parse(process.env.SUREFOOT_SERVED ?? '[]') as string[];

const examples = readdirSync(new URL('examples', import.meta.url))
  .map((name) => `examples/${name}/index.html`)
  .filter((page) => existsSync(new URL(page, import.meta.url)));

const tests = readdirSync(new URL('tests', import.meta.url), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.ts'))
  .map((name) => `tests/${name.replaceAll(sep, '/')}`);
// Mocks, and warnings that come only once, need fresh modules. The rest spare the time to load them again.
const isolated = tests.filter((name) =>
  /\bvi\./.test(readFileSync(new URL(name, import.meta.url), 'utf8')),
);

export default defineConfig({
  cacheDir: '.build/vite',
  resolve: {
    alias: [
      { find: /^surefoot$/, replacement: `${source}/index.ts` },
      { find: /^surefoot\/(\w+)$/, replacement: `${source}/$1/index.ts` },
      { find: /^@dimforge\/rapier3d$/, replacement: '@dimforge/rapier3d/rapier.js' },
    ],
  },
  optimizeDeps: { exclude: ['@dimforge/rapier3d'] },
  server: { headers, fs: { allow: ['.', realpathSync('node_modules'), ...served] } },
  preview: { headers },
  // Relative addresses let the site run from any folder.
  base: './',
  build: {
    outDir: '.build/site',
    // In kB. Rapier's WebAssembly is inlined in one example.
    chunkSizeWarningLimit: 3000,
    rolldownOptions: { input: ['index.html', ...examples] },
  },
  test: {
    projects: [
      { extends: true, test: { name: 'isolated', include: isolated } },
      {
        extends: true,
        test: { name: 'shared', include: tests, exclude: isolated, isolate: false },
      },
    ],
    // vitest would leave one of two cores idle.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { inline: ['@dimforge/rapier3d'] } },
  },
});
