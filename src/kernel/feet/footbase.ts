// An animated foot, split into a flat footprint and the foot's roll over that footprint.
import { SoleShape } from '../actor/kind';
import { Foot } from './records';
import { Limb } from '../ik/limb';
import { vectorAt } from '../math/memory';
import { inverse, multiply, nlerp, rotate, turnTowards, unrotate } from '../math/quaternion';
import { least, mix, most, ramp } from '../math/scalar';
import { add, addScaled, dot, leftOf, lerp, lowestLane, normalize, scale } from '../math/vector';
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
  /** The same two, from the rest pose. */
  footTurn!: v128;
  toeTurn!: v128;
  /** Where the ground has the footprint, and the turn that takes it there. */
  placed!: v128;
  placedTurn!: v128;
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
function lowestOf(hull: usize, up: v128): f32 {
  return lowestLane(f32x4.pmin(heightsOf(hull, 0, up), heightsOf(hull, 3, up)));
}

// inline
function restDirectionOf(sole: SoleShape): v128 {
  return leftOf(f32x4.neg(sole.left));
}

/** The first stage: how the foot is turned. */
// inline
export function faceFootbase(out: Footbase, limb: Limb, sole: SoleShape, hasToe: bool): void {
  const footTurn = multiply(limb.ankle.rotation, sole.ankleUnrest);
  out.footTurn = footTurn;
  out.toeTurn = multiply(hasToe ? limb.toe.rotation : limb.ankle.rotation, sole.toeUnrest);
  // The sideways axis gives the direction even when the foot points straight down.
  out.direction = normalize(leftOf(rotate(footTurn, f32x4.neg(sole.left))));
  out.pitch = yOf(rotate(footTurn, restDirectionOf(sole)));
}

/** `foot` says how much of the clip's roll the ground has no room for, and `share` how much of that applies. */
// inline
export function levelFootbase(
  out: Footbase,
  sole: SoleShape,
  hasToe: bool,
  foot: Foot,
  share: f32,
): void {
  const flatten: f32 = share * foot.flatten;
  const edge: f32 = share * foot.edge;
  const calm: f32 = share * foot.calm;
  if (edge + calm <= 0 && (flatten <= 0 || out.pitch <= -0.05)) return;
  // Toes that hang over an edge must stay level, or the foot would roll on to thin air.
  const heading = turnTowards(turnFrom(out.direction, restDirectionOf(sole)));
  const toesUp = ramp(out.pitch, -0.05, 0.05);
  const ofFoot = mix(hasToe ? 0.5 * edge : edge, flatten, toesUp);
  out.footTurn = nlerp(out.footTurn, heading, most(ofFoot, calm));
  out.toeTurn = nlerp(out.toeTurn, heading, most(mix(edge, flatten, toesUp), calm));
}

/** The last stage: where the footprint lies under the foot. */
// inline
export function placeFootbase(out: Footbase, limb: Limb, sole: SoleShape): void {
  const footTurn = out.footTurn;
  const toeTurn = out.toeTurn;
  const direction = out.direction;
  const up = unrotate(footTurn, vector(0, 1, 0));
  const pitch = dot(up, restDirectionOf(sole));
  const ball = rotate(footTurn, sole.ball);
  const byHeel = addScaled(rotate(footTurn, withW(sole.heel, 0)), direction, wOf(sole.heel));
  const tip = add(ball, rotate(toeTurn, withW(sole.tip, 0)));
  const byTip = addScaled(tip, direction, wOf(sole.tip));
  let lowest = lowestOf(sole.footHull, up);
  if (sole.toeHull)
    lowest = least(lowest, yOf(ball) + lowestOf(sole.toeHull, unrotate(toeTurn, vector(0, 1, 0))));
  // The end that is down is the one that stays still.
  const base = withY(lerp(byTip, byHeel, ramp(pitch, -0.04, 0.04)), lowest);

  out.base = add(limb.ankle.position, base);
  out.ankle = f32x4.neg(base);
  out.ball = subtract(ball, base);
  out.ankleRotation = multiply(footTurn, inverse(sole.ankleUnrest));
  out.toeRotation = multiply(toeTurn, inverse(sole.toeUnrest));
  out.pitch = pitch;
}
