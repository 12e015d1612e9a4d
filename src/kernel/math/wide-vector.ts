// The vectors of four characters, one to a lane, so that no sum needs a shuffle.
// Those made here are values, which the build keeps in locals; `assign` copies one into a record.
// Every function here is inlined.
import { all, atLeast, choose, mix, root, sine } from './lanes';
import { VECTOR_BYTES, itemAt, setItem } from './memory';
import { PI, TINY } from './scalar';
import { across } from './transpose';
import { add, subtract, times, vector, xOf, yOf, zOf } from './vector';

@unmanaged
export class WideVector {
  x!: v128;
  y!: v128;
  z!: v128;
}

/** A new address for each place that this is inlined: see scripts/keep-in-locals.mjs. */
export function temporary<T>(): T {
  return changetype<T>(<usize>0x80000000 + memory.data(1, 1) * 4 * VECTOR_BYTES);
}

export function wide(x: v128, y: v128, z: v128): WideVector {
  const out = temporary<WideVector>();
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function assign(out: WideVector, v: WideVector): void {
  out.x = v.x;
  out.y = v.y;
  out.z = v.z;
}

/** A record's vector as a value, which is then read from memory only once. */
export function copyOf(v: WideVector): WideVector {
  return wide(v.x, v.y, v.z);
}

/** The same vector for all four. */
export function spread(v: v128): WideVector {
  return wide(
    v128.shuffle<f32>(v, v, 0, 0, 0, 0),
    v128.shuffle<f32>(v, v, 1, 1, 1, 1),
    v128.shuffle<f32>(v, v, 2, 2, 2, 2),
  );
}

export function transposed(a: v128, b: v128, c: v128, d: v128): WideVector {
  return wide(across(a, b, c, d, 0), across(a, b, c, d, 1), across(a, b, c, d, 2));
}

/** One character's, from a record. */
export function vectorIn(v: WideVector, lane: i32): v128 {
  const x = changetype<usize>(v) + lane * sizeof<f32>();
  return vector(itemAt<f32>(x, 0), itemAt<f32>(x, 4), itemAt<f32>(x, 8));
}

export function setVectorIn(out: WideVector, lane: i32, v: v128): void {
  const x = changetype<usize>(out) + lane * sizeof<f32>();
  setItem<f32>(x, 0, xOf(v));
  setItem<f32>(x, 4, yOf(v));
  setItem<f32>(x, 8, zOf(v));
}

export function chooseVector(mask: v128, a: WideVector, b: WideVector): WideVector {
  return wide(choose(mask, a.x, b.x), choose(mask, a.y, b.y), choose(mask, a.z, b.z));
}

export function sum(a: WideVector, b: WideVector): WideVector {
  return wide(add(a.x, b.x), add(a.y, b.y), add(a.z, b.z));
}

export function difference(a: WideVector, b: WideVector): WideVector {
  return wide(subtract(a.x, b.x), subtract(a.y, b.y), subtract(a.z, b.z));
}

export function scaled(v: WideVector, factor: v128): WideVector {
  return wide(times(v.x, factor), times(v.y, factor), times(v.z, factor));
}

export function raised(v: WideVector, height: v128): WideVector {
  return wide(v.x, add(v.y, height), v.z);
}

export function lerp(from: WideVector, to: WideVector, share: v128): WideVector {
  return wide(mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share));
}

/** Of the horizontal parts. */
export function levelDot(a: WideVector, b: WideVector): v128 {
  return add(times(a.x, b.x), times(a.z, b.z));
}

export function dot(a: WideVector, b: WideVector): v128 {
  return add(levelDot(a, b), times(a.y, b.y));
}

export function cross(a: WideVector, b: WideVector): WideVector {
  return wide(
    subtract(times(a.y, b.z), times(a.z, b.y)),
    subtract(times(a.z, b.x), times(a.x, b.z)),
    subtract(times(a.x, b.y), times(a.y, b.x)),
  );
}

export function length(v: WideVector): v128 {
  return root(dot(v, v));
}

/** What brings a squared length to 1. Zero stays zero. */
export function unitFactor(squared: v128): v128 {
  return f32x4.div(all(1), root(atLeast(squared, TINY)));
}

export function normalize(v: WideVector): WideVector {
  return scaled(v, unitFactor(dot(v, v)));
}

/** The horizontal unit vector that goes the same way. */
export function bearingOf(v: WideVector): WideVector {
  const factor = unitFactor(levelDot(v, v));
  return wide(times(v.x, factor), all(0), times(v.z, factor));
}

export function facing(heading: v128): WideVector {
  return wide(sine(heading), all(0), sine(add(heading, all(PI / 2))));
}

export function leftOf(direction: WideVector): WideVector {
  return wide(direction.z, all(0), f32x4.neg(direction.x));
}

/** Turns `v` back about +Y by the heading whose direction is `forward`. */
export function turnFrom(v: WideVector, forward: WideVector): WideVector {
  return wide(subtract(times(v.x, forward.z), times(v.z, forward.x)), v.y, levelDot(v, forward));
}
