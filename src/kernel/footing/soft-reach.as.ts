// Soft IK. A foot in the air need not be exactly anywhere, so its goal gives way for the knee's sake.
import { Limb, foldedReachSquared } from '../ik/limb.as';
import {
  atLeast,
  isOver,
  isUnder,
  max,
  min,
  mix,
  oneMinus,
  ramp,
  safeDivide,
  saturate,
} from '../math/lanes.as';
import { select, splat, sqrt, square } from '../math/lanes.as';
import { SoaVector, assign, difference, dot, horizontalDot, length } from '../math/soa-vector.as';
import { raised, soa } from '../math/soa-vector.as';
import { add, addScaled, subtract, times } from '../math/vector.as';
import { FootSolve, LegSolver, whereWalking } from './leg-solver.as';
import { fullReachOf } from './pelvis.as';

/** In leg lengths: the reach from which the knee slows, the same for a trailing leg, and where it stops. */
const SOFT_FROM: f32 = 0.94;
const TRAILING_SOFT_FROM: f32 = 0.84;
const STRAIGHT: f32 = 0.9995;
/** Moments of the swing: it has left the ground, its leg no longer trails, and it is about to land. */
const LIFTED: f32 = 0.15;
const TRAILING_ENDS: f32 = 0.35;
const TRAILING_OVER: f32 = 0.6;
const LANDING: f32 = 0.8;
/** In leg lengths under the hip: where a rising ankle starts to be held back, and where it stops. */
const HIGH_FOOT: f32 = 0.45;
const HIGHEST_FOOT: f32 = 0.25;
/** The fraction of its lift that it may lose to that. The rest keeps it off the ground. */
const SPARE_LIFT: f32 = 0.8;
/** In leg lengths: any gait's ankle stays this far under the hip, or at most this far over the clip's. */
const ANKLE_CEILING: f32 = 0.18;
const OVER_CLIP: f32 = 0.25;
/** Makes a plateau of the swing's parabola. */
const MID_SWING_GAIN: f32 = 8;
/** The squared tangent of a leg's angle from upright, past which rising does not shorten it enough. */
const MAX_SLANT: f32 = 1.5;
/** In leg lengths: rounds the start of a folded leg's move to the side. */
const ASIDE_ONSET: f32 = 0.1;

/** Leaves the goal's ankle as an offset from the hip, and one that the knee can follow smoothly. */
// inline
export function softenReach(solver: LegSolver, foot: FootSolve, limb: Limb): void {
  const swing = foot.swing;
  // A leg that was left behind straight comes back within reach fast, and needs the most room.
  const trailing = times(ramp(swing, 0, LIFTED), ramp(swing, TRAILING_OVER, TRAILING_ENDS));
  const soft = times(mix(splat(SOFT_FROM), splat(TRAILING_SOFT_FROM), trailing), limb.length);
  const from = mix(
    fullReachOf(limb),
    soft,
    times(times(solver.planted, oneMinus(solver.acting)), looseness(solver, foot)),
  );
  const midSwing = saturate(times(times(splat(MID_SWING_GAIN), swing), oneMinus(swing)));
  // A creature's legs fold further, or sprawl with their feet as high as their hips.
  const aloft = solver.isHumanoid ? times(times(solver.planted, solver.haste), midSwing) : splat(0);
  const spare = times(times(foot.lift, solver.inverseScale), splat(SPARE_LIFT));
  const reach = difference(foot.goal.ankle, raised(limb.hip.position, solver.raise));
  // On many legs no swing gives way backwards, which would drag it into the edge that it has cleared.
  const grounded = times(solver.planted, solver.isBiped ? ramp(swing, LIFTED, 0) : splat(1));
  if (v128.any_true(isOver(aloft, 0))) reach.y = keptBelow(reach, limb, aloft, spare);
  const below = underCeiling(solver, reach, limb);
  assign(foot.goal.ankle, softened(below, from, limb.length, grounded));
}

/** A foot that dips into a stair for a moment shows less than a knee that flips over the hip. */
// inline
function underCeiling(solver: LegSolver, reach: SoaVector, limb: Limb): SoaVector {
  const inClip = subtract(limb.ankle.position.y, limb.hip.position.y);
  const ceiling = max(
    times(splat(-ANKLE_CEILING), limb.length),
    addScaled(inClip, limb.length, OVER_CLIP),
  );
  const excess = atLeast(subtract(reach.y, ceiling), 0);
  const weight = solver.isHumanoid ? times(solver.planted, oneMinus(solver.acting)) : splat(0);
  return soa(reach.x, subtract(reach.y, times(weight, excess)), reach.z);
}

/**
 * A leg with a short thigh cannot fold far, and its foot would be pushed down into the stair that it
 * is leaving. So it passes its hip on the outside. `side` is as in LegShape.
 */
export function swingAside(foot: FootSolve, limb: Limb, side: f32): void {
  const reach = foot.goal.ankle;
  const lacking = atLeast(subtract(foldedReachSquared(limb), dot(reach, reach)), 0);
  const aside = f32x4.div(lacking, add(sqrt(lacking), times(splat(ASIDE_ONSET), limb.length)));
  const aloft = times(ramp(foot.swing, 0, LIFTED), ramp(foot.swing, 1, LANDING));
  reach.x = add(reach.x, times(times(aside, aloft), splat(side)));
}

/** From 0 for a foot that must be exact to 1 for one in the air, or on its way there. */
// inline
function looseness(solver: LegSolver, foot: FootSolve): v128 {
  const swing = foot.swing;
  const lifted = max(whereWalking(foot, solver.moving), ramp(swing, 0, LIFTED));
  return select(isUnder(swing, 0), foot.unloading, times(lifted, ramp(swing, 1, LANDING)));
}

/**
 * A swinging foot that came up to the hip would whip the knee round it. It may be as high as the
 * clip has it only where it is as far out, which it is not in a shorter stride. Gives its height.
 */
// inline
function keptBelow(reach: SoaVector, limb: Limb, weight: v128, spare: v128): v128 {
  const inClip = difference(limb.ankle.position, limb.hip.position);
  const asFarOut = saturate(
    safeDivide(horizontalDot(reach, inClip), horizontalDot(inClip, inClip)),
  );
  const high = times(splat(-HIGH_FOOT), limb.length);
  const excess = atLeast(subtract(reach.y, mix(high, max(inClip.y, high), asFarOut)), 0);
  const room = times(splat(HIGH_FOOT - HIGHEST_FOOT), limb.length);
  const held = safeDivide(times(weight, square(excess)), add(excess, room));
  return subtract(reach.y, min(held, spare));
}

/**
 * Near full reach a little length is a lot of knee, so the last of it is approached slowly. A foot
 * in the air gives way towards the hip. One that is `grounded` rises, or its toes would be dragged.
 */
// inline
function softened(reach: SoaVector, from: v128, legLength: v128, grounded: v128): SoaVector {
  const distance = length(reach);
  const room = atLeast(subtract(times(splat(STRAIGHT), legLength), from), 0);
  const excess = atLeast(subtract(distance, from), 0);
  const lost = safeDivide(square(excess), times(add(room, excess), distance));
  // The fractions that are kept: of the whole reach, of its level part, and so of its height.
  const kept = oneMinus(lost);
  const slant = safeDivide(horizontalDot(reach, reach), square(reach.y));
  const rising = times(grounded, ramp(slant, MAX_SLANT, MAX_SLANT / 2));
  const level = mix(kept, splat(1), rising);
  const owed = times(slant, subtract(square(level), square(kept)));
  const height = sqrt(atLeast(subtract(square(kept), owed), 0));
  return soa(times(reach.x, level), times(reach.y, height), times(reach.z, level));
}
