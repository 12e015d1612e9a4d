import { Rig } from '../../components/character-type.as';
import { Frame } from '../../kernel/animation/frame.as';
import { Skeleton } from '../../kernel/animation/skeleton.as';
import { LegBatch, LegPose } from '../../kernel/footing/leg-batch.as';
import { LegSolver } from '../../kernel/footing/leg-solver.as';
import { Planner } from '../../kernel/footing/planner.as';
import { useIkWorkspace } from '../../kernel/ik/workspace.as';
import { PoseKey } from '../../kernel/lod/pose-key.as';
import { SlotList } from '../../kernel/lod/select.as';
import { View } from '../../kernel/lod/view.as';
import { recordAt } from '../../kernel/math/memory.as';
import { Motor } from '../../kernel/motor/motor.as';
import { NeighbourGrid } from '../../kernel/steering/neighbour-grid.as';

/** The most characters that the pose systems take at a time; their scratch then fits in cache. */
export const CHUNK = 32;
/** The characters that a thread claims at a time. */
export const BATCH = 128;
/** The characters that a system looks through at a time, for those who need work. Long runs read memory faster. */
export const SELECTION = 512;

/** Scratch: one character of a chunk. */
@unmanaged
export class PoseScratch {
  slot!: i32;
  /** The character whose palette this pose goes to. It differs from `slot` for a stand-in. */
  owner!: i32;
  /** It is far enough away to do without footholds. */
  isFar!: bool;
  /** The version of its skeleton that this pose uses. */
  rig!: Rig;
  /** That rig's, with any joints that it leaves out as the clips hold them. */
  skeleton!: Skeleton;
  /** A local pose for each track that is playing; `blending` leaves the result in the first. */
  pose!: usize;
  /** A bit for each of those tracks. */
  tracks!: i32;
  legs!: LegPose;
}

/** One thread's working memory, and pointers to what the world's threads share. */
@unmanaged
export class Thread {
  grid!: NeighbourGrid;
  view!: View;

  motor!: Motor;
  /** A CoastStep for each lane. */
  coastSteps!: usize;
  /** Those of a batch that need a full step, or those of a selection that need a pose. */
  selected!: SlotList;

  /** The slots that are yet to be selected from, and the index in `selected` of the next chunk. */
  pending!: usize;
  pendingCount!: i32;
  nextSelected!: i32;
  /** The chunk: `CHUNK` PoseScratches and LegBatches, and how many of each are in use. */
  characters!: usize;
  characterCount!: i32;
  batches!: usize;
  batchCount!: i32;
  /** A StandIn for each of the chunk's characters. */
  standIns!: usize;
  poseKey!: PoseKey;

  /** Memory whose size follows the largest rig: local poses, one more for a layer, and matrices. */
  poses!: usize;
  layerPose!: usize;
  matrices!: usize;
  frame!: Frame;
  planner!: Planner;
  legSolver!: LegSolver;
  ikWorkspace!: usize;

  /** This thread's part of the tick's counts. */
  drawn!: i32;
  solved!: i32;
}

/** The thread that this instance of the kernel runs on. */
export let thread = changetype<Thread>(0);

/** Called once for each instance, with the address of its own Thread. */
export function bindThread(ownThread: usize): void {
  thread = changetype<Thread>(ownThread);
  useIkWorkspace(thread.ikWorkspace);
}

// inline
export function characterAt(index: i32): PoseScratch {
  return recordAt<PoseScratch>(thread.characters, index);
}

// inline
export function batchAt(index: i32): LegBatch {
  return recordAt<LegBatch>(thread.batches, index);
}
