// How far the walls are from a query's origin.
import { isSet } from '../math/memory.as';
import { length, rotateYaw, unrotateYaw, vector, xOf, yOf, zOf } from '../math/vector.as';
import { findLiveWall } from './host.as';
import { fromPlatform, isWithin, platformAt } from './platforms.as';
import { GroundQuery } from './query.as';
import { Clearing, Grid, Ground, Platform } from './records.as';
import { nearestInGrid } from './walls.as';

/** Metres by which a clearing is made larger than the body that asks for it: round, above and below. */
const ROOM_AROUND: f32 = 1.5;
const ROOM_ABOVE: f32 = 0.25;
const ROOM_BELOW: f32 = 0.125;
/** A platform counts as near within these metres, plus what it covers in these ticks. */
const PLATFORM_MARGIN: f32 = 1;
const PLATFORM_TICKS: f32 = 60;

/** Whether a platform is within `reach` of the origin, or may soon be. */
// inline
export function isNearPlatform(query: GroundQuery, reach: f32): bool {
  for (let index = 0; index < query.level.platformCount; index++) {
    const platform = platformAt(query.level, index);
    const margin: f32 = reach + PLATFORM_MARGIN + PLATFORM_TICKS * length(platform.shift);
    if (isWithin(platform, fromPlatform(platform, query.x, query.y, query.z), margin)) return true;
  }
  return false;
}

/** Whether a cylinder over the origin is sure to hold no wall. `cache` saves asking each time. */
// inline
export function isClear(
  query: GroundQuery,
  cache: Clearing,
  radius: f32,
  bottom: f32,
  top: f32,
): bool {
  if (isNearPlatform(query, radius)) return false;
  if (!isSet(query.ground) || !query.ground.floors) return !isSet(query.ground);
  const x = <f32>(query.x - cache.x);
  const y = <f32>(query.y - cache.y);
  const z = <f32>(query.z - cache.z);
  const room: f32 = cache.radius - radius;
  const isInside = room > 0 && x * x + z * z < room * room;
  if (isInside && y + bottom > 0 && y + top < cache.height) return true;
  findClearing(query, cache, radius + ROOM_AROUND, bottom - ROOM_BELOW, top + ROOM_ABOVE);
  return cache.radius > radius;
}

/** Whether it has its full size, as no wall cut it short. `radius` is that of the body in it. */
// inline
export function hasNoWallNear(clearing: Clearing, radius: f32): bool {
  return clearing.radius >= radius + ROOM_AROUND;
}

function findClearing(query: GroundQuery, out: Clearing, radius: f32, bottom: f32, top: f32): void {
  out.x = query.x;
  out.y = query.y + <f64>bottom;
  out.z = query.z;
  out.height = top - bottom;
  const limit = vector(radius, 0, 0);
  out.radius = length(nearestInGround(limit, query.ground, out.x, out.y, out.z, out.height));
}

// inline
function nearestInGround(best: v128, ground: Ground, x: f64, y: f64, z: f64, height: f32): v128 {
  if (!ground.walls) return best;
  const at = vector(<f32>(x - ground.x), 0, <f32>(z - ground.z));
  const bottom = <f32>(y - ground.y);
  return nearestInGrid(best, changetype<Grid>(ground.walls), at, bottom, bottom + height);
}

/** The horizontal offset from a point to the nearest wall; `reach` along +X if none is nearer. */
export function offsetToWall(
  query: GroundQuery,
  point: v128,
  reach: f32,
  bottom: f32,
  top: f32,
): v128 {
  const x = query.x + <f64>xOf(point);
  const y = query.y + <f64>bottom;
  const z = query.z + <f64>zOf(point);
  const ground = query.ground;
  let best = vector(reach, 0, 0);
  if (isSet(ground) && ground.floors) best = nearestInGround(best, ground, x, y, z, top - bottom);
  else if (isSet(ground)) {
    ground.wallOffset = best;
    findLiveWall(changetype<usize>(ground), x, y, z, reach, top - bottom);
    best = ground.wallOffset;
  }
  for (let index = 0; index < query.level.platformCount; index++) {
    const platform = platformAt(query.level, index);
    const offset = fromPlatform(platform, x, y, z);
    if (isWithin(platform, offset, reach))
      best = nearestInPlatform(best, platform, offset, top - bottom);
  }
  return best;
}

/** The offset to its nearest wall, or else `best`. `offset` leads from the platform to a cylinder's base. */
export function nearestInPlatform(best: v128, platform: Platform, offset: v128, height: f32): v128 {
  const at = unrotateYaw(offset, platform.forward);
  const own = nearestInGround(best, platform.ground, xOf(at), yOf(at), zOf(at), height);
  return length(own) < length(best) ? rotateYaw(own, platform.forward) : best;
}
