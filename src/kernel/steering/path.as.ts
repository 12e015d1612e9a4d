// Follows the waypoints of a `moveTo`, until it arrives or gives up.
import { heightOf, overhangOf, radiusOf } from '../../components/body.as';
import { FEATURE_FACING, has } from '../../components/features.as';
import { ORDER_STAND, Waypoint } from '../../components/intent.as';
import { travelOf } from '../../components/motion.as';
import { SIGNAL_ARRIVED, SIGNAL_CHECK_ROUTE, SIGNAL_NEW_ROUTE } from '../../components/signals.as';
import { SIGNAL_UNREACHABLE } from '../../components/signals.as';
import { Agent, Root } from '../../components/views.as';
import { isSet, recordAt } from '../math/memory.as';
import { offsetTo } from '../math/placement.as';
import { TINY, arctangent, cosine, max, min, wrapAngle } from '../math/scalar.as';
import { addScaled, dot, facing, horizontal, leftOf, length } from '../math/vector.as';
import { scale, xOf, zOf } from '../math/vector.as';
import { STALL_LIMIT, resetProgress, seekGoal, stand } from './seek.as';

/** For an adult, in metres: how near counts as at the end, and at an end that it has overshot. */
const ARRIVAL: f32 = 0.02;
const OVERSHOT_ARRIVAL: f32 = 0.12;
/** The cosine of the angle off its heading past which it has overshot the end. */
const OVERSHOT_COSINE: f32 = 0.7;
/** For an adult, in metres: the same for a corner, and for a point in a crowd. */
export const CORNER: f32 = 0.3;
const CROWDED_ARRIVAL: f32 = 1.5;
/** In body radii: the same for a point that it is stalled at alone. */
const BLOCKED_ARRIVAL: f32 = 1.5;
/** In `CORNER`s: how far past a portal still counts as having just crossed it. */
const PORTAL_DEPTH: f32 = 4;
/** For an adult, in metres: how far above or below a waypoint is on its floor. */
const SAME_FLOOR: f32 = 0.5;
/** Stalls with no progress between them after which it gives up, and what one in a queue counts. */
const MAX_STALLS: f32 = 3;
const QUEUE_STALL: f32 = 0.04;
/** For an adult, in metres gone in a crowd: after this a route may no longer fit. */
const JOSTLING: f32 = 0.5;
/** The fraction of its speed that it keeps in a U-turn, and what a straight line adds. */
const U_TURN_SPEED: f32 = 0.1;
const STRAIGHT_SPEED: f32 = 0.9;
/** Metres a second at a corner of one radian, at most; and the radians under which none slows it. */
const CORNER_SPEED: f32 = 2;
const SLIGHT_CORNER: f32 = 0.1;
/** Radians off its final heading that count as on it. */
const SETTLED: f32 = 0.01;
/** Radians a second. Braking alone does not keep anyone who turns more slowly from circling a point. */
const NIMBLE_TURN_RATE: f32 = 3;
/** Radians off its course from which it is still turning towards a point. */
const TURNING: f32 = 0.5;

export function followPath(agent: Agent, dt: f32): void {
  const body = agent.body;
  const intent = agent.intent;
  if (intent.isSettling) return settle(agent);
  if (intent.pathCount === 0) return stand(body, intent);
  const point = recordAt<Waypoint>(intent.path, intent.pathIndex);
  const spread = spreadOf(agent);
  intent.goalX = point.x + <f64>(xOf(point.portal) * spread);
  intent.goalY = point.y;
  intent.goalZ = point.z + <f64>(zOf(point.portal) * spread);
  if (intent.needsGoal) resetProgress(intent);
  const distance = seekGoal(body, intent, dt);
  const remaining: f32 = distance + point.remaining - intent.stopDistance;
  if (remaining < intent.minRemaining - CORNER * body.size) {
    intent.minRemaining = remaining;
    intent.stallCount = 0;
  }

  const rise: f32 = abs<f32>(<f32>(point.y - agent.motion.floor));
  const isOnItsFloor = !intent.isRouted || rise < distance + heightOf(body) / 2;
  if (hasJoinedGathering(agent, remaining)) arrive(agent);
  else if (intent.pathIndex + 1 === intent.pathCount)
    approachEnd(agent, distance - intent.stopDistance, isOnItsFloor);
  else approachCorner(agent, point, distance, isOnItsFloor);
  if (intent.maxTurnRate < NIMBLE_TURN_RATE && !has(agent.features, FEATURE_FACING))
    allowForSlowTurn(agent, distance, dt);
  if (intent.stallTime > STALL_LIMIT && !intent.needsGoal) countStall(agent);
  if (intent.isRouted && !isSet(intent.field) && agent.motion.isCrowded) countJostling(agent, dt);
}

/** Slows it until its turning circle fits inside `distance`, and gives it longer to get nearer. */
function allowForSlowTurn(root: Root, distance: f32, dt: f32): void {
  const intent = root.intent;
  const error = abs<f32>(wrapAngle(intent.heading - root.body.heading));
  intent.speed = min(intent.speed, (intent.maxTurnRate * distance) / max(2 * error, TINY));
  const grace: f32 = dt * (1 - intent.maxTurnRate / NIMBLE_TURN_RATE);
  if (error > TURNING) intent.stallTime = max(intent.stallTime - grace, 0);
}

/** Metres, from above, to the middle of its lane at its next waypoint. */
export function distanceToWaypoint(agent: Agent): f32 {
  const point = recordAt<Waypoint>(agent.intent.path, agent.intent.pathIndex);
  const offset = offsetTo(agent.body, point.x, 0, point.z);
  return length(horizontal(addScaled(offset, point.portal, spreadOf(agent))));
}

/** Metres to the end of its path. */
// inline
export function remainingOf(agent: Agent): f32 {
  const point = recordAt<Waypoint>(agent.intent.path, agent.intent.pathIndex);
  return distanceToWaypoint(agent) + point.remaining;
}

/** Given those two from before its waypoints moved: that is neither progress nor a setback. */
export function keepProgress(agent: Agent, distance: f32, remaining: f32): void {
  agent.intent.closestDistance += distanceToWaypoint(agent) - distance;
  agent.intent.minRemaining += remainingOf(agent) - remaining;
}

/** Alone it cuts each corner; in a crowd each takes its own lane through the portal. */
// inline
function spreadOf(agent: Agent): f32 {
  return agent.intent.lane * agent.avoidance.density;
}

/** Those who share a goal gather round it. Where walls leave too little room, they stop short. */
// inline
function hasJoinedGathering(agent: Agent, remaining: f32): bool {
  const radius = agent.avoidance.gatheringRadius;
  return radius > 0 && (remaining < radius || agent.intent.stallTime > STALL_LIMIT);
}

/** Whether it has stalled near a point that somebody or something occupies. */
// inline
function isOccupied(root: Root, distance: f32): bool {
  const body = root.body;
  const near = root.motion.isCrowded
    ? CROWDED_ARRIVAL * body.size
    : BLOCKED_ARRIVAL * radiusOf(body);
  return root.intent.stallTime > STALL_LIMIT && distance < near + overhangOf(body);
}

function approachCorner(agent: Agent, point: Waypoint, distance: f32, isOnItsFloor: bool): void {
  const intent = agent.intent;
  const next = recordAt<Waypoint>(intent.path, intent.pathIndex + 1);
  intent.nextHeading = arctangent(<f32>(next.x - point.x), <f32>(next.z - point.z));
  intent.distance = distance - CORNER * agent.body.size;
  intent.exitSpeed = cornerSpeed(intent.speed, intent.nextHeading - intent.heading);
  const isPassed =
    intent.distance <= 0 || hasCrossedPortal(agent, point) || isOccupied(agent, distance);
  if (!isPassed || !isOnItsFloor) return;
  intent.pathIndex++;
  intent.needsGoal = true;
}

/** Whether it has just crossed to the side that the next point is on. */
// inline
function hasCrossedPortal(agent: Agent, point: Waypoint): bool {
  const body = agent.body;
  const intent = agent.intent;
  const width = length(point.portal);
  // A crowd cannot all go through one point, so it passes near.
  if (width === 0) {
    const isLevel =
      abs<f64>(point.y - agent.motion.floor) < SAME_FLOOR * body.size || !intent.isRouted;
    return isLevel && intent.distance < agent.avoidance.density * CROWDED_ARRIVAL * body.size;
  }
  const toCorner = horizontal(offsetTo(body, point.x, 0, point.z));
  const across = leftOf(point.portal);
  const onwards = copysign<f32>(1, dot(across, facing(intent.nextHeading)));
  const beyond: f32 = (-onwards * dot(toCorner, across)) / width;
  const along: f32 = -dot(toCorner, point.portal) / width;
  const slack: f32 = CORNER * body.size;
  return (
    beyond > -slack && beyond < PORTAL_DEPTH * slack && along > -slack && along < width + slack
  );
}

function cornerSpeed(speed: f32, angle: f32): f32 {
  const straightness: f32 = (1 + cosine(angle)) / 2;
  const limit: f32 = CORNER_SPEED / max(abs<f32>(wrapAngle(angle)), SLIGHT_CORNER);
  return min(speed * (U_TURN_SPEED + STRAIGHT_SPEED * straightness), limit);
}

function approachEnd(root: Agent, distance: f32, isOnItsFloor: bool): void {
  const intent = root.intent;
  intent.distance = distance;
  intent.nextHeading = intent.heading;
  const hasOvershot =
    dot(facing(intent.heading), travelOf(root.motion, root.body)) < OVERSHOT_COSINE;
  const isThere = distance <= (hasOvershot ? OVERSHOT_ARRIVAL : ARRIVAL) * root.body.size;
  if (!isOnItsFloor || !(isThere || isOccupied(root, distance))) return;
  // Kept from its place by others, or pushed past it, it moves up when there is room.
  if (root.motion.isCrowded && !intent.isFollowing)
    root.avoidance.displacement = scale(facing(intent.heading), -distance);
  arrive(root);
}

function arrive(root: Root): void {
  if (root.intent.isAwaitingRoute) stand(root.body, root.intent);
  else settle(root);
}

/** It turns to its final heading, if it has one, before it says that it has arrived. */
function settle(root: Root): void {
  const intent = root.intent;
  const error = abs<f32>(wrapAngle(intent.finalHeading - root.body.heading));
  intent.isSettling = error > SETTLED && !has(root.features, FEATURE_FACING);
  if (!intent.isSettling) return finish(root, SIGNAL_ARRIVED);
  intent.heading = intent.finalHeading;
  intent.speed = intent.stallTime = 0;
}

function countStall(agent: Agent): void {
  const intent = agent.intent;
  intent.needsGoal = true;
  if (intent.isAwaitingRoute) return;
  intent.stallCount += agent.avoidance.isQueuing ? QUEUE_STALL : 1;
  if (intent.stallCount >= MAX_STALLS) finish(agent, SIGNAL_UNREACHABLE);
  else if (intent.isRouted) agent.signals.bits |= SIGNAL_NEW_ROUTE;
}

// inline
function countJostling(root: Root, dt: f32): void {
  const intent = root.intent;
  intent.jostledDistance += (length(root.motion.velocity) * dt) / root.body.size;
  if (intent.jostledDistance < JOSTLING) return;
  intent.jostledDistance = 0;
  root.signals.bits |= SIGNAL_CHECK_ROUTE;
}

/** A follower keeps its order, and waits. */
function finish(root: Root, signal: i32): void {
  const intent = root.intent;
  stand(root.body, intent);
  intent.stallTime = intent.stallCount = 0;
  intent.hasArrived = signal === SIGNAL_ARRIVED || intent.isFollowing;
  if (!intent.isFollowing) {
    intent.order = ORDER_STAND;
    root.signals.bits |= signal;
  } else if (signal === SIGNAL_UNREACHABLE && !intent.hasLostTarget) {
    intent.hasLostTarget = true;
    root.signals.bits |= signal;
  }
}
