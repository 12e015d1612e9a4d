// The legs, which every character needs twice a tick. The two-bone answer seeds the Jacobian solve,
// and nearly always meets goal and limits already; then nothing more is done.
// Each stage is a chain of sums that wait for each other. Taking both legs through one stage before
// the next lets the processor work on two chains at once.
import { isSet } from '../math/memory';
import { inverse, multiply, rotate } from '../math/quaternion';
import { TINY, clamp, most } from '../math/scalar';
import { add, addScaled, cross, divide, dot, normalize, scale } from '../math/vector';
import { dots, length, subtract, wOf, withW, xOf, yOf, zOf } from '../math/vector';
import { Frame, JointRun, traceFrom } from '../pose/frame';
import { setRotation } from '../pose/joints';
import { SOLVER_JACOBIAN, SOLVER_TWO_BONE } from './constants';
import { LegLinkage, isWithinRange, iterateLeg, refineLeg } from './leg';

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
  hip!: Frame;
  knee!: Frame;
  ankle!: Frame;
  toe!: Frame;
  /** The knee's axis. */
  hinge!: v128;
  /** The solve's turns: of the shin about the hinge, and then of the whole leg about the hip. */
  fold!: v128;
  swing!: v128;
  /** Thigh plus shin, and the present distance from hip to ankle. */
  length!: f32;
  extension!: f32;
  /** The knee's angle, as thigh and shin's products across the hinge. */
  cosine!: f32;
  sine!: f32;
  /** The part of half the extension's square that no turn of the knee changes. */
  fixed!: f32;
}

/** Where a leg should be, in character space. */
@unmanaged
export class LimbGoal {
  /** From the hip. */
  ankle!: v128;
  ankleRotation!: v128;
  toeRotation!: v128;
  /** Radians by which the knee turns to the left, about the line from ankle to hip. */
  swivel!: f32;
}

// inline
export function traceLimb(limb: Limb, shape: LimbShape, pose: usize, pelvis: Frame): void {
  traceFrom(limb.hip, pose, shape.toHip, pelvis);
  traceFrom(limb.knee, pose, shape.toKnee, limb.hip);
  traceFrom(limb.ankle, pose, shape.toAnkle, limb.knee);
  if (isSet(shape.toToe)) traceFrom(limb.toe, pose, shape.toToe, limb.ankle);
}

// inline
export function measureLimb(limb: Limb, shape: LimbShape): void {
  const thigh = subtract(limb.knee.position, limb.hip.position);
  const shin = subtract(limb.ankle.position, limb.knee.position);
  const whole = add(thigh, shin);
  const hinge = rotate(limb.knee.rotation, shape.hinge);
  const squares = dots(thigh, thigh, shin, shin, whole, whole, thigh, shin);
  const lengths = f32x4.sqrt(squares);
  const along = dots(thigh, hinge, shin, hinge, cross(thigh, shin), hinge, thigh, shin);
  const alongHinge: f32 = xOf(along) * yOf(along);
  limb.length = xOf(lengths) + yOf(lengths);
  limb.extension = zOf(lengths);
  limb.hinge = hinge;
  limb.cosine = wOf(along) - alongHinge;
  limb.sine = zOf(along);
  limb.fixed = (xOf(squares) + yOf(squares)) * 0.5 + alongHinge;
}

/** Finds the turn about the hinge that puts the ankle as far from the hip as its goal is. */
// inline
export function foldLimb(limb: Limb, goal: LimbGoal): void {
  const cosineNow = limb.cosine;
  const sineNow = limb.sine;
  const leverSquared = most(cosineNow * cosineNow + sineNow * sineNow, TINY);
  const lever = sqrt<f32>(leverSquared);
  const cosine = clamp(dot(goal.ankle, goal.ankle) * 0.5 - limb.fixed, MOST_FOLD * lever, lever);
  const sine = sqrt<f32>(most(leverSquared - cosine * cosine, 0));
  const halfSine: f32 = sine * cosineNow - cosine * sineNow;
  const halfCosine = most(leverSquared + cosine * cosineNow + sine * sineNow, 1e-4 * leverSquared);
  const ratio: f32 = halfSine / halfCosine;
  limb.fold = divide(withW(scale(limb.hinge, ratio), 1), sqrt<f32>(1 + ratio * ratio));
}

/** Finds the turn that points the folded leg at its goal, but not yet as a unit quaternion. */
// inline
export function swingLimb(limb: Limb, goal: LimbGoal): void {
  const thigh = subtract(limb.knee.position, limb.hip.position);
  const folded = add(thigh, rotate(limb.fold, subtract(limb.ankle.position, limb.knee.position)));
  // A trace of the present direction settles a goal that lies at the hip itself.
  const aim = normalize(addScaled(goal.ankle, folded, 1e-4));
  const swivel = withW(scale(aim, goal.swivel * -0.5), 1);
  const halfWay = withW(cross(folded, aim), most(length(folded) + dot(folded, aim), 1e-5));
  limb.swing = multiply(swivel, halfWay);
}

/** Writes the hip and the knee, and gives the rotation of the ankle's parent in character space. */
// inline
function writeSeeded(limb: Limb, shape: LimbShape, goal: LimbGoal, pose: usize, solver: i32): v128 {
  const fold = limb.fold;
  const swing = normalize(limb.swing);
  const hip = multiply(inverse(limb.hip.parentRotation), multiply(swing, limb.hip.rotation));
  const bent = multiply(fold, limb.knee.rotation);
  const knee = multiply(inverse(limb.knee.parentRotation), bent);
  if (solver === SOLVER_JACOBIAN && !isWithinRange(shape.linkage.hip, hip)) {
    return refineLeg(shape.linkage, pose, goal.ankle, hip, knee);
  }
  setRotation(pose, shape.toHip.last, hip);
  setRotation(pose, shape.toKnee.last, knee);
  return multiply(
    swing,
    shape.toAnkle.count === 1 ? bent : multiply(fold, limb.ankle.parentRotation),
  );
}

/** Writes the leg's joints into the local pose. The foot's angle is the ground's, and has no limit. */
// inline
export function writeLimb(
  limb: Limb,
  shape: LimbShape,
  goal: LimbGoal,
  pose: usize,
  solver: i32,
): void {
  const aboveAnkle =
    solver === SOLVER_JACOBIAN || solver === SOLVER_TWO_BONE
      ? writeSeeded(limb, shape, goal, pose, solver)
      : iterateLeg(shape.linkage, pose, goal.ankle, goal.swivel, solver);
  setRotation(pose, shape.toAnkle.last, multiply(inverse(aboveAnkle), goal.ankleRotation));
  if (!isSet(shape.toToe)) return;
  let aboveToe = goal.ankleRotation;
  if (shape.toToe.count > 1) {
    aboveToe = multiply(multiply(aboveToe, inverse(limb.ankle.rotation)), limb.toe.parentRotation);
  }
  setRotation(pose, shape.toToe.last, multiply(inverse(aboveToe), goal.toeRotation));
}
