import * as THREE from 'three';
import { describe, expect, it } from 'vitest';
import { inspectCharacter, loadCharacter } from '../../src/index.ts';
import {
  boundsAt,
  expectToStandAndWalk,
  namesOf,
  partsAt,
  strayFromWalk,
} from './support/measure.ts';
import { mixamo, NAMINGS, placeOf, poseAt, rewrite, T_POSE } from './support/rewrite.ts';
import { glbFile } from './support/write-gltf.ts';

const { Matrix4, Vector3 } = THREE;
const scaled = (by) => new Matrix4().makeScale(by, by, by);
const turned = (axis, angle) => new Matrix4()[`makeRotation${axis}`](angle);
const bothSides = (make) => ['left', 'right'].flatMap(make);
const parentsOf = (make) => Object.fromEntries(bothSides(make));
const BLENDER = turned('X', Math.PI / 2).multiply(scaled(0.01));

function expectTheMannequin(character) {
  expect(character.rig.height).toBeCloseTo(1.8, 2);
  expect(character.warnings.join()).not.toMatch(/walk.* borrows/);
  expect(strayFromWalk(character)).toBeLessThan(0.006);
  expectToStandAndWalk(character);
}

describe('bone names', () => {
  it.each(Object.keys(NAMINGS))('finds every part of a rig with %s', async (style) => {
    const rename = NAMINGS[style];
    const character = await loadCharacter(rewrite({ rename, seed: 1 }));
    const bones = Object.entries(inspectCharacter(character).bones);
    expect(bones).toHaveLength(22);
    for (const [part, name] of bones) expect(name).toBe(rename(part));
    expectTheMannequin(character);
  });

  it('trusts the toes over names that have the sides mixed up', async () => {
    const rename = (name) =>
      name.replace(/left|right/, (side) => (side === 'left' ? 'right' : 'left'));
    expectTheMannequin(await loadCharacter(rewrite({ rename })));
  });

  it('gives hands to arms that end at the forearm', async () => {
    const drop = ['leftHand', 'rightHand'];
    const clips = [rewrite({ seed: 2, drop, mesh: false })];
    const model = rewrite({ seed: 2, drop, clips: [], armature: BLENDER });
    const character = await loadCharacter(model, { clips });
    // The joint may lie anywhere from the wrist to the middle of the palm.
    for (const hand of drop) {
      expect(partsAt(character)[hand].distanceTo(placeOf(hand))).toBeLessThan(0.1);
    }
    expect(boundsAt(character).max.y).toBeCloseTo(1.8, 2);
    expectToStandAndWalk(character);
    const { bones } = inspectCharacter(character);
    expect(inspectCharacter(await loadCharacter(model, { bones })).bones).toEqual(bones);
  });

  it('takes a map by hand, and refuses a wrong one', async () => {
    const model = rewrite({ rename: NAMINGS.Hangul, clips: [] });
    const neck = NAMINGS.Hangul('neck');
    expect(inspectCharacter(await loadCharacter(model, { bones: { head: neck } })).bones.head).toBe(
      neck,
    );
    await expect(loadCharacter(model, { bones: { head: 'skull' } })).rejects.toThrow(
      'no bone named "skull"',
    );
    await expect(loadCharacter(model, { bones: { tail: neck } })).rejects.toThrow(
      '"tail" is no part',
    );
    await expect(loadCharacter(model, { bones: { head: neck, neck } })).rejects.toThrow(
      'two parts',
    );
  });

  it.each([
    ['0', turned('Y', Math.PI), (table) => ({ VRM: { humanoid: { humanBones: table } } })],
    [
      '1',
      new Matrix4(),
      (table) => ({
        VRMC_vrm: {
          humanoid: {
            humanBones: Object.fromEntries(table.map(({ bone, node }) => [bone, { node }])),
          },
        },
      }),
    ],
  ])('reads the bones of VRM %s from its table', async (_, space, extension) => {
    const file = await glbFile(
      'avatar.vrm',
      rewrite({ space, rest: T_POSE, clips: [] }),
      ({ json }) => {
        // Shape alone would find a chest, so its absence shows that the table was read.
        const table = json.nodes.map(({ name }, node) => ({ bone: name, node }));
        json.extensions = extension(table.filter(({ bone }) => bone !== 'chest'));
        for (const node of json.nodes) delete node.name;
      },
    );
    const character = await loadCharacter(file);
    expect(Object.keys(character.rig.humanoid)).toHaveLength(21);
    expect(character.rig.humanoid.chest).toBeUndefined();
    expect(strayFromWalk(character)).toBeLessThan(0.02);
    expectToStandAndWalk(character);
  });
});

describe('units, up and facing', () => {
  it.each([
    ['mixamorig:', 0],
    ['mixamorig', Math.PI],
    ['mixamorig1:', Math.PI],
  ])('stands up a Mixamo GLB with the prefix %s, turned by %f', async (prefix, facing) => {
    const model = rewrite({
      rename: mixamo(prefix),
      seed: 2,
      armature: BLENDER,
      space: turned('Y', facing),
    });
    const character = await loadCharacter(await glbFile('hero.glb', model));
    expect(character.rig.names).toContain(`${prefix}LeftUpLeg`);
    expectTheMannequin(character);
  });

  it('shares one palette between two skins of 50,000 triangles', async () => {
    const model = rewrite({ rename: mixamo(), armature: BLENDER });
    const body = model.scene.getObjectByName('body');
    const corners = [...body.geometry.index.array];
    const copies = Math.ceil(150_000 / corners.length);
    const shift = new Matrix4().makeTranslation(3, 2, 1).scale(new Vector3(9, 9, 9));
    const geometry = body.geometry
      .clone()
      .applyMatrix4(shift)
      .setIndex(Array(copies).fill(corners).flat());
    const coat = new THREE.SkinnedMesh(geometry, body.material);
    const inverses = body.skeleton.boneInverses.map((m) =>
      m.clone().multiply(shift.clone().invert()),
    );
    coat.bind(new THREE.Skeleton(body.skeleton.bones, inverses), new Matrix4());
    model.scene.add(coat);
    const character = await loadCharacter(await glbFile('hero.glb', model));
    expect(inspectCharacter(character).triangles).toBeGreaterThan(50_000);
    expect(character.rig.slotJoints).toHaveLength(character.rig.names.length);
    expectTheMannequin(character);
  });

  it.each([
    ['Z up, in centimetres', { space: turned('X', Math.PI / 2).multiply(scaled(100)) }],
    ['in inches, facing +X', { space: turned('Y', Math.PI / 2).multiply(scaled(1 / 0.0254)) }],
    ['shrunk a hundred times', { space: scaled(0.01), armature: scaled(0.01) }],
    ['turned off every axis', { space: turned('Y', 0.6), armature: turned('Y', 0.6) }],
    ['far from the origin', { space: new Matrix4().makeTranslation(7, -0.9, 3) }],
    [
      'mirrored',
      { space: new Matrix4().makeScale(-1, 1, 1), armature: new Matrix4().makeScale(-1, 1, 1) },
    ],
  ])('stands up a rig that is %s', async (name, options) => {
    const character = await loadCharacter(
      rewrite({ rename: NAMINGS.Hangul, ...options, clips: [] }),
    );
    expect(character.rig.height).toBeCloseTo(1.8, 2);
    expect(strayFromWalk(character)).toBeLessThan(0.006);
    expect(/scaled to 1.8 m/.test(character.warnings.join())).toBe(/centi|inch|shrunk/.test(name));
  });

  it("keeps a giant's size, and obeys overrides", async () => {
    const giant = rewrite({ space: scaled(3), clips: [] });
    expect((await loadCharacter(giant)).rig.height).toBeCloseTo(5.4, 2);
    const told = await loadCharacter(giant, { units: 0.5, facing: '-z' });
    expect(told.rig.height).toBeCloseTo(2.7, 2);
    expect(partsAt(told).leftToes.z).toBeLessThan(partsAt(told).leftFoot.z);
    expect(partsAt(await loadCharacter(giant, { up: '-y' })).head.y).toBeLessThan(0);
    await expect(loadCharacter(giant, { units: -1 })).rejects.toThrow('"units" must be');
    await expect(loadCharacter(giant, { up: '+y', facing: '-y' })).rejects.toThrow(
      'different axes',
    );
  });

  it('takes a model from the middle of a game, and leaves it as it was', async () => {
    const model = rewrite({
      rename: mixamo(),
      seed: 3,
      armature: BLENDER,
      rest: poseAt('run', 0.2),
    });
    model.scene.position.set(40, 2, -9);
    model.scene.rotation.y = 0.1;
    new THREE.Scene().add(model.scene).updateMatrixWorld(true);
    const before = JSON.stringify(model.scene.toJSON());
    expectTheMannequin(await loadCharacter(model));
    expect(JSON.stringify(model.scene.toJSON())).toBe(before);
  });
});

describe('odd skeletons', () => {
  const twist = (side, part, end) => ({
    name: `${side}${part}Twist`,
    parent: side + part,
    follows: side + part,
    at: placeOf(side + part).lerp(placeOf(side + end), 0.45),
  });
  const TWISTED = {
    extra: bothSides((side) => [
      twist(side, 'UpperLeg', 'LowerLeg'),
      twist(side, 'LowerLeg', 'Foot'),
    ]),
    parents: parentsOf((side) => [
      [`${side}LowerLeg`, `${side}UpperLegTwist`],
      [`${side}Foot`, `${side}LowerLegTwist`],
    ]),
  };
  const HELPERS = bothSides((side) => [
    { name: `${side}FootIK`, parent: 'Armature', follows: `${side}Foot` },
    {
      name: `${side}Knee`,
      parent: 'hips',
      follows: 'hips',
      at: placeOf(`${side}LowerLeg`).setZ(0.6),
    },
  ]);
  const anonymous = () => {
    const names = new Map();
    return (name) => names.get(name) ?? names.set(name, `b${names.size}`).get(name);
  };

  it.each([
    [
      'feet that hang from the root',
      { parents: parentsOf((side) => [[`${side}Foot`, 'Armature']]) },
    ],
    ['twist bones inside the legs', TWISTED],
    ['twist bones and no names', { ...TWISTED, rename: anonymous() }],
    ['thighs under the spine', { parents: parentsOf((side) => [[`${side}UpperLeg`, 'spine']]) }],
    ['no toes', { drop: ['leftToes', 'rightToes'] }],
    ['no toes and no names', { drop: ['leftToes', 'rightToes'], rename: anonymous() }],
    ['IK helpers', { extra: HELPERS }],
    [
      'limbs that all hang from the root',
      {
        rename: NAMINGS.Rigify,
        parents: parentsOf((side) =>
          ['UpperLeg', 'Shoulder', 'UpperArm'].map((part) => [side + part, 'Armature']),
        ),
      },
    ],
  ])('finds two working legs with %s', async (_, options) => {
    for (const clips of [['walk'], []]) {
      const character = await loadCharacter(rewrite({ seed: 4, clips, ...options }));
      const { parents, legs, pelvis } = character.rig;
      const isUnder = (joint, top) => joint === top || (joint > 0 && isUnder(parents[joint], top));
      for (const { hip, knee, ankle } of legs) {
        expect([isUnder(ankle, knee), isUnder(knee, hip), isUnder(hip, pelvis)]).not.toContain(
          false,
        );
      }
      expectToStandAndWalk(character);
      const at = partsAt(character);
      for (const part of ['leftUpperLeg', 'leftLowerLeg', 'rightFoot', 'leftHand', 'head']) {
        expect(at[part].distanceTo(placeOf(part))).toBeLessThan(1e-3);
      }
    }
  });

  it('carries a rigid mesh on its bone', async () => {
    const model = rewrite({ seed: 5, armature: BLENDER, clips: ['run'] });
    const hat = new THREE.Mesh(new THREE.BoxGeometry(0.02, 0.02, 0.02));
    hat.name = 'hat';
    hat.position.copy(placeOf('leftHand'));
    model.nodes.leftHand.attach(hat);
    const character = await loadCharacter(await glbFile('hat.glb', model));
    const only = { ...character, meshes: character.meshes.filter(({ name }) => name === 'hat') };
    const run = character.clips.find(({ name }) => name === 'run');
    const centre = boundsAt(only, run, 0.2).getCenter(new Vector3());
    expect(centre.distanceTo(partsAt(character, run, 0.2).leftHand)).toBeLessThan(1e-4);
  });

  it('leaves out a backdrop, and joins primitives that share their vertices', async () => {
    const model = rewrite({ clips: [] });
    model.scene.add(
      Object.assign(new THREE.Mesh(new THREE.BoxGeometry(5, 5, 5)), { name: 'Cube' }),
    );
    const file = await glbFile('hair.vrm', model, ({ json }) => {
      const { primitives } = json.meshes[0];
      const whole = json.accessors[primitives[0].indices];
      const size = whole.componentType === 5125 ? 4 : 2;
      json.meshes[0].primitives = Array.from({ length: Math.ceil(whole.count / 300) }, (_, i) => {
        const lock = {
          ...whole,
          byteOffset: 300 * i * size,
          count: Math.min(300, whole.count - 300 * i),
        };
        return {
          ...primitives[0],
          indices: json.accessors.push(lock) - 1,
          targets: [{ TANGENT: -1 }],
        };
      });
    });
    const { meshes, rig, warnings } = await loadCharacter(file);
    const { index } = model.scene.getObjectByName('body').geometry;
    expect(meshes.map(({ indices }) => indices.length)).toEqual([index.count]);
    expect(rig.height).toBeCloseTo(1.8, 2);
    expect(warnings.join()).toContain('left out (Cube)');
  });

  it('stands up a rest pose that lies on its face while its clips stand', async () => {
    const model = rewrite({ seed: 6 });
    model.nodes.hips.applyMatrix4(turned('X', Math.PI / 2));
    expectTheMannequin(await loadCharacter(model));
  });

  it('stands in the bind pose when the rest pose is far from it', async () => {
    const character = await loadCharacter(
      await glbFile('a.glb', rewrite({ seed: 6, rest: poseAt('get-up-back', 0.3) })),
    );
    expectTheMannequin(character);
  });

  it.each([true, false])(
    'uses the animated one of two skeletons (it has a mesh: %s)',
    async (mesh) => {
      const still = rewrite({ rename: mixamo(), clips: [] });
      const moving = rewrite({ rename: (name) => `${mixamo()(name)}.001`, mesh });
      still.scene.add(...moving.scene.children);
      const character = await loadCharacter(
        await glbFile('twice.glb', { ...moving, scene: still.scene }),
      );
      expect(character.rig.names.filter((name) => name.includes('Hips'))).toEqual([
        'mixamorig:Hips.001',
      ]);
      expect(character.meshes).toHaveLength(1);
      expect(character.warnings.join()).toContain('The animated one');
      expect(namesOf(character)).toContain('walk');
      expectTheMannequin(character);
    },
  );
});

describe('weights', () => {
  it('keeps the largest four of eight, wherever they are, and normalises them', async () => {
    const model = rewrite({ clips: [] });
    const { geometry } = model.scene.getObjectByName('body');
    const repeated = (Type, values) =>
      new THREE.BufferAttribute(
        Type.from({ length: 4 * geometry.attributes.position.count }, (_, i) => values[i % 4]),
        4,
      );
    geometry.setAttribute('skinIndex', repeated(Uint16Array, [0, 1, 2, 3]));
    geometry.setAttribute('skinWeight', repeated(Float32Array, [0.1, 0.3, 0.05, 0.05]));
    geometry.setAttribute('joints_1', repeated(Uint16Array, [4, 5, 6, 7]));
    geometry.setAttribute('weights_1', repeated(Float32Array, [0.2, 1, 0.5, 0.01]));
    const { rig, meshes, warnings } = await loadCharacter(await glbFile('eight.glb', model));
    const { bones } = model.scene.getObjectByName('body').skeleton;
    const kept = Array.from(meshes[0].slots.slice(0, 4), (slot) => rig.names[rig.slotJoints[slot]]);
    expect(kept).toEqual([5, 6, 1, 4].map((bone) => bones[bone].name));
    [0.5, 0.25, 0.15, 0.1].forEach((share, i) =>
      expect(meshes[0].weights[i]).toBeCloseTo(share, 5),
    );
    expect(warnings.join()).toMatch(/more than four weights.*do not sum to 1/);
  });
});
