// Vectors are SIMD values (x, y, z, 0): they live in registers, and nothing is allocated.
// Every function here is inlined.
import { PI, SINE_3, SINE_5, SINE_7, SINE_9, TINY } from './scalar.as';

export function vector(x: f32, y: f32, z: f32): v128 {
  return f32x4(x, y, z, 0);
}

export function zero(): v128 {
  return f32x4(0, 0, 0, 0);
}

export function upward(height: f32): v128 {
  return f32x4(0, height, 0, 0);
}

export function xOf(v: v128): f32 {
  return f32x4.extract_lane(v, 0);
}

export function yOf(v: v128): f32 {
  return f32x4.extract_lane(v, 1);
}

export function zOf(v: v128): f32 {
  return f32x4.extract_lane(v, 2);
}

export function wOf(v: v128): f32 {
  return f32x4.extract_lane(v, 3);
}

export function withY(v: v128, y: f32): v128 {
  return f32x4.replace_lane(v, 1, y);
}

export function withW(v: v128, w: f32): v128 {
  return f32x4.replace_lane(v, 3, w);
}

/** The horizontal part. */
export function horizontal(v: v128): v128 {
  return v128.and(v, i32x4(-1, 0, -1, 0));
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function subtract(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

/** The product, lane by lane. */
export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function scale(v: v128, factor: f32): v128 {
  return f32x4.mul(v, f32x4.splat(factor));
}

export function divide(v: v128, divisor: f32): v128 {
  return f32x4.div(v, f32x4.splat(divisor));
}

export function addScaled(a: v128, b: v128, factor: f32): v128 {
  return add(a, scale(b, factor));
}

export function lerp(from: v128, to: v128, t: f32): v128 {
  return addScaled(from, subtract(to, from), t);
}

/** The sum of the lanes, in each of them. */
export function sums(v: v128): v128 {
  const pairs = add(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return add(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

export function sumOf(v: v128): f32 {
  return xOf(sums(v));
}

/** Over all four lanes, so it serves quaternions too. */
export function dot(a: v128, b: v128): f32 {
  return sumOf(times(a, b));
}

function yzx(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 0, 3);
}

/** Ignores the fourth lanes, and gives zero there. */
export function cross(a: v128, b: v128): v128 {
  return yzx(subtract(times(a, yzx(b)), times(yzx(a), b)));
}

export function length(v: v128): f32 {
  return sqrt<f32>(dot(v, v));
}

export function distance(a: v128, b: v128): f32 {
  return length(subtract(a, b));
}

/** A zero vector stays zero. */
export function normalize(v: v128): v128 {
  return f32x4.div(v, f32x4.sqrt(f32x4.pmax(sums(times(v, v)), f32x4.splat(TINY))));
}

/** The part of `v` at right angles to a unit `axis`. */
export function reject(v: v128, axis: v128): v128 {
  return addScaled(v, axis, -dot(v, axis));
}

export function clampLength(v: v128, limit: f32): v128 {
  const square = dot(v, v);
  return square > limit * limit ? scale(v, limit / sqrt<f32>(square)) : v;
}

/** `wrapAngle` for each lane. */
export function wrapAngles(angles: v128): v128 {
  return subtract(angles, scale(f32x4.nearest(scale(angles, 0.5 / PI)), 2 * PI));
}

/** `sine` for each lane. */
export function sines(angles: v128): v128 {
  const wrapped = wrapAngles(angles);
  const mirrored = f32x4.pmin(wrapped, subtract(f32x4.splat(PI), wrapped));
  const x = f32x4.pmax(mirrored, subtract(f32x4.splat(-PI), wrapped));
  const xx = times(x, x);
  // Estrin's scheme, whose two halves do not wait for each other.
  const cube = times(x, xx);
  const low = times(cube, addScaled(f32x4.splat(SINE_3), xx, SINE_5));
  const high = times(times(cube, times(xx, xx)), addScaled(f32x4.splat(SINE_7), xx, SINE_9));
  return add(x, add(low, high));
}

/** The horizontal direction of a heading: 0 is +Z, and PI / 2 is +X. */
export function facing(heading: f32): v128 {
  return horizontal(sines(add(f32x4.splat(heading), f32x4(0, 0, PI / 2, 0))));
}

/** A horizontal direction rotated 90 degrees to the left: +Z gives +X. */
export function leftOf(direction: v128): v128 {
  return times(v128.shuffle<f32>(direction, direction, 2, 1, 0, 3), f32x4(1, 0, -1, 0));
}

/** Applies the rotation about +Y that takes +Z to `forward`. */
export function rotateYaw(v: v128, forward: v128): v128 {
  const along = f32x4(zOf(forward), 1, zOf(forward), 0);
  return addScaled(times(v, along), leftOf(v), xOf(forward));
}

/** Undoes `rotateYaw`. */
export function unrotateYaw(v: v128, forward: v128): v128 {
  return rotateYaw(v, times(forward, f32x4(-1, 0, 1, 0)));
}

export function lowestLane(v: v128): f32 {
  const pairs = f32x4.pmin(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return xOf(f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)));
}
