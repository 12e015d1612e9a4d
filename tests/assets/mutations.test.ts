import { describe, expect, it } from 'vitest';
import { loadCharacter } from '../../src/index.ts';
import { seededRandom } from '../support/random.ts';
import { rewrite } from './support/rewrite.ts';
import { toBvh } from './support/write-bvh.ts';
import { toFbx } from './support/write-fbx.ts';
import { packGlb, toGltf } from './support/write-gltf.ts';

/** Set it higher for a longer hunt. */
const ROUNDS = Number(process.env.SUREFOOT_MUTATIONS ?? 8);
const ODD_VALUES = [
  -1,
  0,
  1,
  2,
  7,
  0.5,
  1e9,
  1e30,
  -1e30,
  2 ** 32,
  null,
  '',
  'x',
  [],
  {},
  [0],
  undefined,
];
const ODD_WORDS = ['nan', '1e99', '-1', '0', '{', '}', '', 'JOINT', '99999999'];

const model = () => rewrite({ seed: 1, clips: ['walk'] });
const gltf = await toGltf(model());
const pick = (random, list) => list[Math.floor(random(0, list.length))];

function mutateJson(random) {
  const json = structuredClone(gltf.json);
  let [holder, key] = [json, pick(random, Object.keys(json))];
  while (holder[key] instanceof Object && Object.keys(holder[key]).length > 0 && random() < 0.9) {
    holder = holder[key];
    key = pick(random, Object.keys(holder));
  }
  holder[key] = pick(random, ODD_VALUES);
  return packGlb({ json, binary: gltf.binary });
}

const mutateBytes = (original) => (random) => {
  const bytes = Buffer.from(original);
  for (let count = random(0, 3); count > 0; count--) {
    const at = 4 * Math.floor(random(0, bytes.length / 4 - 1));
    if (random() < 0.5) bytes[at + Math.floor(random(0, 4))] = random(0, 256);
    else bytes.writeFloatLE(pick(random, [NaN, Infinity, 3e38, -1e12, 0]), at);
  }
  return bytes;
};

const mutateWords = (original) => (random) => {
  const words = String(original).split(/([\s,]+)/);
  // The structure is at the start, and gets most of the attention.
  words[2 * Math.floor((random() ** 3 * words.length) / 2)] = pick(random, ODD_WORDS);
  return words.join('');
};

function numbersOf({ rig, meshes, clips, locomotion }) {
  return [
    [rig.height, ...locomotion.gaits.map(({ speed }) => speed)],
    rig.rest,
    rig.inverseBinds,
    ...meshes.flatMap(({ positions, normals, weights }) => [positions, normals, weights]),
    ...clips.flatMap(({ tracks }) => tracks.map(({ values }) => values)),
  ];
}

describe('a damaged file either loads whole or is refused by name', () => {
  const body = rewrite({ clips: [] });
  it.each([
    ['glTF structure', 3, mutateJson],
    ['GLB bytes', 1, mutateBytes(packGlb(gltf))],
    ['binary FBX', 1, mutateBytes(toFbx(model()))],
    ['text FBX', 0.5, mutateWords(toFbx(model(), { text: true }))],
    ['BVH', 1, mutateWords(toBvh(model()))],
  ])('%s', async (kind, share, mutate) => {
    let refused = 0;
    for (let seed = 0; seed < share * ROUNDS; seed++) {
      const file = new File([mutate(seededRandom(seed))], 'mutant');
      const loading = kind === 'BVH' ? loadCharacter(body, { clips: [file] }) : loadCharacter(file);
      const result = await loading.catch((error) => error);
      if (result instanceof Error) {
        expect(result.message, `seed ${seed}`).toMatch(/^mutant: [a-z][^\n]+\.$/);
        refused++;
        continue;
      }
      const { rig, meshes } = result;
      expect(
        numbersOf(result).every((list) => list.every(Number.isFinite)),
        `seed ${seed}`,
      ).toBe(true);
      for (const { slots, indices, positions } of meshes) {
        expect(slots.every((slot) => slot < rig.slotJoints.length)).toBe(true);
        expect(indices.every((index) => index < positions.length / 3)).toBe(true);
      }
    }
    expect(refused).toBeGreaterThan(0);
  });
});
