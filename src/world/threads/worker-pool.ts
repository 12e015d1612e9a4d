// A world's workers. The main thread takes batches too, so it never waits for one to wake.
import type { Stores } from '../../components/stores.ts';
import { SCHEDULE } from '../../systems/schedule.ts';
import { BATCH, CHUNK } from '../../wasm/generated.ts';
import { compileKernel, type Instance } from '../../wasm/instance.ts';
import { createScratch, type Scratch, type SharedRecords } from '../scratch.ts';
import { BUSY, COUNT, STOPPED, LIST, NUMBER, SYSTEMS, UNCLAIMED } from './job-queue.ts';
import { claimBatch, createJobQueue, type JobQueue } from './job-queue.ts';
import { startWorker, type RunningWorker } from './start-worker.ts';

/** With fewer characters than this, waking the workers costs more than they save. */
export const MIN_SHARED_CROWD = 500;
/** Milliseconds. A batch takes under one, so a worker that is this late is taken for dead. */
const BATCH_TIMEOUT = 500;
/** Milliseconds that one pass of a wait counts for at most, as this thread may have been paused. */
const MAX_CLOCK_STEP = 10;
/** Milliseconds of spinning, after which it sleeps in case the worker needs this thread's core. */
const SPIN = 1;
const SLEEP = 0.25;
/** Job numbers wrap here, so that they and their negatives fit an i32. */
const MAX_JOB_NUMBER = 2 ** 30;

/** Runs a job over `count` slots from the address `list`, on the main thread. */
export type RunBatch = (list: number, count: number) => void;

export class WorkerPool {
  /** As asked for, the main one included. */
  readonly threads: number;
  readonly scratches: Scratch[] = [];
  /** By index; undefined once it has gone. */
  readonly workers: (RunningWorker | undefined)[] = [];
  /** Why there are fewer workers than were asked for. */
  problem: string | undefined;
  /** Milliseconds that the main thread waited in the last job. */
  waited = 0;
  queue: JobQueue | undefined;
  private jobs = 0;
  /** A page's main thread may not sleep. */
  private readonly sleepCell = 'document' in globalThis ? undefined : sharedInteger();

  constructor(threads: number) {
    this.threads = threads;
  }

  get isWorking(): boolean {
    return this.workers.some(Boolean);
  }

  async start(
    instance: Instance,
    { capacity }: Stores,
    shared: SharedRecords,
    count: number,
  ): Promise<void> {
    const module = await compileKernel(true);
    const queue = (this.queue = createJobQueue(Math.ceil(capacity / BATCH), count));
    const { memory } = instance.heap;
    const starts = Array.from({ length: count }, async (_, index) => {
      this.scratches[index] = createScratch(instance, shared, capacity + CHUNK * (index + 1));
      const scratch = this.scratches[index].address;
      const setup = { ...queue, module, memory, index, scratch, schedule: SCHEDULE };
      try {
        this.workers[index] = await startWorker(setup, () => this.lose(index, 'has ended'));
      } catch (error) {
        const cause = error instanceof Error ? error.message : String(error);
        this.report(`A worker could not start: ${cause}.`);
      }
    });
    await Promise.all(starts);
  }

  report(problem: string): void {
    if (problem !== this.problem) console.warn(`Surefoot is using fewer threads. ${problem}`);
    this.problem = problem;
  }

  stop(): void {
    this.workers.forEach((_, index) => this.stopWorker(index));
  }

  /** Lets the workers start on `systems`, which has a bit for each of its rows of the schedule. `finish` must follow. */
  begin(systems: number, list: number, count: number): void {
    if (!this.queue) return;
    const { job, times } = this.queue;
    times.fill(0);
    job[NUMBER] = this.jobs = (this.jobs % MAX_JOB_NUMBER) + 1;
    job[SYSTEMS] = systems;
    job[LIST] = list;
    job[COUNT] = count;
    Atomics.store(job, UNCLAIMED, Math.ceil(count / BATCH));
    Atomics.notify(job, UNCLAIMED);
  }

  /** Takes batches until none is left, and then redoes any that a worker has dropped. */
  finish(run: RunBatch): void {
    const { queue } = this;
    if (!queue) return;
    const { job, finished } = queue;
    for (let batch = claimBatch(queue); batch >= 0; batch = claimBatch(queue, batch + 1))
      this.take(queue, batch, run);

    const start = performance.now();
    const batches = Math.ceil(job[COUNT] / BATCH);
    let isLate = false;
    for (let batch = 0; batch < batches && !isLate; batch++) isLate = !this.waitFor(queue, batch);
    this.waited = performance.now() - start;
    for (let index = 0; index < this.workers.length; index++) {
      const state = Atomics.load(queue.states, index);
      if (state === STOPPED) this.lose(index, 'has failed');
      else if (state === BUSY && isLate) this.lose(index, 'has stopped answering');
    }
    for (let batch = 0; batch < batches; batch++) {
      if (Atomics.load(finished, batch) !== this.jobs) this.take(queue, batch, run);
    }
  }

  private take({ job, finished }: JobQueue, batch: number, run: RunBatch): void {
    finished[batch] = this.jobs;
    run(job[LIST] + 4 * BATCH * batch, Math.min(job[COUNT] - BATCH * batch, BATCH));
  }

  /** False if the batch's worker has neither finished nor failed in good time. */
  private waitFor({ finished }: JobQueue, batch: number): boolean {
    if (Math.abs(Atomics.load(finished, batch)) === this.jobs) return true;
    for (let waited = 0, last = performance.now(); waited < BATCH_TIMEOUT;) {
      if (Math.abs(Atomics.load(finished, batch)) === this.jobs) return true;
      if (this.sleepCell && waited > SPIN) Atomics.wait(this.sleepCell, 0, 0, SLEEP);
      const now = performance.now();
      waited += Math.min(now - last, MAX_CLOCK_STEP);
      last = now;
    }
    return false;
  }

  private lose(index: number, cause: string): void {
    if (!this.workers[index]) return;
    this.stopWorker(index);
    this.report(`Worker ${index + 1} ${cause}, and the other threads have taken its share.`);
  }

  private stopWorker(index: number): void {
    if (!this.queue) return;
    Atomics.store(this.queue.states, index, STOPPED);
    Atomics.notify(this.queue.job, UNCLAIMED);
    this.workers[index]?.stop();
    this.workers[index] = undefined;
  }
}

function sharedInteger(): Int32Array | undefined {
  return globalThis.SharedArrayBuffer && new Int32Array(new SharedArrayBuffer(4));
}
