// Neighbours and zones each allow a step only so far in one direction. What is left is convex, so
// a straight step inside it touches nothing, however long it is.
import { setVector, vectorAt } from '../math/memory';
import { least } from '../math/scalar';
import { addScaled, dot, length, scale, wOf, withW } from '../math/vector';
import { MOST_LIMITS } from './constants';

const SLIDES: i32 = 3;
/** The share of a step by which a slide leans away, so that rounding cannot stop it. */
const LEAN: f32 = 1e-3;
const ENDLESS: f32 = 1e30;

/** This thread's `MOST_LIMITS` vectors: a level direction, and the metres allowed in lane four. */
let limits: usize = 0;
let count: i32 = 0;
/** The least allowance among the limits that did not fit, which then holds for all directions. */
let longest: f32 = ENDLESS;

export function useLimits(address: usize): void {
  limits = address;
}

// inline
export function clearLimits(): void {
  count = 0;
  longest = ENDLESS;
}

export function addLimit(towards: v128, allowance: f32): void {
  if (count < MOST_LIMITS) return setVector(limits, count++, withW(towards, allowance));
  let loosest = 0;
  for (let i = 1; i < count; i++) {
    if (wOf(vectorAt(limits, i)) > wOf(vectorAt(limits, loosest))) loosest = i;
  }
  const dropped = wOf(vectorAt(limits, loosest));
  if (allowance < dropped) setVector(limits, loosest, withW(towards, allowance));
  longest = least(longest, allowance < dropped ? dropped : allowance);
}

/** Turns a step along whatever is in its way, the worst first. */
// inline
export function slideWithinLimits(step: v128): v128 {
  for (let slides = 0; slides < SLIDES && count > 0; slides++) {
    let worst = step;
    let excess: f32 = 0;
    for (let i = 0; i < count; i++) {
      const limit = vectorAt(limits, i);
      const over: f32 = dot(limit, step) - wOf(limit);
      if (over <= excess) continue;
      excess = over;
      worst = limit;
    }
    if (excess === 0) break;
    step = addScaled(step, withW(worst, 0), -excess - LEAN * length(step));
  }
  return cutToLimits(step);
}

/** As much of a step as every limit allows. */
// inline
export function cutToLimits(step: v128): v128 {
  if (count === 0) return step;
  let share = least(1, longest / (length(step) + 1e-9));
  for (let i = 0; i < count; i++) {
    const limit = vectorAt(limits, i);
    const along = dot(limit, step);
    if (along > wOf(limit)) share = least(share, wOf(limit) / along);
  }
  return scale(step, share);
}
