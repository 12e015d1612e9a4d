// The pose systems run over a chunk of characters at a time, on scratch that stays in cache. This
// file selects who is posed, and hands out that scratch:
//
//   beginPoses(list, count);
//   while (nextChunk()) { run each pose system }
import { Lod } from '../../components/lod.as';
import { lodAt, walkerAt } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { playsOnlyGaits } from '../../kernel/lod/pose-speed.as';
import { selectByView } from '../../kernel/lod/select.as';
import { LANES, isOver } from '../../kernel/math/lanes.as';
import { isSet, itemAt, vectorAt } from '../../kernel/math/memory.as';
import { maxInt, minInt } from '../../kernel/math/scalar.as';
import { syncRoot } from '../../kernel/motor/coast.as';
import { gaitSkeletonFor } from '../../kernel/playback/gait-skeleton.as';
import { admit, dismiss } from './admit.as';
import { prefetchForPoses } from './prefetch.as';
import { CHUNK, PoseScratch, SELECTION, characterAt, thread } from './thread.as';

export function beginPoses(list: usize, count: i32): void {
  thread.pending = list;
  thread.pendingCount = count;
  thread.selected.count = thread.nextSelected = thread.characterCount = 0;
}

/**
 * Closes the last chunk, and opens the next. False when none is left. `mayDropJoints` is false while
 * a user's system works on poses, as that may name any joint.
 */
export function nextChunk(mayDropJoints: bool): bool {
  closeChunk();
  const selected = thread.selected;
  while (thread.characterCount < CHUNK) {
    const count = minInt(CHUNK - thread.characterCount, selected.count - thread.nextSelected);
    if (count === 0) {
      if (thread.pendingCount === 0) break;
      selectPoses();
      continue;
    }
    const list = selected.slots + thread.nextSelected * sizeof<i32>();
    thread.nextSelected += count;
    prefetchForPoses(list, count);
    // A loop of its own lets one character's arithmetic overlap the next one's.
    for (let i = 0; i < count; i++) syncRoot(itemAt<i32>(list, i));
    for (let i = 0; i < count; i++)
      admit(itemAt<i32>(list, i), thread.view.volumeCount > 0, mayDropJoints);
  }
  layOutChunk(mayDropJoints);
  return thread.characterCount > 0;
}

/** Opens a chunk of one, at full detail whatever the view, for a pose that is needed at once. */
export function openExactChunk(slot: i32, mayDropJoints: bool): void {
  thread.characterCount = 0;
  syncRoot(slot);
  admit(slot, false, mayDropJoints);
  layOutChunk(mayDropJoints);
}

/** A chunk that never gets here, as when a worker dies, can be run again. */
export function closeChunk(): void {
  for (let i = 0; i < thread.characterCount; i++) dismiss(characterAt(i));
  thread.characterCount = 0;
}

function selectPoses(): void {
  const list = thread.pending;
  const count = minInt(SELECTION, thread.pendingCount);
  const selected = thread.selected;
  thread.pending += count * sizeof<i32>();
  thread.pendingCount -= count;
  thread.nextSelected = 0;
  if (thread.view.volumeCount > 0) {
    thread.drawn += selectByView(selected, thread.view, list, count);
    return;
  }
  memory.copy(selected.slots, list, count * sizeof<i32>());
  selected.count = count;
  thread.drawn += count;
}

function layOutChunk(mayDropJoints: bool): void {
  thread.batchCount = 0;
  let pose = thread.poses;
  for (let i = 0; i < thread.characterCount; i++) {
    const character = characterAt(i);
    const slot = character.slot;
    const walker = walkerAt(slot);
    const lod = lodAt(slot);
    character.pose = pose;
    character.tracks = playingTracks(walker.playback.weights);
    chooseRig(character, walker, lod, mayDropJoints);
    pose += maxInt(popcnt<i32>(character.tracks), 1) * character.rig.poseBytes;
  }
}

// inline
function chooseRig(character: PoseScratch, walker: Walker, lod: Lod, mayDropJoints: bool): void {
  const type = walker.body.type;
  const rig = lod.isReduced ? type.lod.reducedRig : type.gaitRig;
  const skeleton = playsOnlyGaits(walker)
    ? rig.skeleton
    : gaitSkeletonFor(walker, character.tracks);
  const fits = mayDropJoints && isSet(skeleton);
  character.rig = fits ? rig : type.fullRig;
  character.skeleton = fits ? skeleton : type.fullRig.skeleton;
}

/** A bit for each of the eight tracks that has any weight. */
// inline
function playingTracks(weights: usize): i32 {
  const first = i32x4.bitmask(isOver(vectorAt(weights, 0), 0));
  return first | (i32x4.bitmask(isOver(vectorAt(weights, 1), 0)) << LANES);
}
