// How far off a held pose is. This runs for everyone in sight, so it reads only the small records.
import { Actor } from '../actor/actor';
import { Pulse } from '../actor/records';
import { most } from '../math/scalar';
import { movingAt, runningAt } from '../movement/gait-mix';
import { weightRate } from '../movement/stride';
import { STANCE, combined, isPredictable, stepsOf } from './pace';
import { Detail } from './records';

/** How far a change of gait moves planted legs, against how far it moves the arms. */
const LEG_SHARE: f32 = 0.3;

// inline
function legError(detail: Detail): f32 {
  const feet: f32 = detail.footSpeed * abs<f32>(detail.age - detail.footLead);
  return combined(detail.legSpeed * abs<f32>(detail.age - detail.lead), feet);
}

// inline
function upperError(detail: Detail): f32 {
  return detail.upperSpeed * abs<f32>(detail.age - detail.lead) + detail.leanError;
}

/** At its present age, if all has gone as expected. */
// inline
export function expectedError(detail: Detail): f32 {
  return most(legError(detail), upperError(detail));
}

/** The same, with whatever has changed since. */
// inline
export function heldError(detail: Detail, pulse: Pulse, scale: f32): f32 {
  const turned: f32 = abs<f32>(pulse.turnRate - detail.turnRate);
  const faster: f32 = abs<f32>(pulse.speed - detail.speed);
  const surprise: f32 = faster + STANCE * pulse.kind.legLength * scale * turned;
  const legs: f32 = legError(detail) + (surprise * detail.age) / 2 + LEG_SHARE * detail.changed;
  return most(legs, upperError(detail) + detail.changed);
}

/** Notes in the small records what has happened to the character since it was posed. */
export function noteChanges(actor: Actor): void {
  const detail = actor.detail;
  if (detail.hold === 0) return;
  const posed = actor.posed;
  const stride = actor.stride;
  const motion = actor.motion;
  const moving: f32 = actor.kind.detail.movingGap * actor.scale;
  const running: f32 = actor.kind.detail.runningGap * actor.scale;
  const mixed: f32 =
    moving * abs<f32>(stride.moving - posed.moving) +
    running * abs<f32>(stride.running - posed.running);
  detail.changed = isPredictable(actor) && stepsOf(actor) === posed.steps ? mixed : Infinity;
  let toWalk = abs<f32>(stride.suitedMoving - stride.moving);
  let toRun = abs<f32>(stride.suitedRunning - stride.running);
  if (motion.speed !== motion.aimSpeed) {
    toWalk += abs<f32>(movingAt(actor, motion.aimSpeed) - movingAt(actor, motion.speed));
    toRun += abs<f32>(runningAt(actor, motion.aimSpeed) - runningAt(actor, motion.speed));
  }
  detail.drift =
    moving * weightRate(toWalk) * f32(toWalk > 0) + running * weightRate(toRun) * f32(toRun > 0);
  // A glide keeps these itself.
  if (actor.glide.elapsed > 0) return;
  actor.pulse.speed = actor.motion.speed;
  actor.pulse.turnRate = actor.motion.turnRate;
}
