// The shared arrays through which the main thread hands out a job, piece by piece.

/** Indices into `Board.job`. Only the first changes while a piece is out. */
export const UNCLAIMED = 0;
export const NUMBER = 1;
export const SYSTEMS = 2;
export const LIST = 3;
export const COUNT = 4;
const JOB_FIELDS = 5;

/** What a worker is doing. */
export const IDLE = 0;
export const BUSY = 1;
export const DISMISSED = 2;

export interface Board {
  readonly job: Int32Array;
  /** By piece: the number of the last job that finished it, or minus that if it failed. */
  readonly finished: Int32Array;
  /** By worker: what it is doing, and the milliseconds that it has spent on this job. */
  readonly states: Int32Array;
  readonly times: Float64Array;
}

export function createBoard(pieces: number, workers: number): Board {
  const integers = (count: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * count));
  return {
    job: integers(JOB_FIELDS),
    finished: integers(pieces),
    states: integers(workers),
    times: new Float64Array(new SharedArrayBuffer(8 * workers)),
  };
}

/** Gives the index of a piece that is now this thread's, or -1 when none is left. */
export function claimPiece({ job }: Board): number {
  return Math.max(Atomics.sub(job, UNCLAIMED, 1), 0) - 1;
}
