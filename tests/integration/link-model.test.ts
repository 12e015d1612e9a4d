import { boneMatrix, createWorld, despawn, disposeWorld, drive, groundFromHeight } from 'surefoot';
import { loadCharacter, moveTo, reach, spawn, update } from 'surefoot';
import { linkModel } from 'surefoot/three';
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { describe, expect, test } from 'vitest';
import { readModels } from '../../src/assets/files/read-model.ts';
import { openSource } from '../../src/assets/files/source.ts';
import { buildMannequin } from '../../src/assets/mannequin/index.ts';
import { stateOf } from '../../src/world/state.ts';
import { courseOf, level, LIMITS, RAMP, STAIRS } from '../feet/courses.ts';
import { corpusFile, noCorpus } from '../support/corpus.ts';
import { driveAlong, ownMixer } from './host.ts';

const gltf = buildMannequin();
const mannequin = await loadCharacter(gltf);
const SLOPE = groundFromHeight((x) => 0.3 * x);
const clipNamed = (name) => THREE.AnimationClip.findByName(gltf.animations, name);
const placeOf = (node) => node.getWorldPosition(new THREE.Vector3());

function transformsOf(model) {
  const numbers = [];
  model.updateMatrixWorld(true);
  model.traverse((node) => numbers.push(...node.matrixWorld.elements));
  return numbers;
}

const widestGap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

/** Around every vertex, as three skins the model. */
function boundsOfModel(model) {
  model.updateWorldMatrix(true, false);
  model.updateMatrixWorld(true);
  return new THREE.Box3().setFromObject(model, true);
}

/** Around every vertex, as a crowd's shader skins the character. */
function boundsOfPalette({ components: { Palette, Transform } }, { meshes }) {
  const bounds = new THREE.Box3();
  for (const { positions, slots, weights } of meshes) {
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const from = [...positions.subarray(3 * vertex, 3 * vertex + 3), 1];
      const to = [0, 0, 0];
      for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
        for (let at = 0; at < 12; at++) {
          to[at >> 2] +=
            weights[i] * from[at & 3] * Palette.matrices[Palette.offset[0] + 12 * slots[i] + at];
        }
      }
      const point = new THREE.Vector3(...to).multiplyScalar(Transform.scale[0]);
      point.applyAxisAngle(THREE.Object3D.DEFAULT_UP, Transform.heading[0]);
      bounds.expandByPoint(point.add({ x: Transform.x[0], y: Transform.y[0], z: Transform.z[0] }));
    }
  }
  return bounds;
}

async function expectToFollow(character, model) {
  const parent = new THREE.Group().add(model);
  parent.position.set(5, 1, -2);
  parent.rotation.y = 1;
  const world = await createWorld({ capacity: 1, ground: SLOPE });
  const entity = spawn(world, character, { position: [3, 1, 4], scale: 1.2 });
  linkModel(world, entity, model);
  moveTo(world, entity, [9, 2.7, 5]);
  for (let tick = 0; tick < 45; tick++) update(world, 1 / 30);
  const [drawn, wanted] = [boundsOfModel(model), boundsOfPalette(world, character)];
  expect(drawn.min.distanceTo(wanted.min) + drawn.max.distanceTo(wanted.max)).toBeLessThan(0.002);
  return { world, entity };
}

/** The host's mixer plays a clip that stands still, so it never writes to a bone a second time. */
async function heldOnSlope(options = {}) {
  const model = clone(gltf.scene);
  const mixer = new THREE.AnimationMixer(model);
  const action = mixer.clipAction(clipNamed('wave')).play().setEffectiveTimeScale(0);
  const world = await createWorld({ capacity: 1, ground: SLOPE });
  const entity = spawn(world, mannequin, options);
  const unlink = linkModel(world, entity, model, { mixer });
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      mixer.update(1 / 60);
      drive(world, entity, { position: [0, 0, 0] });
      update(world, 1 / 60);
    }
    return transformsOf(model);
  };
  return { model, mixer, action, world, entity, unlink, run };
}

describe('a linked model', () => {
  test('follows its character, and keeps its material, morph targets and children', async () => {
    const model = clone(gltf.scene);
    const mesh = model.getObjectByName('body');
    const { material } = mesh;
    mesh.geometry = mesh.geometry.clone();
    mesh.geometry.morphAttributes.position = [mesh.geometry.attributes.position];
    mesh.updateMorphTargets();
    mesh.morphTargetInfluences[0] = 0.5;
    const sword = new THREE.Object3D();
    model.getObjectByName('rightHand').add(sword);

    const { world, entity } = await expectToFollow(mannequin, model);
    const hand = new THREE.Vector3().fromArray(boneMatrix(world, entity, 'rightHand'), 12);
    expect(placeOf(sword).distanceTo(hand)).toBeLessThan(1e-4);
    expect(mesh.material).toBe(material);
    expect(mesh.morphTargetInfluences).toEqual([0.5]);
  });

  test.each([
    ['its own function', ({ unlink }) => [unlink(), unlink()]],
    ['despawn', ({ world, entity }) => despawn(world, entity)],
    ['disposeWorld', ({ world }) => disposeWorld(world)],
  ])('is given back as its mixer has it by %s, and can be linked again', async (_, letGo) => {
    const held = await heldOnSlope();
    const untouched = clone(gltf.scene);
    const mixer = new THREE.AnimationMixer(untouched);
    mixer.clipAction(clipNamed('wave')).play();
    mixer.update(0);
    expect(widestGap(held.run(30), transformsOf(untouched))).toBeGreaterThan(0.05);
    letGo(held);
    expect(widestGap(transformsOf(held.model), transformsOf(untouched))).toBeLessThan(1e-6);
    const world = await createWorld({ capacity: 1 });
    linkModel(world, spawn(world, mannequin), held.model);
  });

  test('leaves no memory and no system behind, however often it comes and goes', async () => {
    const world = await createWorld({ capacity: 1 });
    const { heap, pipeline } = stateOf(world);
    const { length: systems } = pipeline.stages;
    const model = clone(gltf.scene);
    const usedAfter = (rounds) => {
      for (let round = 0; round < rounds; round++) {
        const entity = spawn(world, mannequin);
        linkModel(world, entity, model, { mixer: new THREE.AnimationMixer(model) });
        drive(world, entity, { position: [0, 0, 0] });
        update(world, 1 / 60);
        despawn(world, entity);
      }
      return heap.usedBytes;
    };
    const used = usedAfter(2);
    expect(usedAfter(30)).toBe(used);
    expect(pipeline.stages).toHaveLength(systems);
  });

  test('refuses another model, a model in use, and what is no model or mixer', async () => {
    const { world, entity, model } = await heldOnSlope();
    expect(() => linkModel(world, entity, model)).toThrow(/already linked/);
    expect(() => linkModel(world, entity, new THREE.Group())).toThrow(
      /has no bone "\w+" where mannequin has one/,
    );
    expect(() => linkModel(world, entity, gltf)).toThrow(/Object3D, such as gltf.scene/);
    expect(() => linkModel(world, entity, clone(gltf.scene), { mixer: {} })).toThrow(
      /AnimationMixer/,
    );
  });
});

describe("with the host's own mixer", () => {
  test('corrections do not pile up, though the mixer skips unchanged bones or starts again', async () => {
    const { model, action, run } = await heldOnSlope();
    const settled = run(90);
    const [left, right] = ['leftFoot', 'rightFoot'].map((name) =>
      placeOf(model.getObjectByName(name)),
    );
    expect((left.y - right.y) / (left.x - right.x)).toBeCloseTo(0.3, 1);
    expect(widestGap(run(300), settled)).toBeLessThan(1e-4);

    // At half weight the mixer mixes in the values that it found in the bones as the action started.
    const restarted = () => (
      action.stop().play().setEffectiveTimeScale(0).setEffectiveWeight(0.5),
      run(90)
    );
    const once = restarted();
    expect(widestGap([restarted(), restarted()][1], once)).toBeLessThan(1e-4);
  });

  test.each([
    ['flat', courseOf(level(5)), 'walk', 1.2],
    ['flat', courseOf(level(3)), 'walk', 0.6],
    ['flat', courseOf(level(10)), 'run', 4],
    ['slope', courseOf(RAMP), 'walk', 1.2],
    ['stairs', courseOf(STAIRS), 'walk', 0.7],
  ])('feet are planted in its gait (%s, case %#)', async (kind, course, clip, speed) => {
    const prepare = ownMixer(gltf, 'idle', clip);
    const { skate, sink, posture } = await driveAlong(mannequin, course, { speed, prepare });
    expect(skate).toBeLessThan(LIMITS[kind].skate);
    expect(sink).toBeLessThan(LIMITS[kind].sink);
    expect(posture).toBeGreaterThan(80);
  });

  test('a goal works on top of its pose', async () => {
    const { world, entity, model, run } = await heldOnSlope();
    const target = new THREE.Vector3(0.2, 1.3, 0.35);
    reach(world, entity, 'leftHand', target.toArray());
    run(60);
    expect(placeOf(model.getObjectByName('leftHand')).distanceTo(target)).toBeLessThan(0.005);
  });

  test('planting beats reactive feet on stairs, even at up to three treads a step', async () => {
    const prepare = ownMixer(gltf, 'idle', 'walk');
    const [planted, reactive] = await Promise.all(
      ['planted', 'reactive'].map((feet) =>
        driveAlong(mannequin, courseOf(STAIRS), { prepare, spawn: { feet } }),
      ),
    );
    expect(planted.sink).toBeLessThan(reactive.sink / 2);
    expect(planted.skate).toBeLessThan(reactive.skate / 5);
  });

  test.each([
    ['a clip that the character lacks', 'strut', 1.2],
    ['a stride that is out of reach', 'walk', 3],
  ])('feet are reactive in %s', async (_, clip, speed) => {
    const strut = Object.assign(clipNamed('walk').clone(), { name: 'strut' });
    const prepare = ownMixer({ ...gltf, animations: [...gltf.animations, strut] }, 'idle', clip);
    const { steady } = await driveAlong(mannequin, courseOf(RAMP), { speed, prepare });
    expect(steady.skate).toBeGreaterThan(50);
    expect(steady.sink).toBeLessThan(25);
    expect(steady.posture).toBeGreaterThan(80);
  });
});

describe.skipIf(noCorpus)('files of the corpus', () => {
  test.each([
    ['centimetres, and thighs under the spine', 'biped/Female_Adult_01.fbx'],
    ['bones without names', 'vrm/human_male.vrm'],
    [
      'feet apart from the shins, and meshes named as bones',
      'robot-expressive/RobotExpressive.glb',
    ],
    ['a model that faces -Z', 'godot/platformer-player.glb'],
    ['no biped', 'khronos/Fox/glTF-Binary/Fox.glb'],
  ])('%s', async (_, file) => {
    const character = await loadCharacter(corpusFile(file));
    const [{ scene, animations }] = await readModels(openSource(corpusFile(file)));
    await expectToFollow(character, clone(scene));

    // With the feet off, a pose that goes in comes out the same.
    const world = await createWorld({ capacity: 1 });
    const mixer = new THREE.AnimationMixer(scene);
    if (animations.length > 0) mixer.clipAction(animations.at(-1)).play();
    linkModel(world, spawn(world, character, { feet: 'off' }), scene, { mixer });
    mixer.update(0.3);
    update(world, 1 / 60);
    const posed = boundsOfModel(scene);
    scene.traverse((node) => (node.matrixAutoUpdate = true));
    const own = boundsOfModel(scene);
    expect(posed.min.distanceTo(own.min) + posed.max.distanceTo(own.max)).toBeLessThan(0.002);
  });
});
