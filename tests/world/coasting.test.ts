import { addPlatform, addZone, boneMatrix, buildHills, createWorld, despawn } from 'surefoot';
import { drainEvents, drive, enableSystem, groundFromMesh, hit, moveTo, play } from 'surefoot';
import { playLayer, setDebug, setView, slotOf, spawn, steer, teleport, update } from 'surefoot';
import { addSystem, wander } from 'surefoot';
import { Group, Mesh, PlaneGeometry, Raycaster, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { LAYOUT } from '../../src/wasm/generated.ts';
import { stateOf } from '../../src/world/state.ts';
import { box, terrain } from '../ground/support.ts';
import { TICK, cameraAt, run } from '../scale/support.ts';
import { seededRandom } from '../support/random.ts';
import { distance, largestGap, mannequin, paletteOf, rootOf, worldWith } from './support.ts';

const hills = groundFromMesh(buildHills(80));
const FAR_VIEW = { camera: cameraAt(150), height: 540 };
/** Its far plane is well short of everyone. */
const BLIND_VIEW = { camera: cameraAt(50_000), height: 540 };
const PACES = [0.4, 1.3, 2.5, 5];

const slope = (x, z) => 0.05 * x + 0.02 * z;

function isCoasting(world, entity, dt = TICK) {
  const { heap, stores } = stateOf(world);
  return heap.read(LAYOUT.HotState, stores.recordsOf(slotOf(world, entity)).hot, 'coastTime') > dt;
}

function radiusIn(world) {
  const { heap, types } = stateOf(world);
  return heap.read(LAYOUT.CharacterType, types.get(mannequin).address, 'radius');
}

/** Stops early in a coast, which would go on for three more ticks at least. */
function runIntoCoast(world, entity) {
  run(world, 60);
  for (let tick = 0; tick < 30 && !isCoasting(world, entity, 4 * TICK); tick++) run(world, 1);
  expect(isCoasting(world, entity, 4 * TICK)).toBe(true);
}

async function coaster({ walks = true, view = null } = {}) {
  const { world, entity } = await worldWith();
  setView(world, view);
  if (walks) moveTo(world, entity, [0, 0, 60], { speed: 1 });
  runIntoCoast(world, entity);
  drainEvents(world);
  return { world, entity };
}

/** Twenty-five wanderers of several sizes and paces, round `middle`. */
async function crowd({ ground, middle = 0, spacing = 3, radius = 9, paces = PACES } = {}) {
  const world = await createWorld({ capacity: 32, ground, seed: 2 });
  const ids = Array.from({ length: 25 }, (_, i) => {
    const [x, z] = [i % 5, Math.floor(i / 5)].map((place) => middle + spacing * (place - 2));
    const scale = [0.6, 1, 1.3][i % 3];
    const id = spawn(world, mannequin, { position: [x, 0, z], heading: i, scale });
    wander(world, id, { centre: [middle, 0, middle], radius, speed: paces[i % paces.length] });
    return id;
  });
  return { world, ids };
}

/** Fails unless a good share of the crowd's steps were coasts. */
function coastOn({ world, ids }, ticks, afterEach, dt = TICK) {
  let coasts = 0;
  for (let tick = 0; tick < ticks; tick++) {
    coasts += ids.filter((id) => isCoasting(world, id, dt)).length;
    update(world, dt);
    afterEach(tick);
  }
  expect(coasts / (ticks * ids.length)).toBeGreaterThan(0.2);
}

describe('roots are the same to the bit', () => {
  async function rootsWith(watch) {
    const scene = await crowd({ ground: hills });
    const { world, ids } = scene;
    const [random, whim] = [seededRandom(1), seededRandom(2)];
    const anyone = (source) => ids[Math.floor(source(0, ids.length))];
    const somewhere = () => [random(-9, 9), 0, random(-9, 9)];
    const { Transform } = world.components;
    const commands = [
      (id) => moveTo(world, id, somewhere(), { speed: random(0.4, 4) }),
      (id) => wander(world, id, { centre: somewhere(), radius: 5 }),
      (id) => teleport(world, id, somewhere(), random(-3, 3)),
      (id) => (Transform.x[slotOf(world, id)] += 0.2),
      () => update(world, 0),
      () => update(world, 0.1),
    ];
    coastOn(scene, 360, (tick) => {
      watch(world, anyone(whim));
      if (tick % 4 === 0) commands[(tick / 4) % commands.length](anyone(random));
    });
    expect(ids.every((id) => paletteOf(world, id).every(Number.isFinite))).toBe(true);
    return ids.map((id) => [...rootOf(world, id), Transform.heading[slotOf(world, id)]]);
  }
  const unseen = (act) => (world, id) => {
    setView(world, BLIND_VIEW);
    act(world, id);
  };

  test.each([
    ['from afar', (world) => setView(world, FAR_VIEW)],
    ['out of sight', unseen(() => {})],
    ['when bones are asked for', unseen((world, id) => boneMatrix(world, id, 'head'))],
    ['with debug drawing', unseen((world, id) => setDebug(world, { rays: true, entities: [id] }))],
    ['under layers', unseen((world, id) => playLayer(world, id, 'wave', { once: true }))],
    ['when they stagger', unseen((world, id) => hit(world, id, [20, 0, 0]))],
  ])('%s', async (_, watch) => {
    expect(await rootsWith(watch)).toEqual(await rootsWith(() => {}));
  });
});

describe('on rolling ground of small triangles', () => {
  const waves = (x, z) => 0.8 * Math.sin(0.2 * x) + 0.5 * Math.cos(0.25 * z);
  const mesh = terrain(60, 80, waves);
  const heightAt = (x, z) =>
    new Raycaster(new Vector3(x, 5, z), new Vector3(0, -1, 0)).intersectObject(mesh)[0].point.y;

  async function walkAcross(afterEach) {
    const { world, entity } = await worldWith(
      { position: [-20, 3, -9] },
      { ground: groundFromMesh(mesh) },
    );
    moveTo(world, entity, [25, 0, 11], { speed: 1.4 });
    run(world, 90);
    for (let tick = 0; tick < 360; tick++) {
      update(world, TICK);
      afterEach(world, entity, tick);
    }
  }

  test('a root coasts over the creases, and keeps to the ground', async () => {
    let [fullSteps, furthest] = [0, 0];
    await walkAcross((world, entity, tick) => {
      const { heap, stores } = stateOf(world);
      if (heap.read(LAYOUT.Coast, stores.recordsOf(0).coast, 'elapsed') === 0) fullSteps++;
      const [x, y, z] = rootOf(world, entity);
      if (tick % 5 === 0) furthest = Math.max(furthest, Math.abs(y - heightAt(x, z)));
    });
    // It makes about 22 neighbour queries, and crosses as many edges again.
    expect(fullSteps).toBeLessThan(30);
    expect(furthest).toBeLessThan(0.002);
  });

  test('the grade ahead is that of the ground', async () => {
    const [grades, errors] = [[], []];
    await walkAcross((world, entity, tick) => {
      if (tick % 10 !== 0) return;
      const { heap, stores } = stateOf(world);
      const terrain = stores.recordsOf(0).motion + LAYOUT.Motion.size;
      const [x, y, z] = rootOf(world, entity);
      const heading = world.components.Transform.heading[0];
      const rise = heightAt(x + 0.5 * Math.sin(heading), z + 0.5 * Math.cos(heading)) - y;
      grades.push(heap.read(LAYOUT.Terrain, terrain, 'grade'));
      errors.push(Math.abs(grades.at(-1) - rise / 0.5));
    });
    expect(Math.max(...grades.map(Math.abs))).toBeGreaterThan(0.08);
    expect(Math.max(...errors)).toBeLessThan(0.025);
  });
});

describe('between two wide floors, a walker sees ahead', () => {
  /** Its Terrain when it is half a metre short of the first floor's edge. */
  async function terrainBefore({ gap, rise }) {
    const floor = (y, z) =>
      new Mesh(new PlaneGeometry(40, 40).rotateX(-Math.PI / 2).translate(0, y, z));
    const ground = groundFromMesh(new Group().add(floor(0, -20), floor(rise, 20 + gap)));
    const { world, entity } = await worldWith({ position: [3, 0, -6] }, { ground });
    steer(world, entity, { forward: 1, right: 0 });
    for (let tick = 0; tick < 600 && rootOf(world, entity)[2] < -0.5; tick++) run(world, 1);
    const { heap, stores } = stateOf(world);
    return (field) =>
      heap.read(LAYOUT.Terrain, stores.recordsOf(0).motion + LAYOUT.Motion.size, field);
  }

  test('a trench', async () => {
    expect((await terrainBefore({ gap: 0.3, rise: 0 }))('clearDistance')).toBeLessThan(1);
  });

  test('a step', async () => {
    expect((await terrainBefore({ gap: 0, rise: 0.17 }))('stairs')).toBeGreaterThan(0.05);
  });

  test('nothing, where they meet', async () => {
    const read = await terrainBefore({ gap: 0, rise: 0 });
    expect(read('clearDistance')).toBeGreaterThan(100);
    expect(read('stairs')).toBe(0);
  });
});

describe('on the very next tick, a coaster', () => {
  const squareRound = ([x, , z]) =>
    [-1, 1, 1, -1].map((side, corner) => [x + side, z + (corner < 2 ? -0.5 : 2)]);

  test.each([
    ['moveTo', (world, id) => moveTo(world, id, [0, 0, 9])],
    ['wander', (world, id) => wander(world, id, { centre: [0, 0, 30], radius: 2 })],
    ['steer', (world, id) => steer(world, id, { forward: 1, right: 0 })],
    ['a zone', (world, id) => addZone(world, { points: squareRound(rootOf(world, id)) })],
    ['a platform', (world) => addPlatform(world, groundFromMesh(box([4, 0.2, 4], [0, 0, 0])))],
  ])('that stands is stirred by %s', async (_, command) => {
    const { world, entity } = await coaster({ walks: false });
    const placement = () => [...rootOf(world, entity), world.components.Transform.heading[0]];
    const before = placement();
    command(world, entity);
    run(world, 1);
    expect(placement()).not.toEqual(before);
  });

  test.each([
    ['teleport', (world, id, place) => teleport(world, id, place)],
    ['drive', (world, id, position) => drive(world, id, { position, heading: 0 })],
  ])('that walks stays where %s puts it', async (_, command) => {
    const { world, entity } = await coaster();
    command(world, entity, [5, 0, 5]);
    run(world, 3);
    expect(rootOf(world, entity)).toEqual([5, 0, 5]);
  });

  test.each(['x', 'y', 'z'])('finds the floor when its %s is written', async (axis) => {
    const ground = groundFromMesh(terrain(24, 2, slope));
    const { world, entity } = await worldWith({ position: [3, 0, 2] }, { ground });
    runIntoCoast(world, entity);
    world.components.Transform[axis][0] += 2;
    run(world, 1);
    const { motion } = stateOf(world).stores.recordsOf(0);
    const [x, , z] = rootOf(world, entity);
    expect(stateOf(world).heap.read(LAYOUT.Motion, motion, 'floor')).toBeCloseTo(slope(x, z), 4);
  });

  test('turns back from the heading that was written', async () => {
    const { world } = await coaster();
    world.components.Transform.heading[0] = 2;
    run(world, 1);
    expect(world.components.Transform.heading[0]).toBeCloseTo(1.95, 1);
  });

  test('leaves nothing to the next in its slot', async () => {
    const { world, entity } = await coaster({ view: BLIND_VIEW });
    run(world, 1);
    const position = rootOf(world, entity);
    despawn(world, entity);
    const heir = spawn(world, mannequin, { position });
    run(world, 30);
    expect(rootOf(world, heir)).toEqual(position);
    expect(drainEvents(world).filter((event) => event.entity === heir)).toEqual([]);
  });

  test.each([
    ['a hit', (world, id) => hit(world, id, [60, 0, 0])],
    ['a clip', (world, id) => play(world, id, 'wave')],
    ['a layer', (world, id) => playLayer(world, id, 'wave')],
  ])('whose pose was being held shows %s', async (_, command) => {
    const { world, entity } = await coaster({ walks: false, view: FAR_VIEW });
    const isFresh = () => world.components.Palette.changed[0] === stateOf(world).tick;
    for (let tick = 0; tick < 600 && !(isFresh() && isCoasting(world, entity)); tick++)
      run(world, 1);
    expect(isFresh() && isCoasting(world, entity)).toBe(true);
    command(world, entity);
    run(world, 1);
    expect(isFresh()).toBe(true);
  });
});

test.each([
  ['input', 0.06],
  ['locomotion', 0],
])('one who stands keeps a heading that is written after %s', async (after, slack) => {
  const { world } = await coaster({ walks: false });
  const remove = addSystem(world, {
    name: 'face',
    after,
    run: () => {
      world.components.Transform.heading[0] = 2;
      remove();
    },
  });
  run(world, 60);
  expect(Math.abs(world.components.Transform.heading[0] - 2)).toBeLessThanOrEqual(slack);
});

test('a coast waits while locomotion is switched off', async () => {
  const [paused, plain] = [await coaster(), await coaster()];
  enableSystem(paused.world, 'locomotion', false);
  run(paused.world, 20);
  enableSystem(paused.world, 'locomotion', true);
  for (const { world } of [paused, plain]) run(world, 40);
  expect(rootOf(paused.world, paused.entity)).toEqual(rootOf(plain.world, plain.entity));
});

describe.each([
  [0, 1 / 30],
  [0, 1 / 144],
  [10_000, TICK],
])('%i m from the origin, in ticks of %f s', (middle, dt) => {
  test('coasters keep out of walls, zones and drops, and on a sloping floor', async () => {
    // Nobody coasts on a floor that anything lies over, so this wall has no top.
    const wall = new Mesh(new PlaneGeometry(6, 8).rotateY(Math.PI / 2).translate(4.5, 0, 0));
    const level = new Group().add(terrain(24, 2, slope), wall);
    level.position.set(middle, 0, middle);
    const ground = groundFromMesh(level);
    const scene = await crowd({ ground, middle, radius: 16 });
    const corners = [-5, -4, -4, -5].map((x, corner) => [x, corner < 2 ? -3 : 3]);
    addZone(scene.world, { points: corners.map(([x, z]) => [middle + x, middle + z]) });
    setView(scene.world, BLIND_VIEW);
    const gapToBlock = (x, z, halfWidth) =>
      Math.hypot(Math.max(Math.abs(x) - halfWidth, 0), Math.max(Math.abs(z) - 3, 0));
    const radius = radiusIn(scene.world);

    let [toWall, toZone, toEdge, offFloor] = [Infinity, Infinity, Infinity, 0];
    const measure = () =>
      scene.ids.forEach((id, slot) => {
        const [x, y, z] = rootOf(scene.world, id).map((at, axis) =>
          axis === 1 ? at : at - middle,
        );
        const body = radius * scene.world.components.Transform.scale[slot];
        toWall = Math.min(toWall, gapToBlock(x - 4.5, z, 0) - body);
        toZone = Math.min(toZone, gapToBlock(x + 4.5, z, 0.5) - body);
        toEdge = Math.min(toEdge, 12 - Math.max(Math.abs(x), Math.abs(z)));
        offFloor = Math.max(offFloor, Math.abs(y - slope(x, z)));
      });
    coastOn(scene, 20 / dt, measure, dt);
    // Each of them was reached, and none was passed.
    expect(toWall).toBeCloseTo(0, 2);
    expect(toZone).toBeCloseTo(0, 2);
    expect(toEdge).toBeGreaterThan(-1e-3);
    expect(toEdge).toBeLessThan(0.5);
    expect(offFloor).toBeLessThan(1e-3);
  });

  test('strollers, walkers and runners brush past each other', async () => {
    const scene = await crowd({ middle, spacing: 2, radius: 10, paces: [0.4, 1.3, 5, 5] });
    const { world, ids } = scene;
    setView(world, BLIND_VIEW);
    const radius = radiusIn(world);
    const { x, z, scale } = world.components.Transform;
    let closest = Infinity;
    const measure = () => {
      for (let a = 0; a < ids.length; a++) {
        for (let b = 0; b < a; b++) {
          const apart = Math.hypot(x[a] - x[b], z[a] - z[b]);
          closest = Math.min(closest, apart / (radius * (scale[a] + scale[b])));
        }
      }
    };
    coastOn(scene, 20 / dt, measure, dt);
    expect(closest).toBeGreaterThan(0.97);
    expect(closest).toBeLessThan(1.1);
  });
});

describe('at close quarters', () => {
  /** A player walks into one who stands, who makes room and then goes back. */
  async function bump(dtOf = () => TICK) {
    const world = await createWorld({ capacity: 2 });
    const [player, stander] = [-2, 0].map((z) =>
      spawn(world, mannequin, { position: [0.1 * z, 0, z] }),
    );
    steer(world, player, { forward: 1, right: 0 });
    const ticks = [];
    for (let tick = 0; tick < 480; tick++) {
      const [from, coasts] = [rootOf(world, stander), isCoasting(world, stander)];
      update(world, dtOf(tick));
      const root = rootOf(world, stander);
      ticks.push({ root, coasts, velocity: root.map((at, axis) => (at - from[axis]) / TICK) });
    }
    return ticks;
  }

  test('one who is shoved coasts, and ends on its place', async () => {
    const ticks = await bump();
    const moving = ticks.filter(({ velocity }) => Math.hypot(...velocity) > 0);
    expect(Math.max(...ticks.map(({ root }) => Math.hypot(...root)))).toBeGreaterThan(0.2);
    expect(moving.filter(({ coasts }) => coasts).length).toBeGreaterThan(moving.length / 2);
    expect(Math.hypot(...ticks.at(-1).root)).toBeLessThan(0.035);
  });

  test('it ends on its place when ticks are uneven too', async () => {
    const ticks = await bump((tick) => (tick % 23 === 0 ? 0.08 : TICK / 2));
    expect(Math.max(...ticks.map(({ root }) => Math.hypot(...root)))).toBeGreaterThan(0.2);
    expect(Math.hypot(...ticks.at(-1).root)).toBeLessThan(0.035);
  });

  test('a shove comes and goes without a jerk', async () => {
    const ticks = await bump();
    const changes = ticks.slice(1).map(({ velocity }, i) => distance(velocity, ticks[i].velocity));
    expect(Math.max(...ticks.map(({ velocity }) => Math.hypot(...velocity)))).toBeGreaterThan(0.6);
    expect(Math.max(...changes)).toBeLessThan(0.31);
  });

  test('a walker does not step into a sprinter who came from out of its sight', async () => {
    const world = await createWorld({ capacity: 40 });
    // Each pair meets at another moment of the walker's coast.
    const pairs = Array.from({ length: 20 }, (_, i) => {
      const walker = spawn(world, mannequin, { position: [10 * i, 0, 0] });
      const sprinter = spawn(world, mannequin, {
        position: [10 * i, 0, 30 + 0.15 * i],
        heading: Math.PI,
      });
      moveTo(world, walker, [10 * i, 0, 60], { speed: 1.4 });
      moveTo(world, sprinter, [10 * i, 0, -60], { speed: 9 });
      return [walker, sprinter];
    });
    let closest = Infinity;
    for (let tick = 0; tick < 360; tick++) {
      update(world, TICK);
      for (const ids of pairs)
        closest = Math.min(closest, distance(...ids.map((id) => rootOf(world, id))));
    }
    expect(closest - 2 * radiusIn(world)).toBeGreaterThan(-0.005);
    expect(closest - 2 * radiusIn(world)).toBeLessThan(0.05);
  });

  test('a walker coasts while it is near one neighbour, and does not touch it', async () => {
    const world = await createWorld({ capacity: 2 });
    const ids = [-1, 1].map((side) => {
      const id = spawn(world, mannequin, { position: [0.26 * side, 0, 0] });
      moveTo(world, id, [-2 * side, 0, 200], { speed: 1.4 });
      return id;
    });
    const gaps = [];
    for (let tick = 0; tick < 300; tick++) {
      const gap = distance(...ids.map((id) => rootOf(world, id))) - 2 * radiusIn(world);
      if (gap < 0.06) gaps.push({ gap, coasts: isCoasting(world, ids[0]) });
      update(world, TICK);
    }
    expect(gaps.filter(({ coasts }) => coasts).length).toBeGreaterThan(gaps.length / 3);
    expect(Math.min(...gaps.map(({ gap }) => gap))).toBeGreaterThan(-1e-3);
  });
});

describe('out of sight', () => {
  const COMMAND_TICK = 101;

  /** The ticks on which each type of event was raised, by a walker that is seen or is not. */
  async function ticksOf(type, view, command = () => {}) {
    const { world, entity } = await worldWith({ feet: 'off' });
    setView(world, view);
    moveTo(world, entity, [0, 0, 12], { speed: 1.3 });
    const events = [];
    coastOn({ world, ids: [entity] }, 720, (tick) => {
      if (tick === COMMAND_TICK) command(world, entity);
      for (const event of drainEvents(world)) if (event.type === type) events.push(tick);
    });
    return events;
  }

  test.each([
    ['footfalls come within a tick of when they would', 'footfall', 1],
    ['an arrival is on time', 'arrived', 0],
  ])('%s', async (_, type, slack) => {
    const seen = await ticksOf(type, null);
    const unseen = await ticksOf(type, BLIND_VIEW);
    expect(seen.length).toBeGreaterThan(0);
    expect(unseen).toHaveLength(seen.length);
    expect(largestGap(unseen, seen)).toBeLessThanOrEqual(slack);
  });

  test.each([play, playLayer])('a marker comes when its time has passed', async (start) => {
    const ticks = await ticksOf('marker', BLIND_VIEW, (world, id) =>
      start(world, id, 'wave', { once: true, markers: { early: 1.5 * TICK, late: 24.5 * TICK } }),
    );
    expect(ticks).toEqual([COMMAND_TICK + 2, COMMAND_TICK + 25]);
  });

  test('a foot comes down where it would in full view', async () => {
    const [seen, unseen] = await Promise.all(
      [null, BLIND_VIEW].map(async (view) => {
        const { world, entity } = await worldWith({ feet: 'off' });
        setView(world, view);
        moveTo(world, entity, [0, 0, 60], { speed: 4 });
        coastOn({ world, ids: [entity] }, 300, () => {});
        return drainEvents(world).map(({ point }) => point);
      }),
    );
    expect(seen.length).toBeGreaterThan(8);
    expect(Math.max(...seen.map((point, i) => distance(point, unseen[i])))).toBeLessThan(0.1);
  });

  test('the idle and the gaits go on at every tick, inside their clips', async () => {
    const scene = await crowd({ paces: [1.3, 2.5] });
    setView(scene.world, BLIND_VIEW);
    run(scene.world, 60);
    const { time, clip, tracks } = scene.world.components.Playback;
    const gaits = scene.ids.flatMap((_, slot) => [0, 1, 2].map((track) => slot * tracks + track));
    const isInside = (at) => time[at] >= 0 && time[at] <= mannequin.clips[clip[at]].duration + 1e-4;
    let before = time.slice();
    coastOn(scene, 300, () => {
      expect(gaits.filter((at) => time[at] === before[at] || !isInside(at))).toEqual([]);
      before = time.slice();
    });
  });
});
