import { createWorld, groundFromHeight, inspectCharacter, loadCharacter } from 'surefoot';
import { loadMannequin, moveTo, play, spawn, update } from 'surefoot';
import { buildModel, linkModel } from 'surefoot/three';
import { AnimationMixer, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { describe, expect, test } from 'vitest';
import { skinnedVertices } from '../pose/oracle.ts';
import { corpusFile, noCorpus } from '../support/corpus.ts';

const EVERY = 37;
const mannequin = await loadMannequin();
const meshesOf = (scene) => scene.getObjectsByProperty('isSkinnedMesh', true);

/** Metres between the model's vertices, as three skins them, and the engine's. */
function widestGap(scene, world, entity, character) {
  scene.updateMatrixWorld(true);
  const { x, y, z, heading } = world.components.Transform;
  const wanted = skinnedVertices(world, entity, character, EVERY).map((point) =>
    point.applyAxisAngle(new Vector3(0, 1, 0), heading[0]).add({ x: x[0], y: y[0], z: z[0] }),
  );
  const drawn = meshesOf(scene).flatMap((mesh) =>
    Array.from({ length: Math.ceil(mesh.geometry.attributes.position.count / EVERY) }, (_, i) =>
      mesh.localToWorld(mesh.getVertexPosition(i * EVERY, new Vector3())),
    ),
  );
  expect(drawn).toHaveLength(wanted.length);
  return Math.max(...drawn.map((point, i) => point.distanceTo(wanted[i])));
}

async function expectToPlay(character, name) {
  const { scene, animations } = buildModel(character);
  const model = clone(scene);
  const clip = animations.find((each) => each.name === name);
  const time = 0.37 * clip.duration;
  const mixer = new AnimationMixer(model);
  mixer.clipAction(clip).play();
  mixer.update(time);
  const world = await createWorld({ capacity: 1 });
  const entity = spawn(world, character, { feet: 'off' });
  play(world, entity, name, { fade: 0, time, speed: 0 });
  update(world, 1 / 60);
  expect(widestGap(model, world, entity, character)).toBeLessThan(0.002);
  expect(widestGap(scene, world, entity, character)).toBeGreaterThan(0.02);
}

async function expectToLink(character, withMixer) {
  const { scene, animations } = buildModel(character);
  const model = clone(scene);
  const mixer = new AnimationMixer(model);
  const walk = inspectCharacter(character).clips.findIndex(({ role }) => role === 'walk');
  if (withMixer) mixer.clipAction(animations[walk]).play();
  const world = await createWorld({ capacity: 1, ground: groundFromHeight((x) => 0.3 * x) });
  const entity = spawn(world, character, { position: [3, 1, 4] });
  linkModel(world, entity, model, withMixer ? { mixer } : {});
  moveTo(world, entity, [9, 2.7, 5]);
  for (let tick = 0; tick < 45; tick++) {
    mixer.update(1 / 30);
    update(world, 1 / 30);
  }
  expect(widestGap(model, world, entity, character)).toBeLessThan(0.002);
}

test("a mixer poses a built model's clone as the engine poses the character", () =>
  expectToPlay(mannequin, 'wave'));

test.each(['STEP', 'CUBICSPLINE'])('%s keys keep their shape', (interpolation) => {
  const joint = mannequin.boneNames.indexOf('hips');
  const held = [
    [0, 1.3, 0],
    [1, 1, 0],
  ];
  const keys = interpolation === 'STEP' ? held : held.flatMap((at) => [[0, 0, 2], at, [0, 0, 2]]);
  const [times, values] = [Float32Array.of(0, 1), Float32Array.from(keys.flat())];
  const tracks = [{ joint, path: 'translation', interpolation, times, values }];
  const clips = [...mannequin.clips, { name: 'shift', duration: 1, tracks }];
  return expectToPlay({ ...mannequin, clips }, 'shift');
});

test.each([false, true])('it can be linked, with a mixer: %s', (withMixer) =>
  expectToLink(mannequin, withMixer),
);

test('its bones are in order, and changing it leaves the character alone', () => {
  const numbersOf = ({ scene, animations }) => [
    meshesOf(scene)[0].geometry.attributes.position.array,
    animations[0].tracks[0].values,
  ];
  const model = buildModel(mannequin);
  const { bones } = meshesOf(model.scene)[0].skeleton;
  expect(bones.map(({ name }) => name)).toEqual(mannequin.boneNames);
  const before = numbersOf(model).map((values) => values.slice());
  for (const values of numbersOf(model)) values.fill(0);
  expect(numbersOf(buildModel(mannequin))).toEqual(before);
  expect(() => buildModel(loadMannequin)).toThrow('not a character');
});

describe.skipIf(noCorpus)('from a file', () => {
  test.each(['biped/Female_Adult_01.fbx', 'godot/platformer-player.glb'])('%s', async (file) => {
    const character = await loadCharacter(corpusFile(file));
    await expectToPlay(character, 'get-up-back');
    await expectToLink(character, false);
    await expectToLink(character, true);
  });
});
