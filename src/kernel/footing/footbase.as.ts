// Splits an animated foot into a flat footprint, its footbase, and the foot's roll over that.
import { HULL_POINTS, SoleShape } from '../../components/character-type.as';
import { Limb } from '../ik/limb.as';
import { max, min, mix, ramp, safeDivide, splat, square, twice } from '../math/lanes.as';
import { SoaQuaternion, assignQuaternion, multiply, nlerpToYaw } from '../math/soa-quaternion.as';
import { normalizeQuaternion, rotate, splatQuaternion } from '../math/soa-quaternion.as';
import { unnormalizedYaw, upIn } from '../math/soa-quaternion.as';
import { SoaVector, assign, difference, dot, horizontalDirection } from '../math/soa-vector.as';
import { horizontalDot, leftOf, lerp, scaled, soa, splatVector, sum } from '../math/soa-vector.as';
import { unrotateYaw } from '../math/soa-vector.as';
import { add, times, wOf } from '../math/vector.as';

/** Sines of the foot's pitch, either side of level, over which the roll passes from toes to heel. */
const FLATTEN_BAND: f32 = 0.05;
const PIVOT_BAND: f32 = 0.04;
/** A foot with a toe joint keeps this much of its roll at an edge, as the toes stay level for it. */
const JOINTED_ROLL: f32 = 0.5;
/** atan(t) is close to t / (1 + this * t * t). */
const ARCTANGENT_FIT: f32 = 0.28;

/** Scratch: one foot of four characters, in character space. */
@unmanaged
export class Footbase {
  /** The sine of the angle by which the toes are above the heel. */
  pitch!: v128;
  /** The middle of the footprint, at the height of the foot's lowest point. */
  base!: SoaVector;
  /** The unit vector along it. */
  direction!: SoaVector;
  /** From `base`. */
  ankle!: SoaVector;
  ball!: SoaVector;
  /** From the rest pose. */
  footRotation!: SoaQuaternion;
  toeRotation!: SoaQuaternion;
}

// inline
function restDirectionOf(sole: SoleShape): SoaVector {
  return leftOf(splatVector(f32x4.neg(sole.left)));
}

/** The first stage: how the foot is rotated. */
// inline
export function orientFootbase(out: Footbase, limb: Limb, sole: SoleShape, hasToe: bool): void {
  const toe = hasToe ? limb.toe : limb.ankle;
  assignQuaternion(out.toeRotation, multiply(toe.rotation, splatQuaternion(sole.inverseToeRest)));
  const rotation = multiply(limb.ankle.rotation, splatQuaternion(sole.inverseAnkleRest));
  assignQuaternion(out.footRotation, rotation);
  // The sideways axis gives the direction even when the foot points straight down.
  assign(
    out.direction,
    horizontalDirection(leftOf(rotate(rotation, splatVector(f32x4.neg(sole.left))))),
  );
  out.pitch = horizontalDot(upIn(rotation), restDirectionOf(sole));
}

/** Takes out as much of the clip's roll as the ground has no room for. The weights are a Foot's. */
// inline
export function flattenFootbase(
  out: Footbase,
  sole: SoleShape,
  hasToe: bool,
  heel: v128,
  toe: v128,
  damping: v128,
): void {
  const toesUp = ramp(out.pitch, -FLATTEN_BAND, FLATTEN_BAND);
  const ofFoot = max(mix(times(toe, splat(hasToe ? 1 - JOINTED_ROLL : 1)), heel, toesUp), damping);
  const ofToes = max(mix(toe, heel, toesUp), damping);
  const yaw = normalizeQuaternion(
    unnormalizedYaw(unrotateYaw(out.direction, restDirectionOf(sole))),
  );
  assignQuaternion(out.footRotation, nlerpToYaw(out.footRotation, yaw, ofFoot));
  assignQuaternion(out.toeRotation, nlerpToYaw(out.toeRotation, yaw, ofToes));
}

/** The last stage: where the footprint lies under the foot. */
// inline
export function placeFootbase(out: Footbase, limb: Limb, sole: SoleShape): void {
  out.pitch = horizontalDot(upIn(out.footRotation), restDirectionOf(sole));
  assign(out.ball, rotate(out.footRotation, splatVector(sole.ball)));
  let lowest = lowestOf(sole.footHull, out.footRotation);
  if (sole.toeHull) lowest = min(lowest, add(lowestOf(sole.toeHull, out.toeRotation), out.ball.y));
  const byHeel = middleBy(sole.heel, out.footRotation, out.direction);
  const rolled = times(pitchOf(out.toeRotation, sole), splat(sole.tipRadius));
  const tip = sum(out.ball, scaled(out.direction, rolled));
  const byTip = sum(middleBy(sole.tip, out.toeRotation, out.direction), tip);
  // The end that is down is the one that stays still.
  const middle = lerp(byTip, byHeel, ramp(out.pitch, -PIVOT_BAND, PIVOT_BAND));
  const base = soa(middle.x, lowest, middle.z);
  assign(out.ankle, scaled(base, splat(-1)));
  assign(out.base, sum(limb.ankle.position, base));
  assign(out.ball, difference(out.ball, base));
}

/** Radians by which the toes point up: within 1% to a quarter turn, and bounded beyond it. */
// inline
function pitchOf(rotation: SoaQuaternion, sole: SoleShape): v128 {
  const up = upIn(rotation);
  const halfTangent = safeDivide(horizontalDot(up, restDirectionOf(sole)), add(splat(1), up.y));
  const divisor = add(splat(1), times(splat(ARCTANGENT_FIT), square(halfTangent)));
  return f32x4.div(twice(halfTangent), divisor);
}

// inline
function pointHeight(hull: usize, point: i32, up: SoaVector): v128 {
  const x = hull + point * 3 * sizeof<f32>();
  return dot(
    soa(v128.load_splat<f32>(x), v128.load_splat<f32>(x, 4), v128.load_splat<f32>(x, 8)),
    up,
  );
}

// inline
function lowestOf(hull: usize, rotation: SoaQuaternion): v128 {
  const up = upIn(rotation);
  let lowest = splat(Infinity);
  for (let point = 0; point < HULL_POINTS; point += 4) {
    const first = min(pointHeight(hull, point, up), pointHeight(hull, point + 1, up));
    const second = min(pointHeight(hull, point + 2, up), pointHeight(hull, point + 3, up));
    lowest = min(lowest, min(first, second));
  }
  return lowest;
}

/** The middle of the footprint, as one end of the sole puts it. */
// inline
function middleBy(end: v128, rotation: SoaQuaternion, direction: SoaVector): SoaVector {
  return sum(rotate(rotation, splatVector(end)), scaled(direction, splat(wOf(end))));
}
