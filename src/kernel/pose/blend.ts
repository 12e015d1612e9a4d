import { setVector, vectorAt } from '../math/memory';
import { add, lerp, subtract, times } from '../math/vector';
import { GROUP_BYTES, ROTATION_ROW, SCALE_ROW, TRANSLATION_ROW } from './constants';

// inline
function blendRows(into: usize, other: usize, row: i32, share: f32): void {
  setVector(into, row, lerp(vectorAt(into, row), vectorAt(other, row), share));
  setVector(into, row + 1, lerp(vectorAt(into, row + 1), vectorAt(other, row + 1), share));
  setVector(into, row + 2, lerp(vectorAt(into, row + 2), vectorAt(other, row + 2), share));
}

// inline
function mixedRow(into: usize, other: usize, row: i32, kept: v128, taken: v128): v128 {
  return add(times(vectorAt(into, row), kept), times(vectorAt(other, row), taken));
}

// inline
function rowProduct(a: usize, b: usize, row: i32): v128 {
  return times(vectorAt(a, row), vectorAt(b, row));
}

/** Moves the pose `into` a share of the way to `other`, turning each joint at an even rate. */
export function blendPoses(into: usize, other: usize, share: f32, groupCount: i32): void {
  // A straight blend of quaternions lags slerp in the first half and leads it in the second.
  // A cubic in the share, scaled by a polynomial in the gap 1 - |cos|, leaves under 1 mrad.
  const bend: f32 = share * (share - 0.5) * (share - 1);
  const offCentre: f32 = (share - 0.5) * (share - 0.5);
  const linear = f32x4.splat(bend * 0.592);
  const quadratic = f32x4.splat(bend * (0.257 + 1.026 * offCentre));
  const one = f32x4.splat(1);
  const shares = f32x4.splat(share);

  for (let group = 0; group < groupCount; group++) {
    blendRows(into, other, TRANSLATION_ROW, share);
    blendRows(into, other, SCALE_ROW, share);
    const cosine = add(
      add(rowProduct(into, other, ROTATION_ROW), rowProduct(into, other, ROTATION_ROW + 1)),
      add(rowProduct(into, other, ROTATION_ROW + 2), rowProduct(into, other, ROTATION_ROW + 3)),
    );
    const gap = subtract(one, f32x4.abs(cosine));
    const even = add(shares, times(gap, add(linear, times(gap, quadratic))));
    const kept = subtract(one, even);
    const taken = v128.xor(even, v128.and(cosine, i32x4.splat(i32.MIN_VALUE)));

    const x = mixedRow(into, other, ROTATION_ROW, kept, taken);
    const y = mixedRow(into, other, ROTATION_ROW + 1, kept, taken);
    const z = mixedRow(into, other, ROTATION_ROW + 2, kept, taken);
    const w = mixedRow(into, other, ROTATION_ROW + 3, kept, taken);
    const square = add(add(times(x, x), times(y, y)), add(times(z, z), times(w, w)));
    const unit = f32x4.div(one, f32x4.sqrt(square));
    setVector(into, ROTATION_ROW, times(x, unit));
    setVector(into, ROTATION_ROW + 1, times(y, unit));
    setVector(into, ROTATION_ROW + 2, times(z, unit));
    setVector(into, ROTATION_ROW + 3, times(w, unit));
    into += GROUP_BYTES;
    other += GROUP_BYTES;
  }
}
