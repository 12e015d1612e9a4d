// A hit is one vector: the upward normal, and in the fourth lane the height over the query's
// origin, or `MISS`.
import { isSet } from '../math/memory.as';
import { max, min } from '../math/scalar.as';
import { dot, horizontal, rotateYaw, unrotateYaw, wOf, withW, withY, xOf } from '../math/vector.as';
import { add, subtract, yOf, zOf } from '../math/vector.as';
import { MISS } from './constants.as';
import { heightOn, highestFloor, walkTo } from './floors.as';
import { castLiveRay } from './host.as';
import { changeOver, clearPatch, fitToFloor, isInside } from './patch.as';
import { fromPlatform, isWithin, platformAt, surfaceOnPlatform } from './platforms.as';
import { GroundQuery } from './query.as';
import { Floor, Grid, Ground } from './records.as';

/** The y of the normal of the steepest slope that can be walked, about 46 degrees. */
const MIN_WALKABLE_Y: f32 = 0.69;
/** Keeps `riseOver` finite on a wall. */
const MIN_NORMAL_Y: f32 = 0.2;
/** In step heights: a probe for footing starts where walls do, or a low block would be missed. */
const FOOTING_START: f32 = 1.5;

// inline
function miss(): v128 {
  return f32x4(0, 1, 0, MISS);
}

// inline
export function isMiss(hit: v128): bool {
  return wOf(hit) === MISS;
}

// inline
export function isWalkable(normal: v128): bool {
  return yOf(normal) >= MIN_WALKABLE_Y;
}

/** How much the plane with this normal rises over a horizontal offset. */
// inline
export function riseOver(normal: v128, offset: v128): f32 {
  return -dot(horizontal(normal), offset) / max(yOf(normal), MIN_NORMAL_Y);
}

/** Casts straight down from the origin plus `offset`, for `reach` metres. */
// inline
export function probe(query: GroundQuery, offset: v128, reach: f32): v128 {
  const place = add(query.place, changeOver(query, subtract(offset, query.patchOffset)));
  const drop: f32 = yOf(offset) - wOf(place);
  if (!isInside(withW(place, min(drop, reach - drop)))) return probeAfresh(query, offset, reach);
  return v128.shuffle<f32>(query.patchNormal, place, 0, 1, 2, 7);
}

/**
 * Whether the last probe's open floor holds a whole rectangle, which reaches from `middle` by
 * `along` and by `aside` either way. Rays there would find nothing but its plane.
 */
// inline
export function isOnOneTriangle(query: GroundQuery, middle: v128, along: v128, aside: v128): bool {
  const place = add(query.place, changeOver(query, subtract(middle, query.patchOffset)));
  const reach = add(f32x4.abs(changeOver(query, along)), f32x4.abs(changeOver(query, aside)));
  return isInside(withW(subtract(place, reach), 0));
}

function probeAfresh(query: GroundQuery, offset: v128, reach: f32): v128 {
  const above = yOf(offset);
  const x = query.x + <f64>xOf(offset);
  const y = query.y + <f64>above;
  const z = query.z + <f64>zOf(offset);
  const ground = query.ground;
  const isBaked = isSet(ground) && ground.floors !== 0;
  const hit = isBaked
    ? probeGrid(query, ground, x, y, z, above, reach)
    : probeUnbaked(query, x, y, z, reach);
  if (query.level.platformCount > 0) return probePlatforms(query, hit, x, y, z, above, reach);
  if (isMiss(hit) || !isBaked || !isSet(query.recent)) {
    clearPatch(query);
    return hit;
  }
  fitToFloor(query, query.recent, x - ground.x, z - ground.z);
  query.place = withW(query.place, wOf(hit));
  query.patchOffset = offset;
  query.patchNormal = hit;
  return hit;
}

/** Walkable ground within `stepHeight` of the point's height, or a miss. */
// inline
export function probeFooting(query: GroundQuery, point: v128, stepHeight: f32): v128 {
  const from = withY(point, yOf(point) + FOOTING_START * stepHeight);
  const hit = probe(query, from, (FOOTING_START + 1) * stepHeight);
  return !isWalkable(hit) || wOf(hit) > yOf(point) + stepHeight ? withW(hit, MISS) : hit;
}

/** `x`, `y` and `z` are in the ground's own space, and lie `above` the query's origin. */
// inline
function probeGrid(
  query: GroundQuery,
  ground: Ground,
  x: f64,
  y: f64,
  z: f64,
  above: f32,
  reach: f32,
): v128 {
  const gridX = x - ground.x;
  const gridY = y - ground.y;
  const gridZ = z - ground.z;
  const grid = changetype<Grid>(ground.floors);
  const isOwn = ground === query.ground;
  let floor = changetype<Floor>(0);
  if (isOwn && isSet(query.recent)) floor = walkTo(grid, query.recent, gridX, gridZ);
  if (isSet(floor)) {
    const height = heightOn(floor, gridX, gridZ);
    // Nothing lies over an open floor, so a ray that ends above one meets nothing.
    if (height < gridY - reach) return miss();
    if (height > gridY) floor = changetype<Floor>(0);
    else query.recent = floor;
  }
  if (!isSet(floor)) {
    floor = highestFloor(grid, gridX, gridZ, gridY - reach, gridY);
    if (!isSet(floor)) return miss();
    if (isOwn) query.recent = floor.isOpen ? floor : changetype<Floor>(0);
  }
  query.surface = floor.surface;
  return withW(floor.normal, <f32>(heightOn(floor, gridX, gridZ) - gridY + above));
}

function probeUnbaked(query: GroundQuery, x: f64, y: f64, z: f64, reach: f32): v128 {
  const ground = query.ground;
  if (!isSet(ground)) {
    if (y < 0 || y > reach) return miss();
    query.surface = 0;
    return f32x4(0, 1, 0, <f32>-query.y);
  }
  const height = castLiveRay(changetype<usize>(ground), x, y, z, reach);
  if (height <= MISS) return miss();
  query.surface = ground.surface;
  return withW(ground.normal, <f32>(height - query.y));
}

function probePlatforms(
  query: GroundQuery,
  hit: v128,
  x: f64,
  y: f64,
  z: f64,
  above: f32,
  reach: f32,
): v128 {
  // A platform's own physics body is up to a step ahead of it, and must not hide it.
  let isOverridden = isSet(query.ground) && query.ground.moves;
  for (let index = 0; index < query.level.platformCount; index++) {
    const platform = platformAt(query.level, index);
    const offset = fromPlatform(platform, x, y, z);
    if (!isWithin(platform, offset, 0)) continue;
    const surface = query.surface;
    const at = unrotateYaw(offset, platform.forward);
    const own = probeGrid(query, platform.ground, xOf(at), yOf(at), zOf(at), above, reach);
    const isHigher = wOf(own) > (isOverridden ? MISS : wOf(hit));
    query.surface = isHigher ? surfaceOnPlatform(index, query.surface) : surface;
    if (!isHigher) continue;
    hit = withW(rotateYaw(withW(own, 0), platform.forward), wOf(own));
    isOverridden = false;
  }
  return hit;
}
