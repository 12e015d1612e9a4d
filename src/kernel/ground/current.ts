// Queries take offsets from an origin held in doubles, so they are as exact 10 km out as at home.
import { isSet } from '../math/memory';
import { vector, withW, xOf, yOf, zOf } from '../math/vector';
import { MISS } from './constants';
import { heightOn, highestFloor, normalOf } from './floors';
import { castLiveRay, findLiveWall } from './host';
import { Grid, Ground } from './records';
import { nearestInGrid } from './walls';

let current = changetype<Ground>(0);
/** The origin, measured from the current ground's own. */
let originX: f64 = 0;
let originY: f64 = 0;
let originZ: f64 = 0;
let lastSurface: i32 = 0;

/** Sets the ground and the origin for the calls that follow. Ground 0 is a floor at y = 0. */
export function standAt(ground: usize, x: f64, y: f64, z: f64): void {
  current = changetype<Ground>(ground);
  originX = ground ? x - current.x : x;
  originY = ground ? y - current.y : y;
  originZ = ground ? z - current.z : z;
}

// inline
function hit(normal: v128, height: f64, surface: i32): v128 {
  lastSurface = surface;
  return withW(normal, <f32>(height - originY));
}

// inline
function miss(): v128 {
  return f32x4(0, 1, 0, MISS);
}

/**
 * Casts straight down from the origin plus `offset`. Gives the upward normal, and in the fourth
 * lane the height of the hit above the origin, or `MISS`.
 */
export function probe(offset: v128, reach: f32): v128 {
  const x = originX + <f64>xOf(offset);
  const y = originY + <f64>yOf(offset);
  const z = originZ + <f64>zOf(offset);
  if (!isSet(current)) return y >= 0 && y <= reach ? hit(vector(0, 1, 0), 0, 0) : miss();
  if (!current.floors) {
    const height = castLiveRay(changetype<usize>(current), x, y, z, reach);
    return height > MISS ? hit(current.normal, height, current.surface) : miss();
  }
  const floor = highestFloor(changetype<Grid>(current.floors), x, z, y - reach, y);
  return isSet(floor) ? hit(normalOf(floor), heightOn(floor, x, z), floor.surface) : miss();
}

/** What the last probe that hit anything hit: a number for `surfaceOf` in src/ground. */
export function probedSurface(): i32 {
  return lastSurface;
}

/** The level way from a point to the nearest wall; `reach` long if none is nearer. */
export function wayToWall(point: v128, reach: f32, bottom: f32, top: f32): v128 {
  const x = originX + <f64>xOf(point);
  const z = originZ + <f64>zOf(point);
  const none = vector(reach, 0, 0);
  if (!isSet(current)) return none;
  if (!current.floors) {
    current.way = none;
    findLiveWall(changetype<usize>(current), x, originY + bottom, z, reach, top - bottom);
    return current.way;
  }
  if (!current.walls) return none;
  const y = <f32>originY;
  const at = vector(<f32>x, 0, <f32>z);
  return nearestInGrid(none, changetype<Grid>(current.walls), at, y + bottom, y + top);
}
