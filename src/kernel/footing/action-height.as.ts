// The height of the body while a clip leads: over the ground at its feet, and within their reach.
import { actionFootOf } from '../../components/action.as';
import { legLengthOf } from '../../components/body.as';
import { isDown } from '../../components/contact.as';
import { Walker } from '../../components/views.as';
import { riseOver } from '../ground/probe.as';
import { laneOf } from '../math/lanes.as';
import { rotate, rotationBetween } from '../math/quaternion.as';
import { dampFactor, max, min, mix } from '../math/scalar.as';
import { vectorIn } from '../math/soa-vector.as';
import {
  normalize,
  add,
  facing,
  horizontal,
  length,
  rotateYaw,
  scale,
  subtract,
} from '../math/vector.as';
import { upward, wOf, withW, withY, yOf } from '../math/vector.as';
import { followCubic, headroomOver } from './body-height.as';
import { posedHeading } from './clip-swing.as';
import { PLANNED_REACH } from './constants.as';
import { LegPose, footbaseOf, limbOf, plannedSole } from './leg-batch.as';
import { supportedHeight, floorNormalOf } from './lying.as';
import { supportHeight } from './support-plane.as';

/** Seconds to the goal: on its feet, and on its support. */
const HORIZON: f32 = 0.25;
const LYING_HORIZON: f32 = 0.12;
/** Metres a second squared. */
const MAX_ACCELERATION: f32 = 30;
/** In leg lengths: how far it crouches for a foot, before it lets that foot go. */
const MAX_CROUCH: f32 = 0.25;
/** Seconds in which a lean that the gait began is undone. */
const LEAN_LAG: f32 = 0.15;

export function startActionHeight(walker: Walker, legs: LegPose): void {
  const feet = walker.feet;
  feet.bodyHeight = goalOf(walker, legs);
  feet.bodyRate = walker.features.action.climb = climbOf(walker);
  holdLandingHeights(walker);
}

export function steerActionHeight(walker: Walker, legs: LegPose, dt: f32): void {
  const feet = walker.feet;
  const action = walker.features.action;
  // A clip can leap to any speed, so the slope is followed at once and only the rest is steered.
  const climb = climbOf(walker);
  feet.bodyHeight += climb * dt;
  feet.bodyRate -= action.climb;
  const horizon = mix(HORIZON, LYING_HORIZON, action.offFeet);
  followCubic(feet, goalOf(walker, legs), 0, horizon, MAX_ACCELERATION, dt);
  feet.bodyRate += climb;
  action.climb = climb;
  feet.lean = feet.lean < 1e-4 ? 0 : feet.lean * (1 - dampFactor(dt, LEAN_LAG));
  holdLandingHeights(walker);
}

/** So that the gait can take over at any moment. */
// inline
function holdLandingHeights(walker: Walker): void {
  for (let leg = 0; leg < walker.legCount; leg++)
    walker.foot(leg).landingHeight = walker.feet.bodyHeight;
}

/** Metres a second. */
// inline
function climbOf(walker: Walker): f32 {
  const motion = walker.motion;
  const action = walker.features.action;
  const onStairs: f32 = walker.terrain.stepGrade * length(motion.velocity);
  const onFeet: f32 = riseOver(motion.floorNormal, motion.velocity) + onStairs;
  return mix(onFeet, riseOver(action.support, motion.velocity), action.offFeet);
}

function goalOf(walker: Walker, legs: LegPose): f32 {
  const body = walker.body;
  const action = walker.features.action;
  const floor: f32 = action.clip.floor * action.weight * body.scale;
  if (!body.type.isBiped)
    return supportedHeight(walker, supportHeight(walker, walker.feet.root) - floor);
  const pelvis = horizontal(inWorld(walker, vectorIn(legs.batch.pelvis.position, legs.lane)));
  let total: f32 = 0;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    const toPelvis = subtract(add(walker.feet.root, pelvis), foot.base);
    total += yOf(foot.base) + riseOver(foot.normal, toPelvis);
  }
  const overFeet: f32 =
    total / <f32>walker.legCount - riseOver(floorNormalOf(walker), pelvis) - floor;
  let height = overFeet;
  for (let leg = 0; leg < walker.legCount; leg++)
    height = min(height, highestOver(walker, legs, leg));
  return supportedHeight(walker, max(height, overFeet - MAX_CROUCH * legLengthOf(body)));
}

// inline
function inWorld(walker: Walker, offset: v128): v128 {
  return rotateYaw(scale(offset, walker.body.scale), walker.body.forward);
}

/** The highest that the body can be, with one leg no straighter than the pose has it. */
function highestOver(walker: Walker, legs: LegPose, leg: i32): f32 {
  const foot = walker.foot(leg);
  const limb = limbOf(legs.batch, leg);
  const lane = legs.lane;
  const sole = add(plannedSole(foot), actionFootOf(walker.features.action, leg).offset);
  const turn = facing(wOf(sole) - posedHeading(walker, legs, leg));
  const toAnkle = rotateYaw(
    inWorld(walker, vectorIn(footbaseOf(legs.batch, leg).ankle, lane)),
    turn,
  );
  const ankle = add(
    withW(sole, 0),
    rotate(rotationBetween(upward(1), normalize(foot.normal)), toAnkle),
  );
  const hip = add(withY(walker.feet.root, 0), inWorld(walker, vectorIn(limb.hip.position, lane)));
  const reach = max(PLANNED_REACH * laneOf(limb.length, lane), laneOf(limb.extension, lane));
  const highest = headroomOver(hip, ankle, reach * walker.body.scale);
  // A foot in the air counts more as it comes down.
  const swing = walker.contact(leg).swing;
  return isDown(walker.contact(leg))
    ? highest
    : highest + (1 - swing) * (1 - swing) * swing * walker.body.size;
}
