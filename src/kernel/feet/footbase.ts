// An animated foot, split into a flat footprint and the foot's roll over that footprint.
import { SoleShape } from '../actor/kind';
import { Limb } from '../ik/limb';
import { vectorAt } from '../math/memory';
import { multiply, rotate, unrotate } from '../math/quaternion';
import { least, ramp } from '../math/scalar';
import { add, addScaled, leftOf, lerp, level, lowestLane, normalize, scale } from '../math/vector';
import { subtract, vector, withW, withY, xOf, yOf, zOf } from '../math/vector';

/** In character space. */
@unmanaged
export class Footbase {
  /** The middle of the footprint, at the height of the foot's lowest point. */
  base!: v128;
  /** The unit vector along it. */
  direction!: v128;
  /** From `base`. */
  ankle!: v128;
  ball!: v128;
  ankleRotation!: v128;
  toeRotation!: v128;
  /** The sine of the angle by which the toes are above the heel. */
  pitch!: f32;
}

// inline
function heightsOf(hull: usize, row: i32, up: v128): v128 {
  const byX = scale(vectorAt(hull, row), xOf(up));
  return addScaled(
    addScaled(byX, vectorAt(hull, row + 1), yOf(up)),
    vectorAt(hull, row + 2),
    zOf(up),
  );
}

// inline
function lowestOf(hull: usize, turn: v128): f32 {
  const up = unrotate(turn, vector(0, 1, 0));
  return lowestLane(f32x4.pmin(heightsOf(hull, 0, up), heightsOf(hull, 3, up)));
}

/** `flatten` is the share of any toes-up roll to take out, as people do on stairs. */
export function findFootbase(
  out: Footbase,
  limb: Limb,
  sole: SoleShape,
  hasToe: bool,
  flatten: f32,
): void {
  let ankleRotation = limb.ankle.rotation;
  let toeRotation = hasToe ? limb.toe.rotation : ankleRotation;
  let footTurn = multiply(ankleRotation, sole.ankleUnrest);
  // The sideways axis gives the direction even when the foot points straight down.
  const left = normalize(level(rotate(footTurn, sole.left)));
  const direction = scale(leftOf(left), -1);
  let pitch = yOf(rotate(footTurn, scale(leftOf(sole.left), -1)));
  if (pitch > 0 && flatten > 0) {
    const lower = normalize(withW(scale(left, (pitch * flatten) / 2), 1));
    ankleRotation = multiply(lower, ankleRotation);
    toeRotation = multiply(lower, toeRotation);
    footTurn = multiply(lower, footTurn);
    pitch *= 1 - flatten;
  }
  const toeTurn = multiply(toeRotation, sole.toeUnrest);

  const ball = rotate(footTurn, sole.ball);
  const byHeel = addScaled(rotate(footTurn, sole.heel), direction, sole.length / 2);
  const byTip = addScaled(add(ball, rotate(toeTurn, sole.tip)), direction, -sole.length / 2);
  let lowest = lowestOf(sole.footHull, footTurn);
  if (sole.toeHull) lowest = least(lowest, yOf(ball) + lowestOf(sole.toeHull, toeTurn));
  // The end that is down is the one that stays still.
  const base = withY(lerp(byTip, byHeel, ramp(pitch, -0.04, 0.04)), lowest);

  out.base = add(limb.ankle.position, base);
  out.direction = direction;
  out.ankle = scale(base, -1);
  out.ball = subtract(ball, base);
  out.ankleRotation = ankleRotation;
  out.toeRotation = toeRotation;
  out.pitch = pitch;
}
