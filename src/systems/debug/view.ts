import type { DebugOptions, ShapeList } from '../../components/debug-shapes.ts';
import type { Vec3 } from '../../math/types.ts';

/** What is remembered about one watched character. */
export interface Watched {
  readonly entity: number;
  /** The address of its RayLog. */
  readonly rayLog: number;
  /** Outlines, the oldest first, and the step of each foot that left the last one. */
  readonly footprints: Vec3[][];
  readonly lastSteps: number[];
}

export interface DebugView {
  options: DebugOptions;
  /** By slot. */
  readonly watched: Map<number, Watched>;
  readonly shapes: ShapeList;
  /** The address of a vector for the kernel's answers. */
  readonly answer: number;
}
