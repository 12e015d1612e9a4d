import type { Kernel } from '../wasm/generated.ts';

/**
 * The characters that a system is to run over on the main thread, which may be a part of the crowd.
 * Workers run the kernel's `runPiece` in its place.
 */
export interface Batch {
  readonly kernel: Kernel;
  /** The address of their slots, one i32 each. */
  list: number;
  count: number;
}
