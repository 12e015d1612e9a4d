// A world's workers. The main thread takes pieces too, so it never waits for one to wake.
import { PIECE } from '../../wasm/generated.ts';
import { compileKernel, type Instance } from '../../wasm/instance.ts';
import { createScratch, type Scratch } from '../scratch.ts';
import { BUSY, COUNT, DISMISSED, LIST, NUMBER, SYSTEMS, UNCLAIMED } from './board.ts';
import { claimPiece, createBoard, type Board } from './board.ts';
import { startWorker, type RunningWorker } from './start-worker.ts';

/** With fewer characters than this, waking the workers costs more than they save. */
export const SMALLEST_SHARED_CROWD = 500;
/** Milliseconds. A piece takes under one, so a worker that is this late is taken for dead. */
const PATIENCE = 500;
/** The most that one look at the clock counts for: this thread may have been stopped too. */
const LONGEST_GLANCE = 10;
/** Milliseconds of spinning, after which the worker may need this thread's core. */
const SPIN = 1;

/** Runs a job over `count` slots from the address `list`, on the main thread. */
export type RunPiece = (list: number, count: number) => void;

export class Crew {
  /** As asked for, the main one included. */
  readonly threads: number;
  readonly scratches: Scratch[] = [];
  /** By index; undefined once it has gone. */
  readonly workers: (RunningWorker | undefined)[] = [];
  /** Why there are fewer workers than were asked for. */
  trouble: string | undefined;
  /** Milliseconds that the main thread waited in the last job. */
  waited = 0;
  board: Board | undefined;
  private jobs = 0;
  /** A page's main thread may not sleep. */
  private readonly nap = 'document' in globalThis ? undefined : sharedInteger();

  constructor(threads: number) {
    this.threads = threads;
  }

  get isWorking(): boolean {
    return this.workers.some(Boolean);
  }

  async hire(instance: Instance, stores: number, capacity: number, count: number): Promise<void> {
    const module = await compileKernel(true);
    const board = (this.board = createBoard(Math.ceil(capacity / PIECE), count));
    const { memory } = instance.heap;
    const starts = Array.from({ length: count }, async (_, index) => {
      const { address: scratch } = (this.scratches[index] = createScratch(instance));
      const briefing = { ...board, module, memory, index, stores, scratch };
      try {
        this.workers[index] = await startWorker(briefing, () => this.lose(index, 'has ended'));
      } catch (error) {
        const cause = error instanceof Error ? error.message : String(error);
        this.report(`A worker could not start: ${cause}.`);
      }
    });
    await Promise.all(starts);
  }

  report(trouble: string): void {
    if (trouble !== this.trouble) console.warn(`Surefoot is using fewer threads. ${trouble}`);
    this.trouble = trouble;
  }

  stop(): void {
    this.workers.forEach((_, index) => this.dismiss(index));
  }

  /** Lets the workers start on `systems`, a mask of `JOB_` bits. `finish` must follow. */
  begin(systems: number, list: number, count: number): void {
    if (!this.board) return;
    const { job, times } = this.board;
    times.fill(0);
    job[NUMBER] = this.jobs = (this.jobs % 2 ** 30) + 1;
    job[SYSTEMS] = systems;
    job[LIST] = list;
    job[COUNT] = count;
    Atomics.store(job, UNCLAIMED, Math.ceil(count / PIECE));
    Atomics.notify(job, UNCLAIMED);
  }

  /** Takes pieces until none is left, and then redoes any that a worker has dropped. */
  finish(run: RunPiece): void {
    const { board } = this;
    if (!board) return;
    const { job, finished } = board;
    const take = (piece: number): void => {
      finished[piece] = this.jobs;
      run(job[LIST] + 4 * PIECE * piece, Math.min(job[COUNT] - PIECE * piece, PIECE));
    };
    for (let piece = claimPiece(board); piece >= 0; piece = claimPiece(board, piece + 1))
      take(piece);

    const start = performance.now();
    const pieces = Math.ceil(job[COUNT] / PIECE);
    let isLate = false;
    for (let piece = 0; piece < pieces && !isLate; piece++) isLate = !this.waitFor(board, piece);
    this.waited = performance.now() - start;
    for (let index = 0; index < this.workers.length; index++) {
      const state = Atomics.load(board.states, index);
      if (state === DISMISSED) this.lose(index, 'has failed');
      else if (state === BUSY && isLate) this.lose(index, 'has stopped answering');
    }
    for (let piece = 0; piece < pieces; piece++) {
      if (Atomics.load(finished, piece) !== this.jobs) take(piece);
    }
  }

  /** False if the piece's worker has neither finished nor failed in good time. */
  private waitFor({ finished }: Board, piece: number): boolean {
    if (Math.abs(Atomics.load(finished, piece)) === this.jobs) return true;
    for (let waited = 0, last = performance.now(); waited < PATIENCE;) {
      if (Math.abs(Atomics.load(finished, piece)) === this.jobs) return true;
      if (this.nap && waited > SPIN) Atomics.wait(this.nap, 0, 0, SPIN / 4);
      const now = performance.now();
      waited += Math.min(now - last, LONGEST_GLANCE);
      last = now;
    }
    return false;
  }

  private lose(index: number, cause: string): void {
    if (!this.workers[index]) return;
    this.dismiss(index);
    this.report(`Worker ${index + 1} ${cause}, and the other threads have taken its share.`);
  }

  private dismiss(index: number): void {
    if (!this.board) return;
    Atomics.store(this.board.states, index, DISMISSED);
    Atomics.notify(this.board.job, UNCLAIMED);
    this.workers[index]?.stop();
    this.workers[index] = undefined;
  }
}

function sharedInteger(): Int32Array | undefined {
  return globalThis.SharedArrayBuffer && new Int32Array(new SharedArrayBuffer(4));
}
