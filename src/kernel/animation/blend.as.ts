import { flippedBy, isOver, select } from '../math/lanes.as';
import { VECTOR_BYTES, itemAt, setVector, vectorAt } from '../math/memory.as';
import { SoaQuaternion, assignQuaternion, copyOfQuaternion } from '../math/soa-quaternion.as';
import { normalizeQuaternion, quaternion } from '../math/soa-quaternion.as';
import { dot, scaled, selectVector, sum } from '../math/soa-vector.as';
import { add, scale, subtract, times } from '../math/vector.as';
import { GROUP_BYTES, ROTATION_ROW } from './constants.as';
import { Skeleton } from './skeleton.as';

/** Fitted coefficients of the correction to nlerp: see `cubicTerm`. */
const NLERP_LINEAR: f32 = 0.592;
const NLERP_QUADRATIC: f32 = 0.257;
const NLERP_WIDENING: f32 = 1.026;

// inline
function blendRow(into: usize, other: usize, row: i32, t: v128): void {
  const from = vectorAt(into, row);
  setVector(into, row, add(from, times(subtract(vectorAt(other, row), from), t)));
}

// inline
function rotationsIn(group: usize): SoaQuaternion {
  return changetype<SoaQuaternion>(group + ROTATION_ROW * VECTOR_BYTES);
}

/** Blends the pose `into` towards `other` by `weight`, with an approximate slerp for rotations. */
// inline
export function blendPoses(into: usize, other: usize, weight: f32, skeleton: Skeleton): void {
  const t = f32x4.splat(weight);
  const linear = linearTerm(t);
  const quadratic = quadraticTerm(t);
  const end = skeleton.groupCount * GROUP_BYTES;
  let at = 0;
  // V8 hoists invariants out of a loop only if its body is sure to run.
  do blendRotations(into + at, other + at, t, linear, quadratic);
  while ((at += GROUP_BYTES) < end);
  // A separate pass, since one long dependency chain for each group would stall the processor.
  at = 0;
  do normalizeRotations(into + at);
  while ((at += GROUP_BYTES) < end);
  const rows = skeleton.looseRows;
  for (let i = 0, count = skeleton.looseRowCount; i < count; i++) {
    const row = itemAt<i32>(rows, i);
    blendRow(into + row, other + row, 0, t);
  }
}

/** The same for the joints at which `mask`, an f32 for each, is 1. */
export function blendMasked(
  into: usize,
  other: usize,
  weight: f32,
  mask: usize,
  skeleton: Skeleton,
): void {
  for (let group = 0, count = skeleton.groupCount; group < count; group++) {
    const t = scale(vectorAt(mask, group), weight);
    const at = group * GROUP_BYTES;
    if (weight === 1) selectRotations(into + at, other + at, isOver(t, 0));
    else if (v128.any_true(t)) {
      blendRotations(into + at, other + at, t, linearTerm(t), quadraticTerm(t));
      normalizeRotations(into + at);
    }
  }
  const rows = skeleton.looseRows;
  for (let i = 0, count = skeleton.looseRowCount; i < count; i++) {
    const row = itemAt<u32>(rows, i);
    blendRow(into + row, other + row, 0, scale(vectorAt(mask, row / GROUP_BYTES), weight));
  }
}

// inline
function selectRotations(into: usize, other: usize, mask: v128): void {
  const from = rotationsIn(into);
  const to = rotationsIn(other);
  assignQuaternion(from, quaternion(selectVector(mask, to, from), select(mask, to.w, from.w)));
}

// Nlerp lags slerp in the first half and leads it in the second. Adding to t a cubic in t, scaled
// by a fitted polynomial in the gap 1 - |cos|, leaves an error under 1 mrad.
// inline
function cubicTerm(t: v128): v128 {
  const offCentre = subtract(t, f32x4.splat(0.5));
  return times(times(t, offCentre), subtract(t, f32x4.splat(1)));
}

// inline
function linearTerm(t: v128): v128 {
  return times(cubicTerm(t), f32x4.splat(NLERP_LINEAR));
}

// inline
function quadraticTerm(t: v128): v128 {
  const offCentre = subtract(t, f32x4.splat(0.5));
  const widening = times(times(offCentre, offCentre), f32x4.splat(NLERP_WIDENING));
  return times(cubicTerm(t), add(f32x4.splat(NLERP_QUADRATIC), widening));
}

// inline
function blendRotations(into: usize, other: usize, t: v128, linear: v128, quadratic: v128): void {
  const one = f32x4(1, 1, 1, 1);
  const from = copyOfQuaternion(rotationsIn(into));
  const to = copyOfQuaternion(rotationsIn(other));
  const cosine = add(dot(from, to), times(from.w, to.w));
  const gap = subtract(one, f32x4.abs(cosine));
  const corrected = add(t, times(gap, add(linear, times(gap, quadratic))));
  const fromWeight = subtract(one, corrected);
  const toWeight = flippedBy(corrected, cosine);
  const w = add(times(from.w, fromWeight), times(to.w, toWeight));
  assignQuaternion(
    rotationsIn(into),
    quaternion(sum(scaled(from, fromWeight), scaled(to, toWeight)), w),
  );
}

// inline
function normalizeRotations(group: usize): void {
  assignQuaternion(rotationsIn(group), normalizeQuaternion(copyOfQuaternion(rotationsIn(group))));
}
