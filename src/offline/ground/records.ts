// The kernel's `Floor` and `Wall` records, written from staged triangles and read back as corners.
import { LAYOUT } from '../../wasm/generated.ts';
import { STAGED_STRIDE, SURFACE } from './staging.ts';
import { CORNER_STRIDE } from './surface.ts';
import { inBatches, type Task } from './task.ts';

/** Floors overlap by this many metres, which closes the cracks that rounding leaves in a mesh. */
const OVERLAP = 1e-5;
/** The limit on that as a fraction of the triangle, or a sliver would grow into a spike. */
const MAX_OVERLAP = 1e-4;

const FLOOR = LAYOUT.Floor.fields;
const WALL = LAYOUT.Wall.fields;
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

/** For each floor: see open-floors.ts, next-floors.ts and rims.ts. */
export interface FloorLinks {
  readonly isOpen: Uint8Array;
  readonly next: Int32Array;
  readonly rims: Uint8Array;
  readonly rimCorners: Uint8Array;
}

/** Rotates a bit for each corner, as the first corner is the last in a record. */
const inRecordOrder = (bits: number): number => (bits >> 1) | ((bits & 1) << 2);

/** Overwrites each staged triangle with its record. */
export function* writeFloors(
  staged: Float64Array,
  { isOpen, next, rims, rimCorners }: FloorLinks,
): Task<DataView> {
  const records = new DataView(staged.buffer);
  yield* inBatches(isOpen.length, (first, end) => {
    for (let floor = first; floor < end; floor++) {
      const at = floor * LAYOUT.Floor.size;
      const surface = staged[floor * STAGED_STRIDE + SURFACE];
      writePlane(records, at, staged, floor * STAGED_STRIDE);
      records.setInt32(at + FLOOR.surface.offset, surface, true);
      records.setUint8(at + FLOOR.isOpen.offset, isOpen[floor]);
      records.setUint8(at + FLOOR.rims.offset, inRecordOrder(rims[floor]));
      records.setUint8(at + FLOOR.rimCorners.offset, inRecordOrder(rimCorners[floor]));
      records.setInt32(at + FLOOR.pastThird.offset, next[3 * floor], true);
      records.setInt32(at + FLOOR.pastU.offset, next[3 * floor + 1], true);
      records.setInt32(at + FLOOR.pastV.offset, next[3 * floor + 2], true);
    }
  });
  return records;
}

/** A floor's barycentric coordinates, height and normal. It reads all before it writes any. */
function writePlane(records: DataView, at: number, staged: Float64Array, row: number): void {
  const x = staged[row];
  const y = staged[row + 1];
  const z = staged[row + 2];
  const ux = staged[row + 3] - x;
  const uy = staged[row + 4] - y;
  const uz = staged[row + 5] - z;
  const vx = staged[row + 6] - x;
  const vy = staged[row + 7] - y;
  const vz = staged[row + 8] - z;
  const area = ux * vz - uz * vx;
  const overU = overlapAt(vx, vz, area);
  const overV = overlapAt(ux, uz, area);
  const growth = 1 + overU + overV + overlapAt(ux - vx, uz - vz, area);
  const heightByX = (uy * vz - vy * uz) / area;
  const heightByZ = (vy * ux - uy * vx) / area;
  const normalY = 1 / Math.sqrt(1 + heightByX * heightByX + heightByZ * heightByZ);

  records.setFloat64(at + FLOOR.uByX.offset, vz / area / growth, true);
  records.setFloat64(at + FLOOR.uByZ.offset, -vx / area / growth, true);
  records.setFloat64(at + FLOOR.u.offset, ((z * vx - x * vz) / area + overU) / growth, true);
  records.setFloat64(at + FLOOR.vByX.offset, -uz / area / growth, true);
  records.setFloat64(at + FLOOR.vByZ.offset, ux / area / growth, true);
  records.setFloat64(at + FLOOR.v.offset, ((x * uz - z * ux) / area + overV) / growth, true);
  records.setFloat64(at + FLOOR.heightByX.offset, heightByX, true);
  records.setFloat64(at + FLOOR.heightByZ.offset, heightByZ, true);
  records.setFloat64(at + FLOOR.height.offset, y - heightByX * x - heightByZ * z, true);
  const normal = at + FLOOR.normal.offset;
  records.setFloat32(normal, -heightByX * normalY, true);
  records.setFloat32(normal + FLOAT_BYTES, normalY, true);
  records.setFloat32(normal + 2 * FLOAT_BYTES, -heightByZ * normalY, true);
  records.setFloat32(normal + 3 * FLOAT_BYTES, 0, true);
}

/** How far a floor reaches past an edge, as a fraction of the way to the opposite corner. */
function overlapAt(edgeX: number, edgeZ: number, area: number): number {
  const overlap = (OVERLAP * Math.sqrt(edgeX * edgeX + edgeZ * edgeZ)) / Math.abs(area);
  return overlap < MAX_OVERLAP ? overlap : MAX_OVERLAP;
}

/** Gives the records, and the index of each wall's surface, for which a record has no room. */
export function* writeWalls(staged: Float64Array): Task<[records: DataView, surfaces: Int32Array]> {
  const surfaces = new Int32Array(staged.length / STAGED_STRIDE);
  const records = new DataView(new ArrayBuffer(surfaces.length * LAYOUT.Wall.size));
  const writeCorner = (at: number, corner: number): void => {
    records.setFloat32(at, staged[corner], true);
    records.setFloat32(at + FLOAT_BYTES, staged[corner + 1], true);
    records.setFloat32(at + 2 * FLOAT_BYTES, staged[corner + 2], true);
  };
  yield* inBatches(surfaces.length, (first, end) => {
    for (let wall = first; wall < end; wall++) {
      const row = wall * STAGED_STRIDE;
      const a = staged[row + 1];
      const b = staged[row + CORNER_STRIDE + 1];
      const c = staged[row + 2 * CORNER_STRIDE + 1];
      const low = a <= b && a <= c ? 0 : b <= c ? 1 : 2;
      const high = c >= a && c >= b ? 2 : b >= a ? 1 : 0;
      const at = wall * LAYOUT.Wall.size;
      writeCorner(at + WALL.low.offset, row + low * CORNER_STRIDE);
      writeCorner(at + WALL.middle.offset, row + (3 - low - high) * CORNER_STRIDE);
      writeCorner(at + WALL.high.offset, row + high * CORNER_STRIDE);
      surfaces[wall] = staged[row + SURFACE];
    }
  });
  return [records, surfaces];
}

export function floorNormalY(records: DataView, floor: number): number {
  return records.getFloat32(floor * LAYOUT.Floor.size + FLOOR.normal.offset + FLOAT_BYTES, true);
}

export function floorSurface(records: DataView, floor: number): number {
  return records.getInt32(floor * LAYOUT.Floor.size + FLOOR.surface.offset, true);
}

/** A floor's corners are where its barycentric u and v are 0 or 1. */
export function floorCorners(records: DataView, floor: number): number[] {
  const read = (name: keyof typeof FLOOR): number =>
    records.getFloat64(floor * LAYOUT.Floor.size + FLOOR[name].offset, true);
  const [uByX, uByZ, vByX, vByZ] = [read('uByX'), read('uByZ'), read('vByX'), read('vByZ')];
  const determinant = uByX * vByZ - uByZ * vByX;
  const corners: number[] = [];
  for (let corner = 0; corner < 3; corner++) {
    const u = Number(corner === 1) - read('u');
    const v = Number(corner === 2) - read('v');
    const x = (u * vByZ - v * uByZ) / determinant;
    const z = (v * uByX - u * vByX) / determinant;
    corners.push(x, read('height') + read('heightByX') * x + read('heightByZ') * z, z);
  }
  return corners;
}

export function wallCorners(records: DataView, wall: number): number[] {
  const corners: number[] = [];
  for (const { offset } of [WALL.low, WALL.middle, WALL.high]) {
    for (let axis = 0; axis < CORNER_STRIDE; axis++) {
      corners.push(records.getFloat32(wall * LAYOUT.Wall.size + offset + axis * FLOAT_BYTES, true));
    }
  }
  return corners;
}
