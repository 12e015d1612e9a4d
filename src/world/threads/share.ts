import type { WorldState } from '../state.ts';
import { SMALLEST_SHARED_CROWD, type RunPiece } from './crew.ts';

/**
 * Runs a job over everyone, on the workers too if they can help. `systems` holds its `JOB_` bits,
 * or is 0 for a job that only the main thread can do.
 */
export function shareOut(state: WorldState, systems: number, run: RunPiece): void {
  const { crew, kernel, profiler } = state;
  const { list, count, shared } = state.roster;
  if (systems === 0 || shared < SMALLEST_SHARED_CROWD || !crew.isWorking) return run(list, count);
  kernel.publishGlobals();
  profiler.beginJob();
  crew.begin(systems, list, shared);
  try {
    if (count > shared) run(list + 4 * shared, count - shared);
  } finally {
    // Whatever the host's code has thrown, no worker may be left running.
    crew.finish(run);
    profiler.endJob(systems, crew);
  }
}

/** Why a tick does not use all the threads that were asked for, if it does not. */
export function whyFewerThreads({ crew, roster, pipeline }: WorldState): string | undefined {
  if (crew.trouble || crew.threads === 1) return crew.trouble;
  if (roster.count < SMALLEST_SHARED_CROWD) {
    return `A crowd of under ${SMALLEST_SHARED_CROWD} is quicker on one thread.`;
  }
  if (roster.shared < SMALLEST_SHARED_CROWD) {
    return 'Characters that call into JavaScript, as live ground does, stay on the main thread.';
  }
  const own = pipeline.stages.find(({ part, job, isOn }) => part === 'pose' && isOn && !job);
  return own && `The system "${own.name}" keeps the pose systems on the main thread.`;
}
