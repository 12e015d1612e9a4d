// One tick of the gait: which gaits, how fast, and which feet are down.
import { stanceRadiusOf } from '../../components/body.as';
import { isDown } from '../../components/contact.as';
import { FEATURE_CLIP_FEET, has } from '../../components/features.as';
import { Gait } from '../../components/gait.as';
import { lodAt, stores } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { GroundQuery } from '../ground/query.as';
import { fract, max, min, mix, moveTowards, ramp } from '../math/scalar.as';
import { dot } from '../math/vector.as';
import { chooseCadence, easeCadence, plannedCadenceScale, scaleStride } from './cadence.as';
import { advanceContacts, alignLegs, mustAnyStep, setPhase, startStepping } from './contacts.as';
import { showsLifts } from './contacts.as';
import { advanceLean, isLeaning, resetLean } from './lean.as';
import { settledForward } from './orientation.as';
import { enterStyle } from './style.as';
import { levelAt, movingAt, movingOn, setLevel, travelDirection } from './table.as';
import { writeGaitTracks } from './tracks.as';

/** For an adult, in metres a second: any slower is standing. */
const STILL: f32 = 0.03;
/** Radians a second from which one who stands steps round. */
const STEPPING_TURN: f32 = 1;
/** The fraction by which a steady speed may change. */
export const STEADY: f32 = 0.02;
/** Per second: the clips' weights change at the first rate, plus the second for the gap, up to the third. */
const MIN_WEIGHT_RATE: f32 = 0.3;
const WEIGHT_GAIN: f32 = 10;
const MAX_WEIGHT_RATE: f32 = 3;
/** Cosines between its travel and its hips: the gaits have no weight at the first, and all from the second. */
const BACKWARDS: f32 = -0.3;
const FORWARDS: f32 = 0.7;
/** One who is asked to run this many times as fast as it must keeps running at this fraction of that. */
const EAGER_RUN: f32 = 1.5;
const SLOWED_RUN: f32 = 0.65;
/** Cycles at a time. It is under a half, so that no stance or swing is ever skipped. */
const MAX_ADVANCE: f32 = 0.3;
/** The fraction of that by which a gait may lag, as the cadence may rise meanwhile. */
const LAG_MARGIN: f32 = 0.9;
/** Metres a second; keeps the ramp from `BACKWARDS` to `FORWARDS` from having no width at a stand. */
const MIN_RAMP: f32 = 1e-6;

/** `ground` is scratch, for the footfalls of feet that have no plan. */
export function advanceGait(walker: Walker, ground: GroundQuery, dt: f32): void {
  const gait = walker.gait;
  const motion = walker.motion;
  // A long body's feet have a way to go even when it turns on the spot.
  const turning: f32 = motion.turnRate * stanceRadiusOf(walker.body);
  const speed = sqrt<f32>(dot(motion.velocity, motion.velocity) + turning * turning);
  const isTurning = abs<f32>(motion.turnRate) > (motion.desiredSpeed > 0 ? 0 : STEPPING_TURN);
  const isMoving = speed > STILL * walker.body.size || isTurning;
  const hasTargets = areTargetsValid(walker, speed);
  if (!hasTargets) chooseWeights(walker, speed);
  gait.moving = easeWeight(gait.moving, gait.targetMoving, dt);
  if (gait.level !== gait.targetLevel)
    setLevel(walker, easeWeight(gait.level, gait.targetLevel, dt));

  if (isMoving) gait.isSettled = false;
  const hasFeet = !has(walker.features, FEATURE_CLIP_FEET);
  if (hasFeet && !gait.isStepping) startStepping(walker, isMoving);
  if (gait.isStepping || gait.moving > 0) {
    if (!hasTargets) chooseCadence(walker, speed, dt);
    const before = gait.cadence;
    easeCadence(gait, walker.feet, dt);
    scaleStride(gait, walker.body, speed, dt);
    const cycles = min(cyclesOver(dt, before, gait.cadence), MAX_ADVANCE);
    gait.posePhase = fract(gait.posePhase + cycles);
    if (hasFeet && gait.isStepping) advanceContacts(walker, ground, cycles, isMoving, dt);
  } else {
    gait.bobScale = moveTowards(gait.bobScale, 1, dt);
  }
  advanceLean(walker, dt);
  writeGaitTracks(walker);
}

/** Ticks that are made up together count as if the cadence had changed evenly over them. */
// inline
function cyclesOver(seconds: f32, before: f32, after: f32): f32 {
  return after * seconds + ((before - after) * max(seconds - stores.dt, 0)) / 2;
}

/** Stands it still, with all its feet down. */
export function resetGait(walker: Walker): void {
  const gait = walker.gait;
  gait.moving = 0;
  gait.bobScale = 1;
  gait.isStepping = false;
  gait.isSettled = true;
  enterStyle(walker);
  resetLean(gait);
  alignLegs(walker);
  setPhase(walker, gait.phase);
  for (let leg = 0; leg < walker.legCount; leg++) walker.contact(leg).swing = -1;
}

/** Has the next advance choose its weights and cadence afresh. */
// inline
export function dropTargets(gait: Gait): void {
  gait.targetsSpeed = Infinity;
}

/** Seconds until a foot lifts or lands at the present speed, and `slack` more: how long the gait may lag. */
// inline
export function untilContactChange(walker: Walker, slack: f32): f32 {
  const gait = walker.gait;
  if (!gait.isStepping) {
    // While a clip moves the feet, the gait takes no settling step, so there is none to wait for.
    const isSettled = gait.isSettled || has(walker.features, FEATURE_CLIP_FEET);
    const isAtRest = gait.moving === 0 && gait.bobScale === 1 && isSettled && !isLeaning(gait);
    const isStill = isAtRest && walker.motion.speed + walker.motion.desiredSpeed === 0;
    return isStill && !mustAnyStep(walker) ? Infinity : 0;
  }
  // Any other lift need only be noticed before the foot lands.
  const showsLift = showsLifts(walker) && lodAt(walker.body.slot).reuseTime > 0;
  const cadence: f32 =
    max(gait.naturalCadence, gait.targetCadence) * plannedCadenceScale(walker.feet);
  let cycles: f32 = LAG_MARGIN * MAX_ADVANCE;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    const lift: f32 = showsLift ? contact.duty : (contact.duty + 1) / 2;
    cycles = min(cycles, max(lift, f32(!isDown(contact))) - contact.phase + slack * cadence);
  }
  return cycles / cadence;
}

/** It eases in, but does arrive, so that a clip whose weight has gone is no longer sampled. */
// inline
export function weightRate(gap: f32): f32 {
  return min(MAX_WEIGHT_RATE, MIN_WEIGHT_RATE + WEIGHT_GAIN * gap);
}

// inline
export function easeWeight(weight: f32, target: f32, dt: f32): f32 {
  return moveTowards(weight, target, dt * weightRate(abs<f32>(target - weight)));
}

/** At a steady speed, the targets are chosen again only when the intent changes. */
// inline
function areTargetsValid(walker: Walker, speed: f32): bool {
  const gait = walker.gait;
  if (!walker.intent.isUnchanged || !gait.isStepping) return false;
  return gait.level === gait.targetLevel && abs<f32>(speed - gait.targetsSpeed) < STEADY * speed;
}

// inline
function chooseWeights(walker: Walker, speed: f32): void {
  const gait = walker.gait;
  const ahead = dot(walker.motion.velocity, travelDirection(walker, settledForward(walker)));
  const forwards = ramp(ahead, BACKWARDS * speed, FORWARDS * speed + MIN_RAMP);
  gait.targetsSpeed = speed;
  // A runner is still a runner as its speed passes through zero.
  if (walker.motion.isPivoting) return;
  gait.targetMoving = movingAt(walker, speed) * forwards * movingOn(walker.terrain);
  gait.targetLevel = targetLevelAt(walker, speed);
}

/** One who is asked to run keeps running when stairs or a turn have taken some of the speed. */
export function targetLevelAt(walker: Walker, speed: f32): f32 {
  const set = walker.gait.set;
  const asked: f32 = walker.intent.speed / sqrt<f32>(walker.body.scale);
  const eagerness = ramp(asked, set.minRunSpeed, EAGER_RUN * set.minRunSpeed);
  const level = levelAt(walker, speed);
  if (eagerness === 0) return level;
  return max(level, min(levelAt(walker, speed / mix(1, SLOWED_RUN, eagerness)), set.firstRun));
}

/** How far `Gait.moving` has yet to go: to its target, and from there to that of the desired speed. */
// inline
export function movingRemaining(walker: Walker): f32 {
  const gait = walker.gait;
  const motion = walker.motion;
  const left = abs<f32>(gait.targetMoving - gait.moving);
  // `noteShove` counts a new shove, but not a turn that changes how much of it is forwards.
  if (motion.isCrowded && motion.turnRate !== 0) return left + 1 - gait.targetMoving;
  return left + abs<f32>(movingAt(walker, motion.desiredSpeed) - movingAt(walker, motion.speed));
}

/** The same for `Gait.level`. */
// inline
export function levelRemaining(walker: Walker): f32 {
  const gait = walker.gait;
  const motion = walker.motion;
  const left = abs<f32>(gait.targetLevel - gait.level);
  if (abs<f32>(motion.desiredSpeed - gait.targetsSpeed) <= STEADY * motion.desiredSpeed)
    return left;
  return left + abs<f32>(targetLevelAt(walker, motion.desiredSpeed) - gait.targetLevel);
}
