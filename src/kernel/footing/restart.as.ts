import { releaseFeet } from '../../components/feet.as';
import { Walker } from '../../components/views.as';
import { hipsForward } from '../gait/orientation.as';
import { curveOf } from './bend-spine.as';
import { adaptRoll } from './foot-roll.as';
import { climbLeanOf } from './plan-feet.as';
import { resetSlope } from './support-plane.as';

/** For feet that have gone without a plan: sets each smoothed value straight to its target. */
export function restartFeet(walker: Walker): void {
  const feet = walker.feet;
  releaseFeet(feet);
  feet.hasCorrections = false;
  feet.lean = climbLeanOf(walker);
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    foot.targetNormal = walker.motion.floorNormal;
    foot.overhangs = false;
    adaptRoll(walker, foot, hipsForward(walker), 1);
  }
}

/** The same for a creature's back and tail, after a long gap. */
export function restartSpine(walker: Walker): void {
  const feet = walker.feet;
  resetSlope(walker);
  feet.curve = curveOf(walker);
  feet.tailLift = feet.tailRate = 0;
}
