// Making for one point, and noticing when that is getting nowhere.
import { Body } from '../../components/body.as';
import { FAR, Intent } from '../../components/intent.as';
import { offsetTo } from '../math/placement.as';
import { arctangent, min } from '../math/scalar.as';
import { horizontal, length, xOf, zOf } from '../math/vector.as';

/** Seconds without getting nearer, after which it tries something else. */
export const STALL_LIMIT: f32 = 2;
/** For an adult, in metres: how much nearer counts as progress. */
const PROGRESS: f32 = 0.1;
/** For an adult, in metres a second: anyone slower is given longer. */
const PATIENT_SPEED: f32 = 0.25;

// inline
export function stand(body: Body, intent: Intent): void {
  intent.heading = body.heading;
  intent.speed = 0;
}

/** Aims at the goal, and gives the distance to it. */
// inline
export function seekGoal(body: Body, intent: Intent, dt: f32): f32 {
  const toGoal = horizontal(offsetTo(body, intent.goalX, 0, intent.goalZ));
  const distance = length(toGoal);
  intent.heading = arctangent(xOf(toGoal), zOf(toGoal));
  intent.speed = min(
    intent.requestedSpeed > 0 ? intent.requestedSpeed : intent.walkSpeed,
    intent.maxSpeed,
  );
  intent.stallTime += dt * min(1, intent.speed / PATIENT_SPEED / body.size);
  if (distance < intent.closestDistance - PROGRESS * body.size) {
    intent.closestDistance = distance;
    intent.stallTime = 0;
  }
  return distance;
}

// inline
export function resetProgress(intent: Intent): void {
  intent.needsGoal = false;
  intent.closestDistance = FAR;
  intent.stallTime = 0;
}
