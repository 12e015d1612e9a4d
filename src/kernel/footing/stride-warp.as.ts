// Feet with no plan take a stride that follows from the gait and the floor alone. Far characters are
// posed so, and a plan that has lapsed starts again from it.
import { Walker } from '../../components/views.as';
import { homeOf, liftScaleOf, placeHome, travelDirection } from '../gait/table.as';
import { riseOver } from '../ground/probe.as';
import { vectorAt } from '../math/memory.as';
import { arctangent, clamp, max, mix } from '../math/scalar.as';
import { vectorIn } from '../math/soa-vector.as';
import { add, addScaled, dot, facing, horizontal, length, subtract, yOf } from '../math/vector.as';
import { withY, xOf, zOf } from '../math/vector.as';
import { anchoredFloor } from './anchor.as';
import { startingHeight } from './body-height.as';
import { LegPose, footbaseOf } from './leg-batch.as';
import { liftLossOn } from './swing.as';

/** The most that the clips' stride is lengthened, and the least weight of the gaits that it is worked out for. */
const MAX_WARP: f32 = 1.5;
const MIN_MOVING: f32 = 0.1;
/** A long body pitches and bends over its feet, so its ends move this many times as far as they do. */
const LONG_BODY: f32 = 1.6;

/** The factor on the travel of the clips' feet. */
// inline
export function strideWarpOf(walker: Walker): f32 {
  const gait = walker.gait;
  if (!gait.isStepping) return 1;
  const warp = clamp(gait.strideScale / max(gait.moving, MIN_MOVING), 0, MAX_WARP);
  return mix(warp, 1, walker.feet.played);
}

/** Stride warping: where the clips have a foot, with its travel scaled to the stride. It is in character space. */
export function warpedFootbase(walker: Walker, legs: LegPose, leg: i32): v128 {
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

/** In place of a plan: puts each Foot in that stride, on the plane of the floor under the root. */
export function warpFeet(walker: Walker, legs: LegPose): void {
  const body = walker.body;
  const feet = walker.feet;
  const normal = walker.motion.floorNormal;
  const floor = withY(feet.root, anchoredFloor(walker));
  const ofGaits: f32 = liftScaleOf(walker.gait) * (1 - liftLossOn(walker.terrain));
  const liftScale: f32 = body.scale * mix(ofGaits, 1, feet.played);
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    const base = warpedFootbase(walker, legs, leg);
    const offset = placeHome(body, base, body.forward);
    const direction = vectorIn(footbaseOf(legs.batch, leg).direction, legs.lane);
    foot.base = foot.target = add(floor, withY(offset, riseOver(normal, offset)));
    foot.normal = normal;
    foot.heading = foot.targetHeading = body.heading + arctangent(xOf(direction), zOf(direction));
    foot.swing = walker.contact(leg).swing;
    foot.lift = max(yOf(base), 0) * liftScale;
  }
  feet.bodyHeight = mix(startingHeight(walker), yOf(feet.root), feet.played);
}

/** Metres from the legs that have just been solved to that stride, at the most. */
export function offStride(walker: Walker, legs: LegPose): f32 {
  if (walker.feet.planted === 0) return 0;
  // Any other body starts as high as its feet have it.
  const startsAtRoot = walker.gait.moving > 0 && walker.body.type.isBiped;
  let furthest: f32 = startsAtRoot ? abs<f32>(legs.bodyHeight - yOf(legs.root)) : 0;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const place = add(
      legs.root,
      placeHome(walker.body, warpedFootbase(walker, legs, leg), legs.forward),
    );
    furthest = max(furthest, length(horizontal(subtract(vectorAt(legs.soles, leg), place))));
  }
  return walker.body.type.isBiped ? furthest : LONG_BODY * furthest;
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
