// While a root coasts, or has no footholds, its gait, its action and its layers are left to lag behind.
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
/** Seconds by which a gait may lag while it changes in ways that are not foreseen. */
const SHORT_LAG: f32 = 0.06;
/** The fraction by which its speed must be about to change, to count as such. */
const NEW_PACE: f32 = 0.2;

/** It has no footholds, as it is out of sight, shares a palette or has warped feet. */
export function isUnplanned(slot: i32): bool {
  const isCulled = itemAt<f32>(stores.poseErrors, slot) === Infinity;
  return isCulled || paletteSourceAt(slot).isSharing || lodAt(slot).isWarped;
}

export function isContactDue(coast: Coast, dt: f32): bool {
  return coast.gaitLag + CONTACT_MARGIN * dt >= coast.untilContact;
}

/** Tells the Coast how the gait goes on from here. */
export function scheduleGait(walker: Walker, coast: Coast): void {
  const isActing = isPlayingClip(walker.playback) || has(walker.features, FEATURE_ACTION);
  const hasNoPlan = isUnplanned(walker.body.slot);
  // To catch up just too soon would take a second visit.
  const slack: f32 = hasNoPlan ? stores.dt : 0;
  let seconds = untilContactChange(walker, slack);
  if (isActing && actsOnTheSpot(walker)) seconds = min(seconds, untilClipContact(walker) + slack);
  else if (isActing) seconds = hasNoPlan && standsInClip(walker) ? SHORT_LAG : 0;
  if (has(walker.features, CHANGES_GAIT)) seconds = 0;
  if (has(walker.features, FEATURE_LAYERS))
    seconds = min(seconds, untilLayerEvent(walker.features.layers));
  hotStateAt(walker.body.slot).isActing = isActing;
  coast.untilContact = seconds;
  coast.cadence = walker.gait.isStepping ? walker.gait.cadence : 0;
  limitLag(walker.motion, coast);
}

/** One who has far to go to its desired speed catches up sooner, or its phase would drift. */
export function limitLag(motion: Motion, coast: Coast): void {
  const isChangingPace = abs<f32>(motion.desiredSpeed - motion.speed) > NEW_PACE * motion.speed;
  if (isChangingPace) coast.untilContact = min(coast.untilContact, SHORT_LAG);
}

function standsInClip(walker: Walker): bool {
  return walker.motion.speed === 0 && walker.playback.fade + walker.playback.locomotion === 0;
}

/** A clip has all of its pose and its feet, and leaves the gait nothing to do. */
function actsOnTheSpot(walker: Walker): bool {
  const isStill = walker.gait.moving === 0 && !walker.gait.isStepping;
  return isStill && standsInClip(walker) && has(walker.features, FEATURE_CLIP_FEET);
}
