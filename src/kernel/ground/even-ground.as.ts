// Follows a straight line from one open floor to the next, which takes no rays.
import { select, splat } from '../math/lanes.as';
import { recordAt } from '../math/memory.as';
import { max, min } from '../math/scalar.as';
import { addScaled, lowestLane, vector, wOf, withW, zero } from '../math/vector.as';
import { changeAlong, heightOn, indexPast, isRim, placeOn } from './floors.as';
import { isWalkable } from './probe.as';
import { Floor, Grid } from './records.as';

const MAX_CROSSINGS: i32 = 6;
/** Metres past an edge by which the line must be on the floor that is linked, which may lie beyond a gap. */
const ENTRY: f32 = 0.002;
/** Metres between two floors' heights that make a step. */
const STEP: f32 = 0.005;

/**
 * Goes along a unit `direction` from a point on a floor, for up to `limit` metres. It stops at any step
 * or drop, and where the rise over run is more than `tolerance` off the first floor's. Gives the
 * metres gone, the rise over them, and the rise over the first `run` of them.
 */
// inline
export function followEvenGround(
  grid: Grid,
  from: Floor,
  x: f64,
  z: f64,
  direction: v128,
  run: f32,
  limit: f32,
  tolerance: f32,
): v128 {
  const firstSlope = wOf(changeAlong(from, direction));
  const firstHeight = heightOn(from, x, z);
  let floor = from;
  let gone: f32 = 0;
  let rise: f32 = 0;
  let earlyRise: f32 = 0;
  for (let crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
    const place = placeOn(floor, x, z);
    const rates = changeAlong(floor, direction);
    const slope = wOf(rates);
    const isEntered = lowestLane(withW(addScaled(place, rates, gone + ENTRY), 0)) >= 0;
    const step: f32 = <f32>(heightOn(floor, x, z) - firstHeight) + slope * gone - rise;
    const isEven = abs<f32>(step) < STEP && abs<f32>(slope - firstSlope) <= tolerance;
    if (!isEntered || !isEven || !isWalkable(floor.normal)) break;
    const toEdges = f32x4.div(place, f32x4.neg(rates));
    const exits = withW(select(f32x4.lt(rates, zero()), toEdges, splat(Infinity)), limit);
    const exit = lowestLane(exits);
    const reached = max(exit, gone);
    rise += slope * (reached - gone);
    earlyRise += slope * (min(reached, run) - min(gone, run));
    gone = reached;
    const edge = ctz<i32>(i32x4.bitmask(f32x4.eq(exits, splat(exit))));
    if (edge >= 3 || isRim(floor, edge)) break;
    floor = recordAt<Floor>(grid.triangles, indexPast(floor, edge));
  }
  return vector(gone, rise, earlyRise);
}
