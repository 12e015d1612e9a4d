// Where a swinging foot is at any moment of its swing. Each function takes four moments, one to a
// lane, since four cost no more than one.
import { Actor, footOf, footSizeOf } from '../actor/actor';
import { all, atLeast, choose, clamp, least, mix, most, oneMinus, ramp } from '../math/lanes';
import { saturate, smooth, square } from '../math/lanes';
import { add, subtract, times } from '../math/vector';
import { runStep, walkStep } from '../movement/gait-mix';
import { SWING_SAMPLES } from './constants';
import { Foot } from './records';

const SOFT_LANDING: f32 = 0.12;

// inline
function tableAt(table: usize, swings: v128): v128 {
  const at = times(clamp(swings, all(0), all(0.99999)), all(<f32>(SWING_SAMPLES - 1)));
  const offsets = i32x4.shl(i32x4.trunc_sat_f32x4_s(at), 2);
  // Two neighbouring samples for each moment.
  let first = v128.load_zero<f64>(table + i32x4.extract_lane(offsets, 0));
  first = v128.load_lane<f64>(table + i32x4.extract_lane(offsets, 1), first, 1);
  let last = v128.load_zero<f64>(table + i32x4.extract_lane(offsets, 2));
  last = v128.load_lane<f64>(table + i32x4.extract_lane(offsets, 3), last, 1);
  const before = v128.shuffle<f32>(first, last, 0, 2, 4, 6);
  return mix(before, v128.shuffle<f32>(first, last, 1, 3, 5, 7), subtract(at, f32x4.floor(at)));
}

// inline
function gaitsAt(walk: usize, run: usize, running: f32, swings: v128): v128 {
  const walking = tableAt(walk, swings);
  return running > 0 ? mix(walking, tableAt(run, swings), all(running)) : walking;
}

/** The share of the way that the foot has covered. */
export function coveredAt(actor: Actor, side: i32, swings: v128): v128 {
  const foot = footOf(actor, side);
  const stride = actor.stride;
  const share = ramp(swings, foot.delay, 1 - foot.early);
  const clips = gaitsAt(
    walkStep(actor, side).progress,
    runStep(actor, side).progress,
    stride.running,
    share,
  );
  const natural = oneMinus(most(all(foot.calm), all(foot.edge)));
  return mix(smooth(share), clips, times(all(stride.moving), natural));
}

/** The share of what is left of its way that the foot will have gone by then. */
// inline
export function shareLeft(foot: Foot, covered: v128): v128 {
  const gone = all(foot.covered);
  return saturate(f32x4.div(subtract(covered, gone), atLeast(oneMinus(gone), 1e-5)));
}

// inline
function liftAt(actor: Actor, side: i32, swings: v128): v128 {
  const stride = actor.stride;
  const clips = gaitsAt(
    walkStep(actor, side).lift,
    runStep(actor, side).lift,
    stride.running,
    swings,
  );
  // Many clips barely leave the floor. A foot must be off it before it moves.
  const middle = times(times(all(4), swings), oneMinus(swings));
  // A standing leg is straight, and its knee would snap if the foot left as briskly as in a walk.
  const brisk = times(smooth(ramp(middle, -0.1, 0.3)), least(times(all(20), middle), all(1)));
  const prompt = mix(smooth(ramp(middle, 0, 0.8)), brisk, all(stride.moving));
  const lowest = times(add(prompt, square(middle)), all(0.016 * footSizeOf(actor)));
  // Played faster, the clip's lift would be a kick.
  const haste = mix(
    all(stride.naturalCadence * actor.kind.walk.period),
    all(1),
    all(stride.running),
  );
  const level = oneMinus(least(all(actor.motion.steepness), all(0.5)));
  const amplitude = f32x4.div(
    times(clamp(all(stride.stretch), all(0.4), all(1)), level),
    atLeast(haste, 1),
  );
  return most(times(clips, times(amplitude, all(actor.scale * stride.moving))), lowest);
}

// inline
export function arcShare(foot: Foot, swings: v128): v128 {
  return ramp(swings, foot.arcFrom, 1);
}

// inline
export function arcAt(foot: Foot, share: v128): v128 {
  const rest = oneMinus(share);
  const start = times(times(square(rest), rest), all(foot.arcStart));
  const first = times(firstWeight(foot, share), all(foot.arcFirst));
  return add(add(start, first), times(secondWeight(share), all(foot.arcSecond)));
}

/** An arc that starts on the ground starts gently; one that replaces another keeps its slope. */
// inline
export function firstWeight(foot: Foot, share: v128): v128 {
  const rest = oneMinus(share);
  const sloping = times(times(all(3), share), square(rest));
  return choose(f32x4.eq(all(foot.arcFrom), all(0)), secondWeight(rest), sloping);
}

/**
 * The cubic's own weight, flattened at the very end so that the foot is set down and not stamped.
 */
// inline
export function secondWeight(share: v128): v128 {
  const rest = oneMinus(share);
  return f32x4.div(times(all(3), square(times(share, rest))), add(rest, all(SOFT_LANDING)));
}

/** The height of the footprint over the line between its footholds. */
export function heightAt(actor: Actor, side: i32, swings: v128): v128 {
  const foot = footOf(actor, side);
  const lift = liftAt(actor, side, swings);
  const hasArc = foot.arcStart + foot.arcFirst + foot.arcSecond > 0;
  return hasArc ? add(lift, arcAt(foot, arcShare(foot, swings))) : lift;
}
