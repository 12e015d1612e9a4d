import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { describeApi } from './declarations.ts';

const OUT = resolve('.build/declarations');
const TSC = 'node_modules/typescript/bin/tsc';

beforeAll(() => {
  rmSync(OUT, { recursive: true, force: true });
  const compile = ['-p', 'tsconfig.build.json', '--emitDeclarationOnly', '--outDir', OUT];
  execFileSync(process.execPath, [TSC, ...compile]);
});

test('the public API is as recorded; after a deliberate change, run `npm run api`', async () => {
  const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const entries = Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([path, { types }]) => [name + path.slice(1), join(OUT, types.replace('./dist', ''))]);

  await expect(describeApi(Object.fromEntries(entries))).toMatchFileSnapshot('public-api.txt');
});

// The published declarations leave out every field that is tagged as internal.
test('the app, the command line and the examples need only the published types', () => {
  const users = { app: 'src/app', cli: 'src/cli', examples: 'examples' };
  rmSync(join(OUT, 'cli'), { recursive: true });
  for (const [name, from] of Object.entries(users)) {
    cpSync(from, join(OUT, name), { recursive: true });
  }
  const paths = { surefoot: ['./index.d.ts'], 'surefoot/*': ['./*/index.d.ts'] };
  const project = {
    extends: resolve('tsconfig.json'),
    compilerOptions: { paths },
    include: Object.keys(users),
  };
  writeFileSync(join(OUT, 'tsconfig.json'), JSON.stringify(project));
  const { status, stdout } = spawnSync(process.execPath, [TSC, '-p', OUT], { encoding: 'utf8' });
  expect([stdout, status]).toEqual(['', 0]);
});
