// A pose that is to be held is made for the middle of its time, which halves its error.
import { Actor, footOf, stepOf } from '../actor/actor';
import { Legs } from '../feet/legs';
import { solveLegs } from '../feet/place';
import { baseAt, heightAt } from '../feet/swing';
import { least, most } from '../math/scalar';
import { addScaled, facing, withY, yOf } from '../math/vector';
import { phaseOf } from '../movement/stride';

/** Moves a foot along its plan. */
// inline
function leadFoot(actor: Actor, side: i32, lead: f32): void {
  const foot = footOf(actor, side);
  const stride = actor.stride;
  if (!stride.isStepping) return;
  const phase = phaseOf(actor, side);
  if (foot.swing < 0) {
    // It has no plan until it lifts, but it will keep pace with the body at first.
    const untilLift = most(stepOf(actor, side).duty - phase, 0) / stride.cadence;
    foot.base = addScaled(foot.base, actor.motion.velocity, 0.6 * most(lead - untilLift, 0));
    return;
  }
  const share = least((lead * stride.cadence) / (1 - phase), 1);
  const swing: f32 = foot.swing + (1 - foot.swing) * share;
  foot.base = baseAt(actor, side, swing);
  foot.lift = heightAt(actor, side, swing);
}

/** As `solveLegs`, for `lead` seconds from now. The plan itself stays in the present. */
export function solveLegsAhead(actor: Actor, legs: Legs, pose: usize, dt: f32, lead: f32): void {
  const feet = actor.feet;
  const left = footOf(actor, 0);
  const right = footOf(actor, 1);
  const root = feet.root;
  const heading = actor.heading;
  const forward = actor.forward;
  const leftBase = left.base;
  const rightBase = right.base;
  const leftLift = left.lift;
  const rightLift = right.lift;
  const body = feet.body;

  leadFoot(actor, 0, lead);
  leadFoot(actor, 1, lead);
  const rise: f32 = actor.motion.grade * actor.motion.speed * lead;
  feet.root = withY(addScaled(root, actor.motion.velocity, lead), yOf(root) + rise);
  feet.body += feet.bodyRate * lead;
  actor.heading += actor.motion.turnRate * lead;
  actor.forward = facing(actor.heading);
  solveLegs(actor, legs, pose, dt);

  feet.root = root;
  actor.heading = heading;
  actor.forward = forward;
  left.base = leftBase;
  right.base = rightBase;
  left.lift = leftLift;
  right.lift = rightLift;
  feet.body = body;
}
