// The rotations of four characters, one to a lane. As in wide-vector.ts, those made here are values.
// Every function here is inlined.
import { all, choose, flippedBy, isOver, oneMinus, square, twice } from './lanes';
import { itemAt, setItem } from './memory';
import { add, subtract, times, wOf, withW } from './vector';
import { WideVector, assign, copyOf, cross, difference, dot, scaled } from './wide-vector';
import { setVectorIn, spread, sum, temporary, unitFactor, vectorIn, wide } from './wide-vector';

@unmanaged
export class WideQuaternion extends WideVector {
  w!: v128;
}

export function quaternion(v: WideVector, w: v128): WideQuaternion {
  const out = temporary<WideQuaternion>();
  assign(out, v);
  out.w = w;
  return out;
}

export function assignTurn(out: WideQuaternion, q: WideQuaternion): void {
  assign(out, q);
  out.w = q.w;
}

export function copyOfTurn(q: WideQuaternion): WideQuaternion {
  return quaternion(q, q.w);
}

export function spreadTurn(q: v128): WideQuaternion {
  return quaternion(spread(q), v128.shuffle<f32>(q, q, 3, 3, 3, 3));
}

/** One character's, from a record. */
export function turnIn(q: WideQuaternion, lane: i32): v128 {
  return withW(vectorIn(q, lane), itemAt<f32>(changetype<usize>(q), 12 + lane));
}

export function setTurnIn(out: WideQuaternion, lane: i32, q: v128): void {
  setVectorIn(out, lane, q);
  setItem<f32>(changetype<usize>(out), 12 + lane, wOf(q));
}

/** `first`, then `second`. */
export function multiply(second: WideQuaternion, first: WideQuaternion): WideQuaternion {
  const a = copyOfTurn(second);
  const b = copyOfTurn(first);
  const v = sum(sum(scaled(b, a.w), scaled(a, b.w)), cross(a, b));
  return quaternion(v, subtract(times(a.w, b.w), dot(a, b)));
}

/** `rotation` in the space of `parent`: the inverse of that, times it. */
export function relativeTo(parent: WideQuaternion, rotation: WideQuaternion): WideQuaternion {
  const a = copyOfTurn(parent);
  const b = copyOfTurn(rotation);
  const v = sum(difference(scaled(b, a.w), scaled(a, b.w)), cross(b, a));
  return quaternion(v, add(times(a.w, b.w), dot(a, b)));
}

export function rotate(rotation: WideQuaternion, vector: WideVector): WideVector {
  const q = copyOfTurn(rotation);
  const v = copyOf(vector);
  const swing = cross(q, sum(v, v));
  return sum(sum(v, scaled(swing, q.w)), cross(q, swing));
}

/** Which way +X is in the rotation's own space. */
export function leftIn(rotation: WideQuaternion): WideVector {
  const q = copyOfTurn(rotation);
  return wide(
    oneMinus(twice(add(square(q.y), square(q.z)))),
    twice(subtract(times(q.x, q.y), times(q.w, q.z))),
    twice(add(times(q.x, q.z), times(q.w, q.y))),
  );
}

/** The same for +Y. */
export function upIn(rotation: WideQuaternion): WideVector {
  const q = copyOfTurn(rotation);
  return wide(
    twice(add(times(q.x, q.y), times(q.w, q.z))),
    oneMinus(twice(add(square(q.x), square(q.z)))),
    twice(subtract(times(q.y, q.z), times(q.w, q.x))),
  );
}

export function unitTurn(q: WideQuaternion): WideQuaternion {
  const factor = unitFactor(add(dot(q, q), square(q.w)));
  return quaternion(scaled(q, factor), times(q.w, factor));
}

/** The turn about +Y that takes +Z to a horizontal unit direction, but not of unit length. */
export function halfWayTo(forward: WideVector): WideQuaternion {
  const isAhead = isOver(forward.z, 0);
  const along = add(all(1), f32x4.abs(forward.z));
  const axis = wide(all(0), choose(isAhead, forward.x, along), all(0));
  return quaternion(axis, choose(isAhead, along, forward.x));
}

/** `heading` turns about +Y alone. */
export function nlerpToHeading(
  q: WideQuaternion,
  heading: WideQuaternion,
  share: v128,
): WideQuaternion {
  const kept = oneMinus(share);
  const taken = flippedBy(share, add(times(q.y, heading.y), times(q.w, heading.w)));
  const y = add(times(q.y, kept), times(heading.y, taken));
  const w = add(times(q.w, kept), times(heading.w, taken));
  return unitTurn(quaternion(wide(times(q.x, kept), y, times(q.z, kept)), w));
}
