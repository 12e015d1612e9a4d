// The stages of being in the air, for a character with a mover and for one that the host drives.
import { Motion } from '../../components/motion.as';
import { FLIGHT_FALLING, FLIGHT_JUMPED, FLIGHT_LANDED } from '../../components/mover.as';
import { FLIGHT_OVER, Mover } from '../../components/mover.as';
import { SIGNAL_FLIGHT } from '../../components/signals.as';
import { Root } from '../../components/views.as';
import { max } from '../math/scalar.as';
import { horizontal, vector, yOf } from '../math/vector.as';

/** Seconds in the air before that counts as a fall. */
const BRIEF_FLIGHT: f32 = 0.15;
/** Seconds: of a standing landing, and after a landing in which foot IK still fades quickly. */
const RECOVERY: f32 = 0.4;
const QUICK_FADE: f32 = 0.2;

function enterStage(root: Root, mover: Mover, stage: i32): void {
  mover.flight = stage;
  root.signals.bits |= SIGNAL_FLIGHT << stage;
}

/** Leaves the ground, at `speed` metres a second upwards. */
export function takeOff(root: Root, mover: Mover, speed: f32): void {
  const motion = root.motion;
  const terrain = root.terrain;
  mover.verticalSpeed = speed + max(yOf(mover.inheritedVelocity), 0);
  mover.inheritedVelocity = horizontal(mover.inheritedVelocity);
  mover.recovery = 0;
  motion.isGrounded = false;
  motion.quickFadeTime = QUICK_FADE;
  motion.surface = -1;
  motion.floorNormal = vector(0, 1, 0);
  terrain.grade = terrain.stepGrade = terrain.steepness = terrain.stairs = 0;
}

export function jump(root: Root, mover: Mover, speed: f32): void {
  takeOff(root, mover, speed);
  enterStage(root, mover, FLIGHT_JUMPED);
}

/** On each tick in the air. */
export function fall(root: Root, mover: Mover): void {
  const isFalling = mover.verticalSpeed < 0 && mover.airTime > BRIEF_FLIGHT;
  if (isFalling && mover.flight !== FLIGHT_FALLING) enterStage(root, mover, FLIGHT_FALLING);
}

export function land(root: Root, mover: Mover): void {
  root.motion.isGrounded = true;
  if (mover.flight >= FLIGHT_LANDED) return;
  mover.recovery = RECOVERY;
  root.signals.landingSpeed = abs<f32>(mover.verticalSpeed);
  enterStage(root, mover, FLIGHT_LANDED);
}

/** Ends a landing, or a flight that a teleport has cut short. */
export function recover(root: Root, mover: Mover, dt: f32): void {
  mover.recovery -= dt;
  if (mover.flight === FLIGHT_OVER || (mover.recovery > 0 && root.intent.speed === 0)) return;
  enterStage(root, mover, FLIGHT_OVER);
}

export function advanceQuickFade(motion: Motion, dt: f32): void {
  motion.quickFadeTime = motion.isGrounded ? max(motion.quickFadeTime - dt, 0) : QUICK_FADE;
}
