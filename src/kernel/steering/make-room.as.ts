// One that stands makes room for those who cannot get by, and then goes back to its place.
// Spacings are as in avoidance-sum.as.ts.
import { radiusOf } from '../../components/body.as';
import { DOWN, has } from '../../components/features.as';
import { Agent, Root } from '../../components/views.as';
import { clamp, max, min, ramp } from '../math/scalar.as';
import { add, addScaled, dot, leftOf, length, normalize, scale, zero } from '../math/vector.as';
import { AvoidanceSum, COMFORT, SHOVE, isPlayer, isWalking, quantized } from './avoidance-sum.as';
import { Neighbour } from './neighbour-grid.as';

/** The spacing at which it is pushed fully, and that within which a push is passed on. */
const PUSHED: f32 = 1.1;
const PASSING_ON: f32 = 1.25;
/** The fraction of a push that is passed on. */
const PASSED_ON: f32 = 0.95;
/** It ignores a push that comes at a smaller cosine, or at fewer metres a second. */
const MIN_PUSH_COSINE: f32 = 0.1;
const MIN_PUSH: f32 = 0.03;
/** How much it steps sideways out of a walker's way, against straight back. */
const SIDESTEP: f32 = 1;
/** For an adult: the metres off its place that it ignores, and its top speed back. */
const PLACE_TOLERANCE: f32 = 0.03;
const RETURN_SPEED: f32 = 0.6;
/** Per second. */
const RETURN_RATE: f32 = 2;
/** Seconds without headway on its way back, after which it gives up. */
const GIVE_UP_AFTER: f32 = 20;
/** In body radii: one that is nearer to its place than this counts as on it. */
const ON_ITS_PLACE: f32 = 0.8;

/** Only a shove can move it. */
// inline
export function isStanding(root: Root): bool {
  return root.intent.speed === 0 && root.motion.speed === 0;
}

/** Adds how far it has been shoved since its last query. */
// inline
export function trackDisplacement(agent: Agent): void {
  if (!isStanding(agent) || !agent.motion.isCrowded) return;
  const avoidance = agent.avoidance;
  const moved = scale(agent.motion.velocity, avoidance.sinceQuery);
  avoidance.displacement = add(avoidance.displacement, moved);
}

/** Whether a neighbour, at `offset` from it, has settled on the place that it was pushed from. */
// inline
export function takesPlace(
  agent: Agent,
  other: Neighbour,
  otherDirection: v128,
  offset: v128,
  contact: f32,
): bool {
  const isSettled =
    !isWalking(otherDirection) && other.displacement < ON_ITS_PLACE * radiusOf(agent.body);
  return isSettled && length(add(offset, agent.avoidance.displacement)) < contact;
}

/** One that stands keeps its place, until somebody cannot get by. */
// inline
export function stepAside(
  sum: AvoidanceSum,
  agent: Agent,
  other: Neighbour,
  otherDirection: v128,
  towards: v128,
  spacing: f32,
): void {
  const intent = agent.intent;
  if (!other.isPushing || isPlayer(intent) || has(agent.features, DOWN) || spacing > COMFORT)
    return;
  const isWalker = isWalking(otherDirection);
  const course = isWalker ? otherDirection : normalize(other.shove);
  const coming: f32 = -dot(course, towards);
  if (coming < MIN_PUSH_COSINE) return;
  // Of two that are going back to their places, the one with further to go has the right of way.
  const avoidance = agent.avoidance;
  if (!isWalker && avoidance.isInsisting && other.displacement < length(avoidance.displacement))
    return;
  const isPassing = isWalker || other.isInsisting;
  // A push is passed on as it was meant, so it carries through those who cannot move yet.
  const push: f32 = isPassing
    ? SHOVE * ramp(spacing, COMFORT, PUSHED)
    : PASSED_ON * length(other.shove) * ramp(spacing, PASSING_ON, PUSHED);
  if (push < MIN_PUSH) return;
  sum.strongestPush = max(sum.strongestPush, push);
  agent.avoidance.isPushed = agent.motion.isCrowded = true;
  // A gathering moves up as a whole; anyone else opens a way through.
  const isJoining = intent.hasArrived && other.goalKey === intent.goalKey;
  const left = leftOf(course);
  const aside =
    isPassing && !isJoining ? scale(left, copysign<f32>(1, dot(left, towards))) : zero();
  const away = scale(normalize(addScaled(towards, aside, SIDESTEP)), -push * coming);
  sum.shove = add(sum.shove, quantized(away));
  if (isJoining) agent.avoidance.displacement = zero();
}

/** After making room, it shuffles back to where it stood. It forgets a place that stays taken. */
// inline
export function returnToPlace(sum: AvoidanceSum, agent: Agent): void {
  const avoidance = agent.avoidance;
  const body = agent.body;
  avoidance.isInsisting = false;
  if (avoidance.isPushed) return;
  const displacement = avoidance.displacement;
  const away = length(displacement);
  const hasPlace = agent.intent.speed === 0 && avoidance.blockedTime < GIVE_UP_AFTER;
  // What is within the tolerance is kept, or many small pushes would add up.
  if (!hasPlace) avoidance.displacement = zero();
  if (!hasPlace || away < PLACE_TOLERANCE * body.size) {
    avoidance.blockedTime = 0;
    return;
  }
  const speed = min(RETURN_RATE * away, RETURN_SPEED * sqrt<f32>(body.size));
  sum.shove = scale(displacement, -speed / away);
  agent.motion.isCrowded = true;
  // At under half its speed the time runs up, and over that it runs down.
  const headway: f32 = dot(agent.motion.velocity, sum.shove) / (speed * speed);
  const blocked: f32 = clamp(1 - 2 * headway, -1, 1) * avoidance.sinceQuery;
  avoidance.blockedTime = max(avoidance.blockedTime + blocked, 0);
  avoidance.isInsisting = away > ON_ITS_PLACE * radiusOf(body) && !sum.isPlaceTaken;
}
