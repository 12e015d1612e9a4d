import { BoxGeometry, Group, Mesh } from 'three';
import { createWorld, drainEvents, enableSystem, groundFromMesh } from 'surefoot';
import { loadMannequin, slotOf, update } from 'surefoot';

export const mannequin = await loadMannequin();
/** Two mannequins touch when their roots are this far apart. */
export const TOUCHING = 2 * 0.135 * mannequin.rig.height;

/** Only the roots move, which is all that these tests look at. */
export async function rootWorld(level?, capacity = 600) {
  const world = await createWorld({ capacity, ground: level && groundFromMesh(level) });
  enableSystem(world, 'sampling', false);
  return world;
}

/** A floor of 60 m, and boxes given as [minX, maxX, minZ, maxZ, top, bottom]. */
export function boxes(...sizes) {
  const meshes = [[-30, 30, -30, 30, 0, -1], ...sizes].map(([x0, x1, z0, z1, top = 2, y = 0]) => {
    const box = new BoxGeometry(x1 - x0, top - y, z1 - z0);
    return new Mesh(box.translate((x0 + x1) / 2, (top + y) / 2, (z0 + z1) / 2));
  });
  return new Group().add(...meshes);
}

export const rectangle = (x0, x1, z0, z1): [number, number][] => [
  [x0, z0],
  [x1, z0],
  [x1, z1],
  [x0, z1],
];

export function positionOf(world, id): [number, number, number] {
  const { x, y, z } = world.components.Transform;
  const slot = slotOf(world, id);
  return [x[slot], y[slot], z[slot]];
}

/** The least distance between two of the first `count` slots that are on one floor. */
export function closestPair(world, count) {
  const { x, y, z } = world.components.Transform;
  let least = Infinity;
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < a; b++) {
      const square = (x[a] - x[b]) ** 2 + (z[a] - z[b]) ** 2;
      if (square < least && Math.abs(y[a] - y[b]) < 1) least = square;
    }
  }
  return Math.sqrt(least);
}

/** Runs until everyone has arrived or given up, or for `seconds`. */
export function runToEnd(world, ids, seconds, { dt = 1 / 60, each = (_time) => {} } = {}) {
  const result = {
    arrived: [] as number[],
    unreachable: [] as number[],
    closest: Infinity,
    time: 0,
  };
  const isOver = () => result.arrived.length + result.unreachable.length >= ids.length;
  for (let tick = 0; result.time < seconds && !isOver(); tick++, result.time += dt) {
    update(world, dt);
    each(result.time);
    if (ids.length < 50 || tick % 10 === 0) {
      result.closest = Math.min(result.closest, closestPair(world, ids.length));
    }
    for (const { type, entity } of drainEvents(world)) result[type]?.push(entity);
  }
  return result;
}

export function run(world, seconds, dt = 1 / 60) {
  for (let tick = 0; tick < Math.round(seconds / dt); tick++) update(world, dt);
}

/** Rows that start at z and go on by `spacing`, centred on x. */
export const block = (count, x, z, columns, spacing) =>
  Array.from({ length: count }, (_, i): [number, number, number] => [
    x + ((i % columns) - (columns - 1) / 2) * Math.abs(spacing),
    0,
    z + Math.floor(i / columns) * spacing,
  ]);
