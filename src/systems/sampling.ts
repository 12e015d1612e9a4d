import type { Batch } from './batch.ts';

/** Writes one local pose for each clip that has any weight. */
export function sampling({ kernel, list, count }: Batch): void {
  kernel.runSampling(list, count);
}
