import type { Batch } from '../systems/batch.ts';
import { blending } from '../systems/blending.ts';
import { debugDraw } from '../systems/debug-draw.ts';
import { ikSolve } from '../systems/ik-solve.ts';
import { input } from '../systems/input.ts';
import { locomotion } from '../systems/locomotion.ts';
import { raycast } from '../systems/raycast.ts';
import { sampling } from '../systems/sampling.ts';
import { skinningUpload } from '../systems/skinning-upload.ts';
import { smoothing } from '../systems/smoothing.ts';
import type { Instance } from '../wasm/instance.ts';
import type { WorldState } from './state.ts';

export interface Stage {
  readonly name: string;
  /** `roots` and `results` see everyone, before and after the pose; `pose` sees a chunk at a time. */
  readonly part: 'roots' | 'pose' | 'results';
  readonly run: (batch: Batch, state: WorldState, dt: number) => void;
  readonly isBuiltIn: boolean;
  isOn: boolean;
}

export interface Pipeline {
  /** Replaced, never changed, so that a system can add or remove systems. */
  stages: readonly Stage[];
  readonly batch: Batch;
  /** The address of a list of one slot. */
  readonly single: number;
  isUpdating: boolean;
  isPosing: boolean;
}

const SCHEDULE: [string, Stage['part'], Stage['run']][] = [
  ['input', 'roots', input],
  ['locomotion', 'roots', locomotion],
  ['sampling', 'pose', sampling],
  ['blending', 'pose', blending],
  ['raycast', 'pose', raycast],
  ['ik-solve', 'pose', ikSolve],
  ['smoothing', 'pose', smoothing],
  ['skinning-upload', 'pose', skinningUpload],
  ['debug-draw', 'results', (_, state) => debugDraw(state, state.stores, state.debug)],
];

export function createPipeline({ kernel, heap }: Instance): Pipeline {
  return {
    stages: SCHEDULE.map(([name, part, run]) => ({ name, part, run, isBuiltIn: true, isOn: true })),
    batch: { kernel, list: 0, count: 0 },
    single: heap.allocate(4),
    isUpdating: false,
    isPosing: false,
  };
}
