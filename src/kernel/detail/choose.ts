// Spends a character's allowance of error, in metres: on a later pose, fewer joints, cheaper feet.
import { Actor, legOf } from '../actor/actor';
import { isSet } from '../math/memory';
import { TINY, least, most } from '../math/scalar';
import { hasAdditions, isPredictable, measurePace, surprise } from './pace';

/** A cheaper level is taken only once its error is this far inside the limit. */
const HYSTERESIS: f32 = 0.8;
/** The share of the allowance that is planned for, so that a small change calls for no new pose. */
const PLANNED: f32 = 0.95;
/** Seconds for which a pose may be held, whatever its error; a swing must not pass unseen. */
const LONGEST_HOLD: f32 = 0.2;
/** In leg lengths: the allowance from which feet are coarse. */
const COARSE_FEET: f32 = 0.08;
/** The share of the allowance that fixed joints may take from the upper body. */
const LEAN_SHARE: f32 = 0.5;
/** In leg lengths: how far a foot and a hand go as one gait's whole weight passes to another. */
const FOOT_BETWEEN_GAITS: f32 = 0.3;
const HAND_BETWEEN_GAITS: f32 = 0.7;

// inline
function leanErrorOf(actor: Actor): f32 {
  return actor.detail.isLean ? actor.kind.detail.leanError * actor.scale : 0;
}

/** How far off the palette that it has is now. */
// inline
export function heldError(actor: Actor): f32 {
  const detail = actor.detail;
  const stride = actor.stride;
  if (!detail.canHold || !isPredictable(actor)) return Infinity;
  if (stride.isStepping !== detail.isStepping) return Infinity;
  const mixed: f32 =
    abs<f32>(stride.moving - detail.moving) + abs<f32>(stride.running - detail.running);
  const age = abs<f32>(detail.age);
  const legs: f32 = detail.legSpeed * age + surprise(actor) * (detail.age + detail.lead);
  const upper: f32 = detail.upperSpeed * age + leanErrorOf(actor);
  const leg = legOf(actor);
  return most(legs + FOOT_BETWEEN_GAITS * leg * mixed, upper + HAND_BETWEEN_GAITS * leg * mixed);
}

/** Each has a limit of its own, or all who stand still would be posed on the same tick. */
// inline
export function longestHold(slot: i32): f32 {
  return LONGEST_HOLD * (1 - <f32>(slot & 7) / 16);
}

/** Sets how it is about to be posed, and gives the error that the new palette will have. */
// inline
export function chooseLevel(
  actor: Actor,
  allowed: f32,
  longest: f32,
  dt: f32,
  mayDropJoints: bool,
): f32 {
  const detail = actor.detail;
  const feet = actor.feet;
  const canBeLean =
    mayDropJoints &&
    isSet(actor.kind.detail.lean) &&
    actor.playback.locomotion === 1 &&
    !hasAdditions(actor);
  const leanError: f32 = actor.kind.detail.leanError * actor.scale;
  detail.isLean = canBeLean && fits(leanError, LEAN_SHARE * allowed, detail.isLean);
  feet.isCoarse = fits(COARSE_FEET * legOf(actor), allowed, feet.isCoarse);
  detail.canHold = isPredictable(actor);
  detail.isCut = false;
  detail.age = detail.lead = 0;
  if (!detail.canHold) return leanErrorOf(actor);

  measurePace(actor);
  const forLegs: f32 = allowed / most(detail.legSpeed, TINY);
  const forUpper: f32 = (allowed - leanErrorOf(actor)) / most(detail.upperSpeed, TINY);
  const seconds = least(2 * PLANNED * least(forLegs, forUpper), longest);
  if (dt > 0) detail.lead = (floor<f32>(seconds / dt) * dt) / 2;
  detail.age = -detail.lead;
  return most(detail.legSpeed * detail.lead, detail.upperSpeed * detail.lead + leanErrorOf(actor));
}

// inline
function fits(error: f32, allowed: f32, isTaken: bool): bool {
  return error < allowed * (isTaken ? 1 : HYSTERESIS);
}

// inline
export function chooseFullDetail(actor: Actor): void {
  const detail = actor.detail;
  detail.isLean = detail.canHold = detail.isCut = actor.feet.isCoarse = false;
  detail.age = detail.lead = 0;
}
