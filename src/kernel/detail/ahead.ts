// A pose that is to be held is made for the middle of its time, which halves its error.
import { Actor, footOf } from '../actor/actor';
import { soleOf } from '../actor/kind';
import { ROLL_CHANGE } from '../feet/constants';
import { Legs } from '../feet/legs';
import { lookAtPresent } from '../feet/stance';
import { baseAt, heightAt } from '../feet/swing';
import { least, most } from '../math/scalar';
import { add, addScaled, distance, facing, length, scale, subtract } from '../math/vector';
import { upward, wOf, withW, withY, zero } from '../math/vector';
import { phaseOf } from '../movement/stride';
import { wholeTicks } from './choose';
import { combined, remainder, turningSpeed } from './pace';

/** A knee that is nearly straight moves further than its foot does. */
const KNEE: f32 = 1.15;
/** In foot lengths: how far an ankle goes when all of its foot's roll is taken out. */
const ROLL_TRAVEL: f32 = 3;

// inline
function swingAhead(actor: Actor, side: i32, lead: f32): f32 {
  const swing = footOf(actor, side).swing;
  const share = least((lead * actor.stride.cadence) / (1 - phaseOf(actor, side)), 1);
  return swing + (1 - swing) * share;
}

/** Where a foot's plan has it in `lead` seconds: its base, and its lift in the fourth lane. */
function footAhead(actor: Actor, side: i32, lead: f32): v128 {
  const foot = footOf(actor, side);
  if (foot.swing < 0) return withW(foot.base, foot.lift);
  const swing = swingAhead(actor, side, lead);
  return withW(baseAt(actor, side, swing), heightAt(actor, side, swing));
}

// inline
function lifted(foot: v128): v128 {
  return withW(add(foot, upward(wOf(foot))), 0);
}

// inline
function velocityOf(actor: Actor): v128 {
  return withY(actor.motion.velocity, actor.motion.grade * actor.motion.speed);
}

/** The furthest that a foot gets from `middle`, against the body, in the `lead` before or after. */
// inline
function travel(actor: Actor, side: i32, middle: v128, lead: f32): f32 {
  const foot = footOf(actor, side);
  const carried = scale(velocityOf(actor), lead);
  if (foot.swing < 0) return length(carried);
  // The pose has the roll as it is now, so a change to that counts for the whole hold.
  const change = least(foot.unsuited, 2 * lead * actor.stride.cadence * ROLL_CHANGE);
  const rolled: f32 = change * ROLL_TRAVEL * soleOf(actor.kind, side).length * actor.scale;
  const before = subtract(lifted(middle), lifted(withW(foot.base, foot.lift)));
  const after = subtract(lifted(footAhead(actor, side, 2 * lead)), lifted(middle));
  return most(distance(before, carried), distance(after, carried) + rolled);
}

/** Has the legs solved for the middle of the hold, which it cuts short if the plan is too fast. */
export function lookAhead(actor: Actor, legs: Legs, tick: f32): void {
  const detail = actor.detail;
  const turning = turningSpeed(actor, actor.motion.turnRate);
  let lead = detail.lead;
  let left = zero();
  let right = zero();
  while (lead > 0) {
    left = footAhead(actor, 0, lead);
    right = footAhead(actor, 1, lead);
    const furthest = most(travel(actor, 0, left, lead), travel(actor, 1, right, lead));
    detail.footSpeed = combined((KNEE * furthest) / lead, turning);
    const room = remainder(detail.allowed, detail.legSpeed * detail.lead);
    if (detail.footSpeed * lead <= room) break;
    detail.hold = wholeTicks(least((2 * room) / detail.footSpeed, 2 * lead - tick / 2), tick);
    lead = detail.hold / 2;
  }
  detail.footLead = lead;
  if (lead <= 0) return lookAtPresent(actor, legs);
  legs.left = lifted(left);
  legs.right = lifted(right);
  legs.root = addScaled(actor.feet.root, velocityOf(actor), lead);
  legs.body = actor.feet.body + actor.feet.bodyRate * lead;
  legs.heading = actor.heading + actor.motion.turnRate * lead;
  legs.forward = facing(legs.heading);
}
