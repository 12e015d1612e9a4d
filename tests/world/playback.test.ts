import { boneMatrix, createWorld, drainEvents, moveTo, play, playLayer } from 'surefoot';
import { setView, spawn, update } from 'surefoot';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.ts';
import { advance, distance, largestGap, mannequin, paletteOf, rootOf } from './support.ts';
import { weightsOf, worldWith } from './support.ts';

const ENDS = ['leftHand', 'rightHand', 'leftFoot', 'rightFoot', 'head'];

/** Calls back with each tick's number, and gives the furthest that any limb's end moved in one. */
function largestStep(world, entity, ticks, dt, before) {
  const endsNow = () => ENDS.map((bone) => boneMatrix(world, entity, bone).slice(12, 15));
  let [last, largest] = [endsNow(), 0];
  for (let tick = 0; tick < ticks; tick++) {
    before(tick);
    update(world, dt);
    const ends = endsNow();
    largest = Math.max(largest, ...ends.map((end, i) => distance(end, last[i])));
    last = ends;
  }
  return largest;
}

test('a fade that is interrupted does not jump', async () => {
  const { world, entity } = await worldWith();
  const step = largestStep(world, entity, 900, 0.001, (tick) => {
    if (tick === 0) play(world, entity, 'walk', { fade: 0.3 });
    if (tick === 30) play(world, entity, 'run', { fade: 0.3 });
    if (tick === 200) play(world, entity, null, { fade: 0.3 });
  });
  expect(step).toBeLessThan(0.008);
  expect(weightsOf(world, entity)).toEqual([1, 0, 0, 0, 0, 0, 0, 0]);
});

test('more clips than there are tracks, asked for in quick succession, stay continuous', async () => {
  const { world, entity } = await worldWith({ feet: 'off' });
  const random = seededRandom(4);
  const names = ['idle', 'walk', 'run', 'wave', 'jump', 'fall', 'land'];
  const step = largestStep(world, entity, 3000, 0.001, (tick) => {
    if (tick % 60 === 0)
      play(world, entity, names[Math.floor(random(0, 7))], { fade: 0.5, loop: false });
    expect(weightsOf(world, entity).reduce((a, b) => a + b)).toBeCloseTo(1, 5);
  });
  expect(step).toBeLessThan(0.02);
});

test.each([{}, { time: 0.2 }])(
  'asking for the same clip on every tick changes nothing: %j',
  async (options) => {
    const [once, always] = [await worldWith(), await worldWith()];
    for (const { world, entity } of [once, always]) play(world, entity, 'run', options);
    advance(once.world, 1);
    advance(always.world, 1, () => play(always.world, always.entity, 'run', options));
    expect(paletteOf(always.world, always.entity)).toEqual(paletteOf(once.world, once.entity));
  },
);

test.each([play, playLayer])('restart starts a clip over in mid-play: %o', async (start) => {
  const { world, entity } = await worldWith();
  const attack = { once: true, restart: true, markers: { strike: 0.1 } };
  const step = largestStep(world, entity, 1200, 0.001, (tick) => {
    if (tick % 400 === 0) start(world, entity, 'wave', attack);
  });
  expect(drainEvents(world).filter(({ type }) => type === 'marker')).toHaveLength(3);
  expect(step).toBeLessThan(0.01);
});

test.each([play, playLayer])(
  'a clip that has finished, and then looped, finishes again: %o',
  async (start) => {
    const { world, entity } = await worldWith();
    const { duration } = mannequin.clips.find(({ name }) => name === 'wave');
    const finishes = [{ loop: false }, { loop: true }, { once: true }].map((options) => {
      start(world, entity, 'wave', options);
      advance(world, 1.5 * duration);
      return drainEvents(world).filter(({ type }) => type === 'finished').length;
    });
    expect(finishes).toEqual([1, 0, 1]);
  },
);

test.each([40, 46, 52])('under a view, a clip held for %i ticks moves at once', async (ticks) => {
  const { world, entity } = await worldWith();
  const camera = new PerspectiveCamera(50, 16 / 9).translateY(1).translateZ(4);
  camera.updateMatrixWorld();
  setView(world, { camera, height: 1080 });
  play(world, entity, 'run', { speed: 0, fade: 0 });
  advance(world, ticks / 60);
  const held = paletteOf(world, entity);
  play(world, entity, 'run', { speed: 1 });
  advance(world, 1 / 60);
  expect(largestGap(paletteOf(world, entity), held)).toBeGreaterThan(0.01);
});

test('speed, start time and loop decide where a clip is', async () => {
  const { duration } = mannequin.clips.find(({ name }) => name === 'walk');
  const poseAfter = async (seconds, options) => {
    const { world, entity } = await worldWith({ feet: 'off' });
    play(world, entity, 'walk', { fade: 0, ...options });
    update(world, 0);
    advance(world, seconds, undefined, 0.05);
    return paletteOf(world, entity);
  };
  const at = (time) => poseAfter(0, { time, loop: false });
  expect(largestGap(await at(0.1), await at(0.5))).toBeGreaterThan(0.1);
  expect(largestGap(await poseAfter(0.2, { time: 0.1, speed: 2 }), await at(0.5))).toBeLessThan(
    1e-4,
  );
  expect(
    largestGap(await poseAfter(0.3, { time: 0.1, speed: -1 }), await at(duration - 0.2)),
  ).toBeLessThan(1e-4);
  expect(largestGap(await poseAfter(1.5, {}), await at(1.5 - duration))).toBeLessThan(1e-4);
  expect(largestGap(await poseAfter(1.5, { loop: false }), await at(duration))).toBeLessThan(1e-4);
});

test.each([
  ['ends on a copy of its first pose', 31],
  ['leaves a frame to get back to it', 30],
])('a loop whose first key is at 1/30 s has no hitch when it %s', async (_, keys) => {
  const times = Float32Array.from({ length: keys }, (__, key) => (key + 1) / 30);
  const half = (key) => (Math.PI * key) / 30;
  const values = Float32Array.from(
    [...times.keys()].flatMap((key) => [0, Math.sin(half(key)), 0, Math.cos(half(key))]),
  );
  const track = {
    joint: mannequin.rig.pelvis,
    path: 'rotation',
    interpolation: 'LINEAR',
    times,
    values,
  };
  const clips = [...mannequin.clips, { name: 'spin', duration: times.at(-1), tracks: [track] }];
  const world = await createWorld();
  const entity = spawn(world, { ...mannequin, clips }, { feet: 'off' });
  play(world, entity, 'spin', { fade: 0 });

  const hand = () => boneMatrix(world, entity, 'leftHand').slice(12, 15);
  let last = hand();
  const steps = [];
  advance(world, 2.5, () => steps.push(distance(last, (last = hand()))), 1 / 144);
  expect(Math.min(...steps)).toBeGreaterThan(0.98 * Math.max(...steps));
});

test('an unknown clip or a bad option is refused, and what was playing goes on', async () => {
  const { world, entity } = await worldWith();
  play(world, entity, 'run', { fade: 0 });
  const before = weightsOf(world, entity);
  expect(() => play(world, entity, 'moonwalk')).toThrow(/no clip named "moonwalk".*"walk"/);
  expect(() => play(world, entity, 'walk', { fade: -1 })).toThrow('fade');
  expect(() => play(world, entity, 'walk', { speed: NaN })).toThrow('speed');
  update(world, 0.05);
  expect(weightsOf(world, entity)).toEqual(before);
});

test('a huge dt moves a bounded way, zero moves nothing, and a bad one is refused', async () => {
  const { world, entity } = await worldWith();
  moveTo(world, entity, [0, 0, 500], { speed: 4 });
  advance(world, 2);
  const [root, palette] = [rootOf(world, entity), paletteOf(world, entity)];
  update(world, 0);
  for (const dt of [-0.01, NaN, Infinity]) expect(() => update(world, dt)).toThrow('dt must be');
  expect(rootOf(world, entity)).toEqual(root);
  expect(largestGap(paletteOf(world, entity), palette)).toBeLessThan(1e-3);

  update(world, 120);
  expect(distance(rootOf(world, entity), root)).toBeCloseTo(0.4, 2);
  expect(paletteOf(world, entity).every(Number.isFinite)).toBe(true);
});
