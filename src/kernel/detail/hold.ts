// How far off a held pose is. This runs for everyone in sight, so it reads only the small records.
import { Actor } from '../actor/actor';
import { Pulse } from '../actor/records';
import { most } from '../math/scalar';
import { STANCE, isPredictable, stepsOf } from './pace';
import { Detail } from './records';

/** At its present age, if all has gone as expected. */
// inline
export function expectedError(detail: Detail): f32 {
  const late = abs<f32>(detail.age - detail.lead);
  const feet: f32 = detail.footSpeed * abs<f32>(detail.age - detail.footLead);
  return most(detail.legSpeed * late + feet, detail.upperSpeed * late + detail.leanError);
}

/** The same, with whatever has changed since. */
// inline
export function heldError(detail: Detail, pulse: Pulse, scale: f32): f32 {
  const turned: f32 = abs<f32>(pulse.turnRate - detail.turnRate);
  const surprise: f32 =
    abs<f32>(pulse.speed - detail.speed) + STANCE * pulse.kind.legLength * scale * turned;
  return expectedError(detail) + (surprise * detail.age) / 2 + detail.changed;
}

/** A glide does not say how far a weight has got on its way, so both ends count. */
// inline
function furthest(posed: f32, weight: f32, suited: f32): f32 {
  return most(abs<f32>(weight - posed), abs<f32>(suited - posed));
}

/** Notes in the small records what has happened to the character since it was posed. */
export function noteChanges(actor: Actor): void {
  const detail = actor.detail;
  if (detail.hold === 0) return;
  const posed = actor.posed;
  const stride = actor.stride;
  const gaps = actor.kind.detail;
  const mixed: f32 =
    gaps.movingGap * furthest(posed.moving, stride.moving, stride.suitedMoving) +
    gaps.runningGap * furthest(posed.running, stride.running, stride.suitedRunning);
  const holds = isPredictable(actor) && stepsOf(actor) === posed.steps;
  detail.changed = holds ? mixed * actor.scale : Infinity;
  // A glide keeps these itself.
  if (actor.glide.elapsed > 0) return;
  actor.pulse.speed = actor.motion.speed;
  actor.pulse.turnRate = actor.motion.turnRate;
}
