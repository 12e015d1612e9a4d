import { VECTOR_BYTES, itemAt, setVector, vectorAt } from '../math/memory';
import { clamp } from '../math/scalar';
import { add, subtract, times } from '../math/vector';
import { GROUP_BYTES } from './constants';

/** A clip on one grid of keys, between which a straight blend is exact enough. */
@unmanaged
export class PackedClip {
  /** A loop runs from `start` to `end`; one pass stops at `duration`. */
  start!: f32;
  duration!: f32;
  end!: f32;
  keyCount!: i32;
  /** One f32 a key; a jump is two keys at one time. */
  times!: usize;
  /** One i32 for each equal slice of time from `start`: a key that is not after the slice. */
  lookup!: usize;
  slicesPerSecond!: f32;
  /** A local pose that holds whatever never changes. */
  base!: usize;
  /** Byte offsets into a pose, one i32 each: groups whose rotations change, and other rows. */
  rotations!: usize;
  rotationCount!: i32;
  rows!: usize;
  rowCount!: i32;
  /** For each key, the four rows of each of `rotations`, and then `rows`. */
  keys!: usize;
  keyBytes!: i32;
}

// inline
function between(from: usize, to: usize, row: i32, share: v128): v128 {
  const first = v128.load(from + row * VECTOR_BYTES);
  return add(first, times(subtract(v128.load(to + row * VECTOR_BYTES), first), share));
}

// inline
function copyRows(to: usize, from: usize, row: i32): void {
  setVector(to, row, vectorAt(from, row));
  setVector(to, row + 1, vectorAt(from, row + 1));
}

/** `memory.copy` is a call out of the kernel, which costs more than a whole pose does. */
// inline
function copyGroup(to: usize, from: usize): void {
  copyRows(to, from, 0);
  copyRows(to, from, 2);
  copyRows(to, from, 4);
  copyRows(to, from, 6);
  copyRows(to, from, 8);
}

export function sampleClip(clip: PackedClip, time: f32, pose: usize, poseBytes: i32): void {
  const at: f32 = clamp(time, clip.start, clip.end);
  let key = itemAt<i32>(clip.lookup, <i32>((at - clip.start) * clip.slicesPerSecond));
  while (key + 2 < clip.keyCount && itemAt<f32>(clip.times, key + 1) <= at) key++;
  const before = itemAt<f32>(clip.times, key);
  const span: f32 = itemAt<f32>(clip.times, key + 1) - before;
  const share = f32x4.splat(span > 0 ? (at - before) / span : 1);

  for (let group = 0; group < poseBytes; group += GROUP_BYTES)
    copyGroup(pose + group, clip.base + group);
  let from = clip.keys + <usize>(key * clip.keyBytes);
  let to = from + clip.keyBytes;
  const rotations = clip.rotations;
  for (let i = 0, count = clip.rotationCount; i < count; i++) {
    const x = between(from, to, 0, share);
    const y = between(from, to, 1, share);
    const z = between(from, to, 2, share);
    const w = between(from, to, 3, share);
    // Keys are close, so one step of Newton's method restores unit length.
    const square = add(add(times(x, x), times(y, y)), add(times(z, z), times(w, w)));
    const unit = subtract(f32x4(1.5, 1.5, 1.5, 1.5), times(square, f32x4(0.5, 0.5, 0.5, 0.5)));
    const target = pose + itemAt<i32>(rotations, i);
    v128.store(target, times(x, unit));
    v128.store(target, times(y, unit), VECTOR_BYTES);
    v128.store(target, times(z, unit), 2 * VECTOR_BYTES);
    v128.store(target, times(w, unit), 3 * VECTOR_BYTES);
    from += 4 * VECTOR_BYTES;
    to += 4 * VECTOR_BYTES;
  }
  const rows = clip.rows;
  for (let i = 0, count = clip.rowCount; i < count; i++) {
    v128.store(pose + itemAt<i32>(rows, i), between(from, to, i, share));
  }
}
