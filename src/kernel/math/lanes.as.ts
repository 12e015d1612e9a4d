// The functions of scalar.as.ts for four numbers at once, one to a lane. In a mask, each lane's
// bits are all set or all clear.
// Every function here is inlined.
import { PI, TINY } from './scalar.as';
import { add, subtract, times, xOf } from './vector.as';

export { sines as sine, wrapAngles as wrapAngle } from './vector.as';

export const LANES: i32 = 4;

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

function splatLane(values: v128, lane: i32): v128 {
  return i8x16.swizzle(values, i32x4.splat(0x03020100 + lane * 0x04040404));
}

export function laneOf(values: v128, lane: i32): f32 {
  return xOf(splatLane(values, lane));
}

/** The i32 in one lane, for lanes that hold addresses or codes. */
export function integerIn(values: v128, lane: i32): i32 {
  return i32x4.extract_lane(splatLane(values, lane), 0);
}

export function select(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

/** `values` where the mask is set, and zero elsewhere. */
export function where(mask: v128, values: v128): v128 {
  return v128.and(mask, values);
}

export function maskOf(a: bool, b: bool, c: bool, d: bool): v128 {
  return i32x4.neg(i32x4(i32(a), i32(b), i32(c), i32(d)));
}

export function isOver(values: v128, limit: f32): v128 {
  return f32x4.gt(values, splat(limit));
}

export function isUnder(values: v128, limit: f32): v128 {
  return f32x4.lt(values, splat(limit));
}

/** Negated wherever `signs` is negative. */
export function flippedBy(values: v128, signs: v128): v128 {
  return v128.xor(values, v128.and(signs, i32x4.splat(i32.MIN_VALUE)));
}

export function min(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function max(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function atLeast(values: v128, limit: f32): v128 {
  return max(values, splat(limit));
}

export function clamp(values: v128, low: v128, high: v128): v128 {
  return min(max(values, low), high);
}

export function oneMinus(values: v128): v128 {
  return subtract(splat(1), values);
}

export function twice(values: v128): v128 {
  return add(values, values);
}

export function square(values: v128): v128 {
  return times(values, values);
}

export function sqrt(values: v128): v128 {
  return f32x4.sqrt(values);
}

/** For a divisor that is never negative, but may be zero. */
export function safeDivide(values: v128, divisor: v128): v128 {
  return f32x4.div(values, atLeast(divisor, TINY));
}

export function mix(from: v128, to: v128, t: v128): v128 {
  return add(from, times(subtract(to, from), t));
}

export function saturate(values: v128): v128 {
  return clamp(values, splat(0), splat(1));
}

/** Where each value lies between `from` (0) and `to` (1), clamped. */
export function ramp(values: v128, from: f32, to: f32): v128 {
  return saturate(times(subtract(values, splat(from)), splat(1 / (to - from))));
}

/** Eases in and out, for `t` from 0 to 1. */
export function smoothstep(t: v128): v128 {
  return times(square(t), subtract(splat(3), twice(t)));
}

/** atan2, within 2e-5. */
export function arctangent(y: v128, x: v128): v128 {
  const absX = f32x4.abs(x);
  const absY = f32x4.abs(y);
  const ratio = safeDivide(min(absX, absY), max(absX, absY));
  const rr = square(ratio);
  const last = add(splat(-0.085133), times(rr, splat(0.0208351)));
  const tail = add(splat(-0.3302995), times(rr, add(splat(0.180141), times(rr, last))));
  const octant = times(ratio, add(splat(0.999866), times(rr, tail)));
  const quadrant = select(f32x4.gt(absY, absX), subtract(splat(PI / 2), octant), octant);
  return flippedBy(select(isUnder(x, 0), subtract(splat(PI), quadrant), quadrant), y);
}

/** Of four pairs of horizontal vectors. */
export function dotXz(ax: v128, az: v128, bx: v128, bz: v128): v128 {
  return add(times(ax, bx), times(az, bz));
}
