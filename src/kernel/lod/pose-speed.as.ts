// How fast a pose goes out of date.
import { isSteady } from '../../components/action.as';
import { Body, legLengthOf } from '../../components/body.as';
import { ClipSpeeds, SpeedProfile, legAt, tilts } from '../../components/character-type.as';
import {
  CHANGES_POSE,
  FEATURE_ACTION,
  FEATURE_CLIP_FEET,
  FEATURE_GOALS,
  FEATURE_LAYERS,
  UNPREDICTABLE,
  has,
} from '../../components/features.as';
import { FIRST_PLAYED_TRACK, IDLE_TRACK } from '../../components/playback.as';
import { lodAt } from '../../components/stores.as';
import { Root, Walker } from '../../components/views.as';
import { Layer } from '../animation/layers.as';
import { curveRateOf } from '../footing/bend-spine.as';
import { areFootModesFading } from '../footing/modes.as';
import { OFFSET_FADE_SPEED, strideWarpOf } from '../footing/stride-warp.as';
import { RISE_RATE } from '../footing/reactive.as';
import { areAllDown } from '../gait/contacts.as';
import { gaitOn } from '../gait/table.as';
import { GoalSet } from '../ik/targets.as';
import { splat } from '../math/lanes.as';
import { isSet, itemAt, recordAt } from '../math/memory.as';
import { TINY, max, maxInt, min, minInt, mix, ramp } from '../math/scalar.as';
import { temporary } from '../math/soa-vector.as';
import { add, addScaled, divide, length, withW, zero } from '../math/vector.as';
import { LONG_HORIZON, MIDDLE_HORIZON, SHORT_HORIZON, TURN_LEVER } from './constants.as';
import { isNearStep } from './near-step.as';

/** A planted gait's foot against the body in mid-swing, as a factor on the body's speed. */
const SWING_SPEED: f32 = 2.2;
/** For an adult, in metres a second: a foot that steps to its place in a clip. */
const STEP_SPEED: f32 = 3.5;
/** The moments of a swing over which that falls to 1. */
const SLOWING: f32 = 0.6;
const SLOWED: f32 = 0.85;
/** In leg lengths: how far a heel's lift and the pelvis's drop move a leg in a cycle. */
const GIVE: f32 = 0.8;
/** The fraction of a foot's roll that shows, as it turns about some point between its ends. */
const ROLL_SHOWN: f32 = 0.45;
/** In foot lengths: how far an ankle goes when all the roll is taken out, early in a swing. */
const ROLL_TRAVEL: f32 = 4;
/** The moments of a swing over which that falls to 1. */
const ROLL_FADING: f32 = 0.45;
const ROLL_FADED: f32 = 0.7;
/** In leg lengths: how far a radian of tilt takes a nose or a tail. */
const TILT_LEVER: f32 = 2;
/** What is not extrapolated to the middle of the reuse time has twice the error. */
const NOT_EXTRAPOLATED: f32 = 2;

/** A value: see soa-vector.as.ts. The lanes are the horizons of ClipSpeeds. */
@unmanaged
export class PoseSpeeds {
  /** Metres a second. */
  legs!: v128;
  upper!: v128;
  /** The seconds of the world's time for which each lane holds. */
  horizons!: v128;
}

/** False while anything whose speed is not known has a say in its pose, or anything is fading. */
// inline
export function isPredictable(walker: Walker): bool {
  const features = walker.features;
  if (has(features, UNPREDICTABLE)) return false;
  if (has(features, FEATURE_GOALS) && !onlyLooks(features.goals)) return false;
  if (has(features, FEATURE_LAYERS) && isAnyFading(features.layers)) return false;
  if (has(features, FEATURE_ACTION) && !isSteady(features.action)) return false;
  return !areFootModesFading(walker) && walker.playback.fade === 0;
}

// inline
function onlyLooks(goals: GoalSet): bool {
  const weight = goals.gazeWeight;
  return goals.targetCount === 0 && isSet(goals.gaze) && weight > 0 && goals.gaze.weight === weight;
}

// inline
function isAnyFading(first: Layer): bool {
  for (let layer = first; isSet(layer); layer = layer.next) if (layer.faded < 1) return true;
  return false;
}

/** Whether the gaits' clips are all that poses it, so that a rig with fewer joints will do. */
// inline
export function playsOnlyGaits(walker: Walker): bool {
  return walker.playback.locomotion === 1 && !has(walker.features, CHANGES_POSE);
}

/** How fast the clips are about to move a predictable character. */
// inline
export function poseSpeedsOf(walker: Walker): PoseSpeeds {
  const body = walker.body;
  const playback = walker.playback;
  // Planted feet take only their roll from the clips.
  const rolls = walker.feet.hasPlan && walker.gait.isStepping;
  const warp: f32 = lodAt(body.slot).isWarped ? strideWarpOf(walker) : 1;
  // A shorter stride lifts the feet less too, but they roll as much.
  const ofLegs: f32 = rolls ? ROLL_SHOWN : max(warp, (1 + warp) / 2);
  let legs = zero();
  let upper = zero();
  let fastest: f32 = TINY;
  // Nothing is fading, so it plays its gaits and at most one clip.
  const last = maxInt(playback.target, FIRST_PLAYED_TRACK - 1);
  for (let track = playback.locomotion > 0 ? 0 : last; track <= last; track++) {
    const clip = itemAt<i32>(playback.clips, track);
    const weight = itemAt<f32>(playback.weights, track);
    if (clip < 0 || weight === 0) continue;
    const profile = recordAt<SpeedProfile>(body.type.lod.profiles, clip);
    const speeds = speedsAt(profile, itemAt<f32>(playback.times, track));
    const rate = trackRate(walker, track);
    const factor: f32 = weight * abs<f32>(rate) * body.scale;
    legs = addScaled(legs, rolls ? speeds.roll : speeds.whole, ofLegs * factor);
    upper = addScaled(upper, speeds.upper, factor);
    fastest = rate < 0 ? Infinity : max(fastest, rate);
  }
  // Reactive feet go up and down with the ground.
  const onSteps: f32 = walker.feet.reactive > 0 && isNearStep(walker) ? RISE_RATE * body.size : 0;
  const byGround: f32 = (length(walker.motion.velocity) + onSteps) * walker.feet.reactive;
  const isFading = !walker.feet.hasPlan && walker.lastPose.offStride > 0;
  const byOffset: f32 = f32(isFading) * walker.feet.planted * OFFSET_FADE_SPEED * legLengthOf(body);
  const out = temporary<PoseSpeeds>();
  out.legs = add(
    legs,
    splat(rolls ? GIVE * walker.gait.cadence * legLengthOf(body) : byGround + byOffset),
  );
  out.upper = add(upper, splat(tiltingSpeed(walker)));
  out.horizons = withW(
    divide(f32x4(SHORT_HORIZON, MIDDLE_HORIZON, LONG_HORIZON, 0), fastest),
    Infinity,
  );
  return out;
}

/** Metres a second at which a long body's ends move as it settles on a slope, curves, or lifts its tail. */
// inline
function tiltingSpeed(walker: Walker): f32 {
  if (!tilts(walker.body.type) || walker.feet.planted === 0) return 0;
  const body = walker.body;
  const feet = walker.feet;
  const tilting: f32 = length(feet.slopeRate) + abs<f32>(feet.tailRate);
  const curving: f32 = body.type.lod.curveLever * body.scale * curveRateOf(walker);
  return TILT_LEVER * legLengthOf(body) * tilting + NOT_EXTRAPOLATED * curving;
}

/** Metres a second of planted feet against the body. It is a guess, until the plan has been made. */
// inline
export function guessFootSpeed(walker: Walker): f32 {
  if (!walker.feet.hasPlan) return 0;
  if (has(walker.features, FEATURE_ACTION) && !areAllDown(walker)) return actionFootSpeed(walker);
  const factor = mix(SWING_SPEED, 1, ramp(youngestSwing(walker), SLOWING, SLOWED));
  return hypot(factor * length(walker.motion.velocity), turningSpeed(walker));
}

function actionFootSpeed(walker: Walker): f32 {
  const ofClip: f32 = has(walker.features, FEATURE_CLIP_FEET)
    ? lodAt(walker.body.slot).legSpeed
    : 0;
  return max(
    max(ofClip, STEP_SPEED * walker.body.size),
    SWING_SPEED * length(walker.motion.velocity),
  );
}

/** The least `swing` of any foot in the air, or 1 with all of them down. */
// inline
export function youngestSwing(walker: Walker): f32 {
  let youngest: f32 = 1;
  for (let leg = 0; leg < walker.legCount; leg++)
    youngest = min(youngest, abs<f32>(walker.contact(leg).swing));
  return youngest;
}

/** Errors add like this, as a foot's travel, its turn and its roll are nearly at right angles. */
// inline
export function hypot(a: f32, b: f32): f32 {
  return sqrt<f32>(a * a + b * b);
}

/** The error that can be added to `spent` before it comes to `allowed`. */
// inline
export function errorLeft(allowed: f32, spent: f32): f32 {
  return sqrt<f32>(max(allowed * allowed - spent * spent, 0));
}

/** Metres that an ankle goes when all of its foot's roll is taken out. */
// inline
export function rollTravel(body: Body, swing: f32): f32 {
  const footLengths = mix(ROLL_TRAVEL, 1, ramp(swing, ROLL_FADING, ROLL_FADED));
  return footLengths * legAt(body.type, 0).footLength * body.scale;
}

/** Metres a second of a foot against a body that turns over it. */
// inline
export function turningSpeed(root: Root): f32 {
  return TURN_LEVER * legLengthOf(root.body) * abs<f32>(root.motion.turnRate);
}

// inline
function speedsAt(profile: SpeedProfile, time: f32): ClipSpeeds {
  const slice = <i32>((time - profile.start) * profile.slicesPerSecond);
  return recordAt<ClipSpeeds>(profile.speeds, minInt(maxInt(slice, 0), profile.sliceCount - 1));
}

/** Seconds of a track's clip that pass in one second. */
// inline
export function trackRate(walker: Walker, track: i32): f32 {
  if (track >= FIRST_PLAYED_TRACK) return itemAt<f32>(walker.playback.speeds, track);
  const shape = gaitOn(walker.gait, track);
  return track === IDLE_TRACK ? 1 : walker.gait.cadence * shape.period * shape.playRate;
}
