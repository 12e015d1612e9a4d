// A probe that has just left a floor most likely lands on the one beyond that edge.
import { cellAt, leafAt, type Grid } from './grid.ts';
import { STAGED_STRIDE } from './staging.ts';
import { CORNER_STRIDE } from './surface.ts';
import { inBatches, type Task } from './task.ts';

/** How far beyond the middle of an edge to look, as a fraction of the way from the opposite corner. */
const BEYOND = 0.01;
/** Metres by which the floor beyond an edge must be higher or lower for that to be a step. */
const MIN_STEP = 0.04;
/** The most floors round one corner that are followed. */
const MAX_FAN = 16;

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
      exit = cornerLike(staged, other, floor, 3 - corner - exit);
      corner = cornerLike(staged, other, floor, corner);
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
function cornerLike(staged: Float64Array, floor: number, other: number, corner: number): number {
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
function pastEdge(corners: Float64Array, first: number, opposite: number): number {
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
function sideOf(corners: Float64Array, from: number, to: number, x: number, z: number): number {
  return (corners[from] - x) * (corners[to + 2] - z) - (corners[from + 2] - z) * (corners[to] - x);
}
