// Everything here is measured from the ground's own origin.
import { itemAt, recordAt } from '../math/memory.as';
import { TINY, clamp, max, min } from '../math/scalar.as';
import { addScaled, dot, horizontal, length, lerp, subtract } from '../math/vector.as';
import { xOf, yOf, zOf } from '../math/vector.as';
import { columnAt, firstEntry, rowAt, subgridOf } from './grid.as';
import { Grid, Wall } from './records.as';

// inline
function atHeight(low: v128, high: v128, y: f32): v128 {
  return horizontal(lerp(low, high, (y - yOf(low)) / (yOf(high) - yOf(low))));
}

/** The shorter of `best` and the offset from the origin to a segment. */
// inline
function nearer(best: v128, start: v128, end: v128): v128 {
  const along = subtract(end, start);
  const t = clamp(-dot(start, along) / max(dot(along, along), TINY), 0, 1);
  const offset = addScaled(start, along, t);
  return dot(offset, offset) < dot(best, best) ? offset : best;
}

/** Like `nearer`, for the outline from above of the part of a wall between two heights. */
function nearerWall(best: v128, wall: Wall, point: v128, bottom: f32, top: f32): v128 {
  const low = subtract(wall.low, point);
  const middle = subtract(wall.middle, point);
  const high = subtract(wall.high, point);
  const from = max(bottom, yOf(low));
  const to = min(top, yOf(high));
  const bend = yOf(middle);
  const first = from < bend ? atHeight(low, middle, from) : atHeight(middle, high, from);
  const second = from < bend && bend < to ? horizontal(middle) : first;
  const third = to <= bend ? atHeight(low, middle, to) : atHeight(middle, high, to);
  const fourth = atHeight(low, high, to);
  const fifth = atHeight(low, high, from);
  best = nearer(nearer(nearer(best, first, second), second, third), third, fourth);
  return nearer(nearer(best, fourth, fifth), fifth, first);
}

/** Whether a wall's bounds lie between two heights, and are nearer to a level point than `best` is. */
// inline
function mayBeNearer(best: v128, wall: Wall, point: v128, bottom: f32, top: f32): bool {
  const low = f32x4.pmin(f32x4.pmin(wall.low, wall.middle), wall.high);
  const high = f32x4.pmax(f32x4.pmax(wall.low, wall.middle), wall.high);
  const offset = horizontal(subtract(f32x4.pmin(f32x4.pmax(point, low), high), point));
  const overlapsInHeight = i32(yOf(low) < top) & i32(yOf(high) > bottom);
  return (overlapsInHeight & i32(dot(offset, offset) < dot(best, best))) !== 0;
}

/** The shorter of `offset` and the offset from a level point to the nearest wall between two heights. */
export function nearestInGrid(offset: v128, grid: Grid, point: v128, bottom: f32, top: f32): v128 {
  const reach = length(offset);
  const firstColumn = columnAt(grid, xOf(point) - reach);
  const endColumn = columnAt(grid, xOf(point) + reach) + 1;
  const lastRow = rowAt(grid, zOf(point) + reach);
  for (let row = rowAt(grid, zOf(point) - reach); row <= lastRow; row++) {
    const end = firstEntry(grid, row, endColumn);
    for (let entry = firstEntry(grid, row, firstColumn); entry < end; entry++) {
      const index = itemAt<i32>(grid.entries, entry);
      if (index < 0) {
        offset = nearestInGrid(offset, subgridOf(grid, index), point, bottom, top);
        continue;
      }
      const wall = recordAt<Wall>(grid.triangles, index);
      if (mayBeNearer(offset, wall, point, bottom, top))
        offset = nearerWall(offset, wall, point, bottom, top);
    }
  }
  return offset;
}
