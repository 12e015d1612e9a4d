// What spawning, teleporting and playing do to a character at once, outside a tick.
import { Avoidance } from '../components/avoidance.as';
import { tilts } from '../components/character-type.as';
import { FEATURE_ACTION, has } from '../components/features.as';
import { Correction, FEET_OFF, releaseFeet } from '../components/feet.as';
import { HitReaction } from '../components/hit-reaction.as';
import { Motion } from '../components/motion.as';
import { agentAt, coastAt, readTransform, stores } from '../components/stores.as';
import { walkerAt, writeTransform } from '../components/stores.as';
import { Terrain } from '../components/terrain.as';
import { placeLegRecords } from '../components/views.as';
import { wantsPlanting } from '../kernel/footing/modes.as';
import { restartSpine } from '../kernel/footing/restart.as';
import { fadeStrideOffsets } from '../kernel/footing/stride-warp.as';
import { fitSupport } from '../kernel/footing/lying.as';
import { advanceAction, resetAction } from '../kernel/gait/action.as';
import { catchUp, catchUpLayers } from '../systems/support/catch-up.as';
import { resetGait } from '../kernel/gait/advance.as';
import { enterStyle } from '../kernel/gait/style.as';
import { advanceIdle, writeGaitTracks } from '../kernel/gait/tracks.as';
import { strideOf } from '../kernel/math/memory.as';
import { setHeading } from '../kernel/math/placement.as';
import { placeOnFloor } from '../kernel/motor/ground-step.as';
import { advancePlayback } from '../kernel/playback/crossfade.as';
import { advanceHitSprings } from '../kernel/playback/hit-springs.as';
import { syncRoot } from '../kernel/motor/coast.as';
import { thread } from '../systems/support/thread.as';

/**
 * For a block that holds only zeros, its type, its style and its Playback. `phase` is where its clips start, and
 * `legs` is the memory for legs that its block has no room for, or 0.
 */
export function startCharacter(slot: i32, phase: f32, legs: usize): void {
  const walker = walkerAt(slot);
  placeLegRecords(walker, legs);
  walker.lastPose.time = stores.time;
  walker.gait.posePhase = phase;
  walker.feet.ikFade = f32(walker.feet.mode !== FEET_OFF);
  walker.feet.plantFade = f32(wantsPlanting(walker));
  enterStyle(walker);
}

/**
 * Stands it on the floor under its Transform, at rest and with no history. The next tick looks for
 * the floor again, in case the ground arrives later.
 */
export function resetCharacter(slot: i32): void {
  const agent = agentAt(slot);
  const walker = walkerAt(slot);
  const body = agent.body;
  const coast = coastAt(slot);
  clearRecord<Motion>(agent.motion);
  clearRecord<Terrain>(agent.terrain);
  clearRecord<Avoidance>(agent.avoidance);
  for (let leg = 0; leg < walker.legCount; leg++) clearRecord<Correction>(walker.correction(leg));
  if (coast.gaitLag > 0) catchUpLayers(walker, coast.gaitLag);
  coast.elapsed = coast.gaitLag = coast.untilContact = 0;
  agent.intent.isUnchanged = false;
  walker.feet.hasCorrections = false;
  releaseFeet(walker.feet);
  fadeStrideOffsets(walker, Infinity);
  resetGait(walker);
  if (has(walker.features, FEATURE_ACTION)) resetAction(walker);

  readTransform(body);
  setHeading(body, body.heading);
  placeOnFloor(agent, thread.motor.ground);
  if (tilts(body.type)) restartSpine(walker);
  writeTransform(body);
  refreshTracks(slot);
}

/** Makes a change of clips show in the Playback component at once. */
export function refreshTracks(slot: i32): void {
  const walker = walkerAt(slot);
  advancePlayback(walker.playback, walker.body.type.fullRig, 0);
  advanceIdle(walker.gait.idle, walker.playback, 0);
  writeGaitTracks(walker);
  if (!has(walker.features, FEATURE_ACTION)) return;
  readTransform(walker.body);
  advanceAction(walker, thread.motor.ground, 0);
  fitSupport(walker, thread.motor.ground, 0);
}

/** Brings the springs up to the present, before they are kicked. */
export function advanceHitReaction(reaction: usize): void {
  advanceHitSprings(changetype<HitReaction>(reaction), stores.time);
}

// inline
function clearRecord<T>(record: T): void {
  memory.fill(changetype<usize>(record), 0, strideOf<T>());
}

/** Call before changing a layer, which would otherwise make up its lag by its new settings. */
export function catchUpCharacter(slot: i32): void {
  syncRoot(slot);
  catchUp(slot);
}
