// When a character can do without footholds, and how far a warped stride is then from a planted one.
// A shared palette has this error too, besides that of its key.
import { Body, legLengthOf } from '../../components/body.as';
import { FEATURE_ACTION, FEATURE_DRIVE, has } from '../../components/features.as';
import { FEATURE_CLIP_FEET } from '../../components/features.as';
import { IDLE_TRACK, SLOW_TRACK } from '../../components/playback.as';
import { Walker } from '../../components/views.as';
import { ONE_STEP } from '../footing/constants.as';
import { fastStep, slowStep, travelDirection } from '../gait/table.as';
import { riseOver } from '../ground/probe.as';
import { offsetTo } from '../math/placement.as';
import { fract, max, mix, ramp } from '../math/scalar.as';
import { add, horizontal, length } from '../math/vector.as';
import { halfLengthOf, legLever, profileOf } from './levers.as';
import { isNearStep } from './near-step.as';
import { hypot, isPredictable } from './pose-speed.as';

/** A knee moves this many times as far as the ground lifts its foot. */
export const KNEE: f32 = 1.4;

// These are in leg lengths, and were measured with `npm run bench:lod-error`.
/** On a plane: by the bob, the cadence, and the feet's lift. */
const WALK_ERROR: f32 = 0.03;
const RUN_ERROR: f32 = 0.06;
/** The levers of stairs, of a bend in the ground, and of the cycles by which the clips lag the feet. */
const STAIRS_LEVER: f32 = 0.3;
const BEND_LEVER: f32 = 0.4;
const LAG_LEVER: f32 = 0.6;
/** Metres: the least error on stairs. */
const STAIR_ERROR: f32 = 0.25;

/** How far one who stands may be shoved, and still be on the same ground. */
const SAME_PLACE: f32 = 0.02;

/** The factor on a creature's errors, as more of its pose follows from its footholds. */
const CREATURE_MARGIN: f32 = 1.3;

/** It shows its gaits or one clip, and is on its feet. */
// inline
export function isWarpable(walker: Walker): bool {
  const features = walker.features;
  const playback = walker.playback;
  if (!isPredictable(walker) || !walker.motion.isGrounded) return false;
  if (!has(features, FEATURE_ACTION)) return playback.locomotion * (1 - playback.locomotion) === 0;
  // Under a standing clip, the gait takes the feet for as long as the root moves.
  if (walker.gait.isStepping && !has(features, FEATURE_CLIP_FEET)) return false;
  return playback.locomotion === 0 && features.action.lying + features.action.offFeet === 0;
}

/** For one that `isWarpable`: the playback track that moves its legs. */
// inline
export function leadingTrackOf(walker: Walker): i32 {
  if (walker.playback.locomotion === 0) return walker.playback.target;
  return walker.gait.isStepping || walker.gait.moving > 0 ? SLOW_TRACK : IDLE_TRACK;
}

/** From an error in character space to one in metres. */
// inline
export function errorScaleOf(body: Body): f32 {
  return body.scale * (body.type.isBiped ? 1 : CREATURE_MARGIN);
}

/** In character space. Most of it comes of ground that is no plane. */
export function warpError(walker: Walker, track: i32): f32 {
  const body = walker.body;
  const gait = walker.gait;
  const motion = walker.motion;
  const terrain = walker.terrain;
  const feet = walker.feet;
  const jitter: f32 = has(walker.features, FEATURE_DRIVE)
    ? length(walker.features.drive.offset)
    : 0;
  const isStill = standsWherePosed(walker);
  const offPlane: f32 = isStill ? walker.lastPose.offPlane : abs<f32>(motion.stepOffset);
  let legs: f32 = mix(WALK_ERROR, RUN_ERROR, gait.flight);
  let ground: f32 = (KNEE * offPlane) / body.scale;
  // A played clip may move a foot on to a step.
  if (!isStill || track > SLOW_TRACK) {
    const grade = riseOver(motion.floorNormal, travelDirection(walker, body.forward));
    const steps: f32 = isNearStep(walker) ? 1 : ramp(terrain.stairs, 0, ONE_STEP);
    const reach: f32 = body.type.legLength + halfLengthOf(body.type);
    // Stairs do not shrink for short legs.
    const onStairs = max(STAIRS_LEVER * reach, STAIR_ERROR / body.scale);
    ground = max(
      ground,
      max(onStairs * steps, BEND_LEVER * reach * abs<f32>(terrain.grade - grade)),
    );
  }
  let sway: f32 = 0;
  if (track === SLOW_TRACK) {
    legs += LAG_LEVER * (1 + gait.flight) * cyclesOutOfStep(walker);
    if (gait.idle.clip >= 0) sway = (1 - gait.moving) * profileOf(body.type, gait.idle.clip).range;
  }
  const ofIk = hypot(legs * legLever(body.type), ground) * (feet.planted + feet.reactive);
  return hypot(ofIk, sway) + jitter / body.scale;
}

/** Cycles between the clips and the contacts: the phase lag, plus half of any longer duty factor, as in a pivot. */
// inline
function cyclesOutOfStep(walker: Walker): f32 {
  const gait = walker.gait;
  const duty = mix(slowStep(walker, 0).duty, fastStep(walker, 0).duty, gait.blend);
  const lag = abs<f32>(fract(gait.phase - gait.posePhase + 0.5) - 0.5);
  return lag + max(walker.contact(0).duty - duty, 0) / 2;
}

/** Its last pose has then measured the ground under its feet. */
// inline
export function standsWherePosed(walker: Walker): bool {
  const body = walker.body;
  const posedAt = add(offsetTo(body, body.anchorX, body.anchorY, body.anchorZ), walker.feet.root);
  const isThere = length(horizontal(posedAt)) < SAME_PLACE * legLengthOf(body);
  return isThere && walker.motion.speed === 0 && !walker.gait.isStepping;
}
