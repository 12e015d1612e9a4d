// One open triangle of floor, in a form that a root or a probe can cross with a few sums.
import { add, addScaled, scale, times, wOf, xOf, zOf, zero } from '../math/vector.as';
import { RIM } from './floors.as';
import { Floor } from './records.as';

@unmanaged
export class Patch {
  /** The root's three barycentric coordinates, less the rim. The fourth lane is kept above 0. */
  place!: v128;
  /** How they change for each metre of x and of z; the fourth lane is the floor's rise. */
  byX!: v128;
  byZ!: v128;
}

const FAR_INSIDE: f32 = 1e6;

// inline
export function isInside(place: v128): bool {
  return i32x4.all_true(f32x4.ge(place, zero()));
}

// inline
function rowOf(u: f64, v: f64, third: f64, last: f64): v128 {
  return f32x4(<f32>u, <f32>v, <f32>third, <f32>last);
}

/**
 * Says whether the floor is open, and holds the point. `x` and `z` are from its ground's origin.
 */
// inline
export function fitToFloor(patch: Patch, floor: Floor, x: f64, z: f64): bool {
  const u = floor.u + floor.uByX * x + floor.uByZ * z;
  const v = floor.v + floor.vByX * x + floor.vByZ * z;
  patch.place = rowOf(u - RIM, v - RIM, 1 - u - v - RIM, FAR_INSIDE);
  patch.byX = rowOf(floor.uByX, floor.vByX, -floor.uByX - floor.vByX, floor.heightByX);
  patch.byZ = rowOf(floor.uByZ, floor.vByZ, -floor.uByZ - floor.vByZ, floor.heightByZ);
  return floor.isOpen && isInside(patch.place);
}

/** Leaves it holding no point. */
// inline
export function clearPatch(patch: Patch): void {
  patch.place = f32x4.splat(NaN);
}

/** How `place` changes over a horizontal step. */
// inline
export function changeOver(patch: Patch, step: v128): v128 {
  return addScaled(scale(patch.byX, xOf(step)), patch.byZ, zOf(step));
}

/** Whether a rim that touches it is within `radius` of a stretch that reaches by `along` to either side of the point. */
// inline
export function isNearRim(floor: Floor, x: f64, z: f64, along: v128, radius: f32): bool {
  const u = floor.u + floor.uByX * x + floor.uByZ * z;
  const v = floor.v + floor.vByX * x + floor.vByZ * z;
  const byX = rowOf(floor.uByX, floor.vByX, -floor.uByX - floor.vByX, 0);
  const byZ = rowOf(floor.uByZ, floor.vByZ, -floor.uByZ - floor.vByZ, 0);
  const stretch = f32x4.abs(addScaled(scale(byX, xOf(along)), byZ, zOf(along)));
  const reach = addScaled(stretch, f32x4.sqrt(add(times(byX, byX), times(byZ, byZ))), radius);
  const edges = i32x4.bitmask(f32x4.lt(rowOf(u, v, 1 - u - v, 0), reach)) & 7;
  // It is near a corner if it is near both the edges that meet there.
  const twice = edges | (edges << 3);
  const corners = (twice >> 1) & (twice >> 2);
  return ((edges & floor.rims) | (corners & floor.rimCorners)) !== 0;
}

// inline
export function fitToEndlessFloor(patch: Patch): bool {
  patch.place = patch.byX = patch.byZ = zero();
  return true;
}

/**
 * Gives the floor's rise over a horizontal step; NaN, with nothing changed, if that leaves the patch.
 */
// inline
export function moveOnPatch(patch: Patch, step: v128): f32 {
  const change = changeOver(patch, step);
  const place = add(patch.place, change);
  if (!isInside(place)) return NaN;
  patch.place = place;
  return wOf(change);
}
