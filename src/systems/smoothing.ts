import type { Batch } from './batch.ts';

/** Limits how fast the IK's change to an unlocked leg can itself change. */
export function smoothing({ kernel, list, count }: Batch): void {
  kernel.runSmoothing(list, count);
}
