// Bleeds off jumps in what the IK does to a leg. Filtering the joints themselves would drag feet.
import { Actor } from '../actor/actor';
import { limbShapeOf } from '../actor/kind';
import { Correction } from './records';
import { after } from '../math/memory';
import { inverse, multiply, nearestTo, nlerp, rotate, unrotate } from '../math/quaternion';
import { add, clampLength, length, normalize, subtract } from '../math/vector';
import { turnIn } from '../math/wide-quaternion';
import { rotationOf, setRotation } from '../pose/joints';
import { WideFrame } from '../pose/wide-frame';
import { Legs, limbOf } from './legs';

/** Radians a second: the fastest that a knee's correction changes at rest, and more with speed. */
const KNEE_RATE: f32 = 5;
const RATE_WITH_SPEED: f32 = 2.5;

export function smoothLegs(actor: Actor, legs: Legs, pose: usize, dt: f32): void {
  // Planted feet follow a plan that has no jumps, and must not be moved off it.
  const share: f32 = legs.hasGround ? 1 - actor.feet.planted : 0;
  for (let side = 0; side < 2; side++) {
    const last = after<Correction, Correction>(actor.corrections, side);
    if (share === 0) {
      last.isKnown = false;
      continue;
    }
    const shape = limbShapeOf(actor.kind, side);
    const limb = limbOf(legs.quad, side);
    let rate: f32 = KNEE_RATE + (RATE_WITH_SPEED * length(actor.motion.velocity)) / actor.size;
    // A hit is meant to be sudden, and a limit would drag the feet along with the hips.
    if (actor.flinch) rate *= 5;
    // A quaternion moves by half the angle, and hip and ankle by half as much as the knee.
    const step: f32 = last.isKnown ? (rate * dt) / 2 : 4;
    const hip = localOf(limb.hip, legs.lane);
    const knee = localOf(limb.knee, legs.lane);
    const ankle = localOf(limb.ankle, legs.lane);
    last.hip = limited(
      pose,
      shape.toHip.last,
      hip,
      shape.restAboveHip,
      last.hip,
      0.6 * step,
      share,
    );
    last.knee = limited(pose, shape.toKnee.last, knee, shape.restAboveKnee, last.knee, step, share);
    last.ankle = limited(
      pose,
      shape.toAnkle.last,
      ankle,
      shape.restAboveAnkle,
      last.ankle,
      step,
      share,
    );
    last.isKnown = true;
  }
}

function localOf(frame: WideFrame, lane: i32): v128 {
  return multiply(inverse(turnIn(frame.parentRotation, lane)), turnIn(frame.rotation, lane));
}

/** A correction is kept in the character's axes at rest, as a joint's own differ between a kind's variants. */
function limited(
  pose: usize,
  joint: i32,
  animated: v128,
  axes: v128,
  last: v128,
  step: f32,
  share: f32,
): v128 {
  const solved = rotationOf(pose, joint);
  const wanted = nearestTo(rotate(axes, multiply(solved, inverse(animated))), last);
  const allowed = normalize(add(last, clampLength(subtract(wanted, last), step)));
  setRotation(pose, joint, nlerp(solved, multiply(unrotate(axes, allowed), animated), share));
  return allowed;
}
