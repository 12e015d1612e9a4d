import {
  boneMatrix,
  createWorld,
  drainEvents,
  enableSystem,
  loadCharacter,
  moveTo,
  play,
} from 'surefoot';
import { slotOf, spawn } from 'surefoot';
import { describe, expect, test } from 'vitest';
import { QUATERNIUS, corpusFile, noCorpus } from '../support/corpus.ts';
import { seededRandom } from '../support/random.ts';
import { advance, distance, mannequin, worldWith } from '../world/support.ts';
import { LIMITS, RAMP, STAIRS, courseOf, level, randomCourse } from './courses.ts';
import { figuresOf, recorder, walk } from './measure.ts';

function expectWithin(figures, kind) {
  for (const [name, limit] of Object.entries(LIMITS[kind])) {
    expect(figures[name], name).toBeLessThanOrEqual(limit);
  }
  expect(figures.posture).toBeGreaterThan(80);
  expect(figures.stride).toBeGreaterThan(450);
  expect(figures.events.filter(({ type }) => type === 'arrived')).toHaveLength(1);
}

const RANDOM = ['slope', 'stairs'].flatMap((kind) =>
  [0, 1, 2, 3, 4, 5].map((seed) => [kind, seed]),
);

test.each(RANDOM)('planted feet hold on random %s, seed %i', async (kind, seed) => {
  expectWithin(await walk(mannequin, randomCourse(seed, kind)), kind);
});

test.each([0, 0.7])(
  'stairs at a slant of %f agree at 30, 60 and 144 Hz and uneven ticks',
  async (slant) => {
    const random = seededRandom(5);
    const seconds = [];
    for (const dt of [1 / 30, 1 / 60, 1 / 144, () => random(1 / 144, 1 / 30)]) {
      const figures = await walk(mannequin, courseOf(STAIRS, { slant }), { dt });
      expectWithin(figures, 'stairs');
      seconds.push(figures.seconds);
    }
    expect(Math.max(...seconds) / Math.min(...seconds)).toBeLessThan(1.04);
  },
);

test('each mode does better on stairs than the one below it', async () => {
  const [off, reactive, planted] = await Promise.all(
    ['off', 'reactive', 'planted'].map((feet) => walk(mannequin, courseOf(STAIRS), { feet })),
  );
  expect(reactive.sink).toBeLessThan(0.7 * off.sink);
  expect(planted.sink).toBeLessThan(0.25 * reactive.sink);
  expect(planted.skate).toBeLessThan(0.1 * reactive.skate);
});

test('reactive feet follow a ramp', async () => {
  const { sink, air, rock } = await walk(mannequin, courseOf(RAMP), { feet: 'reactive' });
  expect(sink).toBeLessThan(25);
  expect(air).toBeLessThan(8);
  expect(rock).toBeLessThan(8);
});

test('stairs jolt more without smoothing, which moves no planted foot', async () => {
  const prepare = (world) => enableSystem(world, 'smoothing', false);
  const both = (feet, speed = 1.2) =>
    Promise.all(
      [{}, { prepare }].map((more) =>
        walk(mannequin, { ...courseOf(STAIRS), speed }, { feet, ...more }),
      ),
    );
  // One walk's worst jolt hangs on where its feet happen to meet the edges.
  const speeds = Array.from({ length: 13 }, (_, i) => 0.8 + i / 20);
  const walks = await Promise.all(speeds.map((speed) => both('reactive', speed)));
  const [smoothed, raw] = [0, 1].map((i) => walks.reduce((sum, pair) => sum + pair[i].legJolt, 0));
  expect(raw).toBeGreaterThan(1.15 * smoothed);

  const [planted, unsmoothed] = await both('planted');
  const moved = planted.frames.map(({ feet }, i) =>
    distance(feet[0].points[0], unsmoothed.frames[i].feet[0].points[0]),
  );
  expect(Math.max(...moved)).toBeLessThan(0.001);
});

test.each([0.5, 1, 2])('feet alternate and hold from 0 to 6 m/s at scale %f', async (scale) => {
  const { world, entity } = await worldWith({ scale });
  // Measured as if it were of ordinary size.
  const { frames, tick } = recorder(world, entity, mannequin, ([, y]) => y / scale);
  for (let i = 1; i <= 720; i++) {
    moveTo(world, entity, [0, 0, 1000], { speed: i / 120 });
    tick(1 / 60);
  }
  const feet = drainEvents(world).map(({ foot }) => foot);
  expect(feet.length).toBeGreaterThan(14);
  expect(feet.filter((foot, i) => foot === feet[i + 1])).toEqual([]);
  const { skate, sink } = figuresOf(frames, mannequin, scale);
  expect(skate).toBeLessThan(15);
  expect(sink).toBeLessThan(8);
});

/** The furthest that any joint gets from where the walk clip itself has it, over two cycles. */
async function strayFromClip(character) {
  const { walk: index, gaits } = character.locomotion;
  const world = await createWorld();
  const [walker, player] = ['planted', 'off'].map((feet, i) =>
    spawn(world, character, { feet, position: [9 * i, 0, 0] }),
  );
  moveTo(world, walker, [0, 0, 100], { speed: gaits.find(({ clip }) => clip === index).speed });
  advance(world, 3);
  const gaps = [];
  advance(world, 2.7, () => {
    const { Transform, Playback } = world.components;
    const time = Playback.time[slotOf(world, walker) * Playback.tracks + 1];
    play(world, player, character.clips[index].name, { time, speed: 0, fade: 0 });
    const at = (entity, bone) => {
      const [x, y, z] = boneMatrix(world, entity, bone).slice(12);
      return [x - Transform.x[slotOf(world, entity)], y, z - Transform.z[slotOf(world, entity)]];
    };
    for (const bone of [
      'hips',
      'head',
      'leftHand',
      'leftLowerLeg',
      'rightLowerLeg',
      'leftFoot',
      'rightFoot',
    ]) {
      gaps.push(distance(at(walker, bone), at(player, bone)));
    }
  });
  return { mean: gaps.reduce((a, b) => a + b) / gaps.length, most: Math.max(...gaps) };
}

test("on the level at the clip's own speed, the walk is the clip", async () => {
  const { mean, most } = await strayFromClip(mannequin);
  expect(mean).toBeLessThan(0.02);
  expect(most).toBeLessThan(0.08);
});

describe.skipIf(noCorpus)('with the corpus', () => {
  test('the Quaternius rig holds on random ground, and keeps its own walk', async () => {
    const character = await loadCharacter(QUATERNIUS);
    for (const kind of ['slope', 'stairs']) {
      for (const seed of [0, 1, 2])
        expectWithin(await walk(character, randomCourse(seed, kind)), kind);
    }
    // Its right foot skids 15 cm at the end of each stance, which planting has to take out.
    expect((await strayFromClip(character)).mean).toBeLessThan(0.04);
  });

  test('the Knight, on legs of 38 cm, walks the ramp', async () => {
    const knight = await loadCharacter(corpusFile('kaykit/Knight.glb'));
    for (const pieces of [RAMP, level(6)]) {
      const { skate, sink, air, posture } = await walk(knight, courseOf(pieces, { speed: 0.8 }));
      // Its own stride is two and a half times its legs' length, in which its soft boots creep as they roll.
      expect(skate).toBeLessThan(17);
      expect(sink).toBeLessThan(LIMITS.slope.sink);
      expect(air).toBeLessThan(LIMITS.slope.air);
      expect(posture).toBeGreaterThan(80);
    }
  });
});
