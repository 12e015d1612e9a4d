import { oneMinus, splat } from '../math/lanes.as';
import { VECTOR_BYTES, itemAt, setVector, vectorAt } from '../math/memory.as';
import { clamp } from '../math/scalar.as';
import { add, subtract, times } from '../math/vector.as';
import { GROUP_BYTES, KEYED_ROTATION_ROWS, ROTATION_ROW, SCALE_ROW } from './constants.as';
import { TRANSLATION_ROW } from './constants.as';
import { Skeleton } from './skeleton.as';

/** A clip resampled to one set of key times, close enough for linear interpolation. */
@unmanaged
export class PackedClip {
  /** The time at which a loop begins, in seconds. */
  start!: f32;
  /** The time at which a clip that is played once stops, in seconds. */
  duration!: f32;
  /** The time at which a loop wraps back to `start`, in seconds. */
  end!: f32;
  /** The length of `times` and of `keys`. */
  keyCount!: i32;
  /** One f32 for each key, in seconds. A discontinuity is two keys at one time. */
  times!: usize;
  /** One i32 for each equal slice of time from `start`: a key that is not after the slice. */
  lookup!: usize;
  /** The resolution of `lookup`. */
  slicesPerSecond!: f32;
  /** A local pose that holds the values that never change. */
  base!: usize;
  /** One i32 for each group whose rotations are animated: their byte offset in a pose. */
  rotations!: usize;
  /** The length of `rotations`. */
  rotationCount!: i32;
  /** One i32 for each other animated row: its byte offset in a pose. */
  rows!: usize;
  /** The length of `rows`. */
  rowCount!: i32;
  /** For each key: `KEYED_ROTATION_ROWS` rows for each of `rotations`, and then `rows`. */
  keys!: usize;
  /** The size of one key. */
  keyBytes!: i32;
  /** On a rig with fewer joints: its skeleton, with the others as this clip holds them. */
  skeleton!: Skeleton;
}

// inline
function lerpRow(from: usize, to: usize, row: i32, t: v128): v128 {
  const first = v128.load(from + row * VECTOR_BYTES);
  return add(first, times(subtract(v128.load(to + row * VECTOR_BYTES), first), t));
}

// inline
function copyRows(to: usize, from: usize, row: i32): void {
  setVector(to, row, vectorAt(from, row));
  setVector(to, row + 1, vectorAt(from, row + 1));
  setVector(to, row + 2, vectorAt(from, row + 2));
}

/** Avoids `memory.copy`, a call out of the kernel that costs more than copying a whole pose. */
// inline
function copyBase(clip: PackedClip, pose: usize, groupCount: i32): void {
  const base = clip.base;
  const hasConstantRotations = clip.rotationCount < groupCount;
  for (let at = 0, end = groupCount * GROUP_BYTES; at < end; at += GROUP_BYTES) {
    copyRows(pose + at, base + at, TRANSLATION_ROW);
    copyRows(pose + at, base + at, SCALE_ROW);
    if (!hasConstantRotations) continue;
    copyRows(pose + at, base + at, ROTATION_ROW);
    setVector(pose + at, ROTATION_ROW + 3, vectorAt(base + at, ROTATION_ROW + 3));
  }
}

// inline
function isPastNextKey(clip: PackedClip, key: i32, time: f32): i32 {
  return i32(key + 2 < clip.keyCount) & i32(itemAt<f32>(clip.times, key + 1) <= time);
}

/** The key before `time`, which is within the clip. */
// inline
function keyAt(clip: PackedClip, time: f32): i32 {
  let key = itemAt<i32>(clip.lookup, <i32>((time - clip.start) * clip.slicesPerSecond));
  // Half of all times are one key later, so a branch here would often be mispredicted.
  key += isPastNextKey(clip, key, time);
  while (isPastNextKey(clip, key, time)) key++;
  return key;
}

// inline
function sampleRotations(from: usize, to: usize, t: v128, sagFactor: v128, target: usize): void {
  // Keys are close, so a lerp falls short of unit length by `sagFactor` times their squared
  // distance.
  const normalizer = add(splat(1), times(vectorAt(from, 4), sagFactor));
  setVector(target, 0, times(lerpRow(from, to, 0, t), normalizer));
  setVector(target, 1, times(lerpRow(from, to, 1, t), normalizer));
  setVector(target, 2, times(lerpRow(from, to, 2, t), normalizer));
  setVector(target, 3, times(lerpRow(from, to, 3, t), normalizer));
}

/**
 * Writes a local pose: the animated rows, and the constant ones of the first `groupCount` groups.
 */
// inline
export function sampleClip(clip: PackedClip, time: f32, pose: usize, groupCount: i32): void {
  const at: f32 = clamp(time, clip.start, clip.end);
  const key = keyAt(clip, at);
  const before = itemAt<f32>(clip.times, key);
  const interval: f32 = itemAt<f32>(clip.times, key + 1) - before;
  const t = f32x4.splat(interval > 0 ? (at - before) / interval : 1);

  copyBase(clip, pose, groupCount);
  let from = clip.keys + <usize>(key * clip.keyBytes);
  let to = from + clip.keyBytes;
  const rotations = clip.rotations;
  const rotationCount = clip.rotationCount;
  if (rotationCount > 0) {
    const sagFactor = times(times(t, oneMinus(t)), splat(0.5));
    let i = 0;
    do {
      sampleRotations(from, to, t, sagFactor, pose + itemAt<i32>(rotations, i));
      from += KEYED_ROTATION_ROWS * VECTOR_BYTES;
      to += KEYED_ROTATION_ROWS * VECTOR_BYTES;
    } while (++i < rotationCount);
  }
  const rows = clip.rows;
  for (let i = 0, count = clip.rowCount; i < count; i++) {
    v128.store(pose + itemAt<i32>(rows, i), lerpRow(from, to, i, t));
  }
}
