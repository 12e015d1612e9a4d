// Makes up what kernel/gait/lag.as.ts has let lag.
import { FEATURE_ACTION, FEATURE_LAYERS, has } from '../../components/features.as';
import { SIGNAL_LAYERS } from '../../components/signals.as';
import { coastAt, hotStateAt, walkerAt } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { advanceLayers } from '../../kernel/animation/layers.as';
import { fitSupport } from '../../kernel/footing/lying.as';
import { advanceAction } from '../../kernel/gait/action.as';
import { advanceGait } from '../../kernel/gait/advance.as';
import { thread } from './thread.as';

/** Brings the Gait, the Action and the layers up to date, once `syncRoot` has done so for the root. */
// inline
export function catchUp(slot: i32): void {
  const walker = walkerAt(slot);
  const coast = coastAt(slot);
  const hot = hotStateAt(slot);
  if (coast.gaitLag === 0) return;
  advanceGait(walker, thread.motor.ground, coast.gaitLag);
  catchUpLayers(walker, coast.gaitLag);
  if (hot.isActing) catchUpAction(walker, coast.gaitLag);
  coast.untilContact -= coast.gaitLag;
  coast.gaitLag = 0;
  hot.hasSignals = walker.signals.bits !== 0;
}

// inline
export function catchUpLayers(walker: Walker, lag: f32): void {
  if (has(walker.features, FEATURE_LAYERS) && advanceLayers(walker.features.layers, lag))
    walker.signals.bits |= SIGNAL_LAYERS;
}

// inline
export function catchUpAction(walker: Walker, lag: f32): void {
  if (!has(walker.features, FEATURE_ACTION)) return;
  advanceAction(walker, thread.motor.ground, lag);
  fitSupport(walker, thread.motor.ground, lag);
}
