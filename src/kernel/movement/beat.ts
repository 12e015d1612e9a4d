// Keeps the feet in step with a gait that the host's own mixer is playing.
import { Actor, stepOf } from '../actor/actor';
import { isSet } from '../math/memory';
import { clamp, fraction, mix, ramp } from '../math/scalar';

/** The share of the host's pose that must be a gait for the feet to follow it. */
const AUDIBLE: f32 = 0.25;
/** The change of cadence for each cycle that the feet are behind, and its limits as factors. */
const CATCH_UP: f32 = 3;
const SLOWEST: f32 = 0.6;
const FASTEST: f32 = 1.8;

// inline
export function hasBeat(actor: Actor): bool {
  return isSet(actor.outside) && actor.outside.known > 0;
}

// inline
export function isBeating(actor: Actor): bool {
  return hasBeat(actor) && actor.outside.moving > AUDIBLE;
}

/** Cycles by which the host's gait is ahead of a phase, from minus a half to a half. */
function leadOver(actor: Actor, phase: f32): f32 {
  return fraction(actor.outside.phase - phase + 0.5) - 0.5;
}

/** The foot whose lift is nearest in the host's gait. */
export function sideOnBeat(actor: Actor): i32 {
  return abs<f32>(leadOver(actor, stepOf(actor, 0).duty)) < 0.25 ? 0 : 1;
}

/** After the cadence has been set for the speed alone. */
export function keepBeat(actor: Actor, dt: f32): void {
  const stride = actor.stride;
  const beat = actor.outside;
  const share = ramp(beat.moving, AUDIBLE, 2 * AUDIBLE);
  const lead = leadOver(actor, stride.phase + beat.cadence * dt);
  const cadence: f32 = beat.cadence * clamp(1 + CATCH_UP * lead, SLOWEST, FASTEST);
  stride.naturalCadence = mix(stride.naturalCadence, cadence, share);
  stride.cadence = mix(stride.cadence, cadence, share);
}
