import { Allocations } from '../wasm/allocations.ts';
import {
  ARC_CHECKS,
  CHUNK,
  GROUP_BYTES,
  LAYOUT,
  MAX_CANDIDATES,
  MAX_LEGS,
} from '../wasm/generated.ts';
import { MAX_STEP_LIMITS, PROFILE_SAMPLES, SELECTION, TRACKS } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import type { Instance } from '../wasm/instance.ts';
import { createLegSolver, legBatchFields } from './leg-scratch.ts';
import { createStandIns } from './stand-ins.ts';

const VECTOR_BYTES = 16;
const LANES = 4;

/** One thread's working memory. */
export interface Scratch {
  /** Of the kernel's Thread record. */
  readonly address: number;
  /** The part whose size follows the largest rig. */
  readonly poses: Allocations;
  groupCount: number;
}

/** The addresses of the records that all of a world's threads share. */
export type SharedRecords = Readonly<Record<'grid' | 'level' | 'view', number>>;

/** Its stand-ins take `CHUNK` slots from `firstStandIn` on. */
export function createScratch(
  { heap, kernel }: Instance,
  shared: SharedRecords,
  firstStandIn: number,
): Scratch {
  const memory = new Allocations(heap);
  const characters = Array.from({ length: CHUNK }, () => ({
    legs: memory.create(LAYOUT.LegPose, { soles: memory.allocate(VECTOR_BYTES * MAX_LEGS) }),
  }));
  const batches = Array.from({ length: CHUNK }, () => legBatchFields(memory));
  const address = memory.create(LAYOUT.Thread, {
    grid: shared.grid,
    view: shared.view,
    motor: createMotor(memory, shared),
    coastSteps: memory.allocate(LANES * LAYOUT.CoastStep.size),
    selected: memory.create(LAYOUT.SlotList, {
      slots: memory.allocate(4 * (SELECTION + 1)),
      others: memory.allocate(4 * (SELECTION + 1)),
      tags: memory.allocate(8 * SELECTION),
    }),
    characters: memory.createEach(LAYOUT.PoseScratch, characters),
    batches: memory.createEach(LAYOUT.LegBatch, batches),
    standIns: createStandIns(memory, kernel, firstStandIn),
    poseKey: memory.create(LAYOUT.PoseKey),
    frame: memory.create(LAYOUT.Frame),
    planner: createPlanner(memory, shared),
    legSolver: createLegSolver(memory),
    ikWorkspace: memory.allocate(kernel.ikWorkspaceBytes()),
  });
  return { address, poses: new Allocations(heap), groupCount: 0 };
}

function createMotor(memory: Allocations, { grid, level }: SharedRecords): number {
  const planes = memory.allocate(VECTOR_BYTES * MAX_STEP_LIMITS);
  const limits = memory.create(LAYOUT.StepLimits, { planes });
  return memory.create(LAYOUT.Motor, {
    ground: memory.create(LAYOUT.GroundQuery, { level }),
    limits,
    neighbours: memory.create(LAYOUT.NeighbourQuery, {
      grid,
      limits,
      candidates: memory.allocate(4 * MAX_CANDIDATES),
    }),
  });
}

function createPlanner(memory: Allocations, { level }: SharedRecords): number {
  const rays = memory.create(LAYOUT.FootRays, { level });
  return memory.create(LAYOUT.Planner, {
    rays,
    prediction: memory.create(LAYOUT.Prediction),
    search: memory.create(LAYOUT.FootholdSearch, { rays }),
    corridor: memory.create(LAYOUT.Corridor, {
      rays,
      heights: memory.allocate(4 * PROFILE_SAMPLES),
      checks: memory.allocate(VECTOR_BYTES * ARC_CHECKS),
    }),
    landing: memory.create(LAYOUT.Landing),
  });
}

/** Makes room for rigs of `groupCount` groups of joints, and no more. */
export function fitScratch({ heap, kernel }: Instance, scratch: Scratch, groupCount: number): void {
  if (groupCount === scratch.groupCount) return;
  scratch.poses.free();
  scratch.groupCount = groupCount;
  heap.write(LAYOUT.Thread, scratch.address, {
    poses: scratch.poses.allocate(CHUNK * TRACKS * groupCount * GROUP_BYTES),
    layerPose: scratch.poses.allocate(groupCount * GROUP_BYTES),
    matrices: scratch.poses.allocate(kernel.paletteScratchBytes(groupCount)),
  });
}

function poseScratchAt(heap: Heap, { address }: Scratch, index: number): number {
  return heap.read(LAYOUT.Thread, address, 'characters') + index * LAYOUT.PoseScratch.size;
}

/** The slots of the chunk that is open. */
export function chunkSlots(heap: Heap, scratch: Scratch): number[] {
  const length = heap.read(LAYOUT.Thread, scratch.address, 'characterCount');
  return Array.from({ length }, (_, i) =>
    heap.read(LAYOUT.PoseScratch, poseScratchAt(heap, scratch, i), 'slot'),
  );
}

/** The index in `heap.f32` of the local pose of a chunk's `index`th character. */
export function chunkPoseAt(heap: Heap, scratch: Scratch, index: number): number {
  return heap.read(LAYOUT.PoseScratch, poseScratchAt(heap, scratch, index), 'pose') / 4;
}
