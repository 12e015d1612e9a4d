// Spends a character's allowed error, in metres: on fewer joints, coarser feet and a reused pose.
import { Body, footLengthOf, legLengthOf, stepHeightOf } from '../../components/body.as';
import { FEATURE_LAYERS, has } from '../../components/features.as';
import { Feet } from '../../components/feet.as';
import { Lod } from '../../components/lod.as';
import { SLOW_TRACK, clipOn } from '../../components/playback.as';
import { Walker } from '../../components/views.as';
import { PackedClip } from '../animation/clip.as';
import { showsLifts } from '../gait/contacts.as';
import { laneOf, safeDivide, splat, square, twice } from '../math/lanes.as';
import { isSet, itemAt } from '../math/memory.as';
import { fract, max, min, mix, wrapAngle } from '../math/scalar.as';
import { add, lowestLane } from '../math/vector.as';
import { markPoseInputs } from './changes.as';
import { profileOf } from './levers.as';
import { errorLeft, guessFootSpeed, isPredictable, playsOnlyGaits } from './pose-speed.as';
import { poseSpeedsOf, rollTravel, trackRate, youngestSwing } from './pose-speed.as';
import { errorScaleOf, isWarpable, leadingTrackOf, warpError } from './warp-error.as';

/** A cheaper level is taken only once its error is this far inside the limit. */
const HYSTERESIS: f32 = 0.8;
/** The fraction of the allowance that is planned for, so that a small change calls for no new pose. */
const PLANNED: f32 = 0.95;
/** Less for a runner, and half-way there on stairs, where steps are quick and knees are near a snap. */
const PLANNED_AT_A_RUN: f32 = 0.85;
/** A factor on those for a creature, whose whole body pitches and bends over its feet. */
const OF_A_CREATURE: f32 = 0.8;
/** The fractions of the allowance that the reduced skeleton, and a change in a foot's roll, may take. */
const FOR_REDUCTION: f32 = 0.5;
const FOR_ROLL: f32 = 0.4;
/** In leg lengths: kept back for a knee or a heel, which over one tick can beat its mean speed. */
const SNAP: f32 = 0.008;
/** More before this moment of a swing, when the knee leaves the straight, and past these radians a second. */
const LIKELY_SNAP: f32 = 0.036;
const EARLY_SWING: f32 = 0.3;
const SPINNING: f32 = 2;
/** The fraction of its swing for which a coarse foot may still be shown on its footprint, off stairs. */
const EARLIEST_SWING: f32 = 0.08;
/** Seconds for which a pose may be reused, whatever its error; a swing must not pass unseen. */
const MAX_REUSE: f32 = 0.24;
/** Slots take turns at this many limits, or all who stand still would be posed on the same tick. */
const STAGGER: i32 = 8;
/** In leg lengths: the allowance from which feet are coarse. */
const COARSE_FEET: f32 = 0.1;
/** In step heights: how far a foot may dip into a stair if its arc is not checked, and if it ignores edges. */
const UNCHECKED_DEPTH: f32 = 0.25;
const EDGE_DEPTH: f32 = 0.4;
/** In leg lengths: the allowance from which they may be warped, and the fraction of it that this may take. */
const WARPED_FEET: f32 = 0.11;
const FOR_WARP: f32 = 0.65;
/** The fraction of a stepping foot's `strideOffset` that counts as error, as it shows in the knee. */
const OFFSET_SHOWN: f32 = 0.14;
/** Seconds from a foot's lifting to the middle of its next stance, roughly. */
const PLANNING_TIME: f32 = 0.7;

/** Whether it is far enough away to do without footholds. */
// inline
export function isFar(body: Body, lod: Lod): bool {
  return lod.allowedError > WARPED_FEET * legLengthOf(body);
}

/** For one that `isFar`: the metres by which warped feet would put it off, or 0 if that is too far. */
// inline
export function allowedWarpError(walker: Walker, lod: Lod): f32 {
  if (walker.feet.planted < 1 || !isWarpable(walker)) return 0;
  const track = leadingTrackOf(walker);
  // A spin leaves planted feet behind too fast for their offsets to be measured.
  if (walker.feet.hasPlan && abs<f32>(walker.motion.turnRate) > SPINNING) return 0;
  if (walker.feet.hasPlan && walker.lastPose.offHeight > FOR_WARP * lod.allowedError) return 0;
  const byOffset: f32 = walker.lastPose.offStride * (track === SLOW_TRACK ? OFFSET_SHOWN : 1);
  const error: f32 = errorScaleOf(walker.body) * warpError(walker, track) + byOffset;
  return fits(error, FOR_WARP * lod.allowedError, !walker.feet.hasPlan) ? error : 0;
}

// inline
export function chooseFullLod(feet: Feet, lod: Lod): void {
  lod.isReduced = feet.isCoarse = feet.ignoresEdges = false;
  lod.baseError = 0;
  resetReuse(feet, lod);
}

/** Sets how it is about to be posed, within `Lod.allowedError`. */
// inline
export function chooseLod(
  walker: Walker,
  lod: Lod,
  mayDropJoints: bool,
  byWarp: f32,
  dt: f32,
): void {
  const body = walker.body;
  const feet = walker.feet;
  const allowed = lod.allowedError;
  const canReduce = mayDropJoints && isSet(body.type.lod.reducedRig) && playsOnlyGaits(walker);
  const reducedError: f32 = body.type.lod.reducedError * body.scale;
  lod.isReduced = canReduce && fits(reducedError, FOR_REDUCTION * allowed, lod.isReduced);
  lod.baseError = max(lod.isReduced ? reducedError : 0, byWarp);
  const byCoarse = max(COARSE_FEET * legLengthOf(body), UNCHECKED_DEPTH * stepHeightOf(body));
  feet.isCoarse = fits(byCoarse, allowed, feet.isCoarse);
  const byEdges = max(footLengthOf(body, 0) / 2, EDGE_DEPTH * stepHeightOf(body));
  feet.ignoresEdges = feet.isCoarse && fits(byEdges, allowed, feet.ignoresEdges);
  if (feet.isCoarse && feet.hasPlan) replanIfOffCourse(walker, allowed);
  resetReuse(feet, lod);
  // Until feet have a plan, nothing says where they are going. The last pose before warping is not extrapolated, as it is measured.
  const isKnown = lod.isWarped || feet.planted === 0 || (feet.hasPlan && byWarp === 0);
  if (isKnown && isPredictable(walker)) chooseReuse(walker, lod, dt);
}

/** The longest run of whole ticks that fits in `seconds`. */
// inline
export function wholeTicks(seconds: f32, dt: f32): f32 {
  return dt > 0 ? floor<f32>(seconds / dt) * dt : 0;
}

// inline
function chooseReuse(walker: Walker, lod: Lod, dt: f32): void {
  const body = walker.body;
  const speeds = poseSpeedsOf(walker);
  lod.footSpeed = guessFootSpeed(walker);
  markPoseInputs(walker, lod);
  const risk = max(walker.gait.flight, walker.terrain.stairs / 2);
  const fraction: f32 =
    mix(PLANNED, PLANNED_AT_A_RUN, risk) * (body.type.isBiped ? 1 : OF_A_CREATURE);
  const planned: f32 = lod.allowedError * fraction;
  lod.allowedError = max(planned - snapOf(walker, lod) * legLengthOf(body), 0);

  const legSpeeds = f32x4.sqrt(add(square(speeds.legs), square(splat(lod.footSpeed))));
  const forFeet = errorLeft(lod.allowedError, lod.footSpeed > 0 ? 0 : lod.baseError);
  const forLegs = safeDivide(splat(forFeet), legSpeeds);
  const forUpper = safeDivide(splat(errorLeft(planned, lod.baseError)), speeds.upper);
  // The pose is made for the middle of its time, so that may be twice as long.
  const times = f32x4.pmin(twice(f32x4.pmin(forLegs, forUpper)), speeds.horizons);
  // Of the four horizons, it takes the one that allows the most.
  const best = -lowestLane(f32x4.neg(times));
  const lane = ctz<i32>(i32x4.bitmask(f32x4.eq(times, splat(best))) | 8);
  lod.legSpeed = laneOf(speeds.legs, lane);
  lod.upperSpeed = laneOf(speeds.upper, lane);

  const limit: f32 = MAX_REUSE * (1 - <f32>(body.slot & (STAGGER - 1)) / (2 * <f32>STAGGER));
  lod.reuseTime = wholeTicks(
    min(best, min(limit, min(untilLift(walker), untilAnyLoop(walker)))),
    dt,
  );
  lod.clipExtrapolation = lod.footExtrapolation = lod.reuseTime / 2;
  if (lod.reuseTime > 0 && walker.feet.hasPlan) {
    walker.feet.maxRollChange = (FOR_ROLL * lod.allowedError) / rollTravel(body, 0);
  }
}

/** A foot's plan is made as it lifts, so no pose can see far beyond that. */
// inline
function untilLift(walker: Walker): f32 {
  if (!walker.gait.isStepping || !walker.feet.hasPlan) return Infinity;
  const unseen: f32 = showsLifts(walker) ? 0 : EARLIEST_SWING * (1 - walker.terrain.stairs);
  let cycles: f32 = 1;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    cycles = min(cycles, fract(contact.duty - contact.phase) + unseen * (1 - contact.duty));
  }
  return cycles / walker.gait.cadence;
}

/** Seconds until a played clip or a layer starts over with a jump. */
// inline
function untilAnyLoop(walker: Walker): f32 {
  const type = walker.body.type;
  const playback = walker.playback;
  const track = playback.target;
  let seconds: f32 = Infinity;
  if (
    track >= 0 &&
    itemAt<u8>(playback.loops, track) &&
    !profileOf(type, itemAt<i32>(playback.clips, track)).isSeamless
  ) {
    const clip = clipOn(playback, track, type.fullRig);
    seconds = untilLoop(clip, itemAt<f32>(playback.times, track), trackRate(walker, track));
  }
  if (!has(walker.features, FEATURE_LAYERS)) return seconds;
  for (let layer = walker.features.layers; isSet(layer); layer = layer.next) {
    if (layer.loops && !profileOf(type, layer.clipIndex).isSeamless)
      seconds = min(seconds, untilLoop(layer.clip, layer.time, layer.speed));
  }
  return seconds;
}

function untilLoop(clip: PackedClip, time: f32, rate: f32): f32 {
  if (rate === 0 || clip.end === clip.start) return Infinity;
  return abs<f32>(((rate < 0 ? clip.start : clip.end) - time) / rate);
}

// inline
function snapOf(walker: Walker, lod: Lod): f32 {
  if (!walker.gait.isStepping || lod.isWarped) return 0;
  const isLikely =
    youngestSwing(walker) < EARLY_SWING || abs<f32>(walker.motion.turnRate) > SPINNING;
  return isLikely ? LIKELY_SNAP : SNAP;
}

/** Coarse feet keep to a foothold until a change of course would move it by enough to show. */
// inline
function replanIfOffCourse(walker: Walker, allowed: f32): void {
  const motion = walker.motion;
  const last = walker.lastPose;
  const sideways: f32 =
    abs<f32>(wrapAngle(motion.desiredHeading - last.desiredHeading)) * motion.desiredSpeed;
  if ((sideways + abs<f32>(motion.desiredSpeed - last.desiredSpeed)) * PLANNING_TIME < allowed / 2)
    return;
  last.desiredHeading = motion.desiredHeading;
  last.desiredSpeed = motion.desiredSpeed;
  for (let leg = 0; leg < walker.legCount; leg++) walker.foot(leg).untilReplan = 0;
}

// inline
function resetReuse(feet: Feet, lod: Lod): void {
  feet.maxRollChange = 1;
  lod.age = lod.reuseTime = lod.clipExtrapolation = lod.footExtrapolation = 0;
}

// inline
function fits(error: f32, allowed: f32, isTaken: bool): bool {
  return error < allowed * (isTaken ? 1 : HYSTERESIS);
}
