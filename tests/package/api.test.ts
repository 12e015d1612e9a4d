import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { describeApi } from './declarations.ts';

const OUT = resolve('.build/declarations');

test('the public API is as recorded; after a deliberate change, run `npm run api`', async () => {
  const compile = ['-p', 'tsconfig.build.json', '--emitDeclarationOnly', '--outDir', OUT];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...compile]);
  const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const entries = Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([path, { types }]) => [name + path.slice(1), join(OUT, types.replace('./dist', ''))]);

  await expect(describeApi(Object.fromEntries(entries))).toMatchFileSnapshot('public-api.txt');
});
