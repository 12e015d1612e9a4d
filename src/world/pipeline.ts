// One world's copy of the schedule, with the user's systems among the built-in ones.
import { SCHEDULE, type ScheduledSystem } from '../systems/schedule.ts';
import type { Kernel } from '../wasm/generated.ts';
import type { Profiler } from './profiler/profiler.ts';
import type { RunBatch } from './threads/worker-pool.ts';

const POSE_SYSTEMS = SCHEDULE.filter(({ phase }) => phase === 'pose').length;

export interface Stage extends ScheduledSystem {
  /** A `roots` loop is given a part of the active list. */
  readonly run: RunBatch;
  /** The bit for its row of the schedule, if workers can run it; else 0. */
  readonly job: number;
  readonly isBuiltIn: boolean;
  isOn: boolean;
}

/** The pose systems that are on, as one job. */
export interface PosePass {
  readonly stages: readonly Stage[];
  /** None of them is the user's. */
  readonly isBuiltIn: boolean;
  /** Nor is any of the built-in ones off. */
  readonly isDefault: boolean;
  /** As in Stage. */
  readonly job: number;
  readonly run: RunBatch;
}

export class Pipeline {
  /** Replaced, never changed, so that a system can add or remove systems. */
  stages: readonly Stage[] = [];
  /** Undefined without sampling, as there is then no pose to work on. */
  posePass: PosePass | undefined;
  /** The seconds that the user's systems are told have passed. */
  dt = 0;
  isUpdating = false;
  isPosing = false;
  /** Changes that would take memory from under the pose systems, and so wait for them to end. */
  private readonly postponed: (() => void)[] = [];
  private readonly kernel: Kernel;
  private readonly profiler: Profiler;

  constructor(kernel: Kernel, profiler: Profiler, debugDraw: () => void) {
    this.kernel = kernel;
    this.profiler = profiler;
    this.setStages(
      SCHEDULE.map((system, row): Stage => {
        const { loop } = system;
        const run = loop ? kernel[loop] : debugDraw;
        return { ...system, run, job: loop ? 1 << row : 0, isBuiltIn: true, isOn: true };
      }),
    );
  }

  setStages(stages: readonly Stage[]): void {
    this.stages = stages;
    const running = stages.filter(({ phase, isOn }) => phase === 'pose' && isOn);
    this.posePass = running[0]?.loop === 'sampling' ? this.passOf(running) : undefined;
  }

  enable(stage: Stage, isOn: boolean): void {
    stage.isOn = isOn;
    this.setStages(this.stages);
  }

  /** Makes a change now, unless it comes from between the pose systems. */
  whenNotPosing(change: () => void): void {
    if (this.isPosing) this.postponed.push(change);
    else change();
  }

  /** Before any chunk is opened. `endPosing` must follow, whatever is thrown. */
  beginPosing(): void {
    this.isPosing = true;
  }

  endPosing(): void {
    this.kernel.closeChunk();
    this.isPosing = false;
    while (this.postponed.length > 0) this.postponed.shift()?.();
  }

  private passOf(stages: readonly Stage[]): PosePass {
    const { kernel, profiler } = this;
    const isBuiltIn = stages.every((stage) => stage.isBuiltIn);
    return {
      stages,
      isBuiltIn,
      isDefault: isBuiltIn && stages.length === POSE_SYSTEMS,
      job: isBuiltIn ? stages.reduce((bits, { job }) => bits | job, 0) : 0,
      run(list, count) {
        kernel.beginPoses(list, count);
        while (kernel.nextChunk(isBuiltIn)) {
          for (let i = 0; i < stages.length; i++) {
            stages[i].run(0, 0);
            profiler.charge(stages[i].name);
          }
        }
      },
    };
  }
}
