// The legs, which every character needs twice a tick. The two-bone answer seeds the Jacobian solve,
// and nearly always meets goal and limits already; then nothing more is done.
import { isSet } from '../math/memory';
import { inverse, multiply, rotate } from '../math/quaternion';
import { TINY, clamp, most } from '../math/scalar';
import { add, addScaled, cross, distance, dot, normalize, scale } from '../math/vector';
import { dots, length, subtract, sumOf, times, wOf, withW, xOf, yOf, zOf } from '../math/vector';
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
  /** Thigh plus shin, and the present distance from hip to ankle. */
  length!: f32;
  extension!: f32;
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

export function traceLimb(limb: Limb, shape: LimbShape, pose: usize, pelvis: Frame): void {
  traceFrom(limb.hip, pose, shape.toHip, pelvis);
  traceFrom(limb.knee, pose, shape.toKnee, limb.hip);
  traceFrom(limb.ankle, pose, shape.toAnkle, limb.knee);
  if (isSet(shape.toToe)) traceFrom(limb.toe, pose, shape.toToe, limb.ankle);
  const knee = limb.knee.position;
  limb.length = distance(limb.hip.position, knee) + distance(knee, limb.ankle.position);
  limb.extension = distance(limb.hip.position, limb.ankle.position);
}

/** The turn about the hinge that puts the ankle `reach` from the hip. */
// inline
function foldFor(thigh: v128, shin: v128, hinge: v128, reach: v128): v128 {
  const normal = cross(thigh, shin);
  const first = dots(thigh, hinge, shin, hinge, thigh, shin, normal, hinge);
  const alongHinge: f32 = xOf(first) * yOf(first);
  const cosineNow: f32 = zOf(first) - alongHinge;
  const sineNow = wOf(first);
  const squares = subtract(times(reach, reach), add(times(thigh, thigh), times(shin, shin)));
  const leverSquared = most(cosineNow * cosineNow + sineNow * sineNow, TINY);
  const lever = sqrt<f32>(leverSquared);
  const cosine = clamp(sumOf(squares) / 2 - alongHinge, MOST_FOLD * lever, lever);
  const sine = sqrt<f32>(most(leverSquared - cosine * cosine, 0));
  const halfSine: f32 = sine * cosineNow - cosine * sineNow;
  const halfCosine = most(leverSquared + cosine * cosineNow + sine * sineNow, 1e-4 * leverSquared);
  const ratio: f32 = halfSine / halfCosine;
  return scale(withW(scale(hinge, ratio), 1), 1 / sqrt<f32>(1 + ratio * ratio));
}

/** Writes the hip and the knee, and gives the rotation of the ankle's parent in character space. */
// inline
function solveSeeded(limb: Limb, shape: LimbShape, goal: LimbGoal, pose: usize, solver: i32): v128 {
  const thigh = subtract(limb.knee.position, limb.hip.position);
  const shin = subtract(limb.ankle.position, limb.knee.position);
  const hinge = rotate(limb.knee.rotation, shape.hinge);
  const fold = foldFor(thigh, shin, hinge, goal.ankle);

  const folded = add(thigh, rotate(fold, shin));
  // A trace of the present direction settles a goal that lies at the hip itself.
  const aim = normalize(addScaled(goal.ankle, folded, 1e-4));
  const swivel = withW(scale(aim, -goal.swivel / 2), 1);
  const halfWay = withW(cross(folded, aim), most(length(folded) + dot(folded, aim), 1e-5));
  const swing = normalize(multiply(swivel, halfWay));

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
export function solveLimb(
  limb: Limb,
  shape: LimbShape,
  goal: LimbGoal,
  pose: usize,
  solver: i32,
): void {
  const aboveAnkle =
    solver === SOLVER_JACOBIAN || solver === SOLVER_TWO_BONE
      ? solveSeeded(limb, shape, goal, pose, solver)
      : iterateLeg(shape.linkage, pose, goal.ankle, goal.swivel, solver);
  setRotation(pose, shape.toAnkle.last, multiply(inverse(aboveAnkle), goal.ankleRotation));
  if (!isSet(shape.toToe)) return;
  let aboveToe = goal.ankleRotation;
  if (shape.toToe.count > 1) {
    aboveToe = multiply(multiply(aboveToe, inverse(limb.ankle.rotation)), limb.toe.parentRotation);
  }
  setRotation(pose, shape.toToe.last, multiply(inverse(aboveToe), goal.toeRotation));
}
