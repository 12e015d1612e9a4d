import {
  boneMatrix,
  drainEvents,
  groundFromMesh,
  moveTo,
  play,
  setFeet,
  steer,
  teleport,
} from 'surefoot';
import { BoxGeometry, Mesh } from 'three';
import { expect, test } from 'vitest';
import { advance, distance, mannequin, worldWith } from '../world/support.ts';
import { STAIRS, courseOf, flight, level, slope } from './courses.ts';
import { figuresOf, recorder, walk } from './measure.ts';

const MODES = ['planted', 'reactive'];
const heightOf = (world, entity, bone) => boneMatrix(world, entity, bone)[13];

test.each(MODES.flatMap((feet) => [0, Math.PI, Math.PI / 2].map((heading) => [feet, heading])))(
  '%s heels and toes touch a 25 degree ramp at heading %f',
  async (feet, heading) => {
    const { ground, clearance, pointAt } = courseOf(slope(6, 25));
    const { world, entity } = await worldWith({ feet, heading, position: pointAt(3) }, { ground });
    const { frames, run } = recorder(world, entity, mannequin, clearance);
    run(1);
    for (const { gap, rock } of frames.at(-1).feet) {
      expect(gap).toBeGreaterThan(-0.005);
      expect(rock).toBeLessThan(0.006);
    }
  },
);

test.each(MODES)('a %s foot over the side of a ramp does not pull the hips down', async (feet) => {
  const { ground, pointAt } = courseOf([...level(1), ...slope(8, 15)], { halfWidth: 1 });
  const goal = pointAt(6, 0.97);
  const heights = [];
  for (const start of [pointAt(0, 0.97), pointAt(3, 0)]) {
    const { world, entity } = await worldWith({ feet, position: start }, { ground });
    moveTo(world, entity, goal, { via: [pointAt(4.5, 0.97)] });
    advance(world, 12);
    expect(drainEvents(world).map(({ type }) => type)).toContain('arrived');
    heights.push(heightOf(world, entity, 'hips') - goal[1]);
  }
  expect(Math.min(...heights)).toBeGreaterThan(0.9);
  expect(heights[0]).toBeCloseTo(heights[1], 1.5);
});

test.each(MODES)('%s feet on the very edge of a step do not flicker', async (feet) => {
  const { ground } = courseOf([...level(2), ...flight(1, 0.18, 2)]);
  for (let z = 1.76; z < 2.12; z += 0.02) {
    const { world, entity } = await worldWith({ feet, position: [0, 0.2, z] }, { ground });
    advance(world, 1);
    const heights = [];
    advance(world, 6, () => heights.push(heightOf(world, entity, 'leftFoot')), 1 / 20);
    expect(Math.max(...heights) - Math.min(...heights), `at ${z}`).toBeLessThan(0.01);
  }
});

test.each(MODES)('%s feet use the floor under a low roof', async (feet) => {
  const slabs = [-0.05, 1.95].map((y) => new Mesh(new BoxGeometry(20, 0.1, 20)).translateY(y));
  const course = {
    ground: groundFromMesh(slabs),
    clearance: ([, y]) => y,
    path: [
      [0, 0, 0],
      [0, 0, 4],
    ],
  };
  const { sink, air, metres } = await walk(mannequin, course, { feet });
  expect(metres).toBeGreaterThan(3.9);
  expect(Math.max(sink, air)).toBeLessThan(3);
});

test('a teleport in mid-stance lets go of the feet', async () => {
  const { world, entity } = await worldWith();
  moveTo(world, entity, [0, 0, 20]);
  advance(world, 1.4);
  teleport(world, entity, [0.5, 0, 2], 2);
  const fresh = await worldWith({ position: [0.5, 0, 2], heading: 2 });
  for (const each of [world, fresh.world]) advance(each, 0.1);
  for (const bone of ['leftFoot', 'rightFoot']) {
    const [moved, placed] = [
      boneMatrix(world, entity, bone),
      boneMatrix(fresh.world, fresh.entity, bone),
    ];
    expect(distance(moved.slice(12), placed.slice(12))).toBeLessThan(0.01);
  }
});

test('a turn on the spot is made in steps, with feet that neither slide nor cross', async () => {
  const { world, entity } = await worldWith({ walkSpeed: 0.001 });
  const { frames, run } = recorder(world, entity, mannequin);
  run(0.2);
  steer(world, entity, { forward: -1, right: 0.01 });
  run(4);
  expect(drainEvents(world).length).toBeGreaterThanOrEqual(2);
  expect(figuresOf(frames, mannequin).slid).toBeLessThan(25);
  const ankles = frames.map(({ legs }) => distance(legs[1], legs[4]));
  expect(Math.min(...ankles)).toBeGreaterThan(0.08);
  const [left, right] = ['leftFoot', 'rightFoot'].map(
    (bone) => boneMatrix(world, entity, bone)[12],
  );
  expect(right - left).toBeCloseTo(0.21, 1);
});

test('after a stop the stance is tidied, and then the feet rest', async () => {
  const { world, entity } = await worldWith();
  steer(world, entity, { forward: 1, right: 0 });
  advance(world, 1.7);
  steer(world, entity, { forward: 0, right: 0 });
  advance(world, 2.5);
  const [left, right] = ['leftFoot', 'rightFoot'].map(
    (bone) => boneMatrix(world, entity, bone)[14],
  );
  expect(Math.abs(left - right)).toBeLessThan(0.15);
  drainEvents(world);
  advance(world, 8);
  expect(drainEvents(world)).toEqual([]);
});

test.each([1 / 30, 1 / 144])(
  'each footfall raises one event, where the foot lands, at dt %f',
  async (dt) => {
    const course = courseOf(STAIRS, { heading: 1, origin: [900, 5, -700] });
    const { frames, events, entity } = await walk(mannequin, course, { dt });
    const isUp = [false, false];
    // A heel can brush the edge of a tread on its way down, which is no landing.
    const stays = (frame, side) => frames[frame + Math.round(0.1 / dt)].feet[side].gap < 0.003;
    const landings = frames.flatMap(({ feet }, frame) =>
      feet.flatMap((foot, side) => {
        const lands = isUp[side] && foot.gap < 0.003 && stays(frame, side);
        isUp[side] = !lands && (isUp[side] || foot.gap > 0.015);
        return lands ? { foot, side } : [];
      }),
    );
    const footfalls = events.filter(({ type }) => type === 'footfall');
    expect(footfalls.map(({ foot }) => foot)).toEqual(
      landings.map(({ side }) => ['left', 'right'][side]),
    );
    footfalls.forEach((event, i) => {
      expect(event).toMatchObject({
        entity,
        surface: course.mesh,
        normal: [0, 1, 0].map((n) => expect.closeTo(n)),
      });
      expect(Math.abs(course.clearance(event.point))).toBeLessThan(0.005);
      expect(
        Math.min(...landings[i].foot.points.map((point) => distance(point, event.point))),
      ).toBeLessThan(0.1);
    });
    expect(footfalls[2].speed).toBeGreaterThan(0.6);
  },
);

test('changing mode, and playing a clip that is no gait, move no foot suddenly', async () => {
  const { ground, clearance, pointAt } = courseOf(slope(20, 15));
  const { world, entity } = await worldWith({ position: pointAt(1) }, { ground });
  const { frames, run } = recorder(world, entity, mannequin, clearance);
  moveTo(world, entity, pointAt(6));
  for (const mode of ['planted', 'reactive', 'off', 'planted', 'off', 'reactive', 'planted']) {
    setFeet(world, entity, mode);
    run(0.9);
  }
  run(1);
  play(world, entity, 'wave');
  run(1);
  for (const { gap } of frames.at(-1).feet) expect(Math.abs(gap)).toBeLessThan(0.005);
  play(world, entity, null);
  run(1);
  expect(figuresOf(frames, mannequin).legJolt).toBeLessThan(6);
});
