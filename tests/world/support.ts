import { createWorld, loadCharacter, loadMannequin, slotOf, spawn, update } from 'surefoot';
import { Bone, BoxGeometry, BufferAttribute, Skeleton, SkinnedMesh } from 'three';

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

/** A tail of many joints. */
export function longRig(joints) {
  const bones = Array.from({ length: joints }, () => new Bone());
  bones.slice(1).forEach((bone, i) => bones[i].add(bone.translateY(1 / joints)));
  const geometry = new BoxGeometry(0.1, 1, 0.1, 1, joints).translate(0, 0.5, 0);
  const { position } = geometry.attributes;
  const each = (value) => (_, i) => (i % 4 ? 0 : value(i / 4));
  const slot = (vertex) => Math.min(joints - 1, Math.round(position.getY(vertex) * joints));
  const length = 4 * position.count;
  geometry.setAttribute(
    'skinIndex',
    new BufferAttribute(Uint16Array.from({ length }, each(slot)), 4),
  );
  geometry.setAttribute(
    'skinWeight',
    new BufferAttribute(
      Float32Array.from(
        { length },
        each(() => 1),
      ),
      4,
    ),
  );
  const scene = new SkinnedMesh(geometry).add(bones[0]);
  scene.updateMatrixWorld(true);
  scene.bind(new Skeleton(bones));
  return loadCharacter({ scene, animations: [] });
}
