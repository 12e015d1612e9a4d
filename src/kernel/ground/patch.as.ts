// One open triangle of floor, in a form that a root or a probe can cross with a few sums.
import { add, addScaled, scale, wOf, xOf, zOf, zero } from '../math/vector.as';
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
