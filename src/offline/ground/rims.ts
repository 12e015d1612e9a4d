// A rim is an edge of a floor at which the ground steps or ends.
import { pastEdge, sideOf } from './next-floors.ts';
import { STAGED_STRIDE } from './staging.ts';
import { CORNER_STRIDE } from './surface.ts';
import { inBatches, type Task } from './task.ts';

/** Metres by which the floor beyond an edge must be higher or lower for that to be a step. */
const MIN_STEP = 0.04;
/** The most floors round one corner that are followed. */
const MAX_FAN = 16;

/** For each floor, a bit for the edge opposite each corner if that is a step, or has no open floor past it. */
export function* findRims(staged: Float64Array, next: Int32Array): Task<Uint8Array> {
  const rims = new Uint8Array(next.length / 3);
  yield* inBatches(rims.length, (first, end) => {
    for (let edge = 3 * first; edge < 3 * end; edge++) {
      const [floor, corner] = [Math.floor(edge / 3), edge % 3];
      if (next[edge] < 0 || isStep(staged, floor, corner, next[edge])) rims[floor] |= 1 << corner;
    }
  });
  return rims;
}

/** For each floor, a bit for each corner that lies at the end of a rim, its own or another floor's. */
export function* findRimCorners(
  staged: Float64Array,
  next: Int32Array,
  rims: Uint8Array,
): Task<Uint8Array> {
  const corners = new Uint8Array(rims.length);
  const markFan = (floor: number, corner: number, exit: number): void => {
    for (let count = 0; count < MAX_FAN && corner >= 0; count++) {
      corners[floor] |= 1 << corner;
      // At a T-junction the two floors share no edge to go on from.
      if (exit < 0 || rims[floor] & (1 << exit)) return;
      const other = next[3 * floor + exit];
      // It goes on by the edge opposite the far end of the one that it came by.
      exit = matchingCorner(staged, other, floor, 3 - corner - exit);
      corner = matchingCorner(staged, other, floor, corner);
      floor = other;
    }
  };
  yield* inBatches(rims.length, (first, end) => {
    for (let edge = 3 * first; edge < 3 * end; edge++) {
      const [floor, opposite] = [Math.floor(edge / 3), edge % 3];
      if (!(rims[floor] & (1 << opposite))) continue;
      markFan(floor, (opposite + 1) % 3, (opposite + 2) % 3);
      markFan(floor, (opposite + 2) % 3, (opposite + 1) % 3);
    }
  });
  return corners;
}

/** The corner of `floor` that lies over or under one of another floor's, or -1. */
function matchingCorner(
  staged: Float64Array,
  floor: number,
  other: number,
  corner: number,
): number {
  const like = other * STAGED_STRIDE + corner * CORNER_STRIDE;
  for (let i = 0, at = floor * STAGED_STRIDE; i < 3; i++, at += CORNER_STRIDE)
    if (staged[at] === staged[like] && staged[at + 2] === staged[like + 2]) return i;
  return -1;
}

function isStep(staged: Float64Array, floor: number, corner: number, other: number): boolean {
  const at = floor * STAGED_STRIDE;
  const opposite = at + corner * CORNER_STRIDE;
  const x = pastEdge(staged, at, opposite);
  const z = pastEdge(staged, at + 2, opposite + 2);
  let [height, area] = [0, 0];
  for (let i = 0, first = other * STAGED_STRIDE; i < 3; i++) {
    const weight = sideOf(
      staged,
      first + ((i + 1) % 3) * CORNER_STRIDE,
      first + ((i + 2) % 3) * CORNER_STRIDE,
      x,
      z,
    );
    height += weight * staged[first + i * CORNER_STRIDE + 1];
    area += weight;
  }
  return Math.abs(height / area - pastEdge(staged, at + 1, opposite + 1)) > MIN_STEP;
}
