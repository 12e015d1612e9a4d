import { isSet, recordAt } from '../kernel/math/memory.as';
import { ClipMotion, ClipStep } from './clip-motion.as';

/**
 * Optional: a clip other than the gaits has a say in the feet, the root or the body's tilt. Written
 * by `locomotion`, except where a field says otherwise.
 */
@unmanaged
export class Action {
  /** Metres a second: at which the clip means the root to go, and left over from before root motion. */
  velocity!: v128;
  momentum!: v128;
  /** The plane under the body: its normal, and in the fourth lane its height over the root. */
  support!: v128;
  /** The middle of what rests on it, in metres from the root. */
  centre!: v128;

  /** Where a warp ends, in the world. These, down to `isStarting`, are written by `play`. */
  markX!: f64;
  markZ!: f64;
  markHeading!: f32;
  hasMark!: bool;
  turnsToMark!: bool;
  /** The clip that was last played, and its track. */
  played!: ClipMotion;
  track!: i32;
  /** It is a gait whose rate is to follow the speed, and whether the character has moved since. */
  followsSpeed!: bool;
  isFollowing!: bool;
  /** That gait is giving way to the idle, or taking over from it. */
  isYielding!: bool;
  /** Its root motion has yet to take a step. */
  isStarting!: bool;

  /** The clip that leads, which is that one or the host's; unset when neither has any weight. */
  clip!: ClipMotion;
  /** In the seconds of its keys, and how many of those pass in one. */
  time!: f32;
  rate!: f32;
  weight!: f32;
  /** Counts the changes of clip, and the jumps in its time. */
  cuts!: i32;

  /** From 0 to 1, as the root goes so unlike the clip that its feet cannot be planted. */
  slip!: f32;
  /** As in BodyKey: how far the body is tilted on to `support`, and takes its height from it. */
  lying!: f32;
  offFeet!: f32;
  hasSupport!: bool;

  /** An ActionFoot for each leg. These are written by `raycast`. */
  feet!: usize;
  /** `cuts`, as the planner last saw it. */
  plannedCuts!: i32;
  /** The metres a second of `Feet.bodyRate` that come of the ground's slope. */
  climb!: f32;
  /** Cleared by `play`, to have the ActionFoots start afresh. */
  hasPlan!: bool;
  /** Some foot is still off the place that the gait's plan has for it. */
  hasOffsets!: bool;
}

/** What a clip adds to a Foot. Offsets are in metres in world axes, with a yaw in the fourth lane. */
@unmanaged
export class ActionFoot {
  /** From the planned sole to the one that is shown. */
  offset!: v128;
  /** What that had to be for the foot not to jump at the last cut, and how far it has faded. */
  jump!: v128;
  jumpFaded!: f32;
  /** It was on the ground at that cut. */
  isLeaving!: bool;
  /** Metres that keep the shown foot out of the ground. */
  clearance!: f32;
  /** Seconds left of a swing, at a `Foot.cadenceScale` of 1. Written by `locomotion`. */
  untilLanding!: f32;
  /** The Contact's, as the planner last saw it. */
  step!: ClipStep;
  /** The FootKey's offset that a foot that is down has pivoted by so far. */
  pivot!: v128;
  /** The ground's normal where the swing began. */
  normal!: v128;
}

// inline
export function actionFootOf(action: Action, leg: i32): ActionFoot {
  return recordAt<ActionFoot>(action.feet, leg);
}

/** Whether the feet take turns in the clip that leads. */
// inline
export function isGait(action: Action): bool {
  return isSet(action.clip) && action.clip.speed > 0;
}

/** Whether nothing is fading, so that a pose can be reused. */
// inline
export function isSteady(action: Action): bool {
  const fading: f32 = action.slip * (1 - action.slip) + action.offFeet * (1 - action.lying);
  return fading === 0 && !action.isYielding;
}
