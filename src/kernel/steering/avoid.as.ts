// Local avoidance. Swerving and queueing keep a crowd flowing; the step limits keep it apart.
// Spacings are as in avoidance-sum.as.ts.
import { overhangOf, radiusOf } from '../../components/body.as';
import { ORDER_GO } from '../../components/intent.as';
import { Agent } from '../../components/views.as';
import { itemAt, setItem } from '../math/memory.as';
import { clamp, dampFactor, max, min, mix, ramp, wrapAngle } from '../math/scalar.as';
import { add, addScaled, clampLength, dot, facing, horizontal, leftOf } from '../math/vector.as';
import { length, normalize, scale, subtract, vector, wOf, xOf, zOf, zero } from '../math/vector.as';
import { AvoidanceSum, COMFORT, MAX_SHOVE, QUEUE, SHOVE } from './avoidance-sum.as';
import { isPlayer, isWalking, quantized } from './avoidance-sum.as';
import { backOf, betweenSegments, spanOf } from './long-body.as';
import { returnToPlace, stepAside, takesPlace, trackDisplacement } from './make-room.as';
import { Neighbour, boundsOf, intendedDirection } from './neighbour-grid.as';
import { directionOf, neighbourAt } from './neighbour-grid.as';
import { addLimit, forgetDroppedLimits } from './step-limits.as';

/** Seconds: how far ahead it sees a collision, and how far it keeps behind the one in front. */
export const HORIZON: f32 = 1.6;
export const HEADWAY: f32 = 0.45;
/** Metres a second squared. A shove that came all at once would jerk the body, and its stride. */
const SHOVE_ACCELERATION: f32 = 18;
/** Ticks before two would touch, from which each makes the other query its neighbours. */
const ALERT_TICKS: f32 = 2;
const MAX_SWERVE: f32 = 1.5;
/** A swerve takes at most this much from the intended direction, or it would turn about. */
const MAX_BACKWARD_SWERVE: f32 = 0.7;
/** Walkers near by at which density starts to rise and is full, and the seconds that it lags. */
const SPARSE: f32 = 1;
const DENSE: f32 = 5;
const DENSITY_LAG: f32 = 1;
/** An arbitrary direction, which breaks ties the same way for both parties. */
const TIE_X: f32 = 0.8;
const TIE_Z: f32 = 0.6;
/** Under this spacing two were put into each other, as no step brings them so near. */
const HEAPED: f32 = 0.8;
/** How much such a pair is pushed straight apart, against the difference of their directions. */
const HEAP_SPREAD: f32 = 0.2;
/** Radians: its multiples spread evenly round a circle. */
const GOLDEN_ANGLE: f32 = 2.39996;

// For one that walks.
/** The cosine between two directions under which they are head on. */
const HEAD_ON: f32 = -0.8;
/** The fraction of its speed that it keeps: when it yields, and when it has the right of way. */
const YIELDING_SPEED: f32 = 0.01;
const INSISTING_SPEED: f32 = 0.3;
/** With the right of way, the spacings between which it is pushed too. */
const GRAZING: f32 = 1.03;
const OVERLAPPING: f32 = 0.9;
/** The spacing from which two are wedged side by side, and how hard the yielder drops back. */
const WEDGED: f32 = 1.12;
const DROP_BACK: f32 = 0.7;
/** The fraction of the leader's speed that a follower counts on. */
const TRUST: f32 = 0.5;
/** The radius of a gathering, in body radii: for each square root of its number, and besides. */
const GATHERING: f32 = 1.45;
const GATHERING_RIM: f32 = 2;
/** The swerve for a certain collision, and in contact distances its bias to the right. */
const SWERVE: f32 = 1.8;
const KEEP_RIGHT: f32 = 0.1;
/** The fraction of a swerve that is dropped in a dense crowd that goes the same way. */
const QUEUE_CALM: f32 = 0.8;

// inline
export function beginAvoiding(sum: AvoidanceSum, agent: Agent): void {
  const motion = agent.motion;
  const avoidance = agent.avoidance;
  trackDisplacement(agent);
  sum.direction = intendedDirection(agent.intent);
  sum.course = normalize(add(sum.direction, avoidance.swerve));
  sum.swerve = sum.shove = zero();
  sum.maxSpeed = max(agent.intent.speed, motion.speed) + MAX_SHOVE;
  sum.strongestPush = 0;
  sum.nearestGap = Infinity;
  sum.isInHeap = sum.isPlaceTaken = false;
  avoidance.speedFactor = 1;
  avoidance.gatheringRadius = 0;
  motion.isCrowded = avoidance.isQueuing = avoidance.isPushed = false;
}

export function avoidNeighbour(sum: AvoidanceSum, agent: Agent, slot: i32, dt: f32): void {
  const body = agent.body;
  const bounds = boundsOf(sum.grid, slot);
  const other = neighbourAt(sum.grid, slot);
  const otherDirection = directionOf(bounds);
  let offset = horizontal(subtract(bounds.position, vector(<f32>body.x, 0, <f32>body.z)));
  let radius = wOf(bounds.position);
  // Long bodies avoid each other by their nearest parts.
  if (sum.grid.hasLongBodies && (overhangOf(body) > 0 || radius > other.radius)) {
    offset = betweenSegments(backOf(body), spanOf(body), add(offset, other.back), other.span);
    radius = other.radius;
  }
  const apart = length(offset);
  const towards = apart > 1e-4 ? scale(offset, 1 / apart) : partingOf(body.entity, other.entity);
  const contact: f32 = radiusOf(body) + radius;
  sum.nearestGap = min(sum.nearestGap, apart - contact);
  if (apart < HEAPED * contact)
    return leaveHeap(sum, agent, other, otherDirection, towards, apart / contact);
  // Each takes at most half the gap, so they never overlap, whichever moves first.
  const gap: f32 = apart - contact;
  if (gap < 2 * sum.maxSpeed * dt) addLimit(sum.limits, towards, max(gap, 0) / 2);
  const velocity = horizontal(bounds.course);
  // The other may not have seen it coming, and would not keep to its half.
  const closing: f32 = dot(subtract(agent.motion.velocity, velocity), towards);
  if (gap < ALERT_TICKS * closing * dt) setItem<u8>(sum.grid.alerts, slot, 1);
  if (agent.intent.speed === 0) {
    if (takesPlace(agent, other, otherDirection, offset, contact)) sum.isPlaceTaken = true;
    return stepAside(sum, agent, other, otherDirection, towards, apart / contact);
  }

  const yields =
    isWalking(otherDirection) &&
    !isPlayer(agent.intent) &&
    mustYield(sum.direction, otherDirection, towards);
  const isMoving = isWalking(otherDirection) || dot(velocity, velocity) > 0;
  if (apart < QUEUE * contact && isMoving) agent.avoidance.isQueuing = true;
  if (apart < COMFORT * contact) {
    separate(sum, agent, towards, apart / contact, yields);
    joinGathering(sum, agent, other, towards);
  }
  keepHeadway(sum.course, agent, velocity, towards, apart, contact, yields);
  swerveFrom(sum, agent, otherDirection, velocity, scale(towards, apart), contact);
}

/** Writes the sums to the Avoidance component. `walkers` is how many are near. */
// inline
export function endAvoiding(sum: AvoidanceSum, agent: Agent, walkers: f32, dt: f32): void {
  const avoidance = agent.avoidance;
  // A heap touches more neighbours than there are limits, which must not hold it still.
  if (sum.isInHeap) forgetDroppedLimits(sum.limits);
  if (avoidance.isPushed) sum.shove = scale(normalize(sum.shove), sum.strongestPush);
  returnToPlace(sum, agent);
  const backwards: f32 = min(dot(sum.swerve, sum.direction) + MAX_BACKWARD_SWERVE, 0);
  avoidance.swerve = clampLength(addScaled(sum.swerve, sum.direction, -backwards), MAX_SWERVE);
  easeShove(sum, agent, dt);
  const t = dampFactor(avoidance.sinceQuery, DENSITY_LAG);
  avoidance.density = mix(avoidance.density, ramp(walkers, SPARSE, DENSE), t);
  if (avoidance.density < 1e-3) avoidance.density = 0;
}

// inline
function easeShove(sum: AvoidanceSum, agent: Agent, dt: f32): void {
  const last = agent.avoidance.shove;
  const wanted = clampLength(sum.shove, MAX_SHOVE);
  const change = subtract(wanted, last);
  const limit: f32 = SHOVE_ACCELERATION * dt;
  sum.isEasing = length(change) > limit;
  agent.avoidance.shove = sum.isEasing ? addScaled(last, normalize(change), limit) : wanted;
  if (sum.isEasing) agent.motion.isCrowded = true;
}

/** For two on the very same spot: opposite directions, which differ from one pair to the next. */
function partingOf(entity: i32, other: i32): v128 {
  const direction = facing(wrapAngle(GOLDEN_ANGLE * <f32>((entity + other) & 0xff)));
  return other > entity ? direction : scale(direction, -1);
}

/** Those in a heap walk out through each other. If each waited for the rest, none would start. */
function leaveHeap(
  sum: AvoidanceSum,
  agent: Agent,
  other: Neighbour,
  otherDirection: v128,
  towards: v128,
  spacing: f32,
): void {
  sum.isInHeap = true;
  if (agent.intent.speed === 0)
    return stepAside(sum, agent, other, otherDirection, towards, spacing);
  // They are pushed apart the ways that they are going, or they would have to cross again outside.
  const parting = addScaled(subtract(otherDirection, sum.direction), towards, HEAP_SPREAD);
  separate(sum, agent, normalize(parting), spacing, false);
  joinGathering(sum, agent, other, normalize(parting));
}

/** The one nearer to where their ways meet goes first; head on, one compass direction does. */
// inline
function mustYield(direction: v128, otherDirection: v128, towards: v128): bool {
  if (dot(direction, otherDirection) > HEAD_ON)
    return dot(towards, add(direction, otherDirection)) > 0;
  const difference = subtract(direction, otherDirection);
  return TIE_X * xOf(difference) + TIE_Z * zOf(difference) < 0;
}

// inline
function separate(
  sum: AvoidanceSum,
  agent: Agent,
  towards: v128,
  spacing: f32,
  yields: bool,
): void {
  agent.motion.isCrowded = true;
  const push = yields ? ramp(spacing, COMFORT, 1) : ramp(spacing, GRAZING, OVERLAPPING);
  // Shoulder to shoulder, one must drop back, or they wedge each other in a doorway.
  const wedged: f32 = yields ? ramp(spacing, WEDGED, 1) : 0;
  const away = scale(addScaled(towards, sum.direction, DROP_BACK * wedged), -SHOVE * push);
  sum.shove = add(sum.shove, quantized(away));
}

/** Notes the size of the group at its goal, on touching one who has arrived there. */
// inline
function joinGathering(sum: AvoidanceSum, agent: Agent, other: Neighbour, towards: v128): void {
  const goalKey = agent.intent.goalKey;
  if (agent.intent.order !== ORDER_GO) return;
  if (!other.hasArrived || other.goalKey !== goalKey || dot(towards, sum.direction) < 0) return;
  const count = <f32>itemAt<i32>(sum.grid.gathered, goalKey & sum.grid.mask);
  agent.avoidance.gatheringRadius =
    (GATHERING * sqrt<f32>(count) + GATHERING_RIM) *
    (radiusOf(agent.body) + overhangOf(agent.body) / 2);
}

/** Slows down behind one who is in its way. */
// inline
function keepHeadway(
  course: v128,
  agent: Agent,
  velocity: v128,
  towards: v128,
  apart: f32,
  contact: f32,
  yields: bool,
): void {
  const intent = agent.intent;
  const ahead: f32 = apart * dot(towards, course);
  const aside: f32 = apart * abs<f32>(dot(towards, leftOf(course)));
  if (!(ahead > 0 && aside < contact && ahead < intent.distance + contact)) return;
  const free: f32 = ahead - sqrt<f32>(contact * contact - aside * aside);
  const speed: f32 = free / HEADWAY + TRUST * max(dot(velocity, course), 0);
  const factor = clamp(speed / intent.speed, yields ? YIELDING_SPEED : INSISTING_SPEED, 1);
  agent.avoidance.speedFactor = min(agent.avoidance.speedFactor, factor);
}

/** Steers away from the point of closest approach, if that is soon and near. */
// inline
function swerveFrom(
  sum: AvoidanceSum,
  agent: Agent,
  otherDirection: v128,
  velocity: v128,
  offset: v128,
  contact: f32,
): void {
  const intent = agent.intent;
  const comfortable: f32 = COMFORT * contact;
  const closing = subtract(scale(sum.direction, intent.speed), velocity);
  const seconds: f32 = dot(offset, closing) / max(dot(closing, closing), 1e-4);
  if (seconds <= 0 || seconds > HORIZON) return;
  if (seconds * intent.speed > intent.distance + contact) return;
  const miss = addScaled(offset, closing, -seconds);
  const gap = length(miss);
  if (gap >= comfortable) return;
  const away = addScaled(miss, leftOf(sum.direction), KEEP_RIGHT * contact);
  const urgency: f32 = (1 - gap / comfortable) * (1 - seconds / HORIZON);
  // There is no way round a queue that is going the same way.
  const alignment = max(dot(sum.direction, otherDirection), 0);
  const freedom: f32 = 1 - QUEUE_CALM * agent.avoidance.density * alignment;
  const push: f32 = (-SWERVE * urgency * freedom) / max(length(away), 1e-3);
  sum.swerve = add(sum.swerve, quantized(scale(away, push)));
}
