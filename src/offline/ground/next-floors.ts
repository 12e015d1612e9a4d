// A probe that has just left a floor most likely lands on the one beyond that edge.
import { cellAt, leafAt, type Grid } from './grid.ts';
import { STAGED_STRIDE } from './staging.ts';
import { CORNER_STRIDE } from './surface.ts';
import { inBatches, type Task } from './task.ts';

/** How far beyond the middle of an edge to look, as a fraction of the way from the opposite corner. */
const BEYOND = 0.01;

/** For each open floor, and the edge opposite each of its corners: an open floor there, or -1. */
export function* findNextFloors(
  staged: Float64Array,
  grid: Grid,
  isOpen: Uint8Array,
): Task<Int32Array> {
  const next = new Int32Array(3 * isOpen.length);
  yield* inBatches(isOpen.length, (first, end) => {
    for (let floor = first; floor < end; floor++) {
      for (let corner = 0; corner < 3; corner++) {
        // In a regular mesh, this quad's neighbours are one quad on from the last one's.
        const guess = floor < 2 ? 0 : next[3 * (floor - 2) + corner] + 2;
        next[3 * floor + corner] = isOpen[floor]
          ? nextFloor(staged, grid, isOpen, floor, corner, guess)
          : -1;
      }
    }
  });
  return next;
}

function nextFloor(
  staged: Float64Array,
  grid: Grid,
  isOpen: Uint8Array,
  floor: number,
  corner: number,
  guess: number,
): number {
  const at = floor * STAGED_STRIDE;
  const x = pastEdge(staged, at, at + corner * CORNER_STRIDE);
  const z = pastEdge(staged, at + 2, at + corner * CORNER_STRIDE + 2);
  if (guess < isOpen.length && isOpen[guess] && contains(staged, guess * STAGED_STRIDE, x, z))
    return guess;
  const { shape, starts, entries } = leafAt(grid, x, z);
  const cell = cellAt(shape, x, z);
  for (let entry = starts[cell]; entry < starts[cell + 1]; entry++) {
    const other = entries[entry];
    if (other !== floor && isOpen[other] && contains(staged, other * STAGED_STRIDE, x, z))
      return other;
  }
  return -1;
}

/**
 * On one axis. `first` and `opposite` are where the first corner and the edge's opposite have it.
 */
export function pastEdge(corners: Float64Array, first: number, opposite: number): number {
  const sum = corners[first] + corners[first + CORNER_STRIDE] + corners[first + 2 * CORNER_STRIDE];
  const middle = (sum - corners[opposite]) / 2;
  return middle + BEYOND * (middle - corners[opposite]);
}

function contains(corners: Float64Array, first: number, x: number, z: number): boolean {
  const second = first + CORNER_STRIDE;
  const third = second + CORNER_STRIDE;
  const side = sideOf(corners, first, second, x, z);
  return (
    side * sideOf(corners, second, third, x, z) >= 0 &&
    side * sideOf(corners, third, first, x, z) >= 0
  );
}

/** Its sign says on which side of the line between two corners a point lies. */
export function sideOf(
  corners: Float64Array,
  from: number,
  to: number,
  x: number,
  z: number,
): number {
  return (corners[from] - x) * (corners[to + 2] - z) - (corners[from + 2] - z) * (corners[to] - x);
}
