// How far on screen a character's skin is from where another palette would put it.
import { Matrix4, Vector3, type Camera } from 'three';
import type { Handle } from '../../src/components/handle.ts';
import { addSystem, boneMatrix, slotOf, type Character, type World } from '../../src/index.ts';
import { AFFINE_FLOATS } from '../../src/rig/pose-layout.ts';
import { LAYOUT } from '../../src/wasm/generated.ts';
import { invalidate } from '../../src/world/invalidate.ts';
import { handleOf, stateOf, type WorldState } from '../../src/world/state.ts';

/** About this many vertices of each mesh are compared. */
const VERTICES = 100;
const PICTURE = new Vector3(16 / 9, 1, 0);
const [shown, wanted] = [new Vector3(), new Vector3()];

export function paletteOf(world: World, entity: number): Float32Array {
  const { slot, type } = handleOf(stateOf(world), entity);
  const { matrices, offset } = world.components.Palette;
  const floats = AFFINE_FLOATS * type.character.rig.slotJoints.length;
  return matrices.subarray(offset[slot], offset[slot] + floats);
}

/** What a pose changes outside a character's block. */
function recordsBeside(
  { heap, kernel }: WorldState,
  { records, type, action, goals }: Handle,
): Uint8Array[] {
  const legs = type.character.rig.legs.length;
  const gaze = goals && heap.read(LAYOUT.GoalSet, goals.address, 'gaze');
  const spans = [
    [heap.read(LAYOUT.LegRecords, records.legRecords, 'contacts'), kernel.legRecordBytes(legs)],
    [action, LAYOUT.Action.size],
    [action && heap.read(LAYOUT.Action, action, 'feet'), legs * LAYOUT.ActionFoot.size],
    [gaze ?? 0, LAYOUT.Gaze.size],
  ];
  let layer = heap.read(LAYOUT.Features, records.features, 'layers');
  for (; layer; layer = heap.read(LAYOUT.Layer, layer, 'next'))
    spans.push([layer, LAYOUT.Layer.size]);
  return spans.flatMap(([at, bytes]) => (at ? [heap.u8.subarray(at, at + bytes)] : []));
}

/** The palette that it would get if it were posed in full now. The world is left as it was. */
function exactPalette(world: World, entity: number): Float32Array {
  const state = stateOf(world);
  const { heap, stores, viewing } = state;
  const handle = handleOf(state, entity);
  const { slot, type, records } = handle;
  const { offset, changed } = stores.Palette;
  const own = heap.read(LAYOUT.PaletteSource, records.source, 'own');
  const { clip, time, weight, tracks } = stores.Playback;
  const wasStale = state.stale.has(handle);
  // The records of more than two legs lie outside its block.
  const legs = (field: 'contacts' | 'corrections'): number =>
    heap.read(LAYOUT.LegRecords, stores.recordsOf(slot).legRecords, field);
  const parts = [
    ...stores.bytesOf(slot),
    heap.u8.subarray(
      legs('contacts'),
      legs('corrections') + type.character.rig.legs.length * LAYOUT.Correction.size,
    ),
    ...[clip, time, weight].map((array) => array.subarray(slot * tracks, (slot + 1) * tracks)),
    heap.u8.subarray(records.source, records.source + LAYOUT.PaletteSource.size),
    heap.f32.subarray(own, own + paletteOf(world, entity).length),
    ...[offset, changed].map((array) => array.subarray(slot, slot + 1)),
    ...recordsBeside(state, handle),
    ...[viewing.errors, viewing.requests].map((at) => heap.f32.subarray(at + slot, at + slot + 1)),
  ];
  const saved = parts.map((part) => part.slice());
  // Whatever the kernel believes of the palette, it must not be spared the work.
  heap.f32[viewing.errors + slot] = Infinity;
  boneMatrix(world, entity, type.character.rig.names[0]);
  const exact = paletteOf(world, entity).slice();
  parts.forEach((part, i) => part.set(saved[i]));
  if (wasStale) invalidate(state, handle, 'cut');
  return exact;
}

/** Fills the map, on each tick, with what full detail would make of those that `whom` gives. */
export function watchExactly(
  world: World,
  whom: () => Iterable<number>,
): Map<number, Float32Array> {
  const palettes = new Map<number, Float32Array>();
  const run = (): void => {
    palettes.clear();
    for (const entity of whom()) palettes.set(entity, exactPalette(world, entity));
  };
  addSystem(world, { name: 'watch', after: 'locomotion', run });
  return palettes;
}

/** Undefined if none of it is in the picture. `height` is in pixels, and the picture is 16 by 9. */
export function pixelsOff(
  world: World,
  entity: number,
  other: Float32Array,
  { camera, height }: { camera: Camera; height: number },
): number | undefined {
  const { slot, type } = handleOf(stateOf(world), entity);
  const { x, y, z, heading, scale } = world.components.Transform;
  const toClip = new Matrix4()
    .makeRotationY(heading[slot])
    .scale(new Vector3().setScalar(scale[slot]))
    .setPosition(x[slot], y[slot], z[slot])
    .premultiply(camera.matrixWorldInverse)
    .premultiply(camera.projectionMatrix);
  const own = paletteOf(world, entity);
  let worst: number | undefined;
  for (const mesh of type.character.meshes) {
    const vertices = mesh.positions.length / 3;
    for (let vertex = 0; vertex < vertices; vertex += Math.ceil(vertices / VERTICES)) {
      skin(shown, mesh, vertex, own).applyMatrix4(toClip);
      skin(wanted, mesh, vertex, other).applyMatrix4(toClip);
      if (Math.max(Math.abs(wanted.x), Math.abs(wanted.y), Math.abs(wanted.z)) > 1) continue;
      const apart = shown.sub(wanted).multiply(PICTURE).length();
      worst = Math.max(worst ?? 0, (apart * height) / 2);
    }
  }
  return worst;
}

function skin(
  out: Vector3,
  { positions, slots, weights }: Character['meshes'][number],
  vertex: number,
  rows: Float32Array,
): Vector3 {
  const px = positions[3 * vertex];
  const py = positions[3 * vertex + 1];
  const pz = positions[3 * vertex + 2];
  out.setScalar(0);
  for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
    for (let row = 0, at = AFFINE_FLOATS * slots[i]; row < 3; row++, at += 4) {
      const moved = rows[at] * px + rows[at + 1] * py + rows[at + 2] * pz + rows[at + 3];
      out.setComponent(row, out.getComponent(row) + weights[i] * moved);
    }
  }
  return out;
}

export interface Level {
  readonly isShared: boolean;
  readonly hasFewerBones: boolean;
  readonly hasCoarseFeet: boolean;
  readonly hasWarpedFeet: boolean;
  /** Seconds for which its pose is reused. */
  readonly reuseTime: number;
}

export function levelOf(world: World, entity: number): Level {
  const { heap, stores } = stateOf(world);
  const { lod, feet, source } = stores.recordsOf(slotOf(world, entity));
  return {
    isShared: heap.read(LAYOUT.PaletteSource, source, 'isSharing') > 0,
    hasFewerBones: heap.read(LAYOUT.Lod, lod, 'isReduced') > 0,
    hasCoarseFeet: heap.read(LAYOUT.Feet, feet, 'isCoarse') > 0,
    hasWarpedFeet: heap.read(LAYOUT.Lod, lod, 'isWarped') > 0,
    reuseTime: heap.read(LAYOUT.Lod, lod, 'reuseTime'),
  };
}
