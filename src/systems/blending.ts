import type { Batch } from './batch.ts';

/** Mixes those poses into one, and finds its legs in character space. */
export function blending({ kernel, list, count }: Batch): void {
  kernel.runBlending(list, count);
}
