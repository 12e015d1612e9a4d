// Moves a root that has no mover over the ground: along walls, over cracks, and never off a drop.
import { Body, heightOf, radiusOf, stanceRadiusOf, stepHeightOf } from '../../components/body.as';
import { FAR, ORDER_GO } from '../../components/intent.as';
import { Agent, Root } from '../../components/views.as';
import { isClear } from '../ground/clearance.as';
import { MISS } from '../ground/constants.as';
import { isMiss, probe, probeFooting, riseOver } from '../ground/probe.as';
import { GroundQuery, cacheFloor, moveQuery, startFromFloor } from '../ground/query.as';
import { slideAlongWalls } from '../ground/slide.as';
import { max } from '../math/scalar.as';
import { add, addScaled, distance, dot, facing, length, rotateYaw, scale } from '../math/vector.as';
import { subtract, upward, vector, wOf, withW, withY, xOf, zOf, zero } from '../math/vector.as';
import { wallBottomOf, wallTopOf } from '../steering/extent.as';
import { cutToLimits } from '../steering/step-limits.as';
import { entersZone } from '../steering/zones.as';
import { Motor } from './motor.as';

/** For an adult, in metres: the gap that it keeps to a drop. */
export const EDGE_GAP: f32 = 0.16;
/** For an adult, in metres: half the widest crack that a root spans, and the least depth of one. */
const CRACK: f32 = 0.08;
/** One that a crowd has pushed off its route on to broken ground spans wider ones, to get back. */
const STUCK_CRACK_FACTOR: f32 = 3;
const BROKEN_GROUND_PROBES: i32 = 5;
/** The cosine off its route beyond which a step is a push. */
const OFF_ROUTE: f32 = 0.5;
/** A blocked step is tried again to each side, by these radians and then by twice as many. */
const DEFLECTION: f32 = 0.6;
export const DEFLECTIONS: i32 = 5;
/** Metres. */
const NO_STEP: f32 = 1e-7;
const WALL_TOLERANCE: f32 = 1e-4;
/** Metres: how far over a placed root its floor may be at least, and how far it is looked for. */
const PLACING_HEADROOM: f32 = 0.5;
const PLACING_RANGE: f32 = 2000;
/** The floors above that are looked through, and the metres between two. */
const MAX_FLOORS: i32 = 64;
const FLOOR_GAP: f32 = 0.01;

/** Puts the root on the floor at or under its y, or else on the lowest one above. */
export function placeOnFloor(agent: Agent, ground: GroundQuery): void {
  const body = agent.body;
  const motion = agent.motion;
  moveQuery(ground, body.ground, body.x, body.y, body.z);
  const start: f32 = max(PLACING_HEADROOM, stepHeightOf(body));
  let floor = probe(ground, upward(start), PLACING_RANGE);
  if (isMiss(floor)) {
    for (let top = PLACING_RANGE, floors = 0; floors < MAX_FLOORS && top > start; floors++) {
      const above = probe(ground, upward(top), top);
      if (isMiss(above)) break;
      floor = above;
      top = wOf(above) - FLOOR_GAP;
    }
  }
  motion.isGrounded = !isMiss(floor);
  if (motion.isGrounded) body.y += <f64>wOf(floor);
  motion.floor = body.y;
  motion.floorNormal = withW(floor, 0);
  motion.surface = motion.isGrounded ? ground.surface : -1;
  motion.stepOffset = motion.stepOffsetRate = 0;
  agent.floorCache.isOpen = false;
  agent.terrain.sinceScan = FAR;
}

/** Moves the root by as much of a horizontal step as walls and drops allow, and gives that back. */
export function stepOverGround(agent: Agent, motor: Motor, desired: v128): v128 {
  const body = agent.body;
  const ground = motor.ground;
  const slid = isFreeOfWalls(agent, ground, length(desired))
    ? desired
    : alongWalls(body, ground, desired);
  const span = length(slid);
  if (span < NO_STEP) return zero();
  const reach: f32 = stepHeightOf(body) + span;
  const isNearEdge = agent.terrain.clearDistance < FAR || agent.motion.isCrowded;
  for (let attempt = 0; attempt < DEFLECTIONS; attempt++) {
    const step = cutToLimits(motor.limits, deflected(slid, attempt));
    if (length(step) < NO_STEP) continue;
    const ahead = scale(step, 1 + (EDGE_GAP * body.size) / length(step));
    if (isNearEdge && isMiss(probeSupport(agent, ground, ahead, reach))) continue;
    if (isNearEdge && wouldOverhang(agent, ground, step)) continue;
    if (isPushedOffRoute(agent, step) && isBroken(body, ground, ahead)) continue;
    const floor = probeSupport(agent, ground, step, reach);
    if (isMiss(floor) || entersZone(ground.level, agent, withY(step, wOf(floor)))) continue;
    if (attempt > 0 && distance(alongWalls(body, ground, step), step) > WALL_TOLERANCE) continue;
    stepOnto(agent, ground, step, floor);
    return step;
  }
  return zero();
}

/** Follows ground that has risen, sunk or gone under a character that stands still. */
export function standOnGround(agent: Agent, ground: GroundQuery): void {
  const floor = probeSupport(agent, ground, zero(), stepHeightOf(agent.body));
  if (!isMiss(floor)) stepOnto(agent, ground, zero(), floor);
}

/** Takes a horizontal step on to `floor`, which is the query's last hit. */
// inline
export function stepOnto(agent: Agent, ground: GroundQuery, step: v128, floor: v128): void {
  const motion = agent.motion;
  const terrain = agent.terrain;
  const slope: f32 = (riseOver(motion.floorNormal, step) + riseOver(floor, step)) / 2;
  motion.stepOffset -= wOf(floor) - slope;
  motion.floor += <f64>wOf(floor);
  motion.floorNormal = withW(floor, 0);
  motion.surface = ground.surface;
  cacheFloor(ground, agent.floorCache);
  terrain.sinceScan += length(step);
  terrain.clearDistance -= terrain.clearDistance < FAR ? length(step) : 0;
  agent.body.x += <f64>xOf(step);
  agent.body.z += <f64>zOf(step);
}

/** Whether it is sure to meet no wall within `reach` metres. */
// inline
export function isFreeOfWalls(agent: Agent, ground: GroundQuery, reach: f32): bool {
  const body = agent.body;
  return isClear(
    ground,
    agent.wallCache,
    radiusOf(body) + reach,
    wallBottomOf(body),
    wallTopOf(body),
  );
}

// inline
function alongWalls(body: Body, ground: GroundQuery, step: v128): v128 {
  return slideAlongWalls(ground, zero(), step, radiusOf(body), wallBottomOf(body), wallTopOf(body));
}

/** Like `probeFooting`, but over a crack it gives the lower rim: a root that fell in would stay. */
// inline
function probeSupport(agent: Agent, ground: GroundQuery, point: v128, reach: f32): v128 {
  startFromFloor(ground, agent.floorCache);
  const floor = probeFooting(ground, point, reach);
  return wOf(floor) > -CRACK * agent.body.size
    ? floor
    : spanCrack(agent, ground, point, reach, wOf(floor));
}

function spanCrack(root: Root, ground: GroundQuery, point: v128, reach: f32, bottom: f32): v128 {
  const intent = root.intent;
  const isStuck = intent.order === ORDER_GO && intent.isRouted && intent.stallCount >= 1;
  const depth: f32 = CRACK * root.body.size;
  const width: f32 = isStuck ? STUCK_CRACK_FACTOR * depth : depth;
  for (let axis = 0; axis < 2; axis++) {
    const across = axis === 0 ? vector(width, 0, 0) : vector(0, 0, width);
    const near = wOf(probeFooting(ground, subtract(point, across), reach));
    if (near === MISS || near < bottom + depth) continue;
    const far = wOf(probeFooting(ground, add(point, across), reach));
    if (far === MISS || far < bottom + depth) continue;
    return probeFooting(ground, addScaled(point, across, near < far ? -1 : 1), reach);
  }
  return probeFooting(ground, point, reach);
}

/** Whether a long body's forefeet would be over a drop. A route is trusted, as it may turn there. */
// inline
function wouldOverhang(agent: Agent, ground: GroundQuery, step: v128): bool {
  const stance = stanceRadiusOf(agent.body);
  if (stance === 0 || (agent.intent.isRouted && agent.intent.order === ORDER_GO)) return false;
  const ahead = scale(step, (stance + EDGE_GAP * agent.body.size) / length(step));
  return isMiss(
    probe(ground, withY(ahead, heightOf(agent.body)), 2 * heightOf(agent.body) + stance),
  );
}

// inline
function isPushedOffRoute(root: Root, step: v128): bool {
  const intent = root.intent;
  if (!root.motion.isCrowded || !intent.isRouted || intent.order !== ORDER_GO) return false;
  return dot(step, facing(intent.heading)) < OFF_ROUTE * length(step);
}

/** Whether a crack or a steep face lies on the way to a point. It may not get back over those. */
function isBroken(body: Body, ground: GroundQuery, to: v128): bool {
  for (let i = 1; i <= BROKEN_GROUND_PROBES; i++) {
    const point = scale(to, <f32>i / <f32>BROKEN_GROUND_PROBES);
    if (isMiss(probeFooting(ground, point, stepHeightOf(body)))) return true;
  }
  return false;
}

/** The step itself at the first attempt, and then the part of it that goes at an angle. */
// inline
export function deflected(step: v128, attempt: i32): v128 {
  if (attempt === 0) return step;
  const direction = facing(<f32>((attempt + 1) >> 1) * (attempt & 1 ? DEFLECTION : -DEFLECTION));
  return scale(rotateYaw(step, direction), zOf(direction));
}
