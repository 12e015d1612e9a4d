// Two-bone IK for the legs of four characters at once, one to a lane. Its solution nearly always
// meets both the goal and the limits; otherwise it seeds damped least squares.
import { JointChain } from '../animation/frame.as';
import { rotationOf } from '../animation/joints.as';
import { SoaFrame, solveChainRotations, solveChains } from '../animation/soa-frame.as';
import { setRotations } from '../animation/soa-joints.as';
import {
  atLeast,
  clamp,
  integerIn,
  laneOf,
  max,
  ramp,
  safeDivide,
  splat,
  sqrt,
  square,
} from '../math/lanes.as';
import { isSet } from '../math/memory.as';
import { inverse, multiply as multiplyOne, unrotate } from '../math/quaternion.as';
import { TINY } from '../math/scalar.as';
import { SoaQuaternion, assignQuaternion, copyOfQuaternion } from '../math/soa-quaternion.as';
import { multiply, normalizeQuaternion, quaternion, quaternionIn } from '../math/soa-quaternion.as';
import { relativeTo, rotate, setQuaternionIn } from '../math/soa-quaternion.as';
import { SoaVector, assign, copyOf, cross, difference, dot } from '../math/soa-vector.as';
import { inverseSqrt, length, normalize, scaled, splatVector, sum } from '../math/soa-vector.as';
import { lerp, vectorIn } from '../math/soa-vector.as';
import { add, normalize as normalizeOne, subtract, times } from '../math/vector.as';
import { SOLVER_JACOBIAN, SOLVER_TWO_BONE } from './constants.as';
import { limitHip } from './hip-limit.as';
import { LegLinkage, areWithinRange, iterateLeg } from './leg.as';

/** The fraction of the length that its bend takes which a hock can give back. */
export const HOCK_REACH: f32 = 0.7;
/** The sines of a bend whose plane cannot be trusted at all, and of one whose plane can. */
const FAINT_BEND_SINE: f32 = 0.1;
const CLEAR_BEND_SINE: f32 = 0.35;
/** The cosine of a knee's tightest bend: 155 degrees. */
const MAX_FOLD_COSINE: f32 = -0.906;
/** The floor on one plus the cosine of the knee's rotation, which reaches zero at a half turn. */
const MIN_FOLD_DIVISOR: f32 = 1e-4;
/** Metres: the floor on the w of the unnormalised swing, which reaches zero at a half turn. */
const MIN_SWING_W: f32 = 1e-5;
/** The fraction of the current leg that is added to its goal, in case that lies at the hip. */
const AIM_BIAS: f32 = 1e-4;

/** A leg of a rig. Each chain hangs from the one before, and the first from the pelvis. */
@unmanaged
export class LimbShape {
  /** The knee's axis, in the knee's space. A positive rotation about it folds the leg. */
  hinge!: v128;
  /** The joints below the pelvis, down to the hip. */
  toHip!: JointChain;
  /** The joints below the hip, down to the knee. */
  toKnee!: JointChain;
  /** The joints below the knee, down to the hock. Not set in a leg of two bones. */
  toHock!: JointChain;
  /** The joints below the knee or the hock, down to the ankle. */
  toAnkle!: JointChain;
  /** The joints below the ankle, down to the toe. Not set when the foot is one piece. */
  toToe!: JointChain;
  /** The same leg, for the iterative solvers. */
  linkage!: LegLinkage;
}

/** The animated leg of four characters, one to a lane, in character space. */
@unmanaged
export class Limb {
  /** Thigh plus shin, in metres, and what a hock can add by straightening. */
  length!: v128;
  /** The distance from hip to ankle, in metres. */
  extension!: v128;
  /**
   * The cosine of the knee's bend, times the two bones' lengths across the hinge, in square metres.
   */
  cosine!: v128;
  /** The sine of the knee's bend, times the same. */
  sine!: v128;
  /** Half the squared extension minus `cosine`, in square metres. Bending does not change it. */
  fixed!: v128;
  /** The knee's unit axis. */
  hinge!: SoaVector;
  /** The hip's transform. */
  hip!: SoaFrame;
  /** The knee's transform. */
  knee!: SoaFrame;
  /** The hock's transform, in a leg that has one. */
  hock!: SoaFrame;
  /** The ankle's transform. */
  ankle!: SoaFrame;
  /** The toe's transform, of which only the rotations are set. */
  toe!: SoaFrame;
}

/** The goal of that leg and the solve's results, for four characters, one to a lane. */
@unmanaged
export class LimbGoal {
  /** Radians by which the knee rotates to the left, about the line from ankle to hip. */
  swivel!: v128;
  /** From the hip to the wanted ankle, in character space, in metres. */
  ankle!: SoaVector;
  /** The ankle's wanted rotation, in character space. */
  ankleRotation!: SoaQuaternion;
  /** The toe's wanted rotation, in character space. */
  toeRotation!: SoaQuaternion;
  /** Result: the shin's rotation about the hinge, in character space. */
  fold!: SoaQuaternion;
  /** Result: the whole leg's rotation about the hip after `fold`, in character space. */
  swing!: SoaQuaternion;
  /** Result: the hip's local rotation. */
  hip!: SoaQuaternion;
  /** Result: the knee's local rotation. */
  knee!: SoaQuaternion;
  /** Result: the rotation of the ankle's parent, in character space. */
  aboveAnkle!: SoaQuaternion;
}

/** Forward kinematics from the pelvis to the toe, and the measures that the solve needs. */
// inline
export function solveLimbFrames(limb: Limb, shape: LimbShape, poses: v128, pelvis: SoaFrame): void {
  solveChains(limb.hip, poses, shape.toHip, pelvis);
  solveChains(limb.knee, poses, shape.toKnee, limb.hip);
  const hasHock = isSet(shape.toHock);
  if (hasHock) solveChains(limb.hock, poses, shape.toHock, limb.knee);
  solveLowerLeg(limb, shape, poses, hasHock ? limb.hock : limb.knee);
  assign(limb.hinge, rotate(limb.knee.rotation, splatVector(shape.hinge)));
  measureLimb(limb);
  if (hasHock) limb.length = add(limb.length, times(splat(HOCK_REACH), lostAtHock(limb)));
}

/** Metres by which the hock's bend shortens the leg. */
// inline
function lostAtHock(limb: Limb): v128 {
  const upper = length(difference(limb.hock.position, limb.knee.position));
  const lower = length(difference(limb.ankle.position, limb.hock.position));
  return subtract(add(upper, lower), length(shinOf(limb)));
}

/** Forward kinematics from the last bend down. */
// inline
export function solveLowerLeg(limb: Limb, shape: LimbShape, poses: v128, bend: SoaFrame): void {
  solveChains(limb.ankle, poses, shape.toAnkle, bend);
  if (isSet(shape.toToe)) solveChainRotations(limb.toe, poses, shape.toToe, limb.ankle);
}

// inline
function thighOf(limb: Limb): SoaVector {
  return difference(limb.knee.position, limb.hip.position);
}

// inline
export function shinOf(limb: Limb): SoaVector {
  return difference(limb.ankle.position, limb.knee.position);
}

/** A hock that bends aside takes the shin out of the knee's plane, so a clear bend shows its own axis. */
export function squareHinge(limb: Limb): void {
  const normal = cross(thighOf(limb), shinOf(limb));
  const lever = sqrt(add(square(limb.sine), square(limb.cosine)));
  const weight = ramp(safeDivide(dot(normal, limb.hinge), lever), FAINT_BEND_SINE, CLEAR_BEND_SINE);
  assign(limb.hinge, normalize(lerp(scaled(limb.hinge, lever), normal, weight)));
}

// inline
export function measureLimb(limb: Limb): void {
  const hinge = copyOf(limb.hinge);
  const thigh = thighOf(limb);
  const shin = shinOf(limb);
  const alongHinge = times(dot(thigh, hinge), dot(shin, hinge));
  limb.sine = dot(cross(thigh, shin), hinge);
  limb.cosine = subtract(dot(thigh, shin), alongHinge);
  limb.fixed = add(times(add(dot(thigh, thigh), dot(shin, shin)), splat(0.5)), alongHinge);
  limb.length = add(length(thigh), length(shin));
  limb.extension = length(sum(thigh, shin));
}

/** The square of the distance from hip to ankle when the knee is bent its tightest. */
// inline
export function foldedReachSquared(limb: Limb): v128 {
  const lever = sqrt(add(square(limb.sine), square(limb.cosine)));
  return times(splat(2), add(limb.fixed, times(splat(MAX_FOLD_COSINE), lever)));
}

/** Finds the rotation about the hinge that puts the ankle as far from the hip as its goal is. */
// inline
export function foldLimb(limb: Limb, goal: LimbGoal): void {
  const cosineNow = limb.cosine;
  const sineNow = limb.sine;
  const leverSquared = atLeast(add(square(cosineNow), square(sineNow)), TINY);
  const lever = sqrt(leverSquared);
  const reach = copyOf(goal.ankle);
  const wanted = subtract(times(dot(reach, reach), splat(0.5)), limb.fixed);
  const cosine = clamp(wanted, times(splat(MAX_FOLD_COSINE), lever), lever);
  const sine = sqrt(atLeast(subtract(leverSquared, square(cosine)), 0));
  const halfSine = subtract(times(sine, cosineNow), times(cosine, sineNow));
  const halfCosine = add(add(leverSquared, times(cosine, cosineNow)), times(sine, sineNow));
  const ratio = f32x4.div(halfSine, max(halfCosine, times(splat(MIN_FOLD_DIVISOR), leverSquared)));
  const w = inverseSqrt(add(splat(1), square(ratio)));
  assignQuaternion(goal.fold, quaternion(scaled(limb.hinge, times(ratio, w)), w));
}

/** Finds the rotation about the hip that points the folded leg at its goal. */
// inline
export function swingLimb(limb: Limb, goal: LimbGoal): void {
  const folded = sum(rotate(goal.fold, shinOf(limb)), thighOf(limb));
  const aim = normalize(sum(goal.ankle, scaled(folded, splat(AIM_BIAS))));
  const swivel = quaternion(scaled(aim, times(goal.swivel, splat(-0.5))), splat(1));
  const halfCosine = atLeast(add(length(folded), dot(folded, aim)), MIN_SWING_W);
  assignQuaternion(
    goal.swing,
    normalizeQuaternion(multiply(swivel, quaternion(cross(folded, aim), halfCosine))),
  );
}

/** Converts the fold and the swing to the joints' local rotations. */
export function seedLimb(limb: Limb, shape: LimbShape, goal: LimbGoal): void {
  // Each product is stored before the next is begun, or they would not fit in registers.
  assignQuaternion(goal.aboveAnkle, multiply(goal.fold, limb.knee.rotation));
  assignQuaternion(goal.hip, multiply(goal.swing, limb.hip.rotation));
  assignQuaternion(goal.knee, relativeTo(limb.knee.parentRotation, goal.aboveAnkle));
  assignQuaternion(goal.hip, relativeTo(limb.hip.parentRotation, goal.hip));
  if (shape.toAnkle.count > 1 || isSet(shape.toHock)) {
    assignQuaternion(goal.aboveAnkle, multiply(goal.fold, limb.ankle.parentRotation));
  }
  assignQuaternion(goal.aboveAnkle, multiply(goal.swing, goal.aboveAnkle));
}

/**
 * Solves iteratively each of the first `count` lanes whose solver needs more than the seed.
 * `solvers` holds a `SOLVER_` constant in each lane.
 */
// inline
export function settleLimb(
  limb: Limb,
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
  for (let pending = ~settled & ((1 << count) - 1); pending !== 0; pending &= pending - 1) {
    const lane = ctz<i32>(pending);
    const solver = integerIn(solvers, lane);
    if (solver === SOLVER_JACOBIAN) limitLane(limb, shape, goal, lane, integerIn(poses, lane));
    else iterateLane(shape, goal, lane, integerIn(poses, lane), solver);
  }
}

function limitLane(limb: Limb, shape: LimbShape, goal: LimbGoal, lane: i32, pose: usize): void {
  const parent = quaternionIn(limb.hip.parentRotation, lane);
  const wanted = quaternionIn(goal.hip, lane);
  const aim = unrotate(parent, normalizeOne(vectorIn(goal.ankle, lane)));
  const hip = limitHip(shape.linkage.hip, rotationOf(pose, shape.toHip.last), wanted, aim);
  const change = multiplyOne(multiplyOne(parent, hip), inverse(multiplyOne(parent, wanted)));
  setQuaternionIn(goal.hip, lane, hip);
  setQuaternionIn(goal.aboveAnkle, lane, multiplyOne(change, quaternionIn(goal.aboveAnkle, lane)));
}

function iterateLane(shape: LimbShape, goal: LimbGoal, lane: i32, pose: usize, solver: i32): void {
  const reach = vectorIn(goal.ankle, lane);
  const aboveAnkle = iterateLeg(shape.linkage, pose, reach, laneOf(goal.swivel, lane), solver);
  setQuaternionIn(goal.hip, lane, rotationOf(pose, shape.toHip.last));
  setQuaternionIn(goal.knee, lane, rotationOf(pose, shape.toKnee.last));
  setQuaternionIn(goal.aboveAnkle, lane, aboveAnkle);
}

/** Writes the leg's joints into the local poses. The foot follows the ground, with no limit. */
export function writeLimb(limb: Limb, shape: LimbShape, goal: LimbGoal, poses: v128): void {
  setRotations(poses, shape.toHip.last, goal.hip);
  setRotations(poses, shape.toKnee.last, goal.knee);
  setRotations(poses, shape.toAnkle.last, relativeTo(goal.aboveAnkle, goal.ankleRotation));
  if (!isSet(shape.toToe)) return;
  const aboveToe = copyOfQuaternion(goal.ankleRotation);
  if (shape.toToe.count > 1) {
    const between = relativeTo(limb.ankle.rotation, limb.toe.parentRotation);
    assignQuaternion(aboveToe, multiply(aboveToe, between));
  }
  setRotations(poses, shape.toToe.last, relativeTo(aboveToe, goal.toeRotation));
}
