// Every function here is inlined.
import { itemAt } from '../math/memory';
import { Grid } from './records';

function cellAlong(cells: f64, count: i32): i32 {
  return min<i32>(max<i32>(<i32>cells, 0), count - 1);
}

export function columnAt(grid: Grid, x: f64): i32 {
  return cellAlong((x - grid.minX) * grid.cellsPerMetre, grid.columns);
}

export function rowAt(grid: Grid, z: f64): i32 {
  return cellAlong((z - grid.minZ) * grid.cellsPerMetre, grid.rows);
}

/** A row's cells follow each other, so a run of them is one range of entries. */
export function firstEntry(grid: Grid, row: i32, column: i32): i32 {
  return itemAt<i32>(grid.starts, row * grid.columns + column);
}
