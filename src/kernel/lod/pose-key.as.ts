// Rounds all that a pose is made from, as coarsely as the allowed error lets it, so that many far
// characters come to the same key. Lengths are in character space.
import { GaitShape } from '../../components/character-type.as';
import { FEATURE_DRIVE, FEATURE_LAYERS } from '../../components/features.as';
import { FEATURE_STRAFE, Features, has } from '../../components/features.as';
import { SharedPose } from '../../components/palette.as';
import { IDLE_TRACK, SLOW_TRACK, clipOn } from '../../components/playback.as';
import { stores } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { CURVE_TIME } from '../footing/constants.as';
import { levelRemaining, movingRemaining, weightRate } from '../gait/advance.as';
import { idleStep } from '../gait/table.as';
import { isOver, splat, where } from '../math/lanes.as';
import { isSet, itemAt } from '../math/memory.as';
import { TINY, clamp, max, min, mix } from '../math/scalar.as';
import { add, divide, dot, horizontal, length, scale, subtract, times } from '../math/vector.as';
import { unrotateYaw, vector, wOf, withY, xOf, yOf, zOf, zero } from '../math/vector.as';
import { LAYER_MARGIN, TWIST_LEVER, halfLengthOf, isLooking, layerLever } from './levers.as';
import { leanLever, lookLevers, lookOf, lookSpeed, lookTurnLever, profileOf } from './levers.as';
import { hashIn } from './palette-cache.as';
import { hypot } from './pose-speed.as';
import { KNEE, errorScaleOf, isWarpable, leadingTrackOf, warpError } from './warp-error.as';

/** Fractions of the allowed error: for the nearest frame, and for the key as it is chosen. */
const FOR_FRAMES: f32 = 0.6;
const FOR_KEY: f32 = 0.6;
/** The widest step between two keys that is tried, and the narrowest, in allowed errors. */
const WIDEST_STEP: f32 = 1.6;
const NARROWEST_STEP: f32 = 0.7;
/** The most frames of an idle or a played clip, which come in few keys, and of a layer, which multiplies them. */
const MAX_CLIP_FRAMES: f32 = 256;
const MAX_LAYER_FRAMES: f32 = 8;
/** Divides the limit on frames for one who runs or looks at something, whose keys vary too much to be found again. */
const VARIED_KEY_DIVISOR: f32 = 2;
/** Seconds for which a key is valid at most. */
const MAX_KEY_TIME: f32 = 0.5;

// These are in leg lengths, and were measured with `npm run bench:lod-error`.
/** The lever of a slope under feet that are side by side, and how far a runner's swing overshoots its stance. */
const STANCE_LEVER: f32 = 0.25;
const OVERSHOOT: f32 = 0.35;
/** The fraction of a gait's top speed that counts, as the peak is a flick of the toes. */
const GAIT_TRAVEL: f32 = 0.8;
/** The least that a foot travels in a cycle, as it is lifted even on the spot. */
const MIN_TRAVEL: f32 = 0.5;

/** Seconds over which a turn's curve of the back is counted. It is short, as the back snaps to it when sharing ends. */
const CURVE_ONSET_TIME: f32 = 0.04;
/** Radians that a look turns a head even straight ahead, as it takes out the clips' own sway. */
const LOOK_SWAY: f32 = 0.5;
/** Per second: the lean that each metre a second squared brings on. */
const LEAN_ONSET: f32 = 0.17;
/** Seconds over which what is left of a small change of weight is spread. */
const SMALL_CHANGE_TIME: f32 = 0.15;

/** Scratch: the inputs of a shared pose, rounded. */
@unmanaged
export class PoseKey {
  /** `Gait.moving`, `Gait.level`, `Gait.strideScale` and `Motion.twist`. */
  gait!: v128;
  /** The floor's rise over run along x and z. */
  slope!: v128;
  /** `Gait.lean`, with the turn rate for its y. */
  lean!: v128;
  /** As `lookOf` gives it. */
  look!: v128;
  hash!: u64;
  /** Seconds into its layer's clip. */
  layerTime!: f32;
  /** Metres a second by which its layer leaves that frame; 0 if `error` covers the whole clip. */
  layerSpeed!: f32;
  /** The playback track whose clip the frames step through. */
  track!: i32;
  /** How far its palette may be from the character's own. */
  error!: f32;
}

/** Sets the key and the SharedPose. Gives the seconds for which they are valid: 0 if no key is within `allowed` metres. */
export function chooseKey(
  key: PoseKey,
  shared: SharedPose,
  walker: Walker,
  allowed: f32,
  maxGaitFrames: f32,
): f32 {
  if (!isWarpable(walker) || hasSeveralLayers(walker.features)) return 0;
  const size: f32 = errorScaleOf(walker.body);
  const room: f32 = allowed / size;
  key.track = leadingTrackOf(walker);
  const travel = travelOfLoop(walker, key.track);
  const frames = frameCountFor(travel / (2 * FOR_FRAMES * room));
  const variety: f32 = walker.gait.flight > 0 || isLooking(walker) ? VARIED_KEY_DIVISOR : 1;
  if (!(frames <= (key.track === SLOW_TRACK ? maxGaitFrames / variety : MAX_CLIP_FRAMES))) return 0;

  const unkeyed = warpError(walker, key.track);
  let step: f32 = WIDEST_STEP * room;
  do {
    if (step < NARROWEST_STEP * room || unkeyed > FOR_KEY * room) return 0;
    key.error = hypot(roundInputs(key, walker, step), unkeyed);
    step /= 2;
  } while (!(key.error < FOR_KEY * room));

  shared.key = key.hash;
  shared.time = stores.time;
  shared.frameCount = frames;
  shared.frameError = (size * travel) / (2 * frames);
  shared.keyError = size * key.error;
  shared.speed = walker.motion.speed;
  shared.turnRate = walker.motion.turnRate;
  predictGrowth(shared, walker, key);
  return min(startClock(shared, walker, key.track), MAX_KEY_TIME);
}

// inline
function hasSeveralLayers(features: Features): bool {
  return has(features, FEATURE_LAYERS) && isSet(features.layers.next);
}

/** How far the fastest point would go in one loop, at its top speed. */
// inline
function travelOfLoop(walker: Walker, track: i32): f32 {
  const gait = walker.gait;
  if (track === IDLE_TRACK) return travelOfGait(gait.idle);
  if (track === SLOW_TRACK) {
    const clips: f32 = mix(travelOfGait(gait.slow), travelOfGait(gait.fast), gait.blend);
    const stride = mix(gait.moving, gait.strideScale, walker.feet.planted);
    // Whatever the stride, the arms swing as far, and so does anything that they hold.
    const upper = mix(upperTravelOf(gait.slow), upperTravelOf(gait.fast), gait.blend);
    return max(
      max((GAIT_TRAVEL * clips * (gait.moving + stride)) / 2, upper * gait.moving),
      MIN_TRAVEL * walker.body.type.legLength,
    );
  }
  const clip = clipOn(walker.playback, track, walker.body.type.fullRig);
  const profile = profileOf(walker.body.type, itemAt<i32>(walker.playback.clips, track));
  return profile.topSpeed * (clip.end - clip.start);
}

// inline
function travelOfGait(shape: GaitShape): f32 {
  return shape.clip < 0 ? 0 : profileOf(shape.type, shape.clip).topSpeed * shape.period;
}

// inline
function upperTravelOf(shape: GaitShape): f32 {
  return shape.clip < 0 ? 0 : profileOf(shape.type, shape.clip).topUpperSpeed * shape.period;
}

/** The next power of two, or three quarters of that, so that loops of different counts have frames in common. */
// inline
function frameCountFor(least: f32): f32 {
  const whole = xOf(nextPowersOfTwo(splat(max(least, 1))));
  return whole > 2 && least <= 0.75 * whole ? 0.75 * whole : whole;
}

// inline
function nextPowersOfTwo(values: v128): v128 {
  const mantissa = i32x4.splat(0x7fffff);
  return v128.andnot(i32x4.add(values, mantissa), mantissa);
}

/** Rounds four inputs to steps that move nothing by over `step`, and hashes them. One with no lever becomes 0. */
// inline
function rounded(key: PoseKey, values: v128, levers: v128, step: f32): v128 {
  const counts = nextPowersOfTwo(f32x4.pmax(divide(levers, step), splat(1)));
  // Adding zero makes -0 hash as 0 does.
  const nearest = add(f32x4.div(f32x4.nearest(times(values, counts)), counts), zero());
  const result = where(isOver(levers, 0), nearest);
  key.hash = hashIn(hashIn(key.hash, i64x2.extract_lane(result, 0)), i64x2.extract_lane(result, 1));
  return result;
}

/** Addresses differ with the number of threads, so none goes into the hash. */
// inline
function hashChoices(walker: Walker, track: i32): u64 {
  const gait = walker.gait;
  const playback = walker.playback;
  if (track > SLOW_TRACK)
    return hashIn(
      <u64>itemAt<i32>(playback.clips, track) + 1,
      (playback.inPlaceTracks >> track) & 1,
    );
  const flags =
    (walker.feet.mode << 2) |
    (i32(has(walker.features, FEATURE_DRIVE)) << 1) |
    i32(gait.isStepping);
  const first = changetype<GaitShape>(gait.set.gaits);
  const clips = ((gait.idle.clip + 1) << 16) | (first.clip + 1);
  return hashIn(hashIn(~(<u64>clips), reinterpret<i32>(gait.set.direction)), (flags << 2) | track);
}

/** Gives how far the rounding moves anything. */
function roundInputs(key: PoseKey, walker: Walker, step: f32): f32 {
  const body = walker.body;
  const type = body.type;
  const gait = walker.gait;
  const motion = walker.motion;
  const planted = walker.feet.planted;
  const inGaits = walker.playback.locomotion;
  const walking = f32(key.track === SLOW_TRACK);
  key.hash = hashChoices(walker, key.track);
  key.layerSpeed = 0;

  const reach = strideLever(walker);
  const gaits = f32x4(gait.moving, gait.level, gait.strideScale, motion.twist);
  const twistLever: f32 = TWIST_LEVER * type.height;
  const gaitLevers = scale(
    f32x4(type.lod.idleGap + TINY, type.lod.gaitGap + TINY, reach * planted, twistLever),
    walking,
  );
  key.gait = rounded(key, gaits, gaitLevers, step);
  const byGait = times(subtract(gaits, key.gait), gaitLevers);

  const slope = unrotateYaw(
    divide(horizontal(motion.floorNormal), -yOf(motion.floorNormal)),
    body.forward,
  );
  const across = max(STANCE_LEVER * type.legLength, abs<f32>(xOf(idleStep(gait, 0).footprint)));
  const along: f32 = across + reach * walking * gait.strideScale + halfLengthOf(type);
  const isAskew = has(walker.features, FEATURE_STRAFE) || inGaits === 0;
  const slopeLevers = scale(
    vector(isAskew ? along : across, 0, along),
    KNEE * (planted + walker.feet.reactive),
  );
  // A played clip is shared as it was made, on level ground.
  key.slope = rounded(key, slope, scale(slopeLevers, inGaits), step);
  const bySlope = times(subtract(slope, key.slope), slopeLevers);

  const lean = withY(unrotateYaw(gait.lean, body.forward), motion.turnRate);
  const bend = leanLever(walker);
  const leanLevers = scale(vector(bend, CURVE_TIME * type.lod.curveLever, bend), planted);
  key.lean = rounded(key, lean, scale(leanLevers, inGaits), step);
  const byLean = times(subtract(lean, key.lean), leanLevers);

  let upper: f32 = dot(byGait, times(byGait, vector(1, 1, 0))) + dot(byLean, byLean);
  if (isLooking(walker)) upper += roundLook(key, walker, step);
  if (has(walker.features, FEATURE_LAYERS)) upper += roundLayer(key, walker, step);
  return sqrt<f32>(max(dot(byGait, byGait) + dot(bySlope, bySlope), upper));
}

/** How far a foot gets from its home in the clips. */
// inline
function strideLever(walker: Walker): f32 {
  const gait = walker.gait;
  const stride = mix(
    gait.slow.speed * gait.slow.period,
    gait.fast.speed * gait.fast.period,
    gait.blend,
  );
  return (
    (stride * walker.contact(0).duty) / 2 + OVERSHOOT * gait.flight * walker.body.type.legLength
  );
}

/** Gives the square of its error. */
function roundLook(key: PoseKey, walker: Walker, step: f32): f32 {
  const look = lookOf(walker);
  const angles = lookLevers(walker.body.type);
  const whole: f32 = length(times(look, angles)) + LOOK_SWAY * yOf(angles);
  const weight = xOf(rounded(key, vector(zOf(look), 0, 0), vector(whole, 0, 0), step));
  const turn = rounded(key, look, scale(angles, weight), step);
  key.look = f32x4(xOf(turn), yOf(turn), weight, wOf(look));
  // The key assumes a resting head, and the real one sways, which turns the look at a near target.
  const parallax: f32 =
    (STANCE_LEVER * walker.body.type.height * yOf(angles)) / max(wOf(look), TINY);
  const off = hypot(
    weight * length(times(subtract(look, turn), angles)),
    whole * (zOf(look) - weight),
  );
  return off * off + parallax * parallax;
}

/** Gives the square of its error. */
function roundLayer(key: PoseKey, walker: Walker, step: f32): f32 {
  const type = walker.body.type;
  const layer = walker.features.layers;
  const clip = layer.clip;
  const period: f32 = max(clip.end - clip.start, TINY);
  const profile = profileOf(type, layer.clipIndex);
  const deviation: f32 = LAYER_MARGIN * layer.weight * profile.deviation;
  // One that hardly moves needs a single frame.
  const isStill = deviation < step / 2;
  const travel: f32 = isStill ? 0 : layerLever(type, layer) * period;
  if (travel > MAX_LAYER_FRAMES * step) return Infinity;
  const choice = (layer.partsIndex << 2) | (i32(isStill) << 1) | i32(layer.isAdditive);
  key.hash = hashIn(hashIn(key.hash, choice), reinterpret<i32>(layer.weight));
  key.layerTime = profile.centralTime;
  if (isStill) return deviation * deviation;
  const phase = clamp((layer.time - clip.start) / period, 0, 1);
  const frame = xOf(rounded(key, vector(phase, 0, 0), vector(travel, 0, 0), step));
  key.layerTime = clip.start + period * frame;
  key.layerSpeed = layerLever(type, layer) * abs<f32>(layer.speed);
  const off: f32 = min(layer.weight * profile.range, travel * abs<f32>(phase - frame));
  return off * off;
}

// inline
function predictGrowth(shared: SharedPose, walker: Walker, key: PoseKey): void {
  const type = walker.body.type;
  const gait = walker.gait;
  const bend = leanLever(walker);
  let rate: f32 =
    type.lod.idleGap * easingRate(movingRemaining(walker)) +
    type.lod.gaitGap * easingRate(levelRemaining(walker)) +
    TWIST_LEVER * type.height * abs<f32>(walker.motion.twistRate);
  rate = hypot(hypot(rate, bend * length(gait.leanRate)), key.layerSpeed);
  const byLean: f32 = type.isBiped ? LEAN_ONSET * bend * walker.motion.speed : 0;
  let turnLever: f32 = byLean + (CURVE_TIME / CURVE_ONSET_TIME) * type.lod.curveLever;
  if (isLooking(walker)) {
    const now = lookOf(walker);
    rate = hypot(rate, lookSpeed(walker, now));
    turnLever += lookTurnLever(type, now) / 2;
  }
  shared.keyErrorRate = rate * walker.body.scale;
  shared.turnLever = turnLever * walker.body.scale;
}

// inline
function easingRate(gap: f32): f32 {
  return min(weightRate(gap), gap / SMALL_CHANGE_TIME);
}

/** Sets the phase and its rate. Gives the seconds until a clip that does not loop comes to its end. */
// inline
function startClock(shared: SharedPose, walker: Walker, track: i32): f32 {
  const gait = walker.gait;
  const playback = walker.playback;
  const time = itemAt<f32>(playback.times, track);
  if (track === SLOW_TRACK) {
    shared.phase = gait.posePhase;
    shared.rate = gait.cadence;
    return Infinity;
  }
  if (track === IDLE_TRACK) {
    shared.phase = (time - gait.idle.start) / gait.idle.period;
    shared.rate = 1 / gait.idle.period;
    return Infinity;
  }
  const clip = clipOn(playback, track, walker.body.type.fullRig);
  const period = max(clip.end - clip.start, TINY);
  shared.phase = clamp((time - clip.start) / period, 0, 1);
  shared.rate = itemAt<f32>(playback.speeds, track) / period;
  if (itemAt<u8>(playback.loops, track) || shared.rate === 0) return Infinity;
  const left: f32 = (shared.rate > 0 ? 1 - shared.phase : -shared.phase) / shared.rate;
  if (left > 0) return left;
  shared.rate = 0;
  return Infinity;
}
