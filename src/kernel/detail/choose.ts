// Spends a character's allowance of error, in metres: on a later pose, fewer joints, cheaper feet.
import { Actor, footOf, legOf, stepOf } from '../actor/actor';
import { isSet } from '../math/memory';
import { TINY, fraction, least, most, wrapAngle } from '../math/scalar';
import { phaseOf } from '../movement/stride';
import { isPredictable, measurePace, onlyWalks, stepsOf, surprise, untilSeam } from './pace';
import { Detail } from './records';

/** A cheaper level is taken only once its error is this far inside the limit. */
const HYSTERESIS: f32 = 0.8;
/** The share of the allowance that is planned for, so that a small change calls for no new pose. */
const PLANNED: f32 = 0.9;
/** In leg lengths: kept back for a knee or a heel, which over one tick can beat its mean speed. */
const SNAP: f32 = 0.012;
/** Seconds for which a pose may be held, whatever its error; a swing must not pass unseen. */
const LONGEST_HOLD: f32 = 0.2;
/** In leg lengths: the allowance from which feet are coarse. */
const COARSE_FEET: f32 = 0.1;
/** Seconds from a foot's lifting to the middle of its next stance, roughly. */
const FORESIGHT: f32 = 0.7;
/** The share of the allowance that fixed joints may take from the upper body. */
const LEAN_SHARE: f32 = 0.5;

// inline
function leanErrorOf(actor: Actor): f32 {
  return actor.detail.isLean ? actor.kind.detail.leanError * actor.scale : 0;
}

/** How far off its palette is at its present age, if all has gone as expected. */
// inline
export function expectedError(actor: Actor): f32 {
  const detail = actor.detail;
  const late = abs<f32>(detail.age - detail.lead);
  const feet: f32 = detail.footSpeed * abs<f32>(detail.age - detail.footLead);
  return most(detail.legSpeed * late + feet, detail.upperSpeed * late + leanErrorOf(actor));
}

/** The same, with whatever has changed since. */
// inline
export function heldError(actor: Actor): f32 {
  const detail = actor.detail;
  const stride = actor.stride;
  if (!isPredictable(actor) || stepsOf(actor) !== detail.steps) return Infinity;
  const gaps = actor.kind.detail;
  const mixed: f32 =
    gaps.movingGap * abs<f32>(stride.moving - detail.moving) +
    gaps.runningGap * abs<f32>(stride.running - detail.running);
  const changed: f32 = (surprise(actor) * detail.age) / 2 + mixed * actor.scale;
  return expectedError(actor) + changed;
}

/** The longest run of whole ticks that fits in `seconds`. */
// inline
export function wholeTicks(seconds: f32, dt: f32): f32 {
  return dt > 0 ? floor<f32>(seconds / dt) * dt : 0;
}

/** A foot's plan is made as it lifts, so no pose can see beyond that. */
// inline
function untilLift(actor: Actor): f32 {
  if (!actor.stride.isStepping || actor.feet.planted === 0) return Infinity;
  const left = fraction(stepOf(actor, 0).duty - phaseOf(actor, 0));
  const right = fraction(stepOf(actor, 1).duty - phaseOf(actor, 1));
  return least(left, right) / actor.stride.cadence;
}

/** Each has a limit of its own, or all who stand still would be posed on the same tick. */
// inline
export function longestHold(slot: i32): f32 {
  return LONGEST_HOLD * (1 - <f32>(slot & 7) / 16);
}

/** Sets how it is about to be posed. */
// inline
export function chooseLevel(
  actor: Actor,
  allowed: f32,
  longest: f32,
  dt: f32,
  mayDropJoints: bool,
): void {
  const detail = actor.detail;
  const feet = actor.feet;
  const canBeLean = mayDropJoints && isSet(actor.kind.detail.lean) && onlyWalks(actor);
  const leanError: f32 = actor.kind.detail.leanError * actor.scale;
  detail.isLean = canBeLean && fits(leanError, LEAN_SHARE * allowed, detail.isLean);
  feet.isCoarse = fits(COARSE_FEET * legOf(actor), allowed, feet.isCoarse);
  if (feet.isCoarse) reviewIfTurned(actor, allowed);
  forgetHold(detail);
  if (!isPredictable(actor)) return;

  measurePace(actor);
  detail.allowed = most(PLANNED * allowed - (actor.stride.isStepping ? SNAP * legOf(actor) : 0), 0);
  const forLegs: f32 = detail.allowed / most(detail.legSpeed + detail.footSpeed, TINY);
  const forUpper: f32 = (PLANNED * allowed - leanErrorOf(actor)) / most(detail.upperSpeed, TINY);
  const foreseen = least(longest, least(untilLift(actor), untilSeam(actor)));
  const seconds = least(2 * least(forLegs, forUpper), foreseen);
  detail.hold = wholeTicks(seconds, dt);
  detail.lead = detail.footLead = detail.hold / 2;
}

/** Coarse feet keep to a foothold until a change of course would move it by enough to show. */
// inline
function reviewIfTurned(actor: Actor, allowed: f32): void {
  const motion = actor.motion;
  const detail = actor.detail;
  const turned: f32 = abs<f32>(wrapAngle(motion.aimHeading - detail.aimHeading)) * motion.aimSpeed;
  if ((turned + abs<f32>(motion.aimSpeed - detail.aimSpeed)) * FORESIGHT < allowed / 2) return;
  detail.aimHeading = motion.aimHeading;
  detail.aimSpeed = motion.aimSpeed;
  footOf(actor, 0).untilReview = footOf(actor, 1).untilReview = 0;
}

// inline
function forgetHold(detail: Detail): void {
  detail.age = detail.hold = detail.lead = detail.footLead = 0;
  detail.isCut = false;
}

// inline
function fits(error: f32, allowed: f32, isTaken: bool): bool {
  return error < allowed * (isTaken ? 1 : HYSTERESIS);
}

// inline
export function chooseFullDetail(actor: Actor): void {
  actor.detail.isLean = actor.feet.isCoarse = false;
  forgetHold(actor.detail);
}
