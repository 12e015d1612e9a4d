// A clip's clock fills in each foot's Contact. A foot that the clip has down, but in another place,
// takes a step of its own to get there.
import { Action, actionFootOf, isGait } from '../../components/action.as';
import { ClipStep } from '../../components/clip-motion.as';
import { Contact, isDown } from '../../components/contact.as';
import { Walker } from '../../components/views.as';
import { GroundQuery } from '../ground/query.as';
import { isSet } from '../math/memory.as';
import { TINY, clamp, max, min } from '../math/scalar.as';
import { footKeyAt, untilChangeAt } from '../playback/clip-keys.as';
import { landFoot } from './footfall.as';

/** Seconds that an adult's own step takes. */
const OWN_STEP: f32 = 0.3;
/** How far through such a step a foot counts as being, when its clip has gone in mid-swing. */
const MID_SWING: f32 = 0.4;
/** Seconds of a swing that must be left, or else this much of it, for a foot to join it. */
const MIN_JOINED: f32 = 0.12;
const JUST_LIFTED: f32 = 0.5;
/** A foot with this much strain steps without waiting for the others. */
const URGENT: f32 = 6;
/** The duty factor that the leg solver is told of, outside a gait: that of a walk. */
const DUTY: f32 = 0.6;
/** A swing stops this short of its end until the foot lands. */
const ALMOST_DOWN: f32 = 0.999;
/** Seconds. A clip may lie down with no change of contact, and its speed may be changed. */
const MAX_LAG: f32 = 0.2;

/** The gait lets go. Its swings go on as steps of their own, with time left to change course. */
export function takeContacts(walker: Walker): void {
  const action = walker.features.action;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    const seconds: f32 = (1 - contact.phase) / max(walker.gait.cadence, TINY);
    if (!isGait(action)) contact.swing = min(contact.swing, MID_SWING);
    actionFootOf(action, leg).untilLanding = isGait(action)
      ? seconds
      : (1 - contact.swing) * ownStepOf(walker);
  }
}

/** The clip lets go. A foot that it would never have put down still has far to go. */
export function releaseStep(contact: Contact): void {
  if (isSet(contact.step) && !contact.step.lands) contact.swing = MID_SWING;
  contact.step = changetype<ClipStep>(0);
}

export function advanceClipContacts(
  walker: Walker,
  action: Action,
  ground: GroundQuery,
  dt: f32,
): void {
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    const step = footKeyAt(action.clip, leg, action.time).step;
    contact.duty = isGait(action) ? action.clip.duty : DUTY;
    if (isSet(contact.step) && contact.step !== step) leaveStep(walker, action, leg, ground, dt);
    if (isSet(step) && (step === contact.step || isWorthJoining(action, leg, step))) {
      followStep(walker, action, leg, step);
    } else if (!isDown(contact)) advanceOwnStep(walker, action, leg, ground, dt);
    else if (dt > 0 && mustStep(walker, action, leg)) {
      contact.swing = 0;
      contact.liftCount++;
      actionFootOf(action, leg).untilLanding = ownStepOf(walker);
    }
  }
}

/** Seconds for which the contacts may be left to lag: until a foot lifts or lands. */
export function untilClipContact(walker: Walker): f32 {
  const action = walker.features.action;
  let seconds = MAX_LAG;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    const isOwnStep = !isDown(contact) && !isSet(contact.step);
    seconds = min(seconds, isOwnStep ? 0 : untilChange(action, leg));
  }
  return seconds;
}

// inline
function ownStepOf(walker: Walker): f32 {
  return OWN_STEP * sqrt<f32>(walker.body.size);
}

/** Seconds of the world's time. */
// inline
function untilChange(action: Action, leg: i32): f32 {
  return untilChangeAt(action.clip, leg, action.time) / max(action.rate, TINY);
}

// inline
function swingIn(action: Action, leg: i32, step: ClipStep): f32 {
  return clamp(1 - untilChangeAt(action.clip, leg, action.time) / step.duration, 0, ALMOST_DOWN);
}

// inline
function isWorthJoining(action: Action, leg: i32, step: ClipStep): bool {
  const hasJustLifted = step.lifts && swingIn(action, leg, step) < JUST_LIFTED;
  return !step.lands || hasJustLifted || untilChange(action, leg) > MIN_JOINED;
}

function followStep(walker: Walker, action: Action, leg: i32, step: ClipStep): void {
  const contact = walker.contact(leg);
  if (isDown(contact)) contact.liftCount++;
  contact.step = step;
  contact.swing = swingIn(action, leg, step);
  actionFootOf(action, leg).untilLanding = step.lands ? untilChange(action, leg) : Infinity;
}

/** The clip's swing is over: by its landing, or else because the clip has changed. */
function leaveStep(walker: Walker, action: Action, leg: i32, ground: GroundQuery, dt: f32): void {
  const contact = walker.contact(leg);
  const foot = actionFootOf(action, leg);
  contact.step = changetype<ClipStep>(0);
  // The clip's rate may have risen since the last tick.
  if (foot.untilLanding <= 2 * dt) return landFoot(walker, ground, leg, 0);
  contact.swing = MID_SWING;
  foot.untilLanding = (1 - MID_SWING) * ownStepOf(walker);
}

function advanceOwnStep(
  walker: Walker,
  action: Action,
  leg: i32,
  ground: GroundQuery,
  dt: f32,
): void {
  const contact = walker.contact(leg);
  const foot = actionFootOf(action, leg);
  // The planner slows a step that has a long way to go.
  const seconds: f32 =
    walker.feet.hasPlan && !isGait(action) ? dt * walker.foot(leg).cadenceScale : dt;
  if (foot.untilLanding <= seconds) return landFoot(walker, ground, leg, 0);
  contact.swing += ((1 - contact.swing) * seconds) / foot.untilLanding;
  foot.untilLanding -= seconds;
}

/** The most strained foot goes first, when no foot is in the air or about to be. */
function mustStep(walker: Walker, action: Action, leg: i32): bool {
  if (!walker.feet.hasPlan || isGait(action)) return false;
  const strain = walker.foot(leg).strain;
  if (strain <= 1 || untilChange(action, leg) < ownStepOf(walker)) return false;
  // Feet that do not carry the body alone need not take turns.
  if (strain >= URGENT || action.lying > 0) return true;
  for (let other = 0; other < walker.legCount; other++) {
    if (other === leg) continue;
    const isBusy = !isDown(walker.contact(other)) || untilChange(action, other) < ownStepOf(walker);
    if (isBusy || walker.foot(other).strain > strain) return false;
  }
  return true;
}
