import { itemAt, prefetchRecord, recordAt } from '../math/memory.as';
import { maxInt } from '../math/scalar.as';
import { lowestLane, xOf, zOf } from '../math/vector.as';
import { columnAt, firstEntry, rowAt, subgridOf } from './grid.as';
import { Floor, Grid } from './records.as';

/** The share of a triangle, along each edge, that its neighbours may overlap. */
export const RIM: f64 = 2e-4;
/** A point further off a floor than this many times its width is looked up in the grid. */
const NEAR: f32 = 8;
const MAX_STEPS: i32 = 5;

// inline
function covers(floor: Floor, x: v128, z: v128, rim: f64): bool {
  const at = changetype<usize>(floor);
  const byX = f64x2.mul(v128.load(at, offsetof<Floor>('uByX')), x);
  const byZ = f64x2.mul(v128.load(at, offsetof<Floor>('uByZ')), z);
  const uv = f64x2.add(f64x2.add(byX, byZ), v128.load(at, offsetof<Floor>('u')));
  const third = f64x2.sub(f64x2.sub(f64x2.splat(1), uv), v128.shuffle<f64>(uv, uv, 1, 0));
  return i64x2.all_true(f64x2.ge(f64x2.pmin(uv, third), f64x2.splat(rim)));
}

// inline
export function heightOn(floor: Floor, x: f64, z: f64): f64 {
  return floor.height + floor.heightByX * x + floor.heightByZ * z;
}

/** A point's three barycentric coordinates, and 1. Edges are numbered by the lane that is 0 along them. */
// inline
export function placeOn(floor: Floor, x: f64, z: f64): v128 {
  const u = <f32>(floor.uByX * x + floor.uByZ * z + floor.u);
  const v = <f32>(floor.vByX * x + floor.vByZ * z + floor.v);
  return f32x4(u, v, 1 - u - v, 1);
}

/** How `placeOn` changes for each metre, with the floor's rise in the fourth lane. */
// inline
export function changeAlong(floor: Floor, direction: v128): v128 {
  const x = <f64>xOf(direction);
  const z = <f64>zOf(direction);
  const u = <f32>(floor.uByX * x + floor.uByZ * z);
  const v = <f32>(floor.vByX * x + floor.vByZ * z);
  return f32x4(u, v, -u - v, <f32>(floor.heightByX * x + floor.heightByZ * z));
}

// inline
export function indexPast(floor: Floor, edge: i32): i32 {
  return itemAt<i32>(changetype<usize>(floor) + offsetof<Floor>('pastU'), edge);
}

// inline
export function isRim(floor: Floor, edge: i32): bool {
  return ((floor.rims >> <u8>edge) & 1) !== 0;
}

/**
 * The open floor at a point, by a few steps from one that is near it; unset if that finds none.
 * It spares the grid's lookups, each of which waits for the one before.
 */
// inline
export function walkTo(grid: Grid, from: Floor, x: f64, z: f64): Floor {
  let floor = from;
  for (let steps = 0; ; steps++) {
    const place = placeOn(floor, x, z);
    const lowest = lowestLane(place);
    if (lowest >= <f32>RIM) return floor;
    const edge = ctz<i32>(i32x4.bitmask(f32x4.eq(place, f32x4.splat(lowest))) | 4);
    const next = indexPast(floor, edge);
    if (i32(next < 0) | i32(steps === MAX_STEPS) | i32(!(lowest > -NEAR))) break;
    floor = recordAt<Floor>(grid.triangles, next);
  }
  return changetype<Floor>(0);
}

/** The three that lie past its edges. */
// inline
export function prefetchFloorsPast(grid: Grid, floor: Floor): void {
  for (let edge = 0; edge < 3; edge++) {
    const next = indexPast(floor, edge);
    prefetchRecord<Floor>(recordAt<Floor>(grid.triangles, maxInt(next, 0)));
  }
}

/** The highest triangle between two heights at a point; unset if there is none. */
// inline
export function highestFloor(root: Grid, x: f64, z: f64, bottom: f64, top: f64): Floor {
  let grid = root;
  let start = 0;
  let end = 0;
  while (true) {
    const row = rowAt(grid, z);
    const column = columnAt(grid, x);
    start = firstEntry(grid, row, column);
    end = firstEntry(grid, row, column + 1);
    if (!grid.subgrids || start === end) break;
    const first = itemAt<i32>(grid.entries, start);
    if (first >= 0) break;
    grid = subgridOf(grid, first);
  }
  const entries = grid.entries;
  const triangles = grid.triangles;
  let highest = changetype<Floor>(0);
  for (let entry = start; entry < end; entry++) {
    const floor = recordAt<Floor>(triangles, itemAt<i32>(entries, entry));
    if (!covers(floor, f64x2.splat(x), f64x2.splat(z), 0)) continue;
    const height = heightOn(floor, x, z);
    if (height > top || height < bottom) continue;
    highest = floor;
    if (floor.isOpen && covers(floor, f64x2.splat(x), f64x2.splat(z), RIM)) break;
    bottom = height;
  }
  return highest;
}
