// What is done for each character as it joins a chunk, and as it leaves: its level of detail is
// chosen, and then what its pose was made from is noted.
import { tilts } from '../../components/character-type.as';
import { coastAt, hotStateAt, lodAt, paletteSourceAt } from '../../components/stores.as';
import { sharedPoseAt, stores, walkerAt } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { restartFeet, restartSpine } from '../../kernel/footing/restart.as';
import { fadeStrideOffsets, offPlane } from '../../kernel/footing/stride-warp.as';
import { warpHeightError, measureStrideOffsets } from '../../kernel/footing/stride-warp.as';
import { scheduleGait } from '../../kernel/gait/lag.as';
import { resetGaze } from '../../kernel/ik/gaze.as';
import { measureChanges } from '../../kernel/lod/changes.as';
import { allowedWarpError, chooseFullLod, chooseLod, isFar } from '../../kernel/lod/choose-lod.as';
import { isLooking } from '../../kernel/lod/levers.as';
import { freshPoseError } from '../../kernel/lod/pose-error.as';
import { SHARE_FOUND, SHARE_REFUSED, frameAt, share } from '../../kernel/lod/sharing.as';
import { StandIn, prepareStandIn } from '../../kernel/lod/stand-in.as';
import { standsWherePosed } from '../../kernel/lod/warp-error.as';
import { recordAt, setItem } from '../../kernel/math/memory.as';
import { catchUp } from './catch-up.as';
import { PoseScratch, characterAt, thread } from './thread.as';

/** Seconds without a pose after which the feet start afresh. A look comes all the way round in that time. */
const STALE: f32 = 0.35;
/** In ticks: a longer gap since the last pose means that one was skipped. */
const SKIPPED: f32 = 1.5;
/** Seconds before a foot lifts or lands, from which each pose times that afresh. */
const RESCHEDULE_WITHIN: f32 = 0.07;

/** After `syncRoot`. Adds it to the chunk, or a stand-in for it, unless a shared palette will do. */
export function admit(slot: i32, hasLod: bool, mayDropJoints: bool): void {
  const walker = walkerAt(slot);
  const lod = lodAt(slot);
  const source = paletteSourceAt(slot);
  catchUp(slot);
  const isDistant = hasLod && isFar(walker.body, lod);
  const mayApproximate = isDistant && !lod.needsUpdate;
  const outcome =
    mayApproximate && thread.view.sharesPalettes ? share(walker, thread.poseKey) : SHARE_REFUSED;
  const isSharing = outcome !== SHARE_REFUSED;
  if (isSharing && hotStateAt(slot).coastTime > 0) scheduleGait(walker, coastAt(slot));
  if (outcome === SHARE_FOUND) return;

  const standIn = recordAt<StandIn>(thread.standIns, thread.characterCount);
  const character = characterAt(thread.characterCount++);
  character.owner = slot;
  character.slot = isSharing ? standIn.slot : slot;
  character.isFar = isDistant;
  // Until the chunk is closed, in case this thread dies first.
  lod.needsUpdate = true;
  if (isSharing) {
    prepareStandIn(standIn, walker, thread.poseKey, frameAt(sharedPoseAt(slot), 0));
    return startLegs(character, walkerAt(standIn.slot), /* hasNoHistory */ true, /* warps */ true);
  }
  const byWarp: f32 = mayApproximate ? allowedWarpError(walker, lod) : 0;
  // Feet leave their plan only from a pose that was made for its own tick, and so measured exactly.
  const warps = byWarp > 0 && (!walker.feet.hasPlan || lod.clipExtrapolation === 0);
  // A warped pose does not measure the ground.
  if (warps && !standsWherePosed(walker)) walker.lastPose.offPlane = Infinity;
  startLegs(character, walker, source.isSharing, warps);
  source.isSharing = false;
  if (hasLod) chooseLod(walker, lod, mayDropJoints, byWarp, stores.dt);
  else chooseFullLod(walker.feet, lod);
}

/** Once the pose systems have finished with it. */
// inline
export function dismiss(character: PoseScratch): void {
  const slot = character.owner;
  const walker = walkerAt(slot);
  const lod = lodAt(slot);
  lod.needsUpdate = false;
  paletteSourceAt(slot).isOffered = character.slot !== slot;
  if (character.slot !== slot) return;
  const last = walker.lastPose;
  last.time = stores.time;
  if (!lod.isWarped) measureFeet(character, walker);
  setItem<f32>(stores.poseErrors, slot, freshPoseError(lod));
  if (hotStateAt(slot).coastTime === 0 && !lod.isWarped) return;
  // A pose that is not reused is followed by another, which can do the rest.
  if (lod.reuseTime === 0 && coastAt(slot).untilContact > RESCHEDULE_WITHIN) return;
  // The planner may have changed the cadence.
  scheduleGait(walker, coastAt(slot));
  measureChanges(walker);
  lod.addedError += lod.addedErrorRate * stores.dt;
}

/** For a far character that has been posed on its footholds, or without any IK. */
// inline
function measureFeet(character: PoseScratch, walker: Walker): void {
  const last = walker.lastPose;
  const isMeasured = character.isFar && character.legs.hasGround;
  if (isMeasured) last.offPlane = offPlane(walker);
  if (isMeasured && walker.feet.planted > 0) {
    last.offStride = measureStrideOffsets(walker, character.legs);
    last.offHeight = warpHeightError(walker, character.legs);
    return;
  }
  // Offsets that are no longer kept up would misplace the feet when a plan next starts.
  if (last.offStride < Infinity) fadeStrideOffsets(walker, Infinity);
  last.offStride = character.isFar ? 0 : Infinity;
}

/** A stand-in has no history, and nor has one who was sharing. */
// inline
function startLegs(character: PoseScratch, walker: Walker, hasNoHistory: bool, warps: bool): void {
  const legs = character.legs;
  const lod = lodAt(character.slot);
  const elapsed = <f32>(stores.time - walker.lastPose.time);
  const isStale = hasNoHistory || elapsed > STALE;
  const hasNoPlan = hasNoHistory || warps || lod.isWarped;
  if (isStale || hasNoPlan) {
    restartFeet(walker);
    const faded: f32 = isStale ? Infinity : lod.isWarped ? elapsed : 0;
    walker.lastPose.offStride = fadeStrideOffsets(walker, faded);
  }
  if (isStale && tilts(walker.body.type)) restartSpine(walker);
  if (isStale && isLooking(walker)) resetGaze(walker.features.goals.gaze);
  walker.feet.wasWarped = hasNoHistory || (lod.isWarped && !isStale);
  lod.isWarped = warps;
  walker.feet.hasSkippedTicks =
    hasNoPlan || (elapsed > SKIPPED * stores.dt && thread.view.volumeCount > 0);
  legs.elapsed = isStale ? STALE : elapsed;
  legs.isActive = legs.hasGround = false;
}
