import type { Batch } from './batch.ts';

/** Moves each root over the ground, and advances its clips and its gait. */
export function locomotion({ kernel, list, count }: Batch): void {
  kernel.runLocomotion(list, count);
}
