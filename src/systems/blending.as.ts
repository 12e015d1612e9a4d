// blending: mixes the tracks, layers and external poses into one local pose, and then measures its
// legs by forward kinematics.
// Reads:  Playback, Gait, GaitFade, Motion, Features, Feet, Foot, Action, Drive, ExternalPose, the
//         layers, the chunk's poses
// Writes: the chunk's poses and leg batches, the back's curve in Feet, HitReaction, and its bit in
//         Features once it is at rest
import { Rig, tilts } from '../components/character-type.as';
import {
  CHANGES_POSE,
  FEATURE_ACTION,
  FEATURE_DRIVE,
  FEATURE_EXTERNAL_POSE,
} from '../components/features.as';
import {
  FEATURE_HIT_REACTION,
  FEATURE_LAYERS,
  FEATURE_STRAFE,
  has,
} from '../components/features.as';
import { SPRING_HIPS } from '../components/hit-reaction.as';
import { FIRST_PLAYED_TRACK } from '../components/playback.as';
import { stores, walkerAt } from '../components/stores.as';
import { Root, Walker } from '../components/views.as';
import { blendPoses } from '../kernel/animation/blend.as';
import { mixLayers } from '../kernel/animation/layers.as';
import { bendSpine, followTurn } from '../kernel/footing/bend-spine.as';
import { LegBatch, joinBatch } from '../kernel/footing/leg-batch.as';
import { tiltPose } from '../kernel/footing/lying.as';
import { measureLegs, measureLimbs, needsLegIk } from '../kernel/footing/measure-legs.as';
import { leanPelvis, swayPelvis } from '../kernel/footing/sway.as';
import { blendGaitFade } from '../kernel/gait/style.as';
import { twistPose } from '../kernel/gait/twist-pose.as';
import { LANES } from '../kernel/math/lanes.as';
import { itemAt } from '../kernel/math/memory.as';
import { max } from '../kernel/math/scalar.as';
import { blendExternal } from '../kernel/playback/blend-external.as';
import { advanceHitSprings, bendByHit, springOffset } from '../kernel/playback/hit-springs.as';
import { PoseScratch, batchAt, characterAt, thread } from './support/thread.as';

export function blending(): void {
  for (let i = 0; i < thread.characterCount; i++) {
    const character = characterAt(i);
    const walker = walkerAt(character.slot);
    // A lone track's pose is the result already.
    if (popcnt<i32>(character.tracks) > 1 || walker.gaitFade.weight > 0)
      blendTracks(character, walker);
    if (has(walker.features, CHANGES_POSE)) blendFeatures(character, walker);
    character.legs.isActive = needsLegIk(walker);
    if (!character.legs.isActive) continue;
    if (tilts(walker.body.type)) followTurn(walker, character.legs.elapsed);
    if (character.rig.spineCount > 0) bendSpine(walker, character.rig, character.pose);
    joinBatch(batchFor(character.rig), walker, character.legs, character.pose);
  }
  for (let i = 0; i < thread.batchCount; i++) measureLegs(batchAt(i));
  // These come after the legs are measured, so that the feet stay where the clips have them.
  for (let i = 0; i < thread.characterCount; i++) {
    const walker = walkerAt(characterAt(i).slot);
    if (has(walker.features, FEATURE_ACTION)) layOnGround(characterAt(i), walker);
  }
  for (let i = 0; i < thread.characterCount; i++) {
    const walker = walkerAt(characterAt(i).slot);
    const legs = characterAt(i).legs;
    if (legs.isActive && walker.gait.flight > 0) leanPelvis(walker, legs, characterAt(i).pose);
    if (has(walker.features, FEATURE_HIT_REACTION)) reactToHit(characterAt(i), walker);
  }
}

// inline
function blendTracks(character: PoseScratch, walker: Walker): void {
  const rig = character.rig;
  const playback = walker.playback;
  let sample = character.pose;
  let total: f32 = 0;
  for (let tracks = character.tracks; tracks !== 0; tracks &= tracks - 1) {
    const weight = max(itemAt<f32>(playback.weights, ctz<i32>(tracks)), 0);
    total += weight;
    if (sample !== character.pose && weight > 0)
      blendPoses(character.pose, sample, weight / total, rig.skeleton);
    sample += rig.poseBytes;
    if (walker.gaitFade.weight > 0 && isLastGait(tracks))
      blendGaitFade(walker, rig, character.pose, thread.layerPose);
  }
}

/** Whether the lowest of these tracks is a gait's, and no later one is. */
// inline
function isLastGait(tracks: i32): bool {
  return popcnt<i32>(tracks & ((1 << FIRST_PLAYED_TRACK) - 1)) === 1;
}

function blendFeatures(character: PoseScratch, root: Root): void {
  const features = root.features;
  const skeleton = character.skeleton;
  const isFullRig = character.rig === root.body.type.fullRig;
  if (has(features, FEATURE_LAYERS))
    mixLayers(features.layers, character.pose, thread.layerPose, skeleton, isFullRig);
  if (has(features, FEATURE_EXTERNAL_POSE))
    blendExternal(features.externalPose, character.pose, skeleton);
  if (has(features, FEATURE_DRIVE | FEATURE_STRAFE))
    twistPose(root, character.rig, character.pose, thread.frame);
}

function layOnGround(character: PoseScratch, walker: Walker): void {
  const legs = character.legs;
  if (tiltPose(walker, character.pose) && legs.isActive) measureLimbs(legs.batch);
}

function reactToHit(character: PoseScratch, walker: Walker): void {
  const reaction = walker.features.hitReaction;
  if (!advanceHitSprings(reaction, stores.time)) walker.features.mask &= ~FEATURE_HIT_REACTION;
  bendByHit(reaction, character.pose);
  // With no IK to hold the feet, a sway would slide them.
  if (!character.legs.isActive) return;
  swayPelvis(
    character.legs,
    character.pose,
    springOffset(reaction, SPRING_HIPS),
    walker.feet.ikFade,
  );
}

/** A batch of this rig that has a lane to spare. */
// inline
function batchFor(rig: Rig): LegBatch {
  for (let index = thread.batchCount - 1; index >= 0; index--) {
    if (batchAt(index).rig !== rig) continue;
    if (batchAt(index).count < LANES) return batchAt(index);
    break;
  }
  const batch = batchAt(thread.batchCount++);
  batch.rig = rig;
  batch.count = 0;
  return batch;
}
