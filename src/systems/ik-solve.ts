import type { Batch } from './batch.ts';

/** Moves the pelvis and the legs on to what the rays found, and then other bones to their goals. */
export function ikSolve({ kernel, list, count }: Batch): void {
  kernel.runIkSolve(list, count);
}
