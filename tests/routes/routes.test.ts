import { addZone, buildCourse, createWorld, despawn, drainEvents, enableRoutes } from 'surefoot';
import { groundFromHeight, moveTo, spawn, steer, update } from 'surefoot';
import { beforeAll, describe, expect, it } from 'vitest';
import { block, boxes, mannequin, positionOf, rectangle } from './support.ts';
import { rootWorld, run, runToEnd } from './support.ts';

function travel(world, position, goal, options = {}, each = (_id, _time) => {}) {
  const id = spawn(world, mannequin, { position });
  moveTo(world, id, goal, options);
  const { arrived, unreachable, time } = runToEnd(world, [id], 90, {
    dt: 1 / 30,
    each: (time) => each(id, time),
  });
  run(world, 1, 0.1);
  const late = drainEvents(world).filter(({ type }) => type !== 'footfall');
  expect(arrived.length + unreachable.length + late.length).toBe(1);
  const end = positionOf(world, id);
  despawn(world, id);
  return { hasArrived: arrived.length === 1, time, end };
}

const near = (point) => point.map((value) => expect.closeTo(value, 1));

describe('routes on the course', () => {
  let world;
  beforeAll(async () => enableRoutes((world = await rootWorld(buildCourse()))));

  it.each([
    ['round a wall', [-14, 0, -1], [-14, 0, -5], 10],
    ['under the bridge', [-13.5, 0, -7], [-13.5, 0, -10.5], 4],
    ['on to the bridge from under it', [-13.5, 0, -10.5], [-13.5, 2.72, -10.5], 22],
    ['down from the deck', [20, 2, -14], [16, 0, -14], 32],
    ['straight over open floor', [-8, 0, -16], [15, 0, 1], 24],
  ])('lead %s', (_, from, to, seconds) => {
    const { hasArrived, time, end } = travel(world, from, to);
    expect([hasArrived, end]).toEqual([true, near(to)]);
    expect(time).toBeLessThan(seconds);
  });

  it('report at once a goal that is off the level, sealed in, or in a zone', () => {
    const remove = addZone(world, { points: rectangle(4, 6, -6, -4) });
    for (const goal of [
      [40, 0, 0],
      [20, 0, -10],
      [5, 0, -4.05],
    ]) {
      const { hasArrived, time, end } = travel(world, [0, 0, 0], goal);
      expect([hasArrived, end]).toEqual([false, near([0, 0, 0])]);
      expect(time).toBeLessThan(1.5);
    }
    remove();
    expect(travel(world, [0, 0, 0], [5, 0, -5]).hasArrived).toBe(true);
  });

  it('turn aside for a zone that comes on the way, and give up when it shuts the way', () => {
    for (const [points, arrives] of [
      [rectangle(-3, 3, -8, -7.99), true],
      [rectangle(-30, 30, -8, -7), false],
    ] as const) {
      let remove;
      const addLate = (_, time) => time > 2 && (remove ??= addZone(world, { points }));
      expect(travel(world, [0, 0, 0], [0, 0, -14], {}, addLate).hasArrived).toBe(arrives);
      remove();
    }
  });

  it('go through each via point, but skip one in a zone', () => {
    const remove = addZone(world, { points: rectangle(3, 5, -5, -3) });
    let highest = 0;
    const via = [
      [4, 0, -4],
      [0, 1.36, 7.5],
    ];
    const watch = (id) => (highest = Math.max(highest, positionOf(world, id)[1]));
    expect(travel(world, [2, 0, 0], [-2, 0, 0], { via }, watch).hasArrived).toBe(true);
    expect(highest).toBeGreaterThan(1.3);
    remove();
  });

  it('chase a goal that is given again on every tick', () => {
    const again = (id, time) => time < 15 && moveTo(world, id, [-14 + time / 10, 0, -5]);
    const { hasArrived, time } = travel(world, [-14, 0, -1], [-14, 0, -5], {}, again);
    expect(hasArrived).toBe(true);
    expect(time).toBeLessThan(16);
  });

  it('are spread over ticks, and dropped for whoever has gone or has other orders', () => {
    const ids = block(200, 5, -2, 20, -0.7).map((position) =>
      spawn(world, mannequin, { position }),
    );
    for (const id of ids) moveTo(world, id, [20, 0, -10]);
    despawn(world, ids[150]);
    steer(world, ids[151], { forward: 0, right: 0 });
    const answers = Array.from({ length: 120 }, () => {
      update(world, 1 / 60);
      return drainEvents(world).filter(({ type }) => type === 'unreachable').length;
    });
    expect(Math.max(...answers)).toBeLessThan(30);
    expect(answers.reduce((sum, count) => sum + count)).toBe(198);
  });
});

describe('routes', () => {
  it('lead out of a concave zone on the endless floor, far from the origin', async () => {
    const world = await rootWorld();
    await enableRoutes(world);
    for (const [x0, x1, z0, z1] of [
      [-4, 4, 2, 3],
      [-4, -3, -3, 3],
      [3, 4, -3, 3],
    ]) {
      addZone(world, { points: rectangle(x0 + 5000, x1 + 5000, z0, z1) });
    }
    expect(travel(world, [5000, 0, 0], [5000, 0, 6]).end).toEqual(near([5000, 0, 6]));
  });

  it('need baked ground', async () => {
    const world = await createWorld({ ground: groundFromHeight(() => 0) });
    await expect(enableRoutes(world)).rejects.toThrow('groundFromMesh');
    await expect(enableRoutes(world, { radius: 0 })).rejects.toThrow('radius');
  });
});

describe('without routes', () => {
  it('a crack in the floor is stepped over, not into', async () => {
    const world = await rootWorld(boxes([-5, 5, -5, 1, 0.3], [-5, 5, 1.06, 5, 0.3]));
    let lowest = Infinity;
    const watch = (id) => (lowest = Math.min(lowest, positionOf(world, id)[1]));
    expect(travel(world, [0, 0.3, 0], [3, 0.3, 2], { speed: 0.5 }, watch).hasArrived).toBe(true);
    expect(lowest).toBeGreaterThan(0.25);
  });

  it('one that is stuck for good is reported, and a very slow one is not', async () => {
    const world = await rootWorld(boxes([-9, 9, 2, 2.2]));
    const stuck = travel(world, [0, 0, 0], [0.5, 0, 5]);
    expect([stuck.hasArrived, stuck.time < 12]).toEqual([false, true]);
    expect(travel(world, [0, 0, 0], [0, 0, 1], { speed: 0.03 }).hasArrived).toBe(true);
  });
});
