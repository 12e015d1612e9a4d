import { isSet, itemAt, recordAt } from '../math/memory';
import { columnAt, firstEntry, rowAt } from './grid';
import { Floor, Grid } from './records';

/** The share of a triangle, along each edge, that its neighbours may overlap. */
export const RIM: f64 = 2e-4;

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

/** Whether a floor, which may be unset, lies between two heights at a point inside its rim. */
// inline
export function isFoundAt(floor: Floor, x: f64, z: f64, bottom: f64, top: f64): bool {
  if (!isSet(floor) || !covers(floor, f64x2.splat(x), f64x2.splat(z), RIM)) return false;
  const height = heightOn(floor, x, z);
  return height <= top && height >= bottom;
}

/** The highest triangle between two heights at a point; unset if there is none. */
// inline
export function highestFloor(grid: Grid, x: f64, z: f64, bottom: f64, top: f64): Floor {
  const row = rowAt(grid, z);
  const column = columnAt(grid, x);
  const end = firstEntry(grid, row, column + 1);
  const entries = grid.entries;
  const triangles = grid.triangles;
  let highest = changetype<Floor>(0);
  for (let entry = firstEntry(grid, row, column); entry < end; entry++) {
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
