import type { Batch } from './batch.ts';

/** Probes the ground: footholds and swing paths for planted feet, heights for reactive ones. */
export function raycast({ kernel, list, count }: Batch): void {
  kernel.runRaycast(list, count);
}
