// Finds the nearest place where a whole foot fits on one surface. Every fault has a cost, which is
// the metres that the foot would move to be rid of it.
import { isMiss, isOnOneTriangle, riseOver } from '../ground/probe.as';
import { max, min, mix } from '../math/scalar.as';
import {
  add,
  addScaled,
  dot,
  horizontal,
  leftOf,
  length,
  normalize,
  scale,
} from '../math/vector.as';
import { subtract, vector, wOf, withW, withY, xOf, yOf, zOf } from '../math/vector.as';
import { FootRays, MIN_FOOTHOLD_Y, castRay } from './rays.as';

/** Places are tried along the foot in rows, this many foot lengths apart. */
const SPACING: f32 = 0.1;
/** A small paw is searched for as a foot of this many shin rooms, or it could not get clear of a riser. */
const SHIN_SPAN: f32 = 1.5;
const PLACES_ALONG: i32 = 15;
const ROWS: i32 = 5;
/** For an adult, in metres: room left at toes and heel. */
const TOE_ROOM: f32 = 0.04;
const HEEL_ROOM: f32 = 0.02;
/** For an adult, the metres off the plane that make an edge: between parallel faces, and between any others. */
const LIP: f32 = 0.008;
export const BUMP: f32 = 0.04;
/** The same for ground that slopes away. As an edge, a ridge would be cheaper to stand on than a hump. */
const RIDGE: f32 = 0.08;
const PARALLEL_COSINE: f32 = 0.9995;
/** Metres of unevenness that still count as one plane. */
const PLANAR: f32 = 0.0015;
/** For an adult, in metres: how much higher than the ball the arch is. */
const ARCH: f32 = 0.003;
/** In foot lengths from the middle: the ball, and the end of the arch. */
const BALL: f32 = 0.25;
const ARCH_END: f32 = 0.12;
/** The corners lie beyond the real sole, so it follows only part of a dip, and less of a hump. */
const INTO_DIP: f32 = 0.5;
const OVER_HUMP: f32 = 0.15;

/** Costs for an adult: an end hangs over an edge, the ball does too, the arch does, or ground is in the way. */
const OVERHANG: f32 = 0.018;
const POORLY_SUPPORTED: f32 = 0.06;
const UNSUPPORTED: f32 = 0.3;
const BLOCKED: f32 = 1;
const NOWHERE: f32 = 1e6;
/** Costs for each metre: sideways, of too high a step, near the end of the window, and of unevenness. */
const ASIDE_COST: f32 = 2;
const RISE_COST: f32 = 1.5;
const OFF_LEVEL_COST: f32 = 2;
const UNEVEN_COST: f32 = 20;
/** The probes along the room that a shin needs, and what each that is blocked costs for a metre of it. */
const SHIN_PROBES: i32 = 3;
const SHIN_COST: f32 = 0.7;
/** And for each metre by which it overlaps its partner, or lengthens a step that is long already. */
const CROWDING_COST: f32 = 10;
const STRETCH_COST: f32 = 3;
/** The fraction of the window that costs nothing. */
const FREE_WINDOW: f32 = 0.6;

/** Scratch: what is asked for, and what was found. Points are in metres from the rays' origin. */
@unmanaged
export class FootholdSearch {
  /** The middle of the footprint, at the height expected. */
  desired!: v128;
  /** Horizontal unit vectors: along the foot, and towards the middle of the body. */
  direction!: v128;
  inward!: v128;
  /** The middle of the partner's footprint. */
  partner!: v128;
  rays!: FootRays;
  /** Of the foot. */
  length!: f32;
  width!: f32;
  /** As in LegShape. */
  shinRoom!: f32;
  /** From `footSizeOf`. */
  size!: f32;
  /** Metres from the partner, beyond which a longer step has a cost. */
  longStep!: f32;
  /** How far above or below `desired` the ground may be. */
  window!: f32;
  /** The partner's height, and the rise from it that is comfortable. */
  otherHeight!: f32;
  comfortableRise!: f32;
  /** A surface not to step on, or -1. */
  avoidedSurface!: i32;
  /** A factor on the cost of an edge. */
  edgeAversion!: f32;
  /** Ground that is nearer than this to where it was expected will do, with no ray at heel and toes. */
  trustedRise!: f32;

  /** The result. */
  point!: v128;
  normal!: v128;
  surface!: i32;
  cost!: f32;
  /** The first place tried was one plane all round. */
  isOpen!: bool;
  toesOverhang!: bool;
}

export function findFoothold(search: FootholdSearch): void {
  // Over a drop, the foot keeps the clip's pose.
  search.point = search.desired;
  search.normal = vector(0, 1, 0);
  search.surface = -1;
  search.cost = NOWHERE;
  search.toesOverhang = search.isOpen = false;
  const spacing: f32 = SPACING * max(search.length, SHIN_SPAN * search.shinRoom);
  for (let row = 0; row < ROWS; row++) {
    const aside: f32 = spacing * rowOffset(row);
    for (let place = 0; place < PLACES_ALONG; place++) {
      const along: f32 = spacing * <f32>((place + 1) >> 1) * (place & 1 ? -1 : 1);
      const cost: f32 = abs<f32>(along) + ASIDE_COST * abs<f32>(aside);
      if (cost >= search.cost) break;
      const ahead = addScaled(search.desired, search.direction, along);
      const point = addScaled(ahead, search.inward, aside);
      const isFirst = row + place === 0;
      tryPlace(search, point, isFirst ? cost : cost + costByPartner(search, point));
      if (isFirst) search.isOpen = search.cost < PLANAR;
    }
  }
}

/** Whether even the best place has ground in the way, or none under the arch. */
// inline
export function isMisfit(search: FootholdSearch): bool {
  return search.cost >= UNSUPPORTED * search.size * search.edgeAversion && search.cost < NOWHERE;
}

/** Whether a riser stands within `room` metres ahead of the result's toes. */
export function facesRiser(search: FootholdSearch, room: f32): bool {
  const plane = withW(search.normal, yOf(search.point));
  const ahead = scale(search.direction, search.length / 2 + room);
  return heightOverPlane(search, search.point, plane, ahead) === Infinity;
}

/** The cost of going further on to the partner than the desired place does, or further out of its reach. */
function costByPartner(search: FootholdSearch, point: v128): f32 {
  const crowding: f32 = overlapAt(search, point) - overlapAt(search, search.desired);
  const stretch: f32 = stepTo(search, point) - max(stepTo(search, search.desired), search.longStep);
  return CROWDING_COST * max(crowding, 0) + STRETCH_COST * max(stretch, 0);
}

// inline
function stepTo(search: FootholdSearch, point: v128): f32 {
  return length(horizontal(subtract(point, search.partner)));
}

/** Metres to move to be off the partner, and not beside it on the wrong side. */
function overlapAt(search: FootholdSearch, point: v128): f32 {
  const apart = horizontal(subtract(search.partner, point));
  const across: f32 = search.width - dot(apart, search.inward);
  const along: f32 = search.length - abs<f32>(dot(apart, leftOf(search.inward)));
  return max(min(across, along), 0);
}

/** In spacings inwards: 0, 2, -2, 4 and 7. */
// inline
function rowOffset(row: i32): f32 {
  const spacings: i32 = row === 2 ? -2 : row < 2 ? 2 * row : 3 * row - 5;
  return <f32>spacings;
}

/** Makes the place the result, if with its faults it costs less than the best so far. */
function tryPlace(search: FootholdSearch, point: v128, distanceCost: f32): void {
  const centre = castRay(search.rays, withY(point, yOf(point) + search.window), 2 * search.window);
  if (isMiss(centre) || yOf(centre) < MIN_FOOTHOLD_Y) return;
  const surface = search.rays.surface;
  if (surface === search.avoidedSurface) return;
  const offLevel: f32 = abs<f32>(wOf(centre) - yOf(point));
  if (distanceCost === 0 && offLevel < search.trustedRise) {
    return accept(search, withY(point, wOf(centre)), withW(centre, 0), surface, 0);
  }
  const rise: f32 = abs<f32>(wOf(centre) - search.otherHeight) - search.comfortableRise;
  let cost: f32 =
    distanceCost +
    RISE_COST * max(rise, 0) +
    OFF_LEVEL_COST * max(offLevel - FREE_WINDOW * search.window, 0);
  if (cost >= search.cost) return;

  const front: f32 = search.length / 2 + TOE_ROOM * search.size;
  const back: f32 = search.length / 2 + HEEL_ROOM * search.size;
  const along = scale(search.direction, max(front, search.shinRoom));
  if (
    isOnOneTriangle(search.rays, point, along, scale(leftOf(search.direction), search.width / 2))
  ) {
    search.toesOverhang = false;
    return accept(search, withY(point, wOf(centre)), withW(centre, 0), surface, cost);
  }
  const toes = probeEnd(search, point, centre, front, cost);
  if (zOf(toes) >= search.cost) return;
  const heel = probeEnd(search, point, centre, -back, zOf(toes));
  cost = zOf(heel);

  // On uneven ground the sole takes the plane of its four corners, and rests on the highest.
  const toeLeft = xOf(toes);
  const toeRight = yOf(toes);
  const heelLeft = xOf(heel);
  const heelRight = yOf(heel);
  const pitch: f32 = (toeLeft + toeRight - heelLeft - heelRight) / (2 * (front + back));
  const roll: f32 = (toeLeft + heelLeft - toeRight - heelRight) / (2 * search.width);
  const sag: f32 = (toeLeft + toeRight + heelLeft + heelRight) / 4;
  const twist: f32 = abs<f32>(toeLeft - toeRight - heelLeft + heelRight) / 4;
  const unevenness: f32 = abs<f32>(sag) + twist;
  if (unevenness > PLANAR) cost += UNEVEN_COST * (unevenness - PLANAR / 2);
  if (search.shinRoom > back && cost < search.cost) cost += shinCost(search, point, centre, back);
  if (cost >= search.cost) return;

  const slope = scale(horizontal(centre), 1 / yOf(centre));
  const tilted = addScaled(
    addScaled(slope, search.direction, -pitch),
    leftOf(search.direction),
    -roll,
  );
  const overhangs = wOf(toes) > 0;
  const settled: f32 = sag * (sag > 0 ? INTO_DIP : OVER_HUMP);
  // On an edge it bears on its arch.
  const height: f32 = wOf(centre) + settled - (overhangs ? ARCH * search.size : 0);
  accept(search, withY(point, height), normalize(withY(tilted, 1)), surface, cost);
  search.toesOverhang = overhangs || sag < -2 * PLANAR;
}

/** A shin that slants back needs room over the heel, and pays for each part of that which a riser takes. */
function shinCost(search: FootholdSearch, point: v128, centre: v128, heel: f32): f32 {
  let cost: f32 = 0;
  for (let probe = SHIN_PROBES; probe > 0; probe--) {
    const behind = mix(heel, search.shinRoom, <f32>probe / <f32>SHIN_PROBES);
    if (heightOverPlane(search, point, centre, scale(search.direction, -behind)) < Infinity) break;
    cost += SHIN_COST * (search.shinRoom - heel);
  }
  return cost;
}

// inline
function accept(search: FootholdSearch, point: v128, normal: v128, surface: i32, cost: f32): void {
  search.point = point;
  search.normal = normal;
  search.surface = surface;
  search.cost = cost;
}

/**
 * Probes the two corners that are `along` metres ahead of the middle. The lanes are the left and
 * right corners' heights over the plane of `centre`, the cost so far, and 1 if either hangs over an edge.
 */
function probeEnd(search: FootholdSearch, point: v128, centre: v128, along: f32, cost: f32): v128 {
  const end = scale(search.direction, along);
  const side = scale(leftOf(search.direction), search.width / 2);
  const left = heightOverPlane(search, point, centre, add(end, side));
  const right = heightOverPlane(search, point, centre, subtract(end, side));
  if (isFinite<f32>(left + right)) return f32x4(left, right, cost, 0);

  cost = withBlocking(search, withBlocking(search, cost, left), right);
  const overhangs = min(left, right) === -Infinity;
  if (overhangs) {
    // It costs more if the ball hangs over too, and most if the arch does.
    const toEnd = copysign<f32>(search.length, along);
    let price = OVERHANG;
    const ball = heightOverPlane(search, point, centre, scale(search.direction, BALL * toEnd));
    cost = withBlocking(search, cost, ball);
    if (ball === -Infinity) {
      const arch = heightOverPlane(
        search,
        point,
        centre,
        scale(search.direction, ARCH_END * toEnd),
      );
      cost = withBlocking(search, cost, arch);
      price = arch === -Infinity ? UNSUPPORTED : POORLY_SUPPORTED;
    }
    cost += price * search.size * search.edgeAversion;
  }
  return f32x4(
    isFinite<f32>(left) ? left : 0,
    isFinite<f32>(right) ? right : 0,
    cost,
    f32(overhangs),
  );
}

// inline
function withBlocking(search: FootholdSearch, cost: f32, height: f32): f32 {
  return height === Infinity ? cost + BLOCKED * search.size * search.edgeAversion : cost;
}

/** Of the ground at an offset, over the plane of `centre`. Past an edge it is infinite, up or down. */
function heightOverPlane(search: FootholdSearch, point: v128, centre: v128, offset: v128): f32 {
  const expected: f32 = wOf(centre) + riseOver(centre, offset);
  const hit = castRay(
    search.rays,
    withY(add(point, offset), expected + search.window),
    2 * search.window,
  );
  const height: f32 = wOf(hit) - expected;
  const isParallel = dot(withW(hit, 0), withW(centre, 0)) > PARALLEL_COSINE;
  const limit: f32 = isParallel ? LIP : height > 0 ? BUMP : RIDGE;
  const isSameFace = abs<f32>(height) < limit * search.size;
  return isSameFace ? height : copysign<f32>(Infinity, height);
}
