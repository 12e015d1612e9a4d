import type { Kernel } from '../wasm/generated.ts';

/** The characters that a system is to run over, on this thread. */
export interface Batch {
  readonly kernel: Kernel;
  /** The address of their slots, one i32 each. */
  list: number;
  count: number;
}
