// The root as its intent, its neighbours and the ground allow.
import { overhangOf, stanceRadiusOf } from '../../components/body.as';
import { DOWN, FEATURE_MOVER, has } from '../../components/features.as';
import { FAR, Intent, ORDER_STEER } from '../../components/intent.as';
import { travelOf } from '../../components/motion.as';
import { Agent, Root } from '../../components/views.as';
import { GroundQuery } from '../ground/query.as';
import { splat } from '../math/lanes.as';
import { setHeading } from '../math/placement.as';
import { arctangent, clamp, max, min, minInt, wrapAngle } from '../math/scalar.as';
import { add, addScaled, dot, facing, length, scale, xOf, zOf, zero } from '../math/vector.as';
import { queryFromFloor } from '../steering/extent.as';
import { pushFromWalls } from '../steering/long-body.as';
import { avoidNeighbours } from '../steering/neighbour-query.as';
import { clearLimits, slideWithinLimits } from '../steering/step-limits.as';
import { limitByZones } from '../steering/zones.as';
import { brakingSpeed, courseOf, nextCourse, nextSpeed, nextStepOffset } from './dynamics.as';
import { SoaLimits, limitsOf, turnRateFor } from './dynamics.as';
import { isFreeOfWalls, placeOnFloor, standOnGround, stepOverGround } from './ground-step.as';
import { Motor } from './motor.as';
import { moveWithMover } from './mover-step.as';
import { pushFromPlatforms } from './platform-push.as';
import { Prediction, TURN_SPAN, lastingTurnRate } from './prediction.as';
import { scanRate, scanTerrain, terrainSpeedFactor } from './scan.as';
import { predictStrafe, startStrafing, strafe } from './strafe.as';

/** Metres by which a written height must differ to have the floor found afresh. */
const MOVED: f32 = 1e-3;
/** Metres a second at which it still edges along a drop, and the metres before one that an adult slows by. */
const EDGING_SPEED: f32 = 0.6;
const EDGING_GAP: f32 = 0.2;
/** Metres a second at which it covers the last of the way. */
const CREEPING_SPEED: f32 = 0.15;
/** Metres a second by which its speed may exceed what a wall lets it achieve. */
const WALL_SLIP: f32 = 0.8;
/** A prediction takes a few steps of at most these seconds. */
const PREDICTION_STEP: f32 = 0.2;
const MAX_PREDICTION_STEPS: i32 = 5;
/** The fraction of a shove that is expected to last. */
const LASTING_SHOVE: f32 = 0.4;
/** And of a turn that only its neighbours ask for. */
const LASTING_SWERVE: f32 = 0.4;
/** Metres from its goal within which a predicted stop is taken to be at the goal. */
const STOP_SNAP: f32 = 0.3;

export function stepSteered(agent: Agent, motor: Motor, carried: v128, dt: f32): void {
  const body = agent.body;
  const motion = agent.motion;
  const ground = motor.ground;
  const canFly = has(agent.features, FEATURE_MOVER);
  if (!findFooting(agent, ground, dt)) return;

  queryFromFloor(ground, agent);
  clearLimits(motor.limits);
  if (!has(agent.features, DOWN)) avoidNeighbours(motor.neighbours, agent, dt);
  chooseCourse(agent, ground, dt);
  steer(agent, dt);
  const travel = travelOf(motion, body);
  let desired = addScaled(agent.avoidance.shove, travel, motion.speed);
  const overhang = overhangOf(body);
  if (overhang > 0 && !isFreeOfWalls(agent, ground, overhang + length(desired) * dt))
    desired = add(desired, pushFromWalls(agent, ground, desired, dt));
  if (ground.level.platformCount > 0) desired = add(desired, pushFromPlatforms(agent, ground, dt));
  if (canFly || dot(desired, desired) > 0) {
    limitByZones(motor.limits, ground.level, agent, zero(), length(desired) * dt);
    const step = slideWithinLimits(motor.limits, scale(desired, dt));
    motion.velocity = canFly
      ? moveWithMover(agent, motor, scale(step, 1 / dt), carried, dt)
      : scale(stepOverGround(agent, motor, step), 1 / dt);
    // Speed that a wall has taken is lost, or it would all come back at the corner.
    const achieved = dot(motion.velocity, travel);
    if (!motion.isCrowded)
      motion.speed = min(motion.speed, max(achieved + WALL_SLIP, 2 * achieved));
  } else {
    motion.velocity = zero();
    standOnGround(agent, ground);
  }
  smoothSteps(agent, dt);
}

/** Finds the floor afresh where it must. False if the root cannot move on this tick. */
// inline
export function findFooting(agent: Agent, ground: GroundQuery, dt: f32): bool {
  const motion = agent.motion;
  const canFly = has(agent.features, FEATURE_MOVER);
  const wasMoved = abs<f64>(agent.body.y - motion.floor - <f64>motion.stepOffset) > MOVED;
  if (!motion.isPlaced || !(motion.isGrounded || canFly) || wasMoved) placeOnFloor(agent, ground);
  motion.isPlaced = true;
  if (dt === 0 || motion.isGrounded || canFly) return dt > 0;
  motion.velocity = zero();
  motion.speed = motion.desiredSpeed = motion.turnRate = 0;
  return false;
}

/** Sets the desired heading and speed, from the intent, the neighbours and the ground ahead. */
// inline
function chooseCourse(agent: Agent, ground: GroundQuery, dt: f32): void {
  const intent = agent.intent;
  const motion = agent.motion;
  const terrain = agent.terrain;
  const swerve = agent.avoidance.swerve;
  if (!intent.isUnchanged) {
    // A path's corners are known, but a stick that has been turning is taken to go on.
    const yaw = wrapAngle(intent.heading - motion.desiredHeading);
    const isSteered = intent.order === ORDER_STEER && intent.speed > 0;
    motion.pathTurnRate = isSteered ? lastingTurnRate(motion.pathTurnRate, yaw, TURN_SPAN, dt) : 0;
    motion.desiredHeading = intent.heading;
    // A player goes where the stick says, and is only kept from walking through others.
    if (intent.order !== ORDER_STEER && dot(swerve, swerve) > 0) {
      const direction = add(facing(intent.heading), swerve);
      motion.desiredHeading = arctangent(xOf(direction), zOf(direction));
    }
  }
  if (intent.speed > 0 && motion.isGrounded) {
    terrain.sinceScan += dt * (scanRate(agent.body, motion.speed) - motion.speed);
    scanTerrain(agent, ground);
  }
  if (intent.isUnchanged && terrain.sinceScan > 0 && terrain.clearDistance === FAR) return;
  const beforeEdge = has(agent.features, FEATURE_MOVER)
    ? intent.speed
    : brakingSpeed(
        terrain.clearDistance - EDGING_GAP * agent.body.size - stanceRadiusOf(agent.body),
        EDGING_SPEED,
        intent.acceleration,
      );
  const factor = min(terrainSpeedFactor(agent), agent.avoidance.speedFactor);
  motion.desiredSpeed = min(intent.speed * factor, beforeEdge);
}

// inline
function limitsIn(intent: Intent): SoaLimits {
  return limitsOf(splat(intent.acceleration), splat(intent.maxTurnRate));
}

// inline
function steer(root: Root, dt: f32): void {
  const body = root.body;
  const intent = root.intent;
  const motion = root.motion;
  const braked = brakingSpeed(
    intent.distance - motion.speed * dt,
    intent.exitSpeed,
    intent.acceleration,
  );
  const creeping = min(intent.distance / dt, CREEPING_SPEED);
  const speed = min(motion.desiredSpeed, max(braked, creeping));
  if (startStrafing(root, speed)) return strafe(root, speed, dt);
  const course = courseOf(splat(body.heading), splat(motion.turnRate), splat(motion.speed));
  const next = nextCourse(course, splat(motion.desiredHeading), splat(speed), limitsIn(intent), dt);
  motion.turnRate = xOf(next.turnRate);
  motion.speed = xOf(next.speed);
  if (motion.turnRate !== 0) setHeading(body, xOf(next.heading));
}

// inline
export function smoothSteps(root: Root, dt: f32): void {
  const motion = root.motion;
  const climb: f32 = root.terrain.stepGrade * dot(motion.velocity, travelOf(motion, root.body));
  const next = nextStepOffset(
    splat(motion.stepOffset),
    splat(motion.stepOffsetRate),
    splat(climb),
    dt,
  );
  motion.stepOffset = xOf(next.offset);
  motion.stepOffsetRate = xOf(next.rate);
  root.body.y = motion.floor + <f64>motion.stepOffset;
}

/** The desired heading, less most of a swerve that it has yet to make. A swerve is often over at once. */
// inline
function lastingCourse(root: Root): f32 {
  const desired = root.motion.desiredHeading;
  if (desired === root.intent.heading || root.motion.isStrafing) return desired;
  const turn = wrapAngle(desired - root.body.heading);
  const ordered: f32 = turn + wrapAngle(root.intent.heading - desired);
  const certain = clamp(ordered, min(turn, 0), max(turn, 0));
  return desired + (1 - LASTING_SWERVE) * (certain - turn);
}

/** Runs the same laws forward in a few long steps, round the next corner and up to a stop. */
export function predictSteered(out: Prediction, root: Root, seconds: f32): void {
  const motion = root.motion;
  const intent = root.intent;
  out.offset = addScaled(out.offset, out.drift, seconds * (motion.isCrowded ? LASTING_SHOVE : 1));
  const steps = minInt(<i32>(seconds / PREDICTION_STEP) + 1, MAX_PREDICTION_STEPS);
  const dt: f32 = seconds / <f32>steps;
  const stops = intent.exitSpeed === 0;
  const course = lastingCourse(root);
  for (let i = 0; i < steps; i++) {
    const remaining: f32 = intent.distance - out.travelled;
    const isPastCorner = !stops && remaining <= (out.speed * dt) / 2;
    out.elapsed += dt;
    const onCurve: f32 = course + motion.pathTurnRate * out.elapsed;
    const heading = isPastCorner ? intent.nextHeading : onCurve;
    const braked = brakingSpeed(remaining - out.speed * dt, intent.exitSpeed, intent.acceleration);
    const desired = isPastCorner ? out.maxSpeed : min(out.maxSpeed, braked);
    if (motion.isStrafing) {
      predictStrafe(out, root, heading, desired, dt);
      continue;
    }
    const error = wrapAngle(heading - out.heading);
    const limits = limitsIn(intent);
    const yaw: f32 = xOf(turnRateFor(splat(error), splat(out.speed), limits, dt)) * dt;
    const speed = xOf(
      nextSpeed(splat(out.speed), splat(desired), splat(error - yaw / 2), limits, dt),
    );
    let advance: f32 = ((out.speed + speed) / 2) * dt;
    const hasStopped = speed === 0 && motion.desiredSpeed > 0 && remaining < STOP_SNAP;
    if (stops && (advance > remaining || hasStopped)) advance = max(remaining, 0);
    out.offset = addScaled(out.offset, facing(out.heading + yaw / 2), advance);
    out.heading += yaw;
    out.speed = speed;
    out.travelled += advance;
  }
}
