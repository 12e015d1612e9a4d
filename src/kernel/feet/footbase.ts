// An animated foot, split into a flat footprint and the foot's roll over that footprint.
import { SoleShape } from '../actor/kind';
import { Foot } from '../actor/records';
import { Limb } from '../ik/limb';
import { vectorAt } from '../math/memory';
import { inverse, multiply, nlerp, rotate, turnTowards, unrotate } from '../math/quaternion';
import { least, mix, most, ramp } from '../math/scalar';
import { add, addScaled, leftOf, lerp, level, lowestLane, normalize, scale } from '../math/vector';
import { subtract, turnFrom, vector, wOf, withW, withY, xOf, yOf, zOf } from '../math/vector';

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

/** Takes a share of the turn out of a joint's rotation, leaving only the footprint's heading. */
// inline
function levelled(rotation: v128, unrest: v128, heading: v128, share: f32): v128 {
  return nlerp(rotation, multiply(heading, inverse(unrest)), share);
}

/** `foot` says how much of the clip's roll the ground has no room for, and `share` how much of that applies. */
export function findFootbase(
  out: Footbase,
  limb: Limb,
  sole: SoleShape,
  hasToe: bool,
  foot: Foot,
  share: f32,
): void {
  let ankleRotation = limb.ankle.rotation;
  let toeRotation = hasToe ? limb.toe.rotation : ankleRotation;
  let footTurn = multiply(ankleRotation, sole.ankleUnrest);
  // The sideways axis gives the direction even when the foot points straight down.
  const direction = scale(leftOf(normalize(level(rotate(footTurn, sole.left)))), -1);
  const restDirection = scale(leftOf(sole.left), -1);
  let pitch = yOf(rotate(footTurn, restDirection));
  const flatten: f32 = share * foot.flatten;
  const edge: f32 = share * foot.edge;
  const calm: f32 = share * foot.calm;
  if (edge + calm > 0 || (flatten > 0 && pitch > -0.05)) {
    // Toes that hang over an edge must stay level, or the foot would roll on to thin air.
    const heading = turnTowards(turnFrom(direction, restDirection));
    const toesUp = ramp(pitch, -0.05, 0.05);
    const ofFoot = mix(hasToe ? 0.5 * edge : edge, flatten, toesUp);
    ankleRotation = levelled(ankleRotation, sole.ankleUnrest, heading, most(ofFoot, calm));
    toeRotation = levelled(
      toeRotation,
      sole.toeUnrest,
      heading,
      most(mix(edge, flatten, toesUp), calm),
    );
    footTurn = multiply(ankleRotation, sole.ankleUnrest);
    pitch = yOf(rotate(footTurn, restDirection));
  }
  const toeTurn = multiply(toeRotation, sole.toeUnrest);

  const ball = rotate(footTurn, sole.ball);
  const byHeel = addScaled(rotate(footTurn, withW(sole.heel, 0)), direction, wOf(sole.heel));
  const tip = add(ball, rotate(toeTurn, withW(sole.tip, 0)));
  const byTip = addScaled(tip, direction, wOf(sole.tip));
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
