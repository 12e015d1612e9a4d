import { addZone, buildHills, createWorld, drainEvents, enableRoutes, follow } from 'surefoot';
import { groundFromMesh, moveTo, spawn, update, disposeWorld, type Vec3 } from 'surefoot';
import { describe, expect, it, vi } from 'vitest';
import { buildTile } from '../../src/navigation/build-tile.ts';
import { findLegs } from '../../src/navigation/find-route.ts';
import { flood } from '../../src/navigation/flood.ts';
import { placeNear } from '../../src/navigation/route-map.ts';
import { stateOf } from '../../src/world/state.ts';
import { seededRandom } from '../support/random.ts';
import { block, boxes, mannequin, positionOf, rectangle, run, runToEnd } from './support.ts';

vi.mock('../../src/navigation/build-tile.ts', { spy: true });
vi.mock('../../src/navigation/find-route.ts', { spy: true });
vi.mock('../../src/navigation/flood.ts', { spy: true });

const DT = 1 / 30;
/** Two walls, with their gaps at opposite ends. */
const maze = groundFromMesh(boxes([-30, 12, -5, -4.5], [-12, 30, 4.5, 5]));

async function horde(count, { ground = maze, threads = 1, budget = 0.1, eager = false } = {}) {
  const world = await createWorld({ capacity: count + 1, ground, threads, poses: false });
  const starts = block(count, 0, -8, 30, -0.8);
  const ids = starts.map((position) => spawn(world, mannequin, { position }));
  await enableRoutes(world, { budget, eager });
  vi.clearAllMocks();
  return { world, ids };
}

const from = (world, id, [x, , z]: Vec3) =>
  Math.hypot(positionOf(world, id)[0] - x, positionOf(world, id)[2] - z);
const calls = (search) => vi.mocked(search).mock.calls.length;

describe('a horde', () => {
  it('shares one search for a goal, and gathers there', async () => {
    const { world, ids } = await horde(300);
    for (const id of ids) moveTo(world, id, [10, 0, 18], { speed: 3 });
    const { arrived } = runToEnd(world, ids, 90, { dt: DT });
    expect(arrived).toHaveLength(300);
    expect(Math.max(...ids.map((id) => from(world, id, [10, 0, 18])))).toBeLessThan(8);
    expect(calls(findLegs) + calls(flood)).toBe(1);
  });

  it.each([1, 6])('chases a goal that is given again every %i ticks', async (every) => {
    const { world, ids } = await horde(40);
    const goalAt = (tick): Vec3 => [Math.min(-20 + tick * DT, 15), 0, 18];
    for (let tick = 0; tick < 45 / DT; tick++) {
      if (tick % every === 0) for (const id of ids) moveTo(world, id, goalAt(tick), { speed: 3 });
      update(world, DT);
    }
    expect(Math.max(...ids.map((id) => from(world, id, goalAt(Infinity))))).toBeLessThan(5);
  });

  it('follows a moving target, and stands round it at the end', async () => {
    const { world, ids } = await horde(300);
    const target = spawn(world, mannequin, { position: [0, 0, 0] });
    moveTo(world, target, [15, 0, 18], { speed: 2.5 });
    for (const id of ids) follow(world, id, target, { speed: 2 });
    run(world, 110, DT);
    const place = positionOf(world, target);
    expect(Math.max(...ids.map((id) => from(world, id, place)))).toBeLessThan(9);
    expect(drainEvents(world).filter(({ type }) => type === 'lost-target')).toEqual([]);
    // Fewer than one a second, for all 300.
    expect(calls(flood)).toBeLessThan(110);

    const before = ids.map((id) => positionOf(world, id));
    run(world, 5, DT);
    const moved = ids.map((id, i) => from(world, id, before[i]));
    expect(moved.reduce((a, b) => a + b) / ids.length).toBeLessThan(0.1);
  });

  it('is told, each of them, that a zone has come over its goal or shut its way', async () => {
    for (const points of [rectangle(9, 11, 17, 19), rectangle(-31, 31, 10, 11)]) {
      const { world, ids } = await horde(40);
      for (const id of ids) moveTo(world, id, [10, 0, 18]);
      run(world, 1, DT);
      addZone(world, { points });
      const { unreachable, time } = runToEnd(world, ids, 10, { dt: DT });
      expect([unreachable.length, time < 4]).toEqual([40, true]);
    }
  });

  it('moves to the same bits on two threads', async () => {
    const ends: Vec3[][] = [];
    for (const threads of [1, 2]) {
      const { world, ids } = await horde(750, { threads });
      const target = spawn(world, mannequin, { position: [0, 0, 0] });
      moveTo(world, target, [15, 0, 18], { speed: 3 });
      for (const id of ids) follow(world, id, target, { speed: 3 });
      run(world, 5, DT);
      expect(stateOf(world).workerPool.scratches).toHaveLength(threads - 1);
      ends.push(ids.map((id) => positionOf(world, id)));
      disposeWorld(world);
    }
    expect(ends[1]).toEqual(ends[0]);
  });
});

describe('searches', () => {
  const isAwaiting = (world, id) => stateOf(world).handles.get(id)!.journey!.needsRoute;

  it('keep nobody standing, and come sooner on a larger budget', async () => {
    const waiting: number[] = [];
    for (const budget of [0.001, 1]) {
      const { world, ids } = await horde(60, { budget });
      const starts = ids.map((id) => positionOf(world, id));
      ids.forEach((id, i) =>
        moveTo(world, id, [-25 + 5 * (i % 10), 0, 28 - 4 * Math.floor(i / 10)]),
      );
      run(world, 1.5, DT);
      expect(Math.min(...ids.map((id, i) => from(world, id, starts[i])))).toBeGreaterThan(0.3);
      waiting.push(ids.filter((id) => isAwaiting(world, id)).length);
    }
    expect([waiting[0] > 50, waiting[1]]).toEqual([true, 0]);
    await expect(enableRoutes(await createWorld(), { budget: 0 })).rejects.toThrow('budget');
  });

  it('that are short do not wait for long ones', async () => {
    const { world, ids } = await horde(21, { ground: groundFromMesh(buildHills(400)) });
    const near = ids.pop()!;
    ids.forEach((id, i) => moveTo(world, id, [150 - 15 * i, 0, 150]));
    run(world, 0.2, DT);
    moveTo(world, near, [6, 0, -12]);
    run(world, 1.5, DT);
    expect([isAwaiting(world, near), ids.every((id) => isAwaiting(world, id))]).toEqual([
      false,
      true,
    ]);
  });

  it('on a wide level wait for its map, unless it was made eagerly', async () => {
    const cross = async (eager) => {
      const ground = groundFromMesh(boxes([-75, 75, -75, 75, 0, -1], [-6, 6, -5, -4]));
      const { world, ids } = await horde(1, { ground, eager });
      moveTo(world, ids[0], [70, 0, 70]);
      let ticks = 0;
      for (; isAwaiting(world, ids[0]) && ticks < 1000; ticks++) update(world, DT);
      return { ticks, built: calls(buildTile) };
    };
    const [lazy, eager] = [await cross(false), await cross(true)];
    expect([lazy.built > 10, eager.built]).toEqual([true, 0]);
    expect(eager.ticks).toBeLessThan(lazy.ticks / 2);
  });
});

describe('worlds on one ground', () => {
  it('build each tile once, keep their zones apart, and move as they would alone', async () => {
    // It is too wide to be mapped ahead, so tiles are built during the ticks.
    const ground = groundFromMesh(boxes([-400, 400, -400, 400, 0, -1], [-6, 6, -5, -4]));
    const walk = async (zone?) => {
      const { world, ids } = await horde(1, { ground });
      if (zone) addZone(world, { points: zone });
      moveTo(world, ids[0], [20, 0, 60], { speed: 4 });
      run(world, 12, DT);
      return { end: positionOf(world, ids[0]), built: calls(buildTile) };
    };
    const first = await walk();
    const zoned = await walk(rectangle(-20, 5, 8, 9));
    const second = await walk();
    expect([first.built > 10, second.built]).toEqual([true, 0]);
    expect(second.end).toEqual(first.end);
    expect(zoned.end).not.toEqual(first.end);
  });
});

it("the kernel's map puts points on the polygons that navcat does", async () => {
  const level = boxes([-9, 9, -9, 9, 3, 2.8], [-3, 3, 1, 2, 6], [12, 15, -4, 4, 0.3]);
  const { world } = await horde(1, { ground: groundFromMesh(level) });
  addZone(world, { points: rectangle(-12, -6, -2, 5) });
  run(world, 2, DT);
  const [map, uploaded] = ['map', 'uploaded'].map((key) =>
    Reflect.get(stateOf(world).router!, key),
  );
  const random = seededRandom(1);
  const differing = Array.from({ length: 2000 }, (): Vec3 => [
    random(-32, 32),
    random(0, 4),
    random(-12, 12),
  ]).filter(
    (point) => map.mesh.nodes[uploaded.polygonAt(point)]?.ref !== placeNear(map, point)?.node,
  );
  // A point that is nearest to a corner belongs to any polygon that has that corner.
  expect(differing.length).toBeLessThan(10);
});

describe('a place', () => {
  it('is gone back to, however far the ranks have pushed each other', async () => {
    const world = await createWorld({ poses: false });
    const places = block(49, 0, 6, 7, 0.8);
    const ids = block(49, 0, 0, 7, -0.8).map((position) => spawn(world, mannequin, { position }));
    ids.forEach((id, i) => moveTo(world, id, places[i]));
    run(world, 60, DT);
    expect(Math.max(...ids.map((id, i) => from(world, id, places[i])))).toBeLessThan(0.2);
  });

  it('is not fought over', async () => {
    const world = await createWorld({ poses: false });
    const owner = spawn(world, mannequin, { position: [0, 0, 4] });
    const ids = [-0.3, 0.3].map((x) => spawn(world, mannequin, { position: [5 * x, 0, 0] }));
    ids.forEach((id, i) => moveTo(world, id, [0.3 * i - 0.15, 0, 4]));
    run(world, 60, DT);
    const before = [owner, ...ids].map((id) => positionOf(world, id));
    run(world, 10, DT);
    [owner, ...ids].forEach((id, i) => expect(from(world, id, before[i])).toBeLessThan(0.02));
  });
});
