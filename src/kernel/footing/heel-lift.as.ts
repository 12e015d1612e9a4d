// A leg that is running out of reach lifts its heel, before the pelvis drops.
import { Limb, LimbGoal } from '../ik/limb.as';
import { atLeast, max, min, mix, ramp, safeDivide, splat, square } from '../math/lanes.as';
import { assignQuaternion, multiply, quaternion, rotate } from '../math/soa-quaternion.as';
import { assign, copyOf, cross, difference, dot, inverseSqrt, leftOf } from '../math/soa-vector.as';
import { length, raised, scaled, sum } from '../math/soa-vector.as';
import { add, subtract, times } from '../math/vector.as';
import { Footbase } from './footbase.as';
import { LegBatch, footbaseOf, limbOf } from './leg-batch.as';
import { FootSolve, HeelLift, LegSolver, footSolveOf } from './leg-solver.as';

/** In leg lengths: the reach from which the heel lifts, and over which that sets in. */
const LIFT_FROM: f32 = 0.97;
const ONSET: f32 = 0.015;
/** Radians that a heel may be lifted, the clip's own lift included. */
const MAX_LIFT: f32 = 1.05;
/** Of the damped least squares step, as a fraction of the lever squared. */
const DAMPING: f32 = 0.08;
/** Sines of the clip's pitch: a foot with its toes up is not lifted, and one that is flat fully. */
const TOES_UP: f32 = 0.2;
const FLAT: f32 = 0.03;

/** Turns each foot's goal about its ball. */
// inline
export function liftHeels(solver: LegSolver, batch: LegBatch): void {
  const count = batch.rig.legCount;
  for (let leg = 0; leg < count; leg++) findLever(footSolveOf(solver, leg), footbaseOf(batch, leg));
  for (let leg = 0; leg < count; leg++)
    measureNeed(solver, footSolveOf(solver, leg), limbOf(batch, leg));
  for (let leg = 0; leg < count; leg++) {
    chooseLift(footSolveOf(solver, leg).heel, footbaseOf(batch, leg).pitch, solver.planted);
  }
  for (let leg = 0; leg < count; leg++)
    lift(footSolveOf(solver, leg).heel, footSolveOf(solver, leg).goal);
}

// inline
function findLever(foot: FootSolve, animated: Footbase): void {
  assign(foot.heel.axis, rotate(foot.rotation, leftOf(animated.direction)));
  assign(foot.heel.lever, rotate(foot.rotation, difference(animated.ankle, animated.ball)));
}

// inline
function measureNeed(solver: LegSolver, foot: FootSolve, limb: Limb): void {
  const heel = foot.heel;
  const toHip = difference(raised(limb.hip.position, solver.raise), foot.goal.ankle);
  const reach = length(toHip);
  heel.gain = atLeast(
    safeDivide(dot(cross(copyOf(heel.axis), copyOf(heel.lever)), toHip), reach),
    0,
  );
  const walking = times(splat(LIFT_FROM), limb.length);
  // Standing, the leg may be as straight as the idle has it.
  const from = mix(max(walking, limb.extension), walking, solver.moving);
  const excess = atLeast(subtract(reach, from), 0);
  heel.wanted = safeDivide(square(excess), add(excess, times(splat(ONSET), limb.length)));
}

function chooseLift(heel: HeelLift, pitch: v128, planted: v128): void {
  const damping = times(splat(DAMPING), dot(heel.lever, heel.lever));
  const asked = safeDivide(times(heel.wanted, heel.gain), add(square(heel.gain), damping));
  const room = atLeast(add(splat(MAX_LIFT), min(pitch, splat(0))), 0);
  const halfWeight = times(times(ramp(pitch, TOES_UP, FLAT), planted), splat(0.5));
  // A smooth minimum of what is asked and what there is room for.
  heel.tangent = times(
    times(times(asked, room), halfWeight),
    inverseSqrt(add(square(asked), square(room))),
  );
}

function lift(heel: HeelLift, goal: LimbGoal): void {
  const cosine = inverseSqrt(add(splat(1), square(heel.tangent)));
  const rotation = quaternion(scaled(heel.axis, times(heel.tangent, cosine)), cosine);
  const lever = copyOf(heel.lever);
  assign(goal.ankle, sum(difference(rotate(rotation, lever), lever), goal.ankle));
  assignQuaternion(goal.ankleRotation, multiply(rotation, goal.ankleRotation));
}
