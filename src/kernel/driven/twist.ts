// Walking any way with forward clips: the hips turn towards the way it goes while the chest keeps
// the host's facing, and going backwards the clips play in reverse.
import { Actor, stepOf } from '../actor/actor';
import { ORDER_DRIVEN } from '../actor/constants';
import { isSet, itemAt } from '../math/memory';
import { aroundAxis, multiply, unrotate } from '../math/quaternion';
import {
  PI,
  TINY,
  clamp,
  easing,
  fraction,
  mix,
  most,
  smoothRamp,
  wrapAngle,
} from '../math/scalar';
import { add, addScaled, facing, scale, turnFrom, vector, zero } from '../math/vector';
import { traceFromRoot } from '../pose/frame';
import { rotationOf, setRotation, setTranslation, translationOf } from '../pose/joints';
import { freedWeight, outsideWeight } from '../pose/outside';

/** Radians: between hips and chest, and off straight ahead where it starts and stops backing. */
const MOST_TWIST: f32 = 1.05;
const BACKS_FROM: f32 = 1.95;
const BACKS_UNTIL: f32 = 1.7;
/** Per second, of the spring that turns the hips. */
const STIFFNESS: f32 = 16;

/** Runs before the stride, which needs to know the way that the legs go. */
export function turnLegs(actor: Actor, dt: f32): void {
  const drive = actor.drive;
  const motion = actor.motion;
  const isDriven = actor.intent.order === ORDER_DRIVEN;
  const aside = wrapAngle(motion.aimHeading - actor.heading);
  const pace: f32 = isDriven ? motion.speed / sqrt<f32>(actor.size) : 0;
  const backs = abs<f32>(aside) > (actor.stride.isReversed ? BACKS_UNTIL : BACKS_FROM);
  if (pace > 0 || actor.stride.moving === 0 || !isDriven) setReversed(actor, pace > 0 && backs);

  const wanted = actor.stride.isReversed ? wrapAngle(aside + PI) : aside;
  const share: f32 = actor.playback.locomotion * (1 - outsideWeight(actor.outside));
  const limit: f32 = isSet(drive.waist) ? MOST_TWIST * share : 0;
  const goal: f32 = clamp(wanted, -limit, limit) * smoothRamp(pace, 0, 0.7);
  const damping: f32 = 1 + STIFFNESS * dt;
  const pull: f32 = STIFFNESS * STIFFNESS * (goal - drive.twist);
  drive.twistRate = (drive.twistRate + pull * dt) / (damping * damping);
  drive.twist = clamp(drive.twist + drive.twistRate * dt, -1.2 * limit, 1.2 * limit);
  if (abs<f32>(drive.twist) + abs<f32>(drive.twistRate) < 1e-5) drive.twist = drive.twistRate = 0;
  drive.turn = goal - drive.twist;
  if (isDriven) motion.turnRate = mix(motion.turnRate, drive.bend, easing(dt, 0.05));
  else drive.offset = zero();
}

function setReversed(actor: Actor, isReversed: bool): void {
  const stride = actor.stride;
  // The clips turn round where they are, and then catch up with the feet.
  if (isReversed !== stride.isReversed)
    stride.posePhase = fraction(stepOf(actor, 0).duty - stride.posePhase);
  stride.isReversed = isReversed;
  // A foot in the air finishes its swing as it began it.
  for (let side = 0; side < 2; side++) {
    if (stepOf(actor, side).swing < 0) stepOf(actor, side).isReversed = isReversed;
  }
}

/** The gait is planned from where the hips are shown, and the way that they face. With a `sign` of -1, this undoes itself. */
// inline
export function faceWithLegs(actor: Actor, sign: f32): void {
  if (!isSet(actor.drive)) return;
  actor.feet.root = addScaled(actor.feet.root, actor.drive.offset, sign);
  actor.heading += sign * actor.drive.twist;
  actor.forward = facing(actor.heading);
}

/** Turns and shifts the pelvis of a blended pose, and turns the spine back. */
export function twistPose(actor: Actor, pose: usize): void {
  const drive = actor.drive;
  const waist = drive.waist;
  if (!isSet(waist) || freedWeight(actor.outside) === 1) return;
  const pelvis = drive.pelvis;
  const joint = actor.kind.toPelvis.last;
  traceFromRoot(pelvis, pose, actor.kind.toPelvis);
  const size: f32 = (1 - freedWeight(actor.outside)) / most(actor.scale * pelvis.parentScale, TINY);
  const shift = unrotate(pelvis.parentRotation, scale(turnFrom(drive.offset, actor.forward), size));
  setTranslation(pose, joint, add(translationOf(pose, joint), shift));
  if (drive.twist === 0) return;

  // Turns about the vertical leave it where it was in each joint's space.
  let up = unrotate(pelvis.parentRotation, vector(0, 1, 0));
  up = turnAbout(pose, joint, up, drive.twist);
  for (let i = 0; i < waist.count; i++) {
    up = turnAbout(pose, itemAt<i32>(waist.joints, i), up, -drive.twist / <f32>waist.count);
  }
}

/** `axis` is in the parent's space. Gives it in the joint's own. */
function turnAbout(pose: usize, joint: i32, axis: v128, angle: f32): v128 {
  const rotation = rotationOf(pose, joint);
  setRotation(pose, joint, multiply(aroundAxis(axis, angle), rotation));
  return unrotate(rotation, axis);
}
