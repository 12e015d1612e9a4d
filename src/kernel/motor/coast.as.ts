// Between two neighbour queries, a character on open ground keeps its course and its shove. Its root
// then coasts: it goes on by the same laws, in its HotState and Coast alone, and the rest of it stays
// out of the cache. Each step is checked against one neighbour at most.
import { Body, overhangOf, radiusOf, setSize } from '../../components/body.as';
import { Coast, shoveOf } from '../../components/coast.as';
import { MOVES_ROOT, has } from '../../components/features.as';
import { HotState } from '../../components/hot-state.as';
import { FAR, ORDER_GO, ORDER_STAND, ORDER_WANDER } from '../../components/intent.as';
import { Motion } from '../../components/motion.as';
import { agentAt, coastAt, hotStateAt, readTransform, stores } from '../../components/stores.as';
import { Agent, Root } from '../../components/views.as';
import { isNearPlatform } from '../ground/clearance.as';
import { heightOn, walkTo } from '../ground/floors.as';
import { fitToFloor } from '../ground/patch.as';
import { isWalkable } from '../ground/probe.as';
import { GroundQuery, fitPatch } from '../ground/query.as';
import { Floor, Grid, Ground } from '../ground/records.as';
import { copyRecord, isSet, itemAt } from '../math/memory.as';
import { setHeading } from '../math/placement.as';
import { max, min } from '../math/scalar.as';
import { addScaled, dot, horizontal, length, subtract, withW, xOf, zOf } from '../math/vector.as';
import { queryFromFloor } from '../steering/extent.as';
import { isStanding } from '../steering/make-room.as';
import { isNearAnyZone } from '../steering/zones.as';
import { BRAKING } from './dynamics.as';
import { EDGE_GAP, isFreeOfWalls } from './ground-step.as';
import { scanRate, untilScan } from './scan.as';

/** It stops coasting these seconds before its next point, as footholds are planned that far ahead. */
const APPROACH_SECONDS: f32 = 2;
/** For an adult, in metres: the room for the corner or the gathering there. */
const APPROACH_ROOM: f32 = 1.5;
/** The fraction of its gap to a drop that one in a crowd may use before it probes for the edge again. */
const EDGE_ALLOWANCE: f32 = 0.3;
/** Rise over run: the sharpest change of slope that it coasts over. */
const MAX_CREASE: f32 = 0.3;
/** Metres between two floors' heights at a crease. More may be a step, however long the tick. */
const MAX_GAP: f32 = 0.01;
/** The fraction of the time to a neighbour query after which that is brought forward, if it must stop coasting anyway. */
const EARLY_QUERY: f32 = 0.5;
/** Square metres a second squared by which it may have slipped from its desired velocity. */
const MAX_SLIP: f32 = 1e-8;

/** After a full step. Says whether it coasts from now on. */
// inline
export function beginCoast(
  agent: Agent,
  coast: Coast,
  hot: HotState,
  ground: GroundQuery,
  dt: f32,
): bool {
  const motion = agent.motion;
  const shove = agent.avoidance.shove;
  const speed: f32 = max(motion.speed, motion.desiredSpeed) + length(shove);
  const seconds = min(
    agent.avoidance.untilQuery + agent.avoidance.extraCoastTime,
    speed > 0 ? untilDecision(agent, speed) : Infinity,
  );
  if (seconds <= dt || !allowsCoasting(agent) || !isUnhindered(agent)) return false;
  const span: f32 = speed * seconds;
  queryFromFloor(ground, agent);
  const reach: f32 = radiusOf(agent.body) + span;
  if (isNearPlatform(ground, reach) || isNearAnyZone(ground.level, agent, reach)) return false;
  if (!fitPatch(ground, coast, agent.floorCache, speed === 0)) return false;
  const swept: f32 = span + overhangOf(agent.body);
  if (swept > 0 && !isFreeOfWalls(agent, ground, swept)) return false;

  coast.shoveX = xOf(shove);
  coast.shoveZ = zOf(shove);
  coast.acceleration = agent.intent.acceleration;
  coast.maxTurnRate = agent.intent.maxTurnRate;
  coast.stepOffset = motion.stepOffset;
  coast.stepOffsetRate = motion.stepOffsetRate;
  coast.desiredHeading = motion.desiredHeading;
  coast.desiredSpeed = motion.desiredSpeed;
  coast.stepGrade = agent.terrain.stepGrade;
  rememberTransform(agent.body, coast, hot);
  const untilQuery = agent.avoidance.untilQuery;
  if (seconds > EARLY_QUERY * untilQuery) agent.avoidance.untilQuery = min(seconds, untilQuery);
  hot.coastTime = seconds;
  hot.turnRate = motion.turnRate;
  hot.speed = motion.speed;
  agent.intent.isUnchanged = true;
  return true;
}

/** Brings the Body and the Motion up to date. How often that is done changes nothing. */
// inline
export function syncRoot(slot: i32): void {
  const agent = agentAt(slot);
  if (coastAt(slot).elapsed > 0) syncCoast(agent, coastAt(slot), hotStateAt(slot));
  readTransform(agent.body);
}

// inline
function syncCoast(root: Root, coast: Coast, hot: HotState): void {
  const motion = root.motion;
  motion.turnRate = hot.turnRate;
  motion.speed = hot.speed;
  motion.stepOffset = coast.stepOffset;
  motion.stepOffsetRate = coast.stepOffsetRate;
  motion.floor = coast.y - <f64>coast.stepOffset;
  setHeading(root.body, hot.heading);
  motion.velocity = addScaled(shoveOf(coast), root.body.forward, hot.speed);
}

/** Gives the seconds for which it coasted. */
// inline
export function endCoast(agent: Agent, coast: Coast, hot: HotState): f32 {
  const motion = agent.motion;
  const seconds = coast.elapsed;
  hot.coastTime = coast.elapsed = 0;
  if (seconds === 0) return 0;
  syncCoast(agent, coast, hot);
  // A pose may have read a newer scale than it coasted at.
  setSize(agent.body, coast.scale);
  agent.avoidance.untilQuery -= seconds;
  agent.avoidance.sinceQuery += seconds;
  if (motion.desiredSpeed > 0)
    agent.terrain.sinceScan += scanRate(agent.body, motion.speed) * seconds;
  return seconds;
}

// inline
export function rememberTransform(body: Body, coast: Coast, hot: HotState): void {
  coast.x = body.x;
  coast.y = body.y;
  coast.z = body.z;
  coast.scale = body.scale;
  hot.heading = body.heading;
  hot.isInvalid = false;
}

/** Whether it has had no command, and no write to its Transform, since `rememberTransform`. */
// inline
export function isUntouched(slot: i32): bool {
  const coast = coastAt(slot);
  const hot = hotStateAt(slot);
  // Bits are compared, as that takes no branches.
  const x = itemAt<i64>(stores.x, slot) ^ reinterpret<i64>(coast.x);
  const y = itemAt<i64>(stores.y, slot) ^ reinterpret<i64>(coast.y);
  const z = itemAt<i64>(stores.z, slot) ^ reinterpret<i64>(coast.z);
  const heading = itemAt<i32>(stores.heading, slot) ^ reinterpret<i32>(hot.heading);
  const scale = itemAt<i32>(stores.scale, slot) ^ reinterpret<i32>(coast.scale);
  return (x | y | z | i64(heading | scale | i32(hot.isInvalid))) === 0;
}

/** Seconds until it must scan the ground ahead, or nears its point or a drop. */
// inline
function untilDecision(agent: Agent, speed: f32): f32 {
  const size = agent.body.size;
  const toEdge: f32 = mayNearEdge(agent.motion, agent.floorCache)
    ? EDGE_ALLOWANCE * EDGE_GAP * size
    : FAR;
  if (isStanding(agent)) return toEdge / speed;
  const toPoint: f32 = agent.intent.distance - APPROACH_ROOM * size;
  const approach: f32 =
    speed * (APPROACH_SECONDS + speed / (2 * BRAKING * agent.intent.acceleration));
  return min(untilScan(agent.body, agent.terrain, speed), min(toPoint - approach, toEdge) / speed);
}

/** Whether its order and its features can do without attention on every tick. */
// inline
function allowsCoasting(root: Root): bool {
  const intent = root.intent;
  if (intent.order === ORDER_GO) {
    // A crowd may push it off a route of its own.
    const mayStray = intent.isRouted && !isSet(intent.field) && root.motion.isCrowded;
    if ((intent.needsGoal && !intent.hasArrived) || intent.isSettling || mayStray) return false;
  } else if (intent.order !== ORDER_WANDER && intent.order !== ORDER_STAND) return false;
  return !intent.isEscaping && !root.motion.isStrafing && !has(root.features, MOVES_ROOT);
}

/** Whether it has just gone as it wanted to, and sees no edge ahead. */
// inline
function isUnhindered(agent: Agent): bool {
  const motion = agent.motion;
  const isMoving = motion.speed + motion.desiredSpeed > 0;
  if (!motion.isGrounded || (isMoving && agent.terrain.clearDistance < FAR)) return false;
  const slip = subtract(
    motion.velocity,
    addScaled(agent.avoidance.shove, agent.body.forward, motion.speed),
  );
  return dot(slip, slip) < MAX_SLIP;
}

/**
 * Moves a coasting root's patch on to the floor that a horizontal step ends on. Gives the metres by which
 * that one's plane is higher at the root; NaN, with nothing changed, unless they meet at a mere crease.
 */
// inline
export function crossCrease(agent: Agent, coast: Coast, step: v128): f32 {
  const ground = changetype<Ground>(agent.body.ground);
  const from = agent.floorCache;
  const x = coast.x - ground.x;
  const z = coast.z - ground.z;
  const to = walkTo(changetype<Grid>(ground.floors), from, x + <f64>xOf(step), z + <f64>zOf(step));
  if (!isSet(to) || !isWalkable(to.normal) || mayNearEdge(agent.motion, to)) return NaN;
  const gap = <f32>(heightOn(to, x, z) - heightOn(from, x, z));
  if (abs<f32>(gap) > min(MAX_CREASE * length(horizontal(step)), MAX_GAP)) return NaN;
  copyRecord<Floor>(from, to);
  fitToFloor(coast, from, x, z);
  agent.motion.floorNormal = withW(from.normal, 0);
  agent.motion.surface = from.surface;
  return gap;
}

// inline
function mayNearEdge(motion: Motion, floor: Floor): bool {
  return motion.isCrowded && floor.rims !== 0;
}
