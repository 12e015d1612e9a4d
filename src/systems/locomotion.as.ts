// locomotion: moves each root, and advances its clips, its gait and its feet's contacts.
// Reads:  Intent, Features, Facing, Feet, Foot, ExternalPose, the neighbour grid, the ground,
//         platforms and zones
// Writes: Transform, Body, Motion, Avoidance, Terrain, Playback, Gait, GaitFade, Contact, Signals,
//         HotState, Coast, Features, Mover, Drive, Action, the layers, Lod, SharedPose, Intent's
//         heading and speed, the clips' weights in Feet; Foot only as a platform carries it;
//         the grid's alerts and whom each watches
import { Coast } from '../components/coast.as';
import { CHOOSES_GAITS, FEATURE_GAIT_FADE, MOVES_ROOT, has } from '../components/features.as';
import { HotState } from '../components/hot-state.as';
import { Motion } from '../components/motion.as';
import { TRACKS } from '../components/playback.as';
import { SIGNAL_CUE } from '../components/signals.as';
import { agentAt, coastAt, hotStateAt, readTransform, stores } from '../components/stores.as';
import { lodAt, paletteSourceAt, walkerAt, writeTransform } from '../components/stores.as';
import { Walker } from '../components/views.as';
import { isDue } from '../kernel/animation/cues.as';
import { carryFeet } from '../kernel/footing/carry-feet.as';
import { NO_STAIRS } from '../kernel/footing/constants.as';
import { STEADY, advanceGait, dropTargets, levelRemaining } from '../kernel/gait/advance.as';
import { liftTrailingFoot } from '../kernel/gait/contacts.as';
import { isContactDue, isUnplanned, limitLag, scheduleGait } from '../kernel/gait/lag.as';
import { orientHips } from '../kernel/gait/orientation.as';
import { advanceGaitFade } from '../kernel/gait/style.as';
import { advanceIdle, coastGaitTracks } from '../kernel/gait/tracks.as';
import { advancePlatform, platformAt } from '../kernel/ground/platforms.as';
import { measureChanges, noteShove, speedFromShoves } from '../kernel/lod/changes.as';
import { SlotList } from '../kernel/lod/select.as';
import { refreshKey } from '../kernel/lod/sharing.as';
import { LANES } from '../kernel/math/lanes.as';
import { appendIf, itemAt, recordAt, setItem } from '../kernel/math/memory.as';
import { minInt } from '../kernel/math/scalar.as';
import { zero } from '../kernel/math/vector.as';
import { carryRoot, platformStep } from '../kernel/motor/carry.as';
import { beginCoast, endCoast, isUntouched, syncRoot } from '../kernel/motor/coast.as';
import { CoastStep, commitCoastStep, stepCoasting } from '../kernel/motor/coast-step.as';
import { prepareCrossing } from '../kernel/motor/coast-step.as';
import { resumeDriven } from '../kernel/motor/driven.as';
import { SOURCE_HOST, SOURCE_RAGDOLL, rootSourceOf } from '../kernel/motor/root-motion.as';
import { stepRoot } from '../kernel/motor/root-motion.as';
import { advancePlayback } from '../kernel/playback/crossfade.as';
import { catchUp, catchUpAction, catchUpLayers } from './support/catch-up.as';
import { prefetchForClips, prefetchForCoasting, prefetchForSteps } from './support/prefetch.as';
import { SELECTION, thread } from './support/thread.as';

/** On the main thread, before anyone moves. */
export function advancePlatforms(): void {
  const level = thread.motor.ground.level;
  for (let index = 0; index < level.platformCount; index++)
    advancePlatform(platformAt(level, index));
}

/** `list` holds `count` slots, one i32 each. */
export function locomotion(list: usize, count: i32): void {
  const selected = thread.selected;
  const tick = stores.tick;
  const dt = stores.dt;
  for (let first = 0; first < count; first += SELECTION) {
    moveCoasting(selected, list + first * sizeof<i32>(), minInt(SELECTION, count - first));
    prefetchForSteps(selected);
    for (let i = 0; i < selected.count; i++) {
      const slot = itemAt<i32>(selected.slots, i);
      const hot = hotStateAt(slot);
      if (hot.movedOn !== tick && hot.coastTime > dt && coastAcross(slot, dt)) continue;
      // One that has moved on this tick either coasted, or was moved by a worker that then died.
      if (hot.movedOn !== tick) moveInFull(slot, dt);
      else if (hot.coastTime > 0) animateCoasting(slot, dt);
    }
  }
}

/** Steers and moves one root, and decides whether it can coast from here. Then advances its gait. */
function moveInFull(slot: i32, dt: f32): void {
  const agent = agentAt(slot);
  const walker = walkerAt(slot);
  const coast = coastAt(slot);
  const hot = hotStateAt(slot);
  // A command that came after `input` is read on the next tick, so that tick cannot be coasted.
  const mayCoast = dt > 0 && isUntouched(slot);
  hot.movedOn = stores.tick;
  endCoast(agent, coast, hot);
  const shovedBefore = speedFromShoves(agent.motion);
  moveRoot(slot, dt);
  noteShove(slot, speedFromShoves(agent.motion) - shovedBefore);

  const hasNewIntent = !agent.intent.isUnchanged;
  const isSteady = keepsSpeed(agent.motion, hot);
  const coasts = mayCoast && beginCoast(agent, coast, hot, thread.motor.ground, dt);
  coast.gaitLag += dt;
  if (hasNewIntent) dropTargets(walker.gait);
  // LOD reads these, whether it coasts or not.
  hot.speed = agent.motion.speed;
  hot.turnRate = agent.motion.turnRate;
  // A small change that no pose will show can wait for the next step.
  const isHidden = mayCoast && isUnplanned(slot) && !has(agent.features, MOVES_ROOT);
  const mayLag = (coasts && isSteady) || (isHidden && keepsGait(walker, coast, isSteady));
  if (isHidden) limitLag(agent.motion, coast);
  if (mayLag && !isContactDue(coast, dt) && !needsErrorUpdate(walker)) {
    coastTracks(slot, dt);
    if (hot.isActing) advanceActing(slot, dt);
  } else {
    animate(walker, coast, dt);
    if (coasts || isHidden) scheduleGait(walker, coast);
    updateLod(walker);
  }
  hot.hasSignals = agent.signals.bits !== 0;
}

// inline
function moveRoot(slot: i32, dt: f32): void {
  const agent = agentAt(slot);
  const source = rootSourceOf(agent);
  readTransform(agent.body);
  if (source === SOURCE_RAGDOLL) return;
  if (source === SOURCE_HOST) resumeDriven(agent.body, agent.features.drive);
  const isPlaced = source !== SOURCE_HOST || agent.features.drive.isTracking;
  const mayRide =
    thread.motor.ground.level.platformCount > 0 && agent.motion.isGrounded && isPlaced;
  stepRoot(source, agent, thread.motor, mayRide ? ridePlatforms(walkerAt(slot)) : zero(), dt);
  writeTransform(agent.body);
}

/** Gives how far the root was carried. */
function ridePlatforms(walker: Walker): v128 {
  const motor = thread.motor;
  const step = platformStep(walker, motor);
  if (walker.feet.hasPlan) carryFeet(walker, motor.ground, step);
  carryRoot(walker, motor.ground.level, step);
  return step;
}

/** Whether it goes on as fast as it last coasted, so that its gait can be left to lag. */
// inline
function keepsSpeed(motion: Motion, hot: HotState): bool {
  return (
    motion.speed === motion.desiredSpeed &&
    abs<f32>(motion.speed - hot.speed) <= STEADY * motion.speed
  );
}

/** The predicted error of a warped or shared pose does not cover shoves, stairs or pivots. */
// inline
function needsErrorUpdate(walker: Walker): bool {
  const slot = walker.body.slot;
  const motion = walker.motion;
  const isSharing = paletteSourceAt(slot).isSharing;
  if (!isSharing && !lodAt(slot).isWarped) return false;
  // A shove changes the weight of a slow gait.
  const isJostled = motion.isCrowded && walker.gait.moving < 1;
  return isJostled || walker.terrain.stairs > NO_STAIRS || (isSharing && motion.isPivoting);
}

/** Whether it is stepping, and no change of speed that is under way will start another gait. */
// inline
function keepsGait(walker: Walker, coast: Coast, isSteady: bool): bool {
  return (
    coast.cadence > 0 && walker.body.type.isBiped && (isSteady || levelRemaining(walker) === 0)
  );
}

// inline
function animate(walker: Walker, coast: Coast, dt: f32): void {
  advanceClips(walker, dt);
  catchUpLayers(walker, coast.gaitLag);
  if (has(walker.features, CHOOSES_GAITS)) chooseGaits(walker, dt);
  advanceIdle(walker.gait.idle, walker.playback, dt);
  // Only a stepping gait makes up its lag. A first step starts now, and not in the past.
  advanceGait(walker, thread.motor.ground, walker.gait.isStepping ? coast.gaitLag : dt);
  catchUpAction(walker, hotStateAt(walker.body.slot).isActing ? coast.gaitLag : dt);
  coast.gaitLag = coast.untilContact = 0;
}

function chooseGaits(walker: Walker, dt: f32): void {
  if (has(walker.features, FEATURE_GAIT_FADE)) advanceGaitFade(walker, dt);
  const isWalking = dt > 0 && walker.motion.isGrounded && walker.motion.speed !== 0;
  if (isWalking && rootSourceOf(walker) === SOURCE_HOST) liftTrailingFoot(walker);
  orientHips(walker, dt);
}

// inline
function advanceClips(walker: Walker, dt: f32): void {
  advancePlayback(walker.playback, walker.body.type.fullRig, dt);
  if (isDue(walker.playback.cues)) walker.signals.bits |= SIGNAL_CUE;
}

/** Moves those who coast, four at a time, and lists those who need more. */
function moveCoasting(out: SlotList, list: usize, count: i32): void {
  const slots = out.slots;
  const steps = thread.coastSteps;
  const dt = stores.dt;
  const tick = stores.tick;
  // Those who coast fill the same list from its other end.
  let listed = 0;
  let first = count;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const coasts = i32(hotStateAt(slot).coastTime > dt) & i32(hotStateAt(slot).movedOn !== tick);
    setItem<i32>(slots, first - 1, slot);
    listed = appendIf(slots, listed, slot, 1 - coasts);
    first -= coasts;
    prefetchForCoasting(slot);
  }
  const actors = out.others;
  let actorCount = 0;
  for (; first < count; first += LANES) {
    const b = itemAt<i32>(slots, minInt(first + 1, count - 1));
    const c = itemAt<i32>(slots, minInt(first + 2, count - 1));
    const d = itemAt<i32>(slots, minInt(first + 3, count - 1));
    stepCoasting(steps, itemAt<i32>(slots, first), b, c, d, dt);
    for (let lane = 0, lanes = minInt(LANES, count - first); lane < lanes; lane++) {
      const slot = itemAt<i32>(slots, first + lane);
      const isDone = i32(finishCoastStep(slot, recordAt<CoastStep>(steps, lane), dt));
      listed = appendIf(slots, listed, slot, 1 - isDone);
      actorCount = appendIf(actors, actorCount, slot, isDone & i32(hotStateAt(slot).isActing));
    }
  }
  out.count = listed;
  prefetchForClips(actors, actorCount);
  for (let i = 0; i < actorCount; i++) advanceActing(itemAt<i32>(actors, i), dt);
}

/** For one whose step was refused. True if it has now coasted on to the next patch, and needs no more. */
function coastAcross(slot: i32, dt: f32): bool {
  const step = changetype<CoastStep>(thread.coastSteps);
  if (
    !prepareCrossing(thread.grid, slot, thread.coastSteps, dt) ||
    !finishCoastStep(slot, step, dt)
  )
    return false;
  if (hotStateAt(slot).isActing) advanceActing(slot, dt);
  return true;
}

/** False if it needs more: a full step, or its gait. */
// inline
function finishCoastStep(slot: i32, step: CoastStep, dt: f32): bool {
  if (!commitCoastStep(thread.grid, slot, step, dt)) return false;
  coastTracks(slot, dt);
  return !isContactDue(coastAt(slot), dt);
}

// inline
function coastTracks(slot: i32, dt: f32): void {
  const times = stores.clipTimes + slot * TRACKS * sizeof<f32>();
  coastGaitTracks(times, hotStateAt(slot).slowGait, coastAt(slot).cadence, dt);
}

/** For one whose gait is left to lag, while its clip goes on. */
function advanceActing(slot: i32, dt: f32): void {
  const walker = walkerAt(slot);
  advanceClips(walker, dt);
  if (isDue(walker.playback.cues)) hotStateAt(slot).hasSignals = true;
}

/** Tells LOD of a gait that has just been advanced. */
// inline
function updateLod(walker: Walker): void {
  if (paletteSourceAt(walker.body.slot).isSharing) refreshKey(walker, thread.poseKey);
  else measureChanges(walker);
}

/** For one that has coasted, and whose foot is about to lift or land, or that plays more than its gaits. */
function animateCoasting(slot: i32, dt: f32): void {
  const walker = walkerAt(slot);
  const coast = coastAt(slot);
  const hot = hotStateAt(slot);
  // The gait is already up to date if a worker got this far and then died.
  if (coast.gaitLag < dt || !isContactDue(coast, dt)) return;
  advanceClips(walker, dt);
  syncRoot(slot);
  catchUp(slot);
  // A clip that has only just started has no lag to make up.
  if (!hot.isActing) catchUpAction(walker, dt);
  hot.hasSignals = walker.signals.bits !== 0;
  scheduleGait(walker, coast);
  updateLod(walker);
}
