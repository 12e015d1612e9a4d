// The footstep planner. Each foot is either locked to a foothold, or swinging to one that was
// chosen in advance; its Contact says which.
import { Body, legLengthOf } from '../../components/body.as';
import { isDown } from '../../components/contact.as';
import { FEATURE_DRIVE, has } from '../../components/features.as';
import { Foot } from '../../components/feet.as';
import { Gait } from '../../components/gait.as';
import { Walker } from '../../components/views.as';
import { hipsForward, hipsHeading } from '../gait/orientation.as';
import { placeHome } from '../gait/table.as';
import { MISS } from '../ground/constants.as';
import { riseOver } from '../ground/probe.as';
import { clamp, dampFactor, max, min, mix, moveTowards, ramp } from '../math/scalar.as';
import { wrapAngle } from '../math/scalar.as';
import { vectorIn } from '../math/soa-vector.as';
import { add, subtract, withY } from '../math/vector.as';
import { anchoredFloor } from './anchor.as';
import { startingHeight, steerBodyHeight } from './body-height.as';
import { chooseFoothold } from './choose-foothold.as';
import { untwistFoot } from './detour.as';
import { cadenceScaleToLift, keepLocked, lockFoot } from './foot-lock.as';
import { adaptRoll, safeCadence } from './foot-roll.as';
import { LegPose, footbaseOf } from './leg-batch.as';
import { Planner } from './planner.as';
import { expectedHeight, isCommitted, replan } from './replan.as';
import { fadeStrideOffsets, heightOffsetOf, unplannedFootbase } from './stride-warp.as';
import { unplannedHeading } from './stride-warp.as';
import { advanceSwing, beginSwing } from './swing.as';

/** The feet's factor on the cadence: at least, and the seconds that it lags. */
const MIN_CADENCE_SCALE: f32 = 0.65;
const CADENCE_LAG: f32 = 0.06;
/** Cycles a second to which the planner may raise an adult's cadence, and the limits of that as a factor. */
const QUICKEST_WALK: f32 = 1.45;
const QUICKEST_RUN: f32 = 2.4;
const MIN_SPEED_UP: f32 = 1.1;
const MAX_SPEED_UP: f32 = 1.8;
/** How much a swinging foot's roll may change in one cycle. */
const ROLL_RATE: f32 = 4;
/** Radians that the upper body leans into a climb, and the grades over which that sets in. */
const MAX_LEAN: f32 = 0.16;
const GENTLE_GRADE: f32 = 0.1;
const STEEP_GRADE: f32 = 0.6;
/** Seconds, and the radians a second that make it arrive. */
const LEAN_LAG: f32 = 0.3;
const MIN_LEAN_RATE: f32 = 0.01;

/** Advances every Foot, and the body's height over them. */
// inline
export function planFeet(walker: Walker, legs: LegPose, planner: Planner, dt: f32): void {
  const isNew = !isPlanCurrent(walker);
  if (isNew) startPlan(walker, legs, planner);
  // A new plan has not lived through the ticks that were skipped.
  if (dt === 0 || (isNew && walker.feet.hasSkippedTicks)) return;
  const isDriven = has(walker.features, FEATURE_DRIVE);
  planner.root = isDriven ? add(walker.feet.root, walker.features.drive.offset) : walker.feet.root;
  planner.heading = hipsHeading(walker);
  planner.forward = hipsForward(walker);
  advancePlan(walker, planner, dt);
}

function advancePlan(walker: Walker, planner: Planner, dt: f32): void {
  const feet = walker.feet;
  let cadenceScale: f32 = 1;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    const contact = walker.contact(leg);
    if (foot.swing >= 0 && (isDown(contact) || contact.liftCount !== foot.liftCount))
      lockFoot(foot);
    if (isDown(contact)) {
      keepLocked(walker, leg, planner, dt);
      cadenceScale *= cadenceScaleToLift(walker, leg, planner);
    } else {
      swingFoot(walker, leg, planner, dt);
      cadenceScale *= cadenceScaleToLand(walker, foot);
    }
  }
  // Many legs would all ask for the same thing, so the pairs' factors are averaged.
  if (walker.legCount > 2) cadenceScale = mix(1, cadenceScale, 2 / <f32>walker.legCount);
  if (!walker.gait.isStepping) keepBodyHeight(walker);
  // The limit is never under `MIN_SPEED_UP`, and is slow to work out.
  if (cadenceScale > MIN_SPEED_UP)
    cadenceScale = min(cadenceScale, maxCadenceScale(walker.body, walker.gait));
  const wanted = max(cadenceScale, MIN_CADENCE_SCALE);
  feet.cadenceScale = mix(feet.cadenceScale, wanted, dampFactor(dt, CADENCE_LAG));
  const lean = climbLeanOf(walker);
  if (lean !== feet.lean) {
    const change: f32 = abs<f32>(lean - feet.lean) * dampFactor(dt, LEAN_LAG) + MIN_LEAN_RATE * dt;
    feet.lean = moveTowards(feet.lean, lean, change);
  }
  steerBodyHeight(walker, planner.root, planner.forward, dt);
}

// inline
export function climbLeanOf(walker: Walker): f32 {
  return MAX_LEAN * ramp(walker.terrain.grade, GENTLE_GRADE, STEEP_GRADE) * walker.gait.moving;
}

// inline
function swingFoot(walker: Walker, leg: i32, planner: Planner, dt: f32): void {
  const foot = walker.foot(leg);
  const contact = walker.contact(leg);
  const hasLifted = contact.liftCount !== foot.liftCount;
  if (hasLifted) beginSwing(foot, walker.terrain, 0);
  foot.liftCount = contact.liftCount;
  foot.untilReplan -= dt;
  const isDue = foot.untilReplan <= 0 && !isCommitted(walker, foot);
  // Ticks without a pose followed the old plan, or the foot would jump to the new one.
  if (isDue && !hasLifted && walker.feet.hasSkippedTicks)
    advanceSwing(walker, leg, planner.rays, 0);
  const replans = hasLifted || (isDue && !isCommitted(walker, foot));
  if (replans) replan(walker, leg, planner, hasLifted);
  advanceSwing(walker, leg, planner.rays, dt);
  untwistFoot(walker, leg, planner.heading);
  // A roll that has settled is looked at again only along with the foothold.
  if (replans || foot.rollChange > 0) {
    const change = min(walker.feet.maxRollChange, dt * walker.gait.cadence * ROLL_RATE);
    adaptRoll(walker, foot, planner.forward, change);
  }
  foot.strain = 0;
}

/** A foot that can no longer change its foothold keeps its timing while the gait slows. */
// inline
function cadenceScaleToLand(walker: Walker, foot: Foot): f32 {
  if (!isCommitted(walker, foot)) return foot.cadenceScale;
  return foot.cadenceScale * max(foot.plannedCadence / safeCadence(walker.gait), 1);
}

// inline
function maxCadenceScale(body: Body, gait: Gait): f32 {
  const quickest: f32 = mix(QUICKEST_WALK, QUICKEST_RUN, gait.flight) / sqrt<f32>(body.size);
  return clamp(quickest / safeCadence(gait), MIN_SPEED_UP, MAX_SPEED_UP);
}

// inline
function keepBodyHeight(walker: Walker): void {
  for (let leg = 0; leg < walker.legCount; leg++)
    walker.foot(leg).landingHeight = walker.feet.bodyHeight;
}

/** False when a whole step went by without a pose, so that the plan is of no more use. */
// inline
export function isPlanCurrent(walker: Walker): bool {
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    if (contact.liftCount - walker.foot(leg).liftCount > (isDown(contact) ? 0 : 1)) return false;
  }
  return walker.feet.hasPlan;
}

/** Starts from where the clips have the feet, or after a gap from where the stride would have taken them. */
export function startPlan(walker: Walker, legs: LegPose, planner: Planner): void {
  const feet = walker.feet;
  for (let leg = 0; leg < walker.legCount; leg++) startFoot(walker, leg, legs, planner);
  feet.bodyHeight = startingHeight(walker) + heightOffsetOf(walker);
  fadeStrideOffsets(walker, Infinity);
  keepBodyHeight(walker);
  feet.bodyRate = feet.drop = feet.dropRate = 0;
  feet.cadenceScale = 1;
  feet.hasPlan = true;
}

function startFoot(walker: Walker, leg: i32, legs: LegPose, planner: Planner): void {
  const body = walker.body;
  const root = walker.feet.root;
  const foot = walker.foot(leg);
  const contact = walker.contact(leg);
  const animated = footbaseOf(legs.batch, leg);
  const base = walker.feet.hasSkippedTicks
    ? unplannedFootbase(walker, legs, leg)
    : vectorIn(animated.base, legs.lane);
  const desired = add(root, placeHome(body, base, body.forward));
  const floor = anchoredFloor(walker);
  const offset = subtract(desired, root);
  const height: f32 =
    body.type.isBiped && !walker.feet.hasSkippedTicks
      ? floor + riseOver(walker.motion.floorNormal, offset)
      : expectedHeight(walker, planner, withY(root, floor), offset, desired);
  planner.search.otherHeight = floor;
  planner.search.comfortableRise = legLengthOf(body);
  foot.targetHeading = wrapAngle(unplannedHeading(walker, legs, leg));
  chooseFoothold(walker, leg, planner.search, withY(desired, height), body.forward);
  lockFoot(foot);
  foot.liftCount = contact.liftCount;
  foot.strain = 0;
  adaptRoll(walker, foot, body.forward, 1);
  if (isDown(contact)) return;
  beginSwing(foot, walker.terrain, contact.swing);
  foot.untilReplan = 0;
  // With no desired place, the next replan may go anywhere.
  foot.desired = withY(foot.desired, MISS);
  advanceSwing(walker, leg, planner.rays, 0);
}
