import type { Batch } from './batch.ts';

/** Turns the final pose into the bone palette, and marks it as changed. */
export function skinningUpload({ kernel, list, count }: Batch): void {
  kernel.runSkinningUpload(list, count);
}
