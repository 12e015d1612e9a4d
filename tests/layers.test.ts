import { readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { expect, test } from 'vitest';
import { SCHEDULE } from '../src/systems/schedule.ts';

/** From the top down; a folder may import from its own row and any under it. */
const ROWS = [
  ['app', 'cli'],
  ['measure'],
  ['three', 'rapier'],
  ['index.ts'],
  ['commands'],
  ['ragdoll', 'navigation'],
  ['world'],
  ['systems'],
  ['components'],
  ['assets'],
  ['offline'],
  ['rig'],
  ['wasm'],
  ['math', 'options.ts'],
];
/** The same for AssemblyScript. The algorithms under `components` work on plain values alone. */
const KERNEL_ROWS = [
  ['exports.as.ts'],
  ['world'],
  ['systems'],
  ['kernel/draw'],
  ['kernel/lod'],
  ['kernel/footing'],
  ['kernel/gait'],
  ['kernel/motor'],
  ['kernel/steering', 'kernel/playback'],
  ['components'],
  ['kernel/ik'],
  ['kernel/animation', 'kernel/ground'],
  ['kernel/math'],
];
const isKernel = (path) => path.endsWith('.as.ts');
const rowOf = (path) =>
  (isKernel(path) ? KERNEL_ROWS : ROWS).findIndex((row) =>
    row.some((name) => path === name || path.startsWith(`${name}/`)),
  );

function importsOf(path, text) {
  const names = [...text.matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => name);
  const local = names
    .filter((name) => name.startsWith('.'))
    .map((name) => normalize(join(dirname(path), name)).replaceAll('\\', '/'))
    .map((name) => name.replace(/\.as$/, '.as.ts'));
  return { names, local };
}

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.tsx?$/.test(path) && !path.includes('generated'))
  .map((path) => {
    const text = readFileSync(join('src', path), 'utf8');
    return { path, folder: path.split('/')[0], text, ...importsOf(path, text) };
  });

const offenders = (isWrong) => sources.filter(isWrong).map(({ path }) => path);

test('every folder has its row, and imports never run up the list', () => {
  expect(offenders(({ path }) => rowOf(path) < 0)).toEqual([]);
  const upwards = sources.flatMap(({ path, local }) =>
    local.filter((to) => rowOf(to) >= 0 && rowOf(to) < rowOf(path)).map((to) => `${path} -> ${to}`),
  );
  expect(upwards).toEqual([]);
});

test('no files import each other in a circle', () => {
  // A circle through types counts too.
  const graph = new Map(sources.map(({ path, local }) => [path, local]));
  const cleared = new Set();
  const circles = [];
  const visit = (path, trail) => {
    if (trail.includes(path))
      circles.push([...trail.slice(trail.indexOf(path)), path].join(' -> '));
    else if (!cleared.has(path)) {
      for (const next of graph.get(path) ?? []) visit(next, [...trail, path]);
      cleared.add(path);
    }
  };
  for (const { path } of sources) visit(path, []);
  expect(circles).toEqual([]);
});

test('the app and the command line use only the entry points', () => {
  const isPublic = (to) => rowOf(to) <= rowOf('measure') || /^(\w+\/)?index\.ts$/.test(to);
  const isClient = ({ folder }) => ['app', 'cli', 'measure'].includes(folder);
  expect(offenders((source) => isClient(source) && !source.local.every(isPublic))).toEqual([]);
});

test('each system of the schedule is one file, says what it touches, and imports no other', () => {
  const isSystem = (path) => /^systems\/(?!schedule)[\w.-]+$/.test(path);
  const systems = sources.filter(({ path }) => isSystem(path));
  expect(systems.map(({ path }) => basename(path).split('.')[0]).toSorted()).toEqual(
    SCHEDULE.map(({ name }) => name).toSorted(),
  );
  for (const { text } of systems) expect(text).toMatch(/^\/\/ Reads: [^]*^\/\/ Writes: /m);
  expect(offenders(({ folder, local }) => folder === 'systems' && local.some(isSystem))).toEqual(
    [],
  );
});

test('the two languages meet only in the generated file', () => {
  const crosses = ({ path, local }) => local.some((to) => isKernel(to) !== isKernel(path));
  expect(offenders(crosses)).toEqual([]);
});

test("the kernel's only globals are its thread's scratch", () => {
  const globals = sources
    .filter(({ path }) => isKernel(path))
    .flatMap(({ text }) => [...text.matchAll(/^(?:export )?let (\w+)/gm)].map(([, name]) => name));
  expect(globals.toSorted()).toEqual(['thread', 'workspace']);
});

test.each([
  ['bitecs', ['components', 'systems', 'world']],
  ['three', ['assets', 'three', 'app', 'cli', 'measure']],
])('only the folders that need %s import it', (library, allowed) => {
  const uses = ({ names }) => names.some((name) => name.split('/')[0] === library);
  expect(offenders((source) => uses(source) && !allowed.includes(source.folder))).toEqual([]);
});

test('nothing that a tick runs on reads the page, a clock or Math.random', () => {
  const outside = /\b(document\.|window\.|performance\.now|Date\.now|new Date|Math\.random)/;
  const isLow = ({ path, folder }) =>
    (rowOf(path) >= rowOf('systems') && folder !== 'assets') || rowOf(path) === rowOf('ragdoll');
  expect(offenders((source) => isLow(source) && outside.test(source.text))).toEqual([]);
});
