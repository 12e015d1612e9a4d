// While a root coasts, or nobody poses it, its gait and its layers are left to lag behind. They catch
// up when that would show: for a pose, when a foot lifts or lands, and for a layer's event.
// Every function here is inlined.
import { Coast } from '../../components/coast.as';
import { CHANGES_GAIT, FEATURE_ACTION, FEATURE_CLIP_FEET } from '../../components/features.as';
import { FEATURE_LAYERS, has } from '../../components/features.as';
import { HotState } from '../../components/hot-state.as';
import { isPlayingClip } from '../../components/playback.as';
import { SIGNAL_LAYERS } from '../../components/signals.as';
import { hotStateAt } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { advanceLayers, untilLayerEvent } from '../animation/layers.as';
import { GroundQuery } from '../ground/query.as';
import { min } from '../math/scalar.as';
import { advanceGait, untilContactChange } from './advance.as';

/** Ticks before a foot lifts or lands that the gait catches up, as the cadence may have risen. */
const CONTACT_MARGIN: f32 = 0.25;

export function isContactDue(coast: Coast, dt: f32): bool {
  return coast.gaitLag + CONTACT_MARGIN * dt >= coast.untilContact;
}

/** Tells the Coast how the gait goes on from here. */
export function scheduleGait(walker: Walker, coast: Coast): void {
  const isActing = isPlayingClip(walker.playback) || has(walker.features, FEATURE_ACTION);
  const needsEveryTick = has(walker.features, CHANGES_GAIT) || (isActing && !actsOnTheSpot(walker));
  hotStateAt(walker.body.slot).isActing = isActing;
  coast.untilContact = needsEveryTick ? 0 : untilContactChange(walker);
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

export function catchUpLayers(walker: Walker, lag: f32): void {
  if (has(walker.features, FEATURE_LAYERS) && advanceLayers(walker.features.layers, lag))
    walker.signals.bits |= SIGNAL_LAYERS;
}

/** Brings the Gait and the layers up to date, once `syncRoot` has done so for the root. */
export function catchUp(walker: Walker, coast: Coast, hot: HotState, ground: GroundQuery): void {
  if (coast.gaitLag === 0) return;
  advanceGait(walker, ground, coast.gaitLag);
  catchUpLayers(walker, coast.gaitLag);
  coast.untilContact -= coast.gaitLag;
  coast.gaitLag = 0;
  hot.hasSignals = walker.signals.bits !== 0;
}
