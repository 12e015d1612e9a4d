import type { Vec3 } from '../../math/types.ts';
import { buildGrid } from './build-grid.ts';
import type { Grid } from './grid.ts';
import { findNextFloors } from './next-floors.ts';
import { findOpenFloors } from './open-floors.ts';
import { writeFloors, writeWalls } from './records.ts';
import { findRimCorners, findRims } from './rims.ts';
import { stageTriangles } from './staging.ts';
import type { Surface } from './surface.ts';
import { stage, type Task } from './task.ts';

export interface TriangleGrid {
  readonly grid: Grid;
  /** The kernel's `Floor` or `Wall` records. */
  readonly records: DataView;
}

export interface BakedTriangles {
  /** The point in the world from which the grids and their triangles are measured. */
  readonly origin: Vec3;
  /** The furthest that any triangle reaches from the y axis. */
  readonly radius: number;
  readonly surfaceCount: number;
  readonly floors: TriangleGrid;
  readonly walls: TriangleGrid;
  /** For each wall, the index of its surface. */
  readonly wallSurfaces: Int32Array;
}

/** In metres. A probe reads one cell of floors; a body reads all the cells of walls round it. */
const MIN_FLOOR_CELL = 0.1;
const MIN_WALL_CELL = 0.75;

/** The fractions are roughly the time that each stage takes on a typical level. */
export function* bakeTriangles(surfaces: readonly Surface[]): Task<BakedTriangles> {
  const { origin, radius, floors, walls } = yield* stage(0, 0.25, stageTriangles(surfaces));
  const wallGrid = yield* stage(0.25, 0.35, buildGrid(walls, MIN_WALL_CELL));
  const [wallRecords, wallSurfaces] = yield* stage(0.35, 0.4, writeWalls(walls));
  const grid = yield* stage(0.4, 0.65, buildGrid(floors, MIN_FLOOR_CELL));
  const isOpen = yield* stage(0.65, 0.8, findOpenFloors(floors, grid));
  const next = yield* stage(0.8, 0.92, findNextFloors(floors, grid, isOpen));
  const rims = yield* stage(0.92, 0.94, findRims(floors, next));
  const rimCorners = yield* stage(0.94, 0.95, findRimCorners(floors, next, rims));
  const records = yield* stage(0.95, 1, writeFloors(floors, { isOpen, next, rims, rimCorners }));
  return {
    origin,
    radius,
    surfaceCount: surfaces.length,
    floors: { grid, records },
    walls: { grid: wallGrid, records: wallRecords },
    wallSurfaces,
  };
}
