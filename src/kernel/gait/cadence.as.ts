// How a speed is split into a stride's length and a cadence.
import { Body, legLengthOf } from '../../components/body.as';
import { GaitShape, StepShape } from '../../components/character-type.as';
import { isDown } from '../../components/contact.as';
import { Feet } from '../../components/feet.as';
import { Gait } from '../../components/gait.as';
import { ORDER_DRIVEN } from '../../components/intent.as';
import { Motion } from '../../components/motion.as';
import { Terrain } from '../../components/terrain.as';
import { Root, Walker } from '../../components/views.as';
import { clamp, dampFactor, max, min, mix, ramp } from '../math/scalar.as';
import { distance, facing, horizontal, length, scale } from '../math/vector.as';
import { clipStrideOf, fastStep, slowStep } from './table.as';

/** In leg lengths: the longest walking stride off the level, and the tilts over which that sets in. */
const PLAIN_STRIDE: f32 = 1.6;
const LEVEL_TILT: f32 = 0.02;
const SLOPING_TILT: f32 = 0.12;
/** Radians a second of a curve at which it has wholly set in too. */
const BENDING: f32 = 0.8;
/** How much a slow runner keeps its cadence, and shortens its stride instead. */
const RUN_STEADINESS: f32 = 0.9;
/** Metres that an adult climbs in one cycle, at most: walking, and running. */
const WALK_CLIMB: f32 = 0.37;
const RUN_CLIMB: f32 = 0.85;
/** Anyone smaller climbs as if of this size, as stairs do not shrink. */
const MIN_CLIMBING_SIZE: f32 = 0.6;
const MIN_STEEPNESS: f32 = 0.01;
/** Cycles a second past which an adult would rather climb more at each step. */
const BRISK_WALK: f32 = 1.3;
const BRISK_RUN: f32 = 1.6;
/** A runner that the host will not slow on stairs must step this much faster still. */
const DRIVEN_HASTE: f32 = 1.6;
/** People take shorter steps backwards. */
const BACKWARD_STRIDE: f32 = 0.8;
/** Cycles a second for an adult: of steps on the spot, and of the slowest stroll. */
const SHUFFLE_CADENCE: f32 = 1.05;
const STROLL_CADENCE: f32 = 0.6;
/** Metres a second for an adult, between which the first gives way to the second. */
const SHUFFLE_SPEED: f32 = 0.15;
const STROLL_SPEED: f32 = 0.45;
/** Cycles for each radian that it turns. */
const TURNING_CADENCE: f32 = 0.2;
/** Metres a second of coming acceleration that it steps for, at most. */
const ANTICIPATION: f32 = 0.5;
/** A swing on stairs has further to go, and gets as long as a walk allows. */
const STAIRS_DUTY: f32 = 0.56;
/** Nobody can brake or push off in the air, so a runner who changes direction takes quick, low steps. */
const PIVOT_DUTY: f32 = 0.5;
const PIVOT_CADENCE: f32 = 1.5;
/** Fractions of its desired speed, by which its velocity is off, over which those set in. */
const SLIGHT_CHANGE: f32 = 0.4;
const FULL_CHANGE: f32 = 0.9;
/** Per second: a foot that was put down for a running stance cannot stay for a walking one. */
const DUTY_RATE: f32 = 0.25;
/** Seconds. */
const CADENCE_LAG: f32 = 0.08;
const BOB_LAG: f32 = 0.2;
/** The hips' bob is a little more than the stride gives, and never less than this much of the clip's. */
const BOB_GAIN: f32 = 1.05;
const MIN_BOB: f32 = 0.25;
/** Metres a second; keeps a stride from having no length. */
const MIN_SPEED: f32 = 1e-3;

/** Metres a cycle in one gait. Stride and cadence share a change in speed evenly, except in a run. */
// inline
function strideIn(shape: GaitShape, root: Root, speed: f32): f32 {
  const size = root.body.scale;
  const even = sqrt<f32>(shape.speed * size * speed);
  const steady = mix(even, min(speed, even), RUN_STEADINESS * shape.flight);
  const stride = min(shape.period * steady, shape.maxStride * size);
  if (shape.flight > 0) return stride;
  // A stylised walk may overreach straight along the level, but nowhere else.
  const tilt = max(root.terrain.steepness, length(horizontal(root.motion.floorNormal)));
  const bending = ramp(abs<f32>(root.motion.pathTurnRate), 0, BENDING);
  const plain = min(stride, PLAIN_STRIDE * legLengthOf(root.body));
  return mix(stride, plain, max(ramp(tilt, LEVEL_TILT, SLOPING_TILT), bending));
}

// inline
function strideAt(walker: Walker, speed: f32): f32 {
  const gait = walker.gait;
  const size = walker.body.size;
  let open = strideIn(gait.slow, walker, speed);
  if (gait.blend > 0) open = mix(open, strideIn(gait.fast, walker, speed), gait.blend);
  const longest: f32 = gait.set.isReversed ? BACKWARD_STRIDE * open : open;
  const climb: f32 = mix(WALK_CLIMB, RUN_CLIMB, gait.flight) * max(size, MIN_CLIMBING_SIZE);
  const brisk: f32 = mix(BRISK_WALK, BRISK_RUN, gait.flight) / sqrt<f32>(size);
  const haste: f32 = walker.intent.order === ORDER_DRIVEN ? mix(1, DRIVEN_HASTE, gait.flight) : 1;
  const climbing: f32 = climb / max(walker.terrain.steepness, MIN_STEEPNESS);
  return min(longest, max(climbing, speed / (haste * brisk)));
}

// inline
function dutyIn(shape: GaitShape, step: StepShape, terrain: Terrain): f32 {
  return shape.flight > 0 ? step.duty : mix(step.duty, STAIRS_DUTY, terrain.stairs);
}

// inline
function pivotEffort(motion: Motion): f32 {
  if (!motion.isStrafing || motion.desiredSpeed === 0) return 0;
  const off = distance(scale(facing(motion.desiredHeading), motion.desiredSpeed), motion.velocity);
  return ramp(off / motion.desiredSpeed, SLIGHT_CHANGE, FULL_CHANGE);
}

/** Sets the target cadence, and each contact's duty factor. */
// inline
export function chooseCadence(walker: Walker, speed: f32, dt: f32): void {
  const gait = walker.gait;
  const motion = walker.motion;
  const pendulum: f32 = 1 / sqrt<f32>(walker.body.size);
  // It steps for the speed that it is about to have.
  const gain = min(max(motion.desiredSpeed - motion.speed, 0) / 2, ANTICIPATION);
  const soon: f32 = max(speed + gain, MIN_SPEED);
  const slowest = mix(
    SHUFFLE_CADENCE,
    STROLL_CADENCE,
    ramp(speed * pendulum, SHUFFLE_SPEED, STROLL_SPEED),
  );
  const turning: f32 = STROLL_CADENCE + TURNING_CADENCE * abs<f32>(motion.turnRate);
  const effort = pivotEffort(motion) * gait.flight;
  const floor = max(max(slowest, turning), PIVOT_CADENCE * effort) * pendulum;
  gait.targetCadence = max(soon / strideAt(walker, soon), floor);
  const isStarting = gait.naturalCadence === 0;
  if (isStarting) gait.naturalCadence = gait.targetCadence;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const slow = dutyIn(gait.slow, slowStep(walker, leg), walker.terrain);
    const own = mix(slow, dutyIn(gait.fast, fastStep(walker, leg), walker.terrain), gait.blend);
    const duty = mix(own, max(own, PIVOT_DUTY), effort);
    const contact = walker.contact(leg);
    contact.duty = isDown(contact) && !isStarting ? min(duty, contact.duty + dt * DUTY_RATE) : duty;
  }
}

/** The factor on the cadence that the footstep planner asks for. */
// inline
export function plannedCadenceScale(feet: Feet): f32 {
  return feet.hasPlan ? feet.cadenceScale : 1;
}

// inline
export function easeCadence(gait: Gait, feet: Feet, dt: f32): void {
  gait.naturalCadence = mix(gait.naturalCadence, gait.targetCadence, dampFactor(dt, CADENCE_LAG));
  gait.cadence = gait.naturalCadence * plannedCadenceScale(feet);
}

/** Compares the stride with the clips' own, and scales the hips' bob to suit. */
// inline
export function scaleStride(gait: Gait, body: Body, speed: f32, dt: f32): void {
  const stride: f32 = speed / (gait.cadence * clipStrideOf(gait) * body.scale);
  gait.strideScale = stride;
  // A walk's bob comes of its stride, and a run's of its time in the air.
  let bob: f32 = stride * stride;
  if (gait.flight > 0) {
    const airTime: f32 = 1 / (gait.cadence * gait.fast.period);
    bob = mix(bob, min(stride, airTime * airTime), gait.flight);
  }
  const target = mix(1, clamp(BOB_GAIN * bob, MIN_BOB, 1), gait.moving);
  gait.bobScale = mix(gait.bobScale, target, dampFactor(dt, BOB_LAG));
}
