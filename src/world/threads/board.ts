// The shared arrays through which the main thread hands out a job, piece by piece.
// A thread first takes a ticket, which promises it a piece, and then the first that is free from its
// own place in the crowd on. So characters tend to stay with one core, and in its cache.
import { PIECE } from '../../wasm/generated.ts';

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
  /** By piece: the number of the last job in which it was claimed. */
  readonly claimed: Int32Array;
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
    claimed: integers(pieces),
    finished: integers(pieces),
    states: integers(workers),
    times: new Float64Array(new SharedArrayBuffer(8 * workers)),
  };
}

/** Gives the first piece from `from` on that is now this thread's, or -1 when none is left. */
export function claimPiece({ job, claimed }: Board, from = 0): number {
  if (Atomics.sub(job, UNCLAIMED, 1) <= 0) return -1;
  const pieces = Math.ceil(job[COUNT] / PIECE);
  for (let tries = 0; tries < pieces; tries++) {
    const piece = (from + tries) % pieces;
    if (Atomics.exchange(claimed, piece, job[NUMBER]) !== job[NUMBER]) return piece;
  }
  return -1;
}
