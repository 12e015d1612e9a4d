import { addSystem, boneMatrix, despawn, enableSystem, moveTo, profileTrace } from 'surefoot';
import { readProfile, setDebug, spawn, startProfiling, stopProfiling, update } from 'surefoot';
import { expect, test } from 'vitest';
import { readDebug } from '../../src/world/debug.ts';
import { advance, distance, mannequin, paletteOf, rootOf, worldWith } from './support.ts';

const NINE =
  'input locomotion sampling blending raycast ik-solve smoothing skinning-upload debug-draw'.split(
    ' ',
  );

test("the profiler times the nine systems in order, and the user's among them", async () => {
  const { world } = await worldWith();
  addSystem(world, { name: 'think', after: 'input', run: () => structuredClone(mannequin.rig) });
  startProfiling(world);
  advance(world, 0.5);
  stopProfiling(world);
  advance(world, 0.5);

  const { ticks, total, systems } = readProfile(world);
  expect(ticks).toBe(30);
  expect(systems.map(({ name }) => name)).toEqual(NINE.toSpliced(1, 0, 'think'));
  for (const { mean, median, p95, max } of systems) {
    expect(mean).toBeGreaterThan(0);
    expect([median, p95, max]).toEqual([median, p95, max].sort((a, b) => a - b));
  }
  expect(systems.reduce((sum, { mean }) => sum + mean, 0)).toBeLessThanOrEqual(total.mean);

  const slices = profileTrace(world).traceEvents.filter(({ ph }) => ph === 'X');
  expect(slices.filter(({ name }) => name === 'think')).toHaveLength(30);
  const [tick, ...parts] = slices.slice(0, 11);
  for (const { ts, dur } of parts)
    expect(ts >= tick.ts && ts + dur <= tick.ts + tick.dur).toBe(true);
});

test('a system between the pose systems can turn a bone', async () => {
  const { world, entity } = await worldWith();
  const hand = () => boneMatrix(world, entity, 'leftHand').slice(12, 15);
  const before = hand();
  const remove = addSystem(world, {
    name: 'twist',
    after: 'blending',
    run: (_, __, chunk) =>
      chunk.entities.forEach((each) => chunk.setRotation(each, 'spine', [0, 1, 0, 0])),
  });
  update(world, 0);
  expect(hand()[0]).toBeCloseTo(-before[0], 1);
  remove();
  update(world, 0);
  expect(distance(hand(), before)).toBeLessThan(1e-4);
});

test('a system can spawn and despawn in the middle of a tick', async () => {
  const { world, entity } = await worldWith();
  let current = entity;
  const run = () => {
    despawn(world, current);
    current = spawn(world, mannequin, { position: [4, 0, 0], phase: 0 });
  };
  addSystem(world, { name: 'churn', after: 'locomotion', run });
  advance(world, 0.2);
  const still = await worldWith({ position: [4, 0, 0] });
  update(still.world, 0);
  expect(paletteOf(world, current)).toEqual(paletteOf(still.world, still.entity));
});

test('a system that throws leaves the world able to run', async () => {
  const { world, entity } = await worldWith();
  const run = () => update(world, 0.1);
  const remove = addSystem(world, { name: 'again', after: 'raycast', run });
  expect(() => update(world, 0.1)).toThrow('A system cannot call update');
  remove();
  moveTo(world, entity, [0, 0, 5]);
  advance(world, 1);
  expect(rootOf(world, entity)[2]).toBeGreaterThan(0.5);
});

test('systems are named once, and can be switched off', async () => {
  const { world, entity } = await worldWith();
  expect(() => addSystem(world, { name: 'input', after: 'input', run() {} })).toThrow(
    'name of its own',
  );
  expect(() => addSystem(world, { name: 'x', after: 'physics', run() {} })).toThrow(
    NINE.join(', '),
  );
  moveTo(world, entity, [0, 0, 5]);
  enableSystem(world, 'locomotion', false);
  advance(world, 1);
  expect(rootOf(world, entity)).toEqual([0, 0, 0]);
});

test.each([
  ['joints', 'points'],
  ['bones', 'lines'],
  ['rays', 'lines'],
  ['hits', 'points'],
  ['normals', 'lines'],
  ['targets', 'points'],
  ['contacts', 'lines'],
  ['locks', 'points'],
  ['footholds', 'lines'],
  ['swings', 'lines'],
  ['footprints', 'lines'],
])('the %s switch draws %s near the character, and nothing once it is off', async (name, kind) => {
  const { world, entity } = await worldWith({ position: [5000, 0, 0] });
  setDebug(world, { [name]: true });
  moveTo(world, entity, [5000, 0, 9]);
  advance(world, 0.8);
  const { origin, [kind]: shapes } = readDebug(world);
  const first = origin.map((value, axis) => value + shapes[axis]);
  expect(distance(first, rootOf(world, entity))).toBeLessThan(1.5);
  setDebug(world, { [name]: false });
  expect(readDebug(world)[kind]).toHaveLength(0);
});
