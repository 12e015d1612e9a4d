// How far a character's points range over a series of poses. Lengths are in metres.
import type { vec3 } from 'gl-matrix';

/** In heights: a jump from the end of a loop to its start that is too small to count. */
const SEAM = 1e-3;

export interface Extent {
  /** From half-way up the character at rest to the furthest point. */
  readonly reach: number;
  /** Of any point: between any two of its places, and from its place in the central pose. */
  readonly range: number;
  readonly deviation: number;
  /** The last pose is like the first, so nothing jumps when they loop. */
  readonly isSeamless: boolean;
}

/** Three floats for each point of each joint. */
export function packPoints(joints: readonly (readonly vec3[])[]): Float32Array {
  const points = joints.flat();
  const packed = new Float32Array(3 * points.length);
  points.forEach((point, i) => packed.set(point, 3 * i));
  return packed;
}

/** The furthest that any packed point is from its counterpart. */
export function furthestApart(points: Float32Array, others: Float32Array): number {
  let square = 0;
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at] - others[at];
    const y = points[at + 1] - others[at + 1];
    const z = points[at + 2] - others[at + 2];
    square = Math.max(square, x * x + y * y + z * z);
  }
  return Math.sqrt(square);
}

/** `central` is the index of the pose that is nearest to the middle of every point's range. */
export function extentOf(
  poses: readonly Float32Array[],
  height: number,
): Extent & { central: number } {
  const [first] = poses;
  const low = first.map((_, at) => poses.reduce((min, pose) => Math.min(min, pose[at]), Infinity));
  const high = first.map((_, at) =>
    poses.reduce((max, pose) => Math.max(max, pose[at]), -Infinity),
  );
  const distancesTo = (points: Float32Array): number[] =>
    poses.map((pose) => furthestApart(pose, points));
  const offCentre = distancesTo(low.map((min, at) => (min + high[at]) / 2));
  const central = offCentre.indexOf(Math.min(...offCentre));
  return {
    reach: Math.max(...distancesTo(first.map((_, at) => (at % 3 === 1 ? height / 2 : 0)))),
    range: furthestApart(low, high),
    deviation: Math.max(...distancesTo(poses[central])),
    isSeamless: furthestApart(first, poses[poses.length - 1]) <= SEAM * height,
    central,
  };
}
