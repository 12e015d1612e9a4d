// The legs, which every character needs twice a tick, of four characters at once. The two-bone
// answer seeds the Jacobian solve, and nearly always meets goal and limits already; then nothing
// more is done.
import { all, atLeast, clamp, integerIn, laneOf, most, root, square } from '../math/lanes';
import { isSet } from '../math/memory';
import { TINY } from '../math/scalar';
import { add, subtract, times } from '../math/vector';
import { WideQuaternion, assignTurn, copyOfTurn, multiply } from '../math/wide-quaternion';
import { quaternion, relativeTo, rotate, setTurnIn, turnIn } from '../math/wide-quaternion';
import { unitTurn } from '../math/wide-quaternion';
import { WideVector, assign, copyOf, cross, difference, dot, length } from '../math/wide-vector';
import { normalize, scaled, spread, sum, unitFactor, vectorIn } from '../math/wide-vector';
import { JointRun } from '../pose/frame';
import { rotationOf } from '../pose/joints';
import { WideFrame, traceRun, traceTurn } from '../pose/wide-frame';
import { setRotations } from '../pose/wide-joints';
import { SOLVER_JACOBIAN, SOLVER_TWO_BONE } from './constants';
import { LegLinkage, areWithinRange, iterateLeg, refineLeg } from './leg';

/** The cosine of the tightest fold of a knee, which is the end of its range. */
const MOST_FOLD: f32 = -0.906;

/** A leg of a rig. Each run hangs from the one before, and the first from the pelvis. */
@unmanaged
export class LimbShape {
  /** In the knee's own space; a positive turn about it folds the leg. */
  hinge!: v128;
  toHip!: JointRun;
  toKnee!: JointRun;
  toAnkle!: JointRun;
  /** Not set when the foot is one piece. */
  toToe!: JointRun;
  linkage!: LegLinkage;
}

/** A leg as the clips pose it, in character space. */
@unmanaged
export class Limb {
  /** Thigh plus shin, and the present distance from hip to ankle. */
  length!: v128;
  extension!: v128;
  /** The knee's angle, as thigh and shin's products across the hinge. */
  cosine!: v128;
  sine!: v128;
  /** The part of half the extension's square that no turn of the knee changes. */
  fixed!: v128;
  /** The knee's axis. */
  hinge!: WideVector;
  hip!: WideFrame;
  knee!: WideFrame;
  ankle!: WideFrame;
  /** Its rotations alone. */
  toe!: WideFrame;
}

/** Where a leg should be, in character space, and the way there. */
@unmanaged
export class LimbGoal {
  /** Radians by which the knee turns to the left, about the line from ankle to hip. */
  swivel!: v128;
  /** From the hip. */
  ankle!: WideVector;
  ankleRotation!: WideQuaternion;
  toeRotation!: WideQuaternion;
  /** The solve's turns: of the shin about the hinge, and then of the whole leg about the hip. */
  fold!: WideQuaternion;
  swing!: WideQuaternion;
  /** Its answer: two local rotations, and that of the ankle's parent in character space. */
  hip!: WideQuaternion;
  knee!: WideQuaternion;
  aboveAnkle!: WideQuaternion;
}

// inline
export function traceLimb(limb: Limb, shape: LimbShape, poses: v128, pelvis: WideFrame): void {
  traceRun(limb.hip, poses, shape.toHip, pelvis);
  traceRun(limb.knee, poses, shape.toKnee, limb.hip);
  traceRun(limb.ankle, poses, shape.toAnkle, limb.knee);
  if (isSet(shape.toToe)) traceTurn(limb.toe, poses, shape.toToe, limb.ankle);
  measureLimb(limb, shape);
}

// inline
function thighOf(limb: Limb): WideVector {
  return difference(limb.knee.position, limb.hip.position);
}

// inline
function shinOf(limb: Limb): WideVector {
  return difference(limb.ankle.position, limb.knee.position);
}

function measureLimb(limb: Limb, shape: LimbShape): void {
  const hinge = rotate(limb.knee.rotation, spread(shape.hinge));
  assign(limb.hinge, hinge);
  const thigh = thighOf(limb);
  const shin = shinOf(limb);
  const alongHinge = times(dot(thigh, hinge), dot(shin, hinge));
  limb.sine = dot(cross(thigh, shin), hinge);
  limb.cosine = subtract(dot(thigh, shin), alongHinge);
  limb.fixed = add(times(add(dot(thigh, thigh), dot(shin, shin)), all(0.5)), alongHinge);
  limb.length = add(length(thigh), length(shin));
  limb.extension = length(sum(thigh, shin));
}

/** Finds the turn about the hinge that puts the ankle as far from the hip as its goal is. */
export function foldLimb(limb: Limb, goal: LimbGoal): void {
  const cosineNow = limb.cosine;
  const sineNow = limb.sine;
  const leverSquared = atLeast(add(square(cosineNow), square(sineNow)), TINY);
  const lever = root(leverSquared);
  const reach = copyOf(goal.ankle);
  const wanted = subtract(times(dot(reach, reach), all(0.5)), limb.fixed);
  const cosine = clamp(wanted, times(all(MOST_FOLD), lever), lever);
  const sine = root(atLeast(subtract(leverSquared, square(cosine)), 0));
  const halfSine = subtract(times(sine, cosineNow), times(cosine, sineNow));
  const halfCosine = add(add(leverSquared, times(cosine, cosineNow)), times(sine, sineNow));
  const ratio = f32x4.div(halfSine, most(halfCosine, times(all(1e-4), leverSquared)));
  const w = unitFactor(add(all(1), square(ratio)));
  assignTurn(goal.fold, quaternion(scaled(limb.hinge, times(ratio, w)), w));
}

/** Finds the turn that points the folded leg at its goal. */
export function swingLimb(limb: Limb, goal: LimbGoal): void {
  const folded = sum(rotate(goal.fold, shinOf(limb)), thighOf(limb));
  // A trace of the present direction settles a goal that lies at the hip itself.
  const aim = normalize(sum(goal.ankle, scaled(folded, all(1e-4))));
  const swivel = quaternion(scaled(aim, times(goal.swivel, all(-0.5))), all(1));
  const halfCosine = atLeast(add(length(folded), dot(folded, aim)), 1e-5);
  assignTurn(goal.swing, unitTurn(multiply(swivel, quaternion(cross(folded, aim), halfCosine))));
}

/** Turns the fold and the swing into the joints' own rotations. */
export function seedLimb(limb: Limb, shape: LimbShape, goal: LimbGoal): void {
  // Each product is stored before the next is begun, or they would not fit in registers.
  assignTurn(goal.aboveAnkle, multiply(goal.fold, limb.knee.rotation));
  assignTurn(goal.hip, multiply(goal.swing, limb.hip.rotation));
  assignTurn(goal.knee, relativeTo(limb.knee.parentRotation, goal.aboveAnkle));
  assignTurn(goal.hip, relativeTo(limb.hip.parentRotation, goal.hip));
  if (shape.toAnkle.count > 1) {
    assignTurn(goal.aboveAnkle, multiply(goal.fold, limb.ankle.parentRotation));
  }
  assignTurn(goal.aboveAnkle, multiply(goal.swing, goal.aboveAnkle));
}

/** Solves afresh each of the first `count` lanes whose `SOLVER_` is not content with the seed. */
export function settleLimb(
  shape: LimbShape,
  goal: LimbGoal,
  poses: v128,
  solvers: v128,
  count: i32,
): void {
  const isInRange = areWithinRange(shape.linkage.hip, goal.hip);
  const isJacobian = i32x4.eq(solvers, i32x4.splat(SOLVER_JACOBIAN));
  const isTwoBone = i32x4.eq(solvers, i32x4.splat(SOLVER_TWO_BONE));
  const settled = i32x4.bitmask(v128.or(isTwoBone, v128.and(isJacobian, isInRange)));
  for (let left = ~settled & ((1 << count) - 1); left !== 0; left &= left - 1) {
    const lane = ctz<i32>(left);
    solveLane(shape, goal, lane, integerIn(poses, lane), integerIn(solvers, lane));
  }
}

function solveLane(shape: LimbShape, goal: LimbGoal, lane: i32, pose: usize, solver: i32): void {
  const reach = vectorIn(goal.ankle, lane);
  const aboveAnkle =
    solver === SOLVER_JACOBIAN
      ? refineLeg(shape.linkage, pose, reach, turnIn(goal.hip, lane), turnIn(goal.knee, lane))
      : iterateLeg(shape.linkage, pose, reach, laneOf(goal.swivel, lane), solver);
  setTurnIn(goal.hip, lane, rotationOf(pose, shape.toHip.last));
  setTurnIn(goal.knee, lane, rotationOf(pose, shape.toKnee.last));
  setTurnIn(goal.aboveAnkle, lane, aboveAnkle);
}

/**
 * Writes the leg's joints into the local poses. The foot's angle is the ground's, and has no limit.
 */
export function writeLimb(limb: Limb, shape: LimbShape, goal: LimbGoal, poses: v128): void {
  setRotations(poses, shape.toHip.last, goal.hip);
  setRotations(poses, shape.toKnee.last, goal.knee);
  setRotations(poses, shape.toAnkle.last, relativeTo(goal.aboveAnkle, goal.ankleRotation));
  if (!isSet(shape.toToe)) return;
  const aboveToe = copyOfTurn(goal.ankleRotation);
  if (shape.toToe.count > 1) {
    const between = relativeTo(limb.ankle.rotation, limb.toe.parentRotation);
    assignTurn(aboveToe, multiply(aboveToe, between));
  }
  setRotations(poses, shape.toToe.last, relativeTo(aboveToe, goal.toeRotation));
}
