import { drainEvents, groundFromMesh, moveTo, slotOf, steer, teleport } from 'surefoot';
import { BoxGeometry, Mesh } from 'three';
import { expect, test } from 'vitest';
import { STAIRS, courseOf } from '../feet/courses.ts';
import { advance, distance, rootOf, weightsOf, worldWith } from './support.ts';

function box(size, centre) {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.fromArray(centre);
  return mesh;
}
const floor = () => box([10, 1, 10], [0, -0.5, 0]);

/** The speed on each tick. */
function speedsOver(world, entity, seconds) {
  const speeds = [];
  let last = rootOf(world, entity);
  advance(world, seconds, () => speeds.push(60 * distance(last, (last = rootOf(world, entity)))));
  return speeds;
}

test('a player speeds up, blends idle, walk and run, and slows to a stop', async () => {
  const { world, entity } = await worldWith({ walkSpeed: 1.4, runSpeed: 4 });
  const phases = [{ forward: 1 }, { forward: 1, run: true }, { forward: 0 }].map((keys) => {
    steer(world, entity, { right: 0, ...keys });
    return { speeds: speedsOver(world, entity, 2), weights: weightsOf(world, entity).slice(0, 3) };
  });
  expect(phases.map(({ speeds }) => speeds.at(-1))).toEqual(
    [1.4, 4, 0].map((speed) => expect.closeTo(speed, 3)),
  );
  expect(phases.map(({ weights }) => weights)).toEqual([
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 0],
  ]);
  const speeds = [0, ...phases.flatMap((phase) => phase.speeds)];
  expect(
    Math.max(...speeds.slice(1).map((speed, i) => 60 * Math.abs(speed - speeds[i]))),
  ).toBeLessThan(6);
});

test('keys are relative to the camera, and the turn is made at a limited rate', async () => {
  const { world, entity } = await worldWith();
  const heading = () => world.components.Transform.heading[slotOf(world, entity)];
  // Looking along +X, the camera's right is +Z and its left is -Z.
  steer(world, entity, { forward: -1, right: -1, cameraHeading: Math.PI / 2 });
  let [last, fastest] = [0, 0];
  advance(world, 2, () => (fastest = Math.max(fastest, 60 * Math.abs(last - (last = heading())))));
  expect(heading()).toBeCloseTo(-0.75 * Math.PI, 2);
  expect(fastest).toBeLessThan(3.3);
  expect(Math.max(rootOf(world, entity)[0], rootOf(world, entity)[2])).toBeLessThan(-0.5);
});

test.each([0.5, 1.3, 4, 6])(
  'moveTo at %f m/s goes through its points and arrives once',
  async (speed) => {
    const { world, entity } = await worldWith();
    const via = [
      [0, 0, 4],
      [3, 0, 4],
    ];
    const nearest = via.map(() => Infinity);
    moveTo(world, entity, [1, 0, 1], { speed, via });
    advance(world, 26, () =>
      via.forEach(
        (point, i) => (nearest[i] = Math.min(nearest[i], distance(point, rootOf(world, entity)))),
      ),
    );
    expect(Math.max(...nearest)).toBeLessThan(0.4);
    expect(distance(rootOf(world, entity), [1, 0, 1])).toBeLessThan(0.13);
    expect(drainEvents(world).filter(({ type }) => type !== 'footfall')).toEqual([
      { type: 'arrived', entity },
    ]);
  },
);

test.each([1 / 144, 1 / 60, 0.1])(
  'nobody runs through a wall or off a drop at dt %f',
  async (dt) => {
    const ground = groundFromMesh([
      floor(),
      box([10, 2, 0.02], [0, 1, 3]),
      box([1, 0.45, 10], [-3.5, 0.225, 0]),
    ]);
    for (let view = 0; view < 2 * Math.PI; view += 0.45) {
      const { world, entity } = await worldWith({ runSpeed: 6 }, { ground });
      steer(world, entity, { forward: 1, right: 0, run: true, cameraHeading: view });
      const visited = [];
      advance(world, 4, () => visited.push(rootOf(world, entity)), dt);
      const strayed = ([x, y, z]) =>
        x > 4.99 || x < -3 || z < -4.99 || z > 2.8 || Math.abs(y) > 1e-3;
      expect(visited.filter(strayed), `looking along ${view}`).toEqual([]);
      expect(distance(visited.at(-1), [0, 0, 0])).toBeGreaterThan(2.5);
    }
  },
);

test('a character that pushes against a wall stops walking', async () => {
  const ground = groundFromMesh([floor(), box([10, 2, 0.2], [0, 1, 2])]);
  const { world, entity } = await worldWith({}, { ground });
  steer(world, entity, { forward: 1, right: 0 });
  advance(world, 4);
  drainEvents(world);
  advance(world, 2);
  expect(weightsOf(world, entity)[0]).toBe(1);
  expect(drainEvents(world)).toEqual([]);
});

test('the root takes stairs as a smooth line', async () => {
  const { ground, path } = courseOf(STAIRS);
  const { world, entity } = await worldWith({}, { ground });
  moveTo(world, entity, path[1]);
  const heights = [];
  advance(world, 14, () => heights.push(rootOf(world, entity)[1]));
  expect(Math.max(...heights)).toBeCloseTo(1.02, 1);
  expect(Math.max(...heights.slice(1).map((y, i) => Math.abs(y - heights[i])))).toBeLessThan(0.02);
});

test("a point's y picks the floor, and one under them all finds the lowest", async () => {
  const ground = groundFromMesh([floor(), box([4, 0.2, 4], [0, 2.9, 0])]);
  const { world, entity } = await worldWith({}, { ground });
  for (const [y, expected] of [
    [0, 0],
    [2, 0],
    [2.9, 3],
    [40, 3],
  ]) {
    teleport(world, entity, [0, y, 0]);
    advance(world, 0.1);
    expect(rootOf(world, entity)[1]).toBeCloseTo(expected, 3);
  }
  const hill = courseOf([
    [2, 3],
    [9, 0],
  ]);
  const under = await worldWith({ position: [0, 0, 5] }, { ground: hill.ground });
  expect(rootOf(under.world, under.entity)[1]).toBeCloseTo(3, 3);
});
