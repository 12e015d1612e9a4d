// Feet with no plan take a stride that follows from the gait and the floor alone. Far characters are
// posed so, and a plan that has lapsed starts again from it.
import { legAt } from '../../components/character-type.as';
import { Walker } from '../../components/views.as';
import { homeOf, liftScaleOf, placeHome, travelDirection } from '../gait/table.as';
import { riseOver } from '../ground/probe.as';
import { vectorAt } from '../math/memory.as';
import { TINY, arctangent, clamp, max, mix, wrapAngle } from '../math/scalar.as';
import { vectorIn } from '../math/soa-vector.as';
import { add, addScaled, dot, facing, horizontal, length, subtract, yOf } from '../math/vector.as';
import { clampLength, divide, unrotateYaw, wOf, withW, withY, xOf, zOf } from '../math/vector.as';
import { anchoredFloor } from './anchor.as';
import { startingHeight } from './body-height.as';
import { LegPose, footbaseOf } from './leg-batch.as';
import { liftLossOn } from './swing.as';

/** The most that the clips' stride is lengthened, and the least weight of the gaits that it is worked out for. */
const MAX_WARP: f32 = 1.5;
const MIN_MOVING: f32 = 0.1;
/** Leg lengths a second at which `Foot.strideOffset` fades. */
export const OFFSET_FADE_SPEED: f32 = 0.5;
/** A long body pitches and bends over its feet, so its ends move this many times as far as they do. */
const LONG_BODY: f32 = 1.6;

/** The factor on the travel of the clips' feet. */
// inline
export function strideWarpOf(walker: Walker): f32 {
  const gait = walker.gait;
  if (!gait.isStepping) return 1;
  // The stride at the natural cadence, as the planner's factor on that ends with its plan.
  const stride: f32 = (gait.strideScale * gait.cadence) / max(gait.naturalCadence, TINY);
  const warp = clamp(stride / max(gait.moving, MIN_MOVING), 0, MAX_WARP);
  return mix(warp, 1, walker.feet.played);
}

/** Stride warping: where the clips have a foot, with its travel scaled to the stride. It is in character space. */
function warpedFootbase(walker: Walker, legs: LegPose, leg: i32): v128 {
  const gait = walker.gait;
  const base = vectorIn(footbaseOf(legs.batch, leg).base, legs.lane);
  if (!gait.isStepping) return base;
  const hips = facing(walker.motion.twist);
  const travel = travelDirection(walker, hips);
  const home: f32 = dot(
    horizontal(homeOf(walker, leg, gait.moving)),
    travelDirection(walker, facing(0)),
  );
  return addScaled(base, travel, (dot(base, travel) - home) * (strideWarpOf(walker) - 1));
}

/** The same, with what is left of its plan. */
// inline
export function unplannedFootbase(walker: Walker, legs: LegPose, leg: i32): v128 {
  return add(warpedFootbase(walker, legs, leg), horizontal(walker.foot(leg).strideOffset));
}

/** Radians in the world: the way that the clips point a foot. */
// inline
function animatedHeading(walker: Walker, legs: LegPose, leg: i32): f32 {
  const direction = vectorIn(footbaseOf(legs.batch, leg).direction, legs.lane);
  return walker.body.heading + arctangent(xOf(direction), zOf(direction));
}

/** The same, with what is left of its plan. */
// inline
export function unplannedHeading(walker: Walker, legs: LegPose, leg: i32): f32 {
  const yaw: f32 = wOf(walker.foot(leg).strideOffset) / toeLever(walker, leg);
  return animatedHeading(walker, legs, leg) + yaw;
}

// inline
function toeLever(walker: Walker, leg: i32): f32 {
  return legAt(walker.body.type, leg).footLength / 2;
}

/** In place of a plan: puts each Foot in that stride, on the plane of the floor under the root. */
export function warpFeet(walker: Walker, legs: LegPose): void {
  const body = walker.body;
  const feet = walker.feet;
  const normal = walker.motion.floorNormal;
  const floor = withY(feet.root, anchoredFloor(walker));
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    const base = unplannedFootbase(walker, legs, leg);
    const offset = placeHome(body, base, body.forward);
    foot.base = foot.target = add(floor, withY(offset, riseOver(normal, offset)));
    foot.normal = normal;
    foot.heading = foot.targetHeading = unplannedHeading(walker, legs, leg);
    foot.swing = walker.contact(leg).swing;
    foot.lift = warpedLift(walker, legs, leg);
  }
  feet.bodyHeight = warpedHeight(walker) + heightOffsetOf(walker);
}

/** Metres from the floor up to a warped foot. */
// inline
function warpedLift(walker: Walker, legs: LegPose, leg: i32): f32 {
  const ofGaits: f32 = liftScaleOf(walker.gait) * (1 - liftLossOn(walker.terrain));
  const liftScale: f32 = walker.body.scale * mix(ofGaits, 1, walker.feet.played);
  return max(yOf(vectorIn(footbaseOf(legs.batch, leg).base, legs.lane)), 0) * liftScale;
}

// inline
function warpedHeight(walker: Walker): f32 {
  return mix(startingHeight(walker), yOf(walker.feet.root), walker.feet.played);
}

/** Metres that are left of its plan's height for the body. */
// inline
export function heightOffsetOf(walker: Walker): f32 {
  return yOf(walker.foot(0).strideOffset) * walker.body.scale;
}

/** Sets each `Foot.strideOffset` from the legs that have just been solved. Gives the longest, in metres. */
export function measureStrideOffsets(walker: Walker, legs: LegPose): f32 {
  const body = walker.body;
  const raised: f32 = legs.bodyHeight - warpedHeight(walker);
  for (let leg = 0; leg < walker.legCount; leg++) {
    const sole = vectorAt(legs.soles, leg);
    const fromRoot = unrotateYaw(horizontal(subtract(sole, legs.root)), legs.forward);
    const planned = divide(withY(fromRoot, raised), body.scale);
    const offset = subtract(planned, horizontal(warpedFootbase(walker, legs, leg)));
    const yaw = wrapAngle(wOf(sole) - animatedHeading(walker, legs, leg));
    walker.foot(leg).strideOffset = withW(offset, yaw * toeLever(walker, leg));
  }
  return fadeStrideOffsets(walker, 0);
}

/** The most metres by which warping would lift or drop a foot. `Foot.strideOffset` does not smooth that. */
export function warpHeightError(walker: Walker, legs: LegPose): f32 {
  let furthest: f32 = 0;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const sole = vectorAt(legs.soles, leg);
    const rise = riseOver(walker.motion.floorNormal, subtract(sole, walker.feet.root));
    const lift = warpedLift(walker, legs, leg);
    furthest = max(furthest, abs<f32>(yOf(sole) - anchoredFloor(walker) - rise - lift));
  }
  return furthest;
}

/** Inertialization: each foot's offset from the warped stride fades out. Gives the metres that the furthest has left. */
export function fadeStrideOffsets(walker: Walker, dt: f32): f32 {
  const body = walker.body;
  const step: f32 = OFFSET_FADE_SPEED * body.type.legLength * dt;
  let furthest: f32 = 0;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    const left = max(length(foot.strideOffset) - step, 0);
    foot.strideOffset = clampLength(foot.strideOffset, left);
    furthest = max(furthest, left);
  }
  return furthest * body.scale * (body.type.isBiped ? 1 : LONG_BODY);
}

/**
 * Metres from the ground under any foot to the plane of the floor under the root, at the most. For a
 * played clip that plane is level.
 */
export function offPlane(walker: Walker): f32 {
  const feet = walker.feet;
  let furthest: f32 = 0;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    const isPlanted = feet.planted > 0;
    const rise: f32 = isPlanted
      ? riseOver(walker.motion.floorNormal, subtract(foot.base, feet.root))
      : 0;
    const ground: f32 = isPlanted ? yOf(foot.base) : foot.groundHeight;
    furthest = max(
      furthest,
      abs<f32>(ground - rise * walker.playback.locomotion - anchoredFloor(walker)),
    );
  }
  return furthest;
}
