// The strip of ground that a swing passes over.
import { Body, stepHeightOf } from '../../components/body.as';
import { legAt } from '../../components/character-type.as';
import { Foot } from '../../components/feet.as';
import { Walker } from '../../components/views.as';
import { MISS } from '../ground/constants.as';
import { isMiss, isOnOneTriangle, riseOver } from '../ground/probe.as';
import { itemAt, setItem } from '../math/memory.as';
import { max, maxInt, minInt, ramp, wrapAngle } from '../math/scalar.as';
import { add, addScaled, dot, facing, horizontal, leftOf, length, lerp } from '../math/vector.as';
import { normalize, scale, subtract, upward, wOf, withW, yOf } from '../math/vector.as';
import { FootRays, castAtFooting } from './rays.as';

export const PROFILE_SAMPLES = 48;
/** The ground keeps under the straight line; it bends gently; or it has an edge or a sharp bend. */
export const CORRIDOR_STRAIGHT = 0;
export const CORRIDOR_CURVED = 1;
export const CORRIDOR_BROKEN = 2;
/** For an adult, in metres: the spacing of a first pass over the ground, and of a profile on stairs. */
const COARSE_SPACING: f32 = 0.2;
const FINE_SPACING: f32 = 0.035;
/** For an adult, in metres: the spacing of any profile for coarse feet. */
const COARSE_FEET_SPACING: f32 = 0.12;
/** `Terrain.stairs` under which a profile is half as fine. */
const FEW_STAIRS: f32 = 0.05;
/** For an adult, in metres: ground that strays less than this from the line needs no arc. */
const SMOOTH: f32 = 0.008;
/** A factor on that, for how far a tilted foot's end may dip. */
const TILT_TOLERANCE: f32 = 1.5;
/** And for a ray off the last one's plane: a crease between the two is at most half as far off their line. */
const BEND_TOLERANCE: f32 = 2;
/** In step heights: how far above and below the line the rays go. */
const WINDOW: f32 = 1.2;

/** Scratch. Lengths are in metres. */
@unmanaged
export class Corridor {
  /** Where the foot is, from the anchor. */
  from!: v128;
  /** A horizontal unit vector. */
  direction!: v128;
  rays!: FootRays;
  length!: f32;
  rise!: f32;
  /** Half the foot's extent along and across it. */
  halfLength!: f32;
  halfWidth!: f32;
  /** How far above and below the line its rays go. */
  window!: f32;
  /** The profile: `count` heights over `from`, each the higher of the strip's two sides. */
  heights!: usize;
  spacing!: f32;
  count!: i32;
  /** `ARC_CHECKS` vectors, for fitting an arc. */
  checks!: usize;
}

/** From where the foot is now to its target. */
export function layCorridor(corridor: Corridor, body: Body, foot: Foot, leg: i32): void {
  const shape = legAt(body.type, leg);
  const path = subtract(foot.target, foot.base);
  const direction = normalize(horizontal(path));
  const pointing = facing(foot.heading + wrapAngle(foot.targetHeading - foot.heading) / 2);
  const along = abs<f32>(dot(direction, pointing));
  const across = abs<f32>(dot(direction, leftOf(pointing)));
  corridor.from = foot.base;
  corridor.direction = direction;
  corridor.length = length(horizontal(path));
  corridor.rise = yOf(path);
  corridor.window = WINDOW * stepHeightOf(body);
  corridor.halfLength = (body.scale * (along * shape.footLength + across * shape.footWidth)) / 2;
  corridor.halfWidth = (body.scale * (across * shape.footLength + along * shape.footWidth)) / 2;
}

/**
 * A first pass, with a few rays on alternate sides. Gives one of the `CORRIDOR_` constants, and for
 * a curved one leaves a profile.
 */
export function surveyCorridor(corridor: Corridor, body: Body, foot: Foot): i32 {
  const tolerance: f32 = SMOOTH * body.size;
  const path = scale(corridor.direction, corridor.length);
  const allowed: f32 = (TILT_TOLERANCE * tolerance * corridor.length) / corridor.halfLength;
  let isStraight =
    abs<f32>(riseOver(foot.normal, path) - corridor.rise) <= allowed &&
    abs<f32>(riseOver(foot.targetNormal, path) - corridor.rise) <= allowed;
  const middle = addScaled(corridor.from, path, 0.5);
  const half = scale(corridor.direction, corridor.length / 2 + corridor.halfLength);
  const side = scale(leftOf(corridor.direction), corridor.halfWidth);
  if (isStraight && isOnOneTriangle(corridor.rays, middle, half, side)) return CORRIDOR_STRAIGHT;
  let isBroken = false;
  spaceProfile(corridor, COARSE_SPACING * body.size);
  let lastPoint = corridor.from;
  let last = withW(foot.normal, yOf(lastPoint));
  for (let i = 0; i < corridor.count; i++) {
    const along: f32 = <f32>i * corridor.spacing - corridor.halfLength;
    const aside: f32 = i & 1 ? corridor.halfWidth : -corridor.halfWidth;
    const point = pointAt(corridor, along, aside);
    const hit = castAround(corridor, point);
    const height = profileHeight(corridor, foot, hit, along, aside);
    setItem<f32>(corridor.heights, i, height);
    // The footholds have seen to what lies past the ends.
    const isBetween = along > 0 && along < corridor.length;
    if (isBetween && height > yOf(point) - yOf(corridor.from) + tolerance) isStraight = false;
    if (offPlanes(last, hit, subtract(point, lastPoint)) > BEND_TOLERANCE * tolerance)
      isBroken = true;
    if (isBroken && !isStraight) return CORRIDOR_BROKEN;
    last = hit;
    lastPoint = point;
  }
  return isStraight ? CORRIDOR_STRAIGHT : CORRIDOR_CURVED;
}

/** Metres by which either of two hits is off the other's plane. */
// inline
function offPlanes(from: v128, to: v128, offset: v128): f32 {
  const change: f32 = wOf(to) - wOf(from);
  return max(abs<f32>(change - riseOver(from, offset)), abs<f32>(change - riseOver(to, offset)));
}

// inline
function spaceProfile(corridor: Corridor, maxSpacing: f32): void {
  const span: f32 = corridor.length + 2 * corridor.halfLength;
  corridor.count = minInt(<i32>(span / maxSpacing) + 2, PROFILE_SAMPLES);
  corridor.spacing = span / <f32>(corridor.count - 1);
}

export function measureProfile(corridor: Corridor, walker: Walker, foot: Foot): void {
  const fine: f32 = FINE_SPACING * (walker.terrain.stairs > FEW_STAIRS ? 1 : 2);
  spaceProfile(corridor, (walker.feet.isCoarse ? COARSE_FEET_SPACING : fine) * walker.body.size);
  for (let i = 0; i < corridor.count; i++) setItem<f32>(corridor.heights, i, MISS);
  // Back along one side and forwards along the other, so that each ray is near the one before.
  for (let side: f32 = 1; side >= -1; side -= 2) {
    for (let step = 0; step < corridor.count; step++) {
      const i = side > 0 ? corridor.count - 1 - step : step;
      const along: f32 = <f32>i * corridor.spacing - corridor.halfLength;
      const aside: f32 = side * corridor.halfWidth;
      const hit = castAround(corridor, pointAt(corridor, along, aside));
      const height = profileHeight(corridor, foot, hit, along, aside);
      setItem<f32>(corridor.heights, i, max(itemAt<f32>(corridor.heights, i), height));
    }
  }
}

/** By the profile: how far above the line a foot must be when its middle is within `slack` of `along`. */
export function clearanceAt(corridor: Corridor, foot: Foot, along: f32, slack: f32): f32 {
  const t = ramp(along, 0, corridor.length);
  const slope = riseOver(lerp(foot.normal, foot.targetNormal, t), corridor.direction);
  // An edge may be anywhere between two samples, so the next one out counts too.
  const first = maxInt(<i32>((along - slack) / corridor.spacing), 0);
  const beyond = <i32>ceil<f32>((along + slack + 2 * corridor.halfLength) / corridor.spacing);
  let highest: f32 = MISS;
  for (let i = first, last = minInt(beyond, corridor.count - 1); i <= last; i++) {
    const fromMiddle: f32 = <f32>i * corridor.spacing - corridor.halfLength - along;
    highest = max(highest, itemAt<f32>(corridor.heights, i) - slope * fromMiddle);
  }
  return highest - t * corridor.rise;
}

/** At the height of the straight line. */
// inline
function pointAt(corridor: Corridor, along: f32, aside: f32): v128 {
  const beside = addScaled(corridor.from, leftOf(corridor.direction), aside);
  const rise: f32 = ramp(along, 0, corridor.length) * corridor.rise;
  return add(addScaled(beside, corridor.direction, along), upward(rise));
}

// inline
function castAround(corridor: Corridor, point: v128): v128 {
  return castAtFooting(corridor.rays, add(point, upward(corridor.window)), 2 * corridor.window);
}

/** A hit's height over `from`, less what the foot's own sideways tilt allows for. */
// inline
function profileHeight(corridor: Corridor, foot: Foot, hit: v128, along: f32, aside: f32): f32 {
  if (isMiss(hit)) return MISS;
  const normal = lerp(foot.normal, foot.targetNormal, ramp(along, 0, corridor.length));
  return wOf(hit) - yOf(corridor.from) - aside * riseOver(normal, leftOf(corridor.direction));
}
