// The last guard against one shin passing through the other. The plan keeps them apart nearly
// always, but it does not know where the knees will be.
import { Limb, foldLimb, swingLimb } from '../ik/limb.as';
import {
  atLeast,
  clamp,
  isOver,
  laneOf,
  max,
  min,
  mix,
  ramp,
  safeDivide,
  where,
} from '../math/lanes.as';
import { oneMinus, saturate, select, smoothstep, splat, sqrt, square } from '../math/lanes.as';
import { rotate } from '../math/soa-quaternion.as';
import {
  SoaVector,
  assign,
  difference,
  dot,
  length,
  lerp,
  normalize,
  leftOf,
} from '../math/soa-vector.as';
import { scaled, sum } from '../math/soa-vector.as';
import { add, addScaled, subtract, times } from '../math/vector.as';
import { LegBatch, elapsedIn, limbOf, walkerIn } from './leg-batch.as';
import { FootSolve, LegSolver, footSolveOf } from './leg-solver.as';

/** In leg lengths from side to side: the ankles' gap under which the guard acts, and fully. */
const WIDE_STANCE: f32 = 0.1;
const NARROW_STANCE: f32 = 0.05;
/** The same in a run or a strafe, where the legs close faster. */
const RISKY_WIDE_STANCE: f32 = 0.2;
const RISKY_NARROW_STANCE: f32 = 0.12;
/** In leg lengths: how much narrower than the clip's the stance must be for the guard to act, and fully. */
const SLIGHTLY_NARROWED: f32 = 0.005;
const NARROWED: f32 = 0.02;
/** In leg lengths: the gap wanted between two shins, and in profile where that starts to count and wholly does. */
const SHIN_GAP: f32 = 0.11;
const APPROACHING: f32 = 0.25;
const PASSING: f32 = 0.07;
/** A runner's shins pass in a few ticks, so they start sooner. */
const HASTILY_APPROACHING: f32 = 0.4;
const SHIN_POINTS: i32 = 4;
/** Radians by which both knees turn out: for each leg length of room that is needed, and at most. */
const SWIVEL_GAIN: f32 = 3;
const MAX_SWIVEL: f32 = 0.45;
/** In leg lengths: how far a foot is pushed out. A runner's passes too fast for more. */
const MAX_PUSH: f32 = 0.2;
const MAX_HASTY_PUSH: f32 = 0.17;
/** In leg lengths a second: how fast a shin gives way, walking and running, and comes back. */
const PARTING_RATE: f32 = 1.8;
const RUN_PARTING_RATE: f32 = 3;
const RETURN_RATE: f32 = 1;
/** The fraction of a swing, at each end, over which the foot comes to give way, walking and running. */
const NEAR_GROUND: f32 = 0.35;
const RUN_NEAR_GROUND: f32 = 0.15;

/** For a left and a right leg that have been folded and swung. */
// inline
export function partShins(solver: LegSolver, batch: LegBatch): void {
  const hips = difference(limbOf(batch, 0).hip.position, limbOf(batch, 1).hip.position);
  const reaches = difference(footSolveOf(solver, 0).goal.ankle, footSolveOf(solver, 1).goal.ankle);
  const perLeg = safeDivide(splat(1), times(length(hips), limbOf(batch, 0).length));
  const stance = times(dot(sum(hips, reaches), hips), perLeg);
  const risk = select(solver.isStrafing, splat(1), solver.running);
  const wide = mix(splat(WIDE_STANCE), splat(RISKY_WIDE_STANCE), risk);
  const parted = max(footSolveOf(solver, 0).parting, footSolveOf(solver, 1).parting);
  if (!v128.any_true(isOver(max(subtract(wide, stance), parted), 0))) return;
  const narrow = mix(splat(NARROW_STANCE), splat(RISKY_NARROW_STANCE), risk);
  const inClip = difference(limbOf(batch, 0).ankle.position, limbOf(batch, 1).ankle.position);
  const narrowing = subtract(times(dot(inClip, hips), perLeg), stance);
  const weight = times(
    saturate(f32x4.div(subtract(wide, stance), subtract(wide, narrow))),
    ramp(narrowing, SLIGHTLY_NARROWED, NARROWED),
  );
  if (v128.any_true(isOver(max(weight, parted), 0))) makeRoom(solver, batch, weight);
}

function makeRoom(solver: LegSolver, batch: LegBatch, weight: v128): void {
  const leftLimb = limbOf(batch, 0);
  const rightLimb = limbOf(batch, 1);
  const left = footSolveOf(solver, 0);
  const right = footSolveOf(solver, 1);
  placeShin(left, leftLimb, rightLimb);
  placeShin(right, rightLimb, leftLimb);
  const window = mix(splat(APPROACHING), splat(HASTILY_APPROACHING), solver.haste);
  const furthest = mix(splat(MAX_PUSH), splat(MAX_HASTY_PUSH), solver.haste);
  let leftNeeds = splat(0);
  let rightNeeds = splat(0);
  const mayMeet = f32x4.lt(staggerOf(left, right), times(window, leftLimb.length));
  if (v128.any_true(v128.and(mayMeet, isOver(weight, 0)))) {
    leftNeeds = where(mayMeet, min(roomNeeded(left, right, leftLimb, rightLimb, window), furthest));
    rightNeeds = where(
      mayMeet,
      min(roomNeeded(right, left, rightLimb, leftLimb, window), furthest),
    );
  }
  const toLeft = times(solver.planted, easeParting(solver, batch, 0, times(weight, leftNeeds)));
  const toRight = times(solver.planted, easeParting(solver, batch, 1, times(weight, rightNeeds)));
  const needed = max(toLeft, toRight);
  if (!v128.any_true(isOver(needed, 0))) return;
  const swivel = min(times(needed, splat(SWIVEL_GAIN)), splat(MAX_SWIVEL));
  left.goal.swivel = add(left.goal.swivel, swivel);
  right.goal.swivel = subtract(right.goal.swivel, swivel);
  pushOut(solver, left, leftLimb, toLeft);
  pushOut(solver, right, rightLimb, toRight);
}

/** How far one shin is wholly ahead of the other; under 0 where they overlap in profile. */
// inline
function staggerOf(left: FootSolve, right: FootSolve): v128 {
  const along = leftOf(left.outward);
  const leftKnee = dot(left.knee, along);
  const leftAnkle = dot(left.ankle, along);
  const rightKnee = dot(right.knee, along);
  const rightAnkle = dot(right.ankle, along);
  return max(
    subtract(min(leftKnee, leftAnkle), max(rightKnee, rightAnkle)),
    subtract(min(rightKnee, rightAnkle), max(leftKnee, leftAnkle)),
  );
}

// inline
function byGait(solver: LegSolver, walking: f32, running: f32): v128 {
  return mix(splat(walking), splat(running), solver.running);
}

/** The need can come and go in one tick, which would flick the knee. */
function easeParting(solver: LegSolver, batch: LegBatch, leg: i32, needed: v128): v128 {
  const dt = elapsedIn(batch);
  const before = footSolveOf(solver, leg).parting;
  const parting = clamp(
    needed,
    addScaled(before, dt, -RETURN_RATE),
    add(before, times(dt, byGait(solver, PARTING_RATE, RUN_PARTING_RATE))),
  );
  for (let lane = 0; lane < batch.count; lane++)
    walkerIn(batch, lane).foot(leg).parting = laneOf(parting, lane);
  return parting;
}

// inline
function placeShin(foot: FootSolve, limb: Limb, other: Limb): void {
  const thigh = difference(limb.knee.position, limb.hip.position);
  assign(foot.knee, sum(limb.hip.position, rotate(foot.goal.swing, thigh)));
  assign(foot.ankle, sum(limb.hip.position, foot.goal.ankle));
  assign(foot.outward, normalize(difference(limb.hip.position, other.hip.position)));
}

/** In leg lengths. Shins that are no nearer than the clip has them are left alone. */
function roomNeeded(
  foot: FootSolve,
  other: FootSolve,
  limb: Limb,
  otherLimb: Limb,
  window: v128,
): v128 {
  const outward = foot.outward;
  const solved = shortfall(
    foot.knee,
    foot.ankle,
    other.knee,
    other.ankle,
    outward,
    limb.length,
    window,
  );
  if (!v128.any_true(isOver(solved, 0))) return solved;
  const inClip = shortfall(
    limb.knee.position,
    limb.ankle.position,
    otherLimb.knee.position,
    otherLimb.ankle.position,
    outward,
    limb.length,
    window,
  );
  return atLeast(subtract(solved, inClip), 0);
}

/** In leg lengths: how far an ankle must go outward, for its shin to clear the other where they meet in profile. */
// inline
function shortfall(
  knee: SoaVector,
  ankle: SoaVector,
  otherKnee: SoaVector,
  otherAnkle: SoaVector,
  outward: SoaVector,
  legLength: v128,
  window: v128,
): v128 {
  const shin = difference(otherAnkle, otherKnee);
  const inProfile = difference(shin, scaled(outward, dot(shin, outward)));
  const perLeg = safeDivide(splat(1), legLength);
  let most = splat(0);
  for (let point = 0; point < SHIN_POINTS; point++) {
    const t: f32 = <f32>point / <f32>(SHIN_POINTS - 1);
    const offset = difference(lerp(knee, ankle, splat(t)), otherKnee);
    const nearest = saturate(safeDivide(dot(offset, inProfile), dot(inProfile, inProfile)));
    const apart = scaled(difference(offset, scaled(shin, nearest)), perLeg);
    const beside = dot(apart, outward);
    const gap = sqrt(atLeast(subtract(dot(apart, apart), square(beside)), 0));
    const lacking = times(
      smoothstep(saturate(f32x4.div(subtract(window, gap), subtract(window, splat(PASSING))))),
      subtract(splat(SHIN_GAP), beside),
    );
    // The knee moves half as far as the ankle.
    most = max(most, times(lacking, splat(2 / (1 + t))));
  }
  return most;
}

/** Solves the leg again. Only a foot in the air gives way. */
function pushOut(solver: LegSolver, foot: FootSolve, limb: Limb, legLengths: v128): void {
  const nearGround = byGait(solver, NEAR_GROUND, RUN_NEAR_GROUND);
  const aloft = saturate(f32x4.div(min(foot.swing, oneMinus(foot.swing)), nearGround));
  const push = times(smoothstep(aloft), times(legLengths, limb.length));
  assign(foot.goal.ankle, sum(foot.goal.ankle, scaled(foot.outward, push)));
  foldLimb(limb, foot.goal);
  swingLimb(limb, foot.goal);
}
