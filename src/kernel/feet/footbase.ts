// An animated foot, split into a flat footprint and the foot's roll over that footprint.
import { SoleShape } from '../actor/kind';
import { Limb } from '../ik/limb';
import { all, least, mix, most, ramp } from '../math/lanes';
import { add, times, wOf } from '../math/vector';
import { WideQuaternion, assignTurn, halfWayTo, multiply } from '../math/wide-quaternion';
import { nlerpToHeading, rotate, spreadTurn, unitTurn, upIn } from '../math/wide-quaternion';
import { WideVector, assign, bearingOf, difference, dot, leftOf, lerp } from '../math/wide-vector';
import { levelDot, scaled, spread, sum, turnFrom, wide } from '../math/wide-vector';
import { HULL_POINTS } from './constants';

/** In character space. */
@unmanaged
export class Footbase {
  /** The sine of the angle by which the toes are above the heel. */
  pitch!: v128;
  /** The middle of the footprint, at the height of the foot's lowest point. */
  base!: WideVector;
  /** The unit vector along it. */
  direction!: WideVector;
  /** From `base`. */
  ankle!: WideVector;
  ball!: WideVector;
  /** Of the foot and the toes, from the rest pose. */
  footTurn!: WideQuaternion;
  toeTurn!: WideQuaternion;
}

// inline
function restDirectionOf(sole: SoleShape): WideVector {
  return leftOf(spread(f32x4.neg(sole.left)));
}

/** The first stage: how the foot is turned. */
export function faceFootbase(out: Footbase, limb: Limb, sole: SoleShape, hasToe: bool): void {
  const toe = hasToe ? limb.toe : limb.ankle;
  assignTurn(out.toeTurn, multiply(toe.rotation, spreadTurn(sole.toeUnrest)));
  const footTurn = multiply(limb.ankle.rotation, spreadTurn(sole.ankleUnrest));
  assignTurn(out.footTurn, footTurn);
  // The sideways axis gives the direction even when the foot points straight down.
  assign(out.direction, bearingOf(leftOf(rotate(footTurn, spread(f32x4.neg(sole.left))))));
  out.pitch = levelDot(upIn(footTurn), restDirectionOf(sole));
}

/** Takes out the shares of the clip's roll that the ground has no room for: see Foot. */
export function levelFootbase(
  out: Footbase,
  sole: SoleShape,
  hasToe: bool,
  flatten: v128,
  edge: v128,
  calm: v128,
): void {
  // Toes that hang over an edge must stay level, or the foot would roll on to thin air.
  const toesUp = ramp(out.pitch, -0.05, 0.05);
  const ofFoot = most(mix(times(edge, all(hasToe ? 0.5 : 1)), flatten, toesUp), calm);
  const ofToes = most(mix(edge, flatten, toesUp), calm);
  const heading = unitTurn(halfWayTo(turnFrom(out.direction, restDirectionOf(sole))));
  assignTurn(out.footTurn, nlerpToHeading(out.footTurn, heading, ofFoot));
  assignTurn(out.toeTurn, nlerpToHeading(out.toeTurn, heading, ofToes));
}

// inline
function heightOf(hull: usize, point: i32, up: WideVector): v128 {
  const x = hull + point * 3 * sizeof<f32>();
  return dot(
    wide(v128.load_splat<f32>(x), v128.load_splat<f32>(x, 4), v128.load_splat<f32>(x, 8)),
    up,
  );
}

function lowestOf(hull: usize, turn: WideQuaternion): v128 {
  const up = upIn(turn);
  let lowest = all(Infinity);
  for (let point = 0; point < HULL_POINTS; point += 4) {
    const first = least(heightOf(hull, point, up), heightOf(hull, point + 1, up));
    const second = least(heightOf(hull, point + 2, up), heightOf(hull, point + 3, up));
    lowest = least(lowest, least(first, second));
  }
  return lowest;
}

/** The middle of the footprint, as one end of the sole has it. */
// inline
function middleBy(end: v128, turn: WideQuaternion, direction: WideVector): WideVector {
  return sum(rotate(turn, spread(end)), scaled(direction, all(wOf(end))));
}

/** The last stage: where the footprint lies under the foot. */
export function placeFootbase(out: Footbase, limb: Limb, sole: SoleShape): void {
  out.pitch = levelDot(upIn(out.footTurn), restDirectionOf(sole));
  assign(out.ball, rotate(out.footTurn, spread(sole.ball)));
  let lowest = lowestOf(sole.footHull, out.footTurn);
  if (sole.toeHull) lowest = least(lowest, add(lowestOf(sole.toeHull, out.toeTurn), out.ball.y));
  const byHeel = middleBy(sole.heel, out.footTurn, out.direction);
  const byTip = sum(middleBy(sole.tip, out.toeTurn, out.direction), out.ball);
  // The end that is down is the one that stays still.
  const middle = lerp(byTip, byHeel, ramp(out.pitch, -0.04, 0.04));
  const base = wide(middle.x, lowest, middle.z);
  assign(out.ankle, scaled(base, all(-1)));
  assign(out.base, sum(limb.ankle.position, base));
  assign(out.ball, difference(out.ball, base));
}
