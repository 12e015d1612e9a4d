// Whether a step or a drop is near a point, by the links between open floors and with no rays.
import { recordAt } from '../math/memory.as';
import { add, addScaled, times, vector } from '../math/vector.as';
import { changeAlong, indexPast, placeOn } from './floors.as';
import { Floor, Grid } from './records.as';

/** Whether a rim is within `radius` of a stretch that reaches by `along` to either side of a point on `floor`. */
export function isNearRim(
  grid: Grid,
  floor: Floor,
  x: f64,
  z: f64,
  along: v128,
  radius: f32,
): bool {
  const edges = edgesNear(floor, x, z, along, radius);
  // It is near a corner if it is near both the edges that meet there.
  const twice = edges | (edges << 3);
  const corners = (twice >> 1) & (twice >> 2);
  if ((edges & floor.rims) | (corners & floor.rimCorners)) return true;
  // A sliver may lie between it and the rim.
  for (let left = edges; left !== 0; left &= left - 1) {
    const next = recordAt<Floor>(grid.triangles, indexPast(floor, ctz<i32>(left)));
    if (next.rims !== 0 && edgesNear(next, x, z, along, radius) & next.rims) return true;
  }
  return false;
}

/** A bit for each edge whose line is that near, or lies between the point and the floor. */
// inline
function edgesNear(floor: Floor, x: f64, z: f64, along: v128, radius: f32): i32 {
  const byX = changeAlong(floor, vector(1, 0, 0));
  const byZ = changeAlong(floor, vector(0, 0, 1));
  const stretch = f32x4.abs(changeAlong(floor, along));
  const reach = addScaled(stretch, f32x4.sqrt(add(times(byX, byX), times(byZ, byZ))), radius);
  return i32x4.bitmask(f32x4.lt(placeOn(floor, x, z), reach)) & 7;
}
