import type { Batch } from './batch.ts';

/** Turns sticks, paths and wandering into a wished heading and speed, and notes who is where. */
export function input({ kernel, list, count }: Batch): void {
  kernel.runInput(list, count);
}
