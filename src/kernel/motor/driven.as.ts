// A root that the host moves. Its step is read from the Transform, and its Motion is estimated.
import { Body, legLengthOf, stepHeightOf } from '../../components/body.as';
import { Drive } from '../../components/drive.as';
import { FEATURE_FACING, has } from '../../components/features.as';
import { readTransform } from '../../components/stores.as';
import { Agent, Root } from '../../components/views.as';
import { isMiss, probe } from '../ground/probe.as';
import { GroundQuery, moveQuery } from '../ground/query.as';
import { setHeading } from '../math/placement.as';
import { arctangent, clamp, dampFactor, max, min, wrapAngle } from '../math/scalar.as';
import { addScaled, clampLength, facing, horizontal, length, rotateYaw } from '../math/vector.as';
import { scale, subtract, upward, vector, wOf, withW, xOf, yOf, zOf } from '../math/vector.as';
import { zero } from '../math/vector.as';
import { queryFromFloor } from '../steering/extent.as';
import { advanceQuickFade, fall, jump, land, recover, takeOff } from './flight.as';
import { Prediction, TURN_SPAN, lastingTurnRate } from './prediction.as';
import { scanTerrain } from './scan.as';
import { filterStep, lagOf, resetFilter } from './velocity-filter.as';

/** In leg lengths: a step that is a teleport, and how far the floor may be from the host's root. */
const TELEPORT: f32 = 2;
const FLOOR_WINDOW: f32 = 0.6;
/** The y of the normal of the steepest ground that counts as its floor. */
const MIN_FLOOR_Y: f32 = 0.5;
/** Metres a second: faster than anything runs, and a rise that is a jump. */
const MAX_SPEED: f32 = 20;
const JUMP_SPEED: f32 = 1;
/** For an adult, in metres a second: any slower, and its direction says nothing of a curve. */
const MIN_CURVE_SPEED: f32 = 0.3;
/** Seconds for which a controller may lose a floor that is near, as it does going down stairs. */
const STUMBLE: f32 = 0.25;
/** For an adult, in metres: the furthest that the body is shown from the root. */
const MAX_OFFSET: f32 = 0.25;
/** Seconds in which the body catches up with the root: for each metre of noise, and at most. */
const OFFSET_LAG: f32 = 20;
const MAX_OFFSET_LAG: f32 = 0.3;

/** Starts the tick from where the last one ended, so that a platform carries it before the host's step. */
export function resumeDriven(body: Body, drive: Drive): void {
  body.x = drive.x;
  body.y = drive.y;
  body.z = drive.z;
  setHeading(body, drive.heading);
}

/** Takes the body on to where the host has put it. */
export function stepDriven(agent: Agent, ground: GroundQuery, dt: f32): void {
  const body = agent.body;
  const motion = agent.motion;
  const drive = agent.features.drive;
  notePosition(drive, body);
  const lastHeading = body.heading;
  readTransform(body);
  if (has(agent.features, FEATURE_FACING)) turnToFace(agent, lastHeading, dt);
  const step = vector(<f32>(body.x - drive.x), <f32>(body.y - drive.y), <f32>(body.z - drive.z));
  // The hips keep their heading, and follow in their own time.
  const yaw = wrapAngle(body.heading - lastHeading);
  drive.heading = body.heading;
  motion.twist -= yaw;
  if (dt > 0) drive.facingTurnRate = lastingTurnRate(drive.facingTurnRate, yaw, TURN_SPAN, dt);

  const isTeleport = length(step) > TELEPORT * legLengthOf(body) + MAX_SPEED * dt;
  if (!drive.isTracking || !motion.isPlaced || isTeleport) startTracking(agent, ground);
  else if (dt > 0) {
    estimateMotion(agent, horizontal(step), dt);
    followFlight(agent, yOf(step), findFloor(agent, ground), dt);
  } else return;
  notePosition(drive, body);
  if (motion.isGrounded && motion.speed !== 0) scanTerrain(agent, ground);
}

/** The host's plans are unknown, so the root is taken to keep to its curve. */
export function predictDriven(out: Prediction, root: Root, seconds: f32): void {
  const velocity = rotateYaw(
    root.motion.velocity,
    facing(root.motion.pathTurnRate * (out.elapsed + seconds / 2)),
  );
  out.offset = addScaled(out.offset, velocity, seconds);
  out.heading += root.motion.turnRate * seconds;
  out.elapsed += seconds;
}

/** A target takes the place of the host's heading. */
function turnToFace(root: Root, heading: f32, dt: f32): void {
  const limit: f32 = root.intent.maxTurnRate * dt;
  const error = wrapAngle(root.features.facing.heading - heading);
  setHeading(root.body, heading + clamp(error * dampFactor(dt, TURN_SPAN), -limit, limit));
}

// inline
function notePosition(drive: Drive, body: Body): void {
  drive.x = body.x;
  drive.y = body.y;
  drive.z = body.z;
}

function startTracking(root: Agent, ground: GroundQuery): void {
  const drive = root.features.drive;
  const motion = root.motion;
  resetFilter(drive.filter);
  drive.offset = motion.velocity = zero();
  motion.twist = motion.twistRate = motion.pathTurnRate = drive.facingTurnRate = 0;
  motion.speed = motion.desiredSpeed = 0;
  drive.isTracking = motion.isPlaced = true;
  motion.isCrowded = false;
  root.avoidance.shove = root.avoidance.displacement = zero();
  motion.isGrounded = drive.isGrounded;
  findFloor(root, ground);
}

function estimateMotion(root: Root, step: v128, dt: f32): void {
  const size = root.body.size;
  const drive = root.features.drive;
  const motion = root.motion;
  const filter = drive.filter;
  const velocity = filterStep(filter, step, size, dt);
  const speed = length(velocity);
  const course = speed > 0 ? arctangent(xOf(velocity), zOf(velocity)) : motion.desiredHeading;
  const yaw: f32 =
    motion.speed > MIN_CURVE_SPEED * size ? wrapAngle(course - motion.desiredHeading) : 0;
  motion.pathTurnRate = lastingTurnRate(
    motion.pathTurnRate,
    yaw,
    TURN_SPAN + 2 * lagOf(filter),
    dt,
  );
  motion.velocity = velocity;
  motion.direction = facing(course);
  motion.isStrafing = true;
  motion.desiredHeading = course;
  motion.speed = motion.desiredSpeed = root.intent.speed = speed;
  root.terrain.sinceScan += speed * dt;

  const behind = subtract(addScaled(drive.offset, filter.velocity, dt), step);
  const kept: f32 = 1 - dampFactor(dt, min(OFFSET_LAG * filter.noise, MAX_OFFSET_LAG) + 1e-4);
  const offset = clampLength(scale(behind, kept), MAX_OFFSET * size);
  drive.offset = length(offset) < 1e-6 ? zero() : offset;
}

/** Gives the root's height over the floor. Where the ground has none near, the host's root is the floor. */
function findFloor(root: Root, ground: GroundQuery): f32 {
  const body = root.body;
  const motion = root.motion;
  const window = max(FLOOR_WINDOW * legLengthOf(body), stepHeightOf(body));
  moveQuery(ground, body.ground, body.x, body.y, body.z);
  const hit = probe(ground, upward(window), 2 * window);
  const isFound = !isMiss(hit) && yOf(hit) > MIN_FLOOR_Y;
  motion.stepOffset = isFound ? -wOf(hit) : 0;
  motion.floor = body.y - <f64>motion.stepOffset;
  motion.floorNormal = isFound ? withW(hit, 0) : vector(0, 1, 0);
  motion.surface = isFound ? ground.surface : -1;
  queryFromFloor(ground, root);
  return isFound ? motion.stepOffset : 2 * window;
}

function followFlight(root: Root, climb: f32, height: f32, dt: f32): void {
  const mover = root.features.drive.mover;
  const motion = root.motion;
  if (root.features.drive.isGrounded) {
    if (!motion.isGrounded) land(root, mover);
    else recover(root, mover, dt);
    mover.verticalSpeed = mover.airTime = 0;
  } else {
    if (climb !== 0) mover.verticalSpeed = climb / dt;
    mover.airTime += dt;
    if (!motion.isGrounded) {
      // Whatever the feet still hold goes along with the body.
      root.body.anchorY += <f64>climb;
      fall(root, mover);
    } else if (mover.verticalSpeed > JUMP_SPEED && height > 0) {
      jump(root, mover, mover.verticalSpeed);
    } else if (mover.airTime > STUMBLE || height > stepHeightOf(root.body)) {
      takeOff(root, mover, mover.verticalSpeed);
    }
  }
  advanceQuickFade(motion, dt);
}
