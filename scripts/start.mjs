// `npm start -- [CHARACTER [CLIPS...]] [--level=FILE] [Vite's options]`
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const MODEL = /\.(glb|gltf|fbx|vrma?|bvh)$/i;

function fail(message) {
  console.error(message);
  process.exit(1);
}

const given = [];
const forVite = [];
const words = process.argv.slice(2);
while (words.length > 0) {
  const word = words.shift();
  if (word === '--level' || word.startsWith('--level=')) {
    const file = word === '--level' ? words.shift() : word.slice('--level='.length);
    if (!file) fail('--level: it needs the name of a file.');
    given.push(file);
  } else if (MODEL.test(word) && !word.startsWith('-')) given.push(word);
  else forVite.push(word);
}

const paths = given.map((file) => {
  const path = resolve(process.env.INIT_CWD ?? '.', file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) fail(`${file}: there is no such file.`);
  return path;
});
// The page fetches them from Vite. Only these two formats have other files beside them.
const served = paths.map((path) => (/\.(gltf|fbx)$/i.test(path) ? dirname(path) : path));
process.env.SUREFOOT_SERVED = JSON.stringify(served);
process.env.VITE_GIVEN_URLS = JSON.stringify(
  paths.map((path) => `/@fs${pathToFileURL(path).pathname}`),
);

process.argv = [...process.argv.slice(0, 2), ...forVite];
await import(new URL('bin/vite.js', import.meta.resolve('vite/package.json')).href);
