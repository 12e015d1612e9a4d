import {
  boneMatrix,
  buildCourse,
  createWorld,
  despawn,
  drainEvents,
  groundFromMesh,
} from 'surefoot';
import { loadCharacter, moveTo, play, playLayer, spawn, stopLayer, update } from 'surefoot';
import { Socket, SocketMesh } from 'surefoot/three';
import { AnimationMixer, AnimationUtils, BoxGeometry, Matrix4, MeshBasicMaterial } from 'three';
import { Scene, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { buildMannequin } from '../../src/assets/mannequin/index.ts';
import { stateOf } from '../../src/world/state.ts';
import { corpusFile, noCorpus } from '../support/corpus.ts';
import { seededRandom } from '../support/random.ts';
import { mannequin, run } from './support.ts';

const WAVE = mannequin.clips.find(({ name }) => name === 'wave')!.duration;
const at = (world, id, bone) => new Vector3().fromArray(boneMatrix(world, id, bone), 12);
const heard = (world) =>
  drainEvents(world).flatMap((event) =>
    'clip' in event ? ['name' in event ? event.name : event.type] : [],
  );

async function one(options = {}) {
  const world = await createWorld({ capacity: 4 });
  return { world, id: spawn(world, mannequin, options) };
}

describe('a layer', () => {
  it('waves while the legs climb stairs exactly as they would have', async () => {
    const ground = groundFromMesh(buildCourse());
    const worlds = await Promise.all([0, 1].map(() => createWorld({ ground })));
    const [id] = worlds.map((world) => spawn(world, mannequin, { position: [0, 0, 3] }));
    for (const world of worlds) moveTo(world, id, [0, 1.36, 8]);
    let raised = 0;
    for (let tick = 0; tick < 240; tick++) {
      if (tick === 30) playLayer(worlds[1], id, 'wave', { once: true });
      for (const world of worlds) update(world, 1 / 60);
      const [plain, waving] = worlds.map((world) => (bone) => at(world, id, bone));
      for (const bone of ['hips', 'leftFoot', 'rightToes']) {
        expect(waving(bone).distanceTo(plain(bone))).toBeLessThan(1e-4);
      }
      raised = Math.max(raised, waving('rightHand').y - plain('rightHand').y);
    }
    expect(raised).toBeGreaterThan(0.6);
    expect(at(worlds[1], id, 'rightHand')).toEqual(at(worlds[0], id, 'rightHand'));
  });

  it.each([false, true])(
    "matches three's mixer, masked and weighted (additive: %s)",
    async (additive) => {
      const { world, id } = await one({ feet: 'off' });
      const { scene, animations } = buildMannequin();
      const [base, wave] = ['run', 'wave'].map((name) => animations.find((a) => a.name === name)!);
      const arm = scene.getObjectByName(
        mannequin.rig.names[mannequin.rig.humanoid.rightUpperArm!],
      )!;
      const isInArm = ({ name }) => arm.getObjectByName(name.split('.')[0]) !== undefined;
      const part = (clip, keep) =>
        Object.assign(clip.clone(), { tracks: clip.clone().tracks.filter(keep) });
      const layer = part(wave, isInArm);
      const mixer = new AnimationMixer(scene);
      mixer.clipAction(part(base, (track) => !isInArm(track))).play();
      mixer
        .clipAction(part(base, isInArm))
        .setEffectiveWeight(additive ? 1 : 0.3)
        .play();
      mixer
        .clipAction(additive ? AnimationUtils.makeClipAdditive(layer) : layer)
        .setEffectiveWeight(0.7)
        .play();
      play(world, id, 'run', { fade: 0 });
      playLayer(world, id, 'wave', { fade: 0, weight: 0.7, additive, mask: 'rightUpperArm' });
      for (let tick = 0; tick < 60; tick++) {
        update(world, 0.031);
        mixer.update(0.031);
        for (const name of mannequin.rig.names.filter((bone) => scene.getObjectByName(bone))) {
          const expected = scene.getObjectByName(name)!.getWorldPosition(new Vector3());
          expect(at(world, id, name).distanceTo(expected), name).toBeLessThan(0.002);
        }
      }
    },
  );

  it.skipIf(noCorpus).each([
    ['kaykit/Knight.glb', '1H_Melee_Attack_Chop'],
    ['robot-expressive/RobotExpressive.glb', 'Wave'],
  ])('leaves the feet of %s alone, and gives its sockets in metres', async (file, clip) => {
    const character = await loadCharacter(corpusFile(file));
    const worlds = await Promise.all([0, 1].map(() => createWorld({ capacity: 1 })));
    const [id] = worlds.map((world) => spawn(world, character));
    playLayer(worlds[1], id, clip);
    for (const world of worlds) {
      moveTo(world, id, [0, 0, 9]);
      run(world, 0.7);
    }
    const apart = (bone) => at(worlds[0], id, bone).distanceTo(at(worlds[1], id, bone));
    expect(Math.max(apart('leftFoot'), apart('rightFoot'))).toBeLessThan(1e-4);
    expect(Math.max(apart('leftLowerArm'), apart('rightLowerArm'))).toBeGreaterThan(0.05);
    const scale = new Socket(worlds[1], id, 'head').getWorldScale(new Vector3());
    expect(scale.toArray()).toEqual([1, 1, 1].map((value) => expect.closeTo(value, 2)));
  });

  it('never jumps however it is started and stopped, and leaves no memory behind', async () => {
    const { world, id } = await one();
    const random = seededRandom(1);
    const bytes: number[] = [];
    for (let round = 0; round < 3; round++) {
      let last = at(world, id, 'rightHand');
      for (let tick = 0; tick < 300; tick++) {
        if (tick < 200 && random() < 0.1)
          playLayer(world, id, 'wave', { time: random(0, 1), fade: 0.4 });
        if (tick === 200 || random() < 0.05) stopLayer(world, id, 'wave', { fade: 0.4 });
        update(world, 1 / 120);
        expect(last.distanceTo((last = at(world, id, 'rightHand')))).toBeLessThan(0.08);
      }
      bytes.push(stateOf(world).heap.usedBytes);
    }
    expect(bytes[2]).toBe(bytes[0]);
  });

  it('refuses bad options and changes nothing', async () => {
    const { world, id } = await one();
    expect(() => playLayer(world, id, 'wav')).toThrow('no clip named "wav"');
    expect(() => playLayer(world, id, 'wave', { mask: 'tail' })).toThrow('no bone named "tail"');
    expect(() => playLayer(world, id, 'wave', { weight: 2 })).toThrow('weight');
    expect(() => playLayer(world, id, 'wave', { markers: { late: 9 } })).toThrow('"late"');
    run(world, 3);
    expect(heard(world)).toEqual([]);
  });
});

describe.each([
  ['play', play],
  ['playLayer', playLayer],
])('the events of %s', (_, start) => {
  const markers = { first: 0, middle: 1, last: WAVE };

  it.each([1, -1, 200])('come once each from a one-shot at speed %d', async (speed) => {
    const { world, id } = await one();
    const resting = await one();
    start(world, id, 'wave', { once: true, speed, markers });
    for (const each of [world, resting.world]) run(each, 4);
    const names = speed > 0 ? Object.keys(markers) : Object.keys(markers).toReversed();
    expect(heard(world)).toEqual([...names, 'finished']);
    expect(at(world, id, 'rightHand').distanceTo(at(resting.world, id, 'rightHand'))).toBeLessThan(
      1e-5,
    );
  });

  it('come once from a clip that holds, though it is asked for on every tick', async () => {
    const { world, id } = await one();
    for (let tick = 0; tick < 200; tick++) {
      start(world, id, 'wave', { loop: false, markers });
      update(world, tick % 7 === 0 ? 0 : 1 / 30);
    }
    expect(heard(world)).toEqual(['first', 'middle', 'last', 'finished']);
  });

  it('stop when the clip is cut short or its character goes', async () => {
    const { world, id } = await one();
    const other = spawn(world, mannequin);
    for (const each of [id, other]) start(world, each, 'wave', { once: true, markers: { a: 1 } });
    run(world, 0.95);
    if (start === play) play(world, id, null);
    else stopLayer(world, id, 'wave');
    despawn(world, other);
    spawn(world, mannequin);
    run(world, 3);
    expect(heard(world)).toEqual([]);
  });

  it('match the crossings of an unwrapped clock through wraps and reversals', async () => {
    const { world, id } = await one();
    const random = seededRandom(2);
    const marks = { a: 0.01, b: 1, c: WAVE - 0.01 };
    let [clock, count] = [0.5, 0];
    for (let tick = 0; tick < 400; tick++) {
      const [speed, dt] = [random(-1, 1) ** 3 * 90, random(0, 0.1)];
      start(world, id, 'wave', { speed, time: 0.5, markers: marks });
      update(world, dt);
      const [low, high] = [clock, (clock += speed * dt)].toSorted((a, b) => a - b);
      const expected: string[] = [];
      for (let lap = Math.floor(low / WAVE); lap * WAVE < high; lap++) {
        for (const [name, time] of Object.entries(marks)) {
          if (lap * WAVE + time > low && lap * WAVE + time < high) expected.push(name);
        }
      }
      expect(heard(world)).toEqual(speed > 0 ? expected : expected.toReversed());
      count += expected.length;
    }
    expect(count).toBeGreaterThan(300);
  });
});

describe('sockets', () => {
  it("carry one prop, or a crowd's, on the final pose", async () => {
    const world = await createWorld();
    const ids = [0, 1, 2].map((i) =>
      spawn(world, mannequin, { position: [9000 + i, 0, 0], heading: i, scale: 1 + i / 2 }),
    );
    const socket = new Socket(world, ids[2], 'rightHand');
    const props = new SocketMesh(world, mannequin, {
      bone: 'rightHand',
      geometry: new BoxGeometry(),
      material: new MeshBasicMaterial(),
      filter: (entity) => entity !== ids[1],
    });
    const scene = new Scene().add(socket, props);
    playLayer(world, ids[2], 'wave');
    run(world, 1);
    scene.updateMatrixWorld();
    const expected = boneMatrix(world, ids[2], 'rightHand').map((value) =>
      expect.closeTo(value, 4),
    );
    const instance = new Matrix4();
    props.getMatrixAt(1, instance);
    expect(socket.matrixWorld.elements).toEqual(expected);
    expect(instance.premultiply(props.matrixWorld).elements).toEqual(expected);
    expect(props.count).toBe(2);

    despawn(world, ids[2]);
    scene.updateMatrixWorld();
    expect([socket.visible, props.count]).toEqual([false, 1]);
  });
});
