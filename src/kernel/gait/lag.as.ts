// While a root coasts, or nobody poses it, its gait, its action and its layers are left to lag behind.
// They catch up when that would show: for a pose, when a foot lifts or lands, and for a layer's event.
// Every function here is inlined.
import { Coast } from '../../components/coast.as';
import { CHANGES_GAIT, FEATURE_ACTION, FEATURE_CLIP_FEET } from '../../components/features.as';
import { FEATURE_LAYERS, has } from '../../components/features.as';
import { Motion } from '../../components/motion.as';
import { isPlayingClip } from '../../components/playback.as';
import { hotStateAt, lodAt, paletteSourceAt, stores } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { untilLayerEvent } from '../animation/layers.as';
import { itemAt } from '../math/memory.as';
import { min } from '../math/scalar.as';
import { untilContactChange } from './advance.as';
import { untilClipContact } from './clip-contacts.as';

/** Ticks before a foot lifts or lands that the gait catches up, as the cadence may have risen. */
const CONTACT_MARGIN: f32 = 0.25;
/** The fraction by which its speed must be about to change for the gait to lag by only these seconds. */
const NEW_PACE: f32 = 0.2;
const NEW_PACE_LAG: f32 = 0.06;

/** It has no footholds, as it is out of sight, shares a palette or has warped feet. */
export function isUnplanned(slot: i32): bool {
  return paletteSourceAt(slot).isSharing || hidesPace(slot);
}

/** Nothing shows a change of pace before its gait next catches up. A shared palette's key does. */
export function hidesPace(slot: i32): bool {
  const isCulled = itemAt<f32>(stores.poseErrors, slot) === Infinity;
  return isCulled || (lodAt(slot).isWarped && !paletteSourceAt(slot).isSharing);
}

/** Whether it has far to go to its desired speed. */
export function isChangingPace(motion: Motion): bool {
  return abs<f32>(motion.desiredSpeed - motion.speed) > NEW_PACE * motion.speed;
}

export function isContactDue(coast: Coast, dt: f32): bool {
  return coast.gaitLag + CONTACT_MARGIN * dt >= coast.untilContact;
}

/** Tells the Coast how the gait goes on from here. */
export function scheduleGait(walker: Walker, coast: Coast): void {
  const isActing = isPlayingClip(walker.playback) || has(walker.features, FEATURE_ACTION);
  const needsEveryTick = has(walker.features, CHANGES_GAIT) || (isActing && !actsOnTheSpot(walker));
  hotStateAt(walker.body.slot).isActing = isActing;
  coast.untilContact = needsEveryTick ? 0 : untilContactChange(walker);
  if (walker.gait.isStepping && isChangingPace(walker.motion) && !hidesPace(walker.body.slot))
    coast.untilContact = min(coast.untilContact, NEW_PACE_LAG);
  if (isActing && !needsEveryTick)
    coast.untilContact = min(coast.untilContact, untilClipContact(walker));
  if (has(walker.features, FEATURE_LAYERS))
    coast.untilContact = min(coast.untilContact, untilLayerEvent(walker.features.layers));
  coast.cadence = walker.gait.isStepping ? walker.gait.cadence : 0;
}

/** A clip has all of its pose and its feet, and leaves the gait nothing to do. */
function actsOnTheSpot(walker: Walker): bool {
  const playback = walker.playback;
  const gait = walker.gait;
  const isStill = walker.motion.speed + playback.fade + playback.locomotion + gait.moving === 0;
  return isStill && !gait.isStepping && has(walker.features, FEATURE_CLIP_FEET);
}
