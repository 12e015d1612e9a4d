import { createWorld, loadMannequin, slotOf, spawn, update } from 'surefoot';

export const mannequin = await loadMannequin();

export async function worldWith(options = {}, worldOptions = {}) {
  const world = await createWorld({ capacity: 8, ...worldOptions });
  return { world, entity: spawn(world, mannequin, { phase: 0, ...options }) };
}

export function advance(world, seconds, afterEach = () => {}, dt = 1 / 60) {
  for (let tick = 0; tick < Math.round(seconds / dt); tick++) {
    update(world, dt);
    afterEach();
  }
}

export function rootOf(world, entity) {
  const { x, y, z } = world.components.Transform;
  return [x, y, z].map((axis) => axis[slotOf(world, entity)]);
}

export function paletteOf(world, entity, character = mannequin) {
  const { matrices, offset } = world.components.Palette;
  const start = offset[slotOf(world, entity)];
  return matrices.slice(start, start + 12 * character.rig.slotJoints.length);
}

export function weightsOf(world, entity) {
  const { weight, tracks } = world.components.Playback;
  const first = slotOf(world, entity) * tracks;
  return [...weight.subarray(first, first + tracks)];
}

export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
export const largestGap = (a, b) =>
  a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
