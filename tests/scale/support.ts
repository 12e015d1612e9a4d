import { createHash } from 'node:crypto';
import { PerspectiveCamera } from 'three';
import { ACTOR_BYTES } from '../../src/components/actor-block.ts';
import { boneMatrix, buildHills, createWorld, groundFromMesh } from '../../src/index.ts';
import { spawn, update, wander } from '../../src/index.ts';
import { stateOf } from '../../src/world/state.ts';

export const TICK = 1 / 60;
const hills = groundFromMesh(buildHills(80));

/** A square of wanderers on hills and stairs, two metres apart. */
export async function createCrowd(character, count, options = {}, speedOf = () => 2) {
  const world = await createWorld({ capacity: count + 8, ground: hills, seed: 1, ...options });
  const columns = Math.ceil(Math.sqrt(count));
  const along = (place) => 2 * place - columns + 1;
  const ids = Array.from({ length: count }, (_, index) => {
    const position = [along(index % columns), 0, along(Math.floor(index / columns))];
    const id = spawn(world, character, { position, heading: index });
    if (speedOf(index)) wander(world, id, { centre: position, radius: 5, speed: speedOf(index) });
    return id;
  });
  return { world, ids };
}

export function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) update(world, TICK);
}

export function paletteOf(world, slot) {
  const { matrices, offset } = world.components.Palette;
  const floats = 12 * stateOf(world).stores.characters[slot].rig.slotJoints.length;
  return matrices.subarray(offset[slot], offset[slot] + floats);
}

/** Of every root, clip time and palette. */
export function digest(world) {
  const { Transform, Playback } = world.components;
  const hash = createHash('sha1');
  const palettes = [...stateOf(world).members.values()].map(({ slot }) => paletteOf(world, slot));
  for (const array of [...Object.values(Transform), Playback.time, ...palettes]) hash.update(array);
  return hash.digest('hex');
}

/** Looks along +Z at the crowd's middle, from `distance` away. */
export function cameraAt(distance, up = 12) {
  const camera = new PerspectiveCamera(50, 16 / 9, 0.1, 5000);
  camera.position.set(0, up, -distance);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  return camera;
}

/** A spread of skinned vertices, in character space. */
export function skin({ meshes }, palette, every = 37) {
  const points = [];
  for (const { positions, slots, weights } of meshes) {
    for (let vertex = 0; vertex < positions.length / 3; vertex += every) {
      const point = [0, 0, 0];
      const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
      for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
        for (let row = 0, at = 12 * slots[i]; row < 3; row++, at += 4) {
          const moved = palette[at] * x + palette[at + 1] * y + palette[at + 2] * z;
          point[row] += weights[i] * (moved + palette[at + 3]);
        }
      }
      points.push(point);
    }
  }
  return points;
}

/** The palette that it would get if it were posed in full now. The world is left as it was. */
export function exactPalette(world, id) {
  const state = stateOf(world);
  const { slot } = state.members.get(id);
  const { heap, stores, viewing } = state;
  const { actor } = stores.blockOf(slot);
  const parts = [
    heap.u8.subarray(actor, actor + ACTOR_BYTES),
    paletteOf(world, slot),
    stores.Palette.changed.subarray(slot, slot + 1),
    ...[viewing.errors, viewing.requests].map((at) => heap.f32.subarray(at + slot, at + slot + 1)),
  ];
  const saved = parts.map((part) => part.slice());
  boneMatrix(world, id, state.stores.characters[slot].rig.names[0]);
  const exact = paletteOf(world, slot).slice();
  parts.forEach((part, i) => part.set(saved[i]));
  return exact;
}
