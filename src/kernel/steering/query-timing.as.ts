// When a character must next look for its neighbours: before any gap could close. Most close
// encounters are with one other, so a root that checks its steps against that one may wait longer.
// Every function here is inlined.
import { overhangOf } from '../../components/body.as';
import { ORDER_GO } from '../../components/intent.as';
import { Agent } from '../../components/views.as';
import { atLeast, dotXz, integerIn, safeDivide, select, splat, where } from '../math/lanes.as';
import { itemAt, setItem } from '../math/memory.as';
import { clamp, max, min, mix } from '../math/scalar.as';
import { add, addScaled, distance, dot, horizontal, length, lowestLane } from '../math/vector.as';
import { subtract, times, wOf, xOf, zOf, zero } from '../math/vector.as';
import { AvoidanceSum, MAX_SHOVE } from './avoidance-sum.as';
import { NeighbourGrid, boundsOf } from './neighbour-grid.as';

/** Between queries when nobody is close: seconds, or for a slow adult metres, up to a limit. */
const INTERVAL: f32 = 0.12;
const SPACING: f32 = 0.25;
const MAX_INTERVAL: f32 = 0.28;
/** A person's on even ground, where no scan is due before then. A creature's feet slide more with it. */
const OPEN_SPACING: f32 = 0.4;
/** Seconds for which it may coast at close quarters. It answers a neighbour's moves that late. */
const CLOSE_INTERVAL: f32 = 0.09;
/** Metres a second: `QueryTiming.leeway` in the open, where no shoves add up. */
const MIN_LEEWAY: f32 = 0.4;
/** What each one's speed adds to that, as it may turn or brake, and what a change that is under way does. */
const LEEWAY_WITH_SPEED: f32 = 0.3;
const NOBODY: i32 = -1;

/** Scratch: how soon a character could touch those that its query has seen. */
@unmanaged
export class QueryTiming extends AvoidanceSum {
  /** For each lane: the fewest seconds in which a gap could close, whose that is, and the next fewest. */
  soonest!: v128;
  soonestSlots!: v128;
  secondSoonest!: v128;
  /** Metres a second by which a shove or a turn may take it, or a neighbour that stands, off its course. */
  leeway!: f32;
}

export function beginTiming(timing: QueryTiming, agent: Agent, speed: f32, intended: v128): void {
  timing.soonest = timing.secondSoonest = splat(Infinity);
  timing.leeway =
    mix(MIN_LEEWAY, MAX_SHOVE, agent.intent.order === ORDER_GO ? 1 : agent.avoidance.density) +
    LEEWAY_WITH_SPEED * (speed + distance(agent.motion.velocity, intended));
}

/** For four neighbours, at x and z from it and with these velocities. */
export function noteApproaches(
  timing: QueryTiming,
  velocity: v128,
  slots: v128,
  isSeen: v128,
  x: v128,
  z: v128,
  otherX: v128,
  otherZ: v128,
  contact: v128,
): void {
  const otherSpeed = f32x4.sqrt(dotXz(otherX, otherZ, otherX, otherZ));
  const rateX = subtract(splat(xOf(velocity)), otherX);
  const rateZ = subtract(splat(zOf(velocity)), otherZ);
  const leeway = addScaled(splat(timing.leeway), otherSpeed, LEEWAY_WITH_SPEED);
  const seconds = select(
    isSeen,
    untilContact(x, z, rateX, rateZ, contact, leeway),
    splat(Infinity),
  );
  const soonest = timing.soonest;
  timing.soonestSlots = select(f32x4.lt(seconds, soonest), slots, timing.soonestSlots);
  timing.secondSoonest = f32x4.pmin(timing.secondSoonest, f32x4.pmax(soonest, seconds));
  timing.soonest = f32x4.pmin(soonest, seconds);
}

/**
 * Seconds until those, at x and z and closing at this rate, reach a circle that grows from `contact`
 * at `leeway`. It is the first root of a quadratic, and vast where there is none.
 */
function untilContact(
  x: v128,
  z: v128,
  rateX: v128,
  rateZ: v128,
  contact: v128,
  leeway: v128,
): v128 {
  const a = subtract(dotXz(rateX, rateZ, rateX, rateZ), times(leeway, leeway));
  const b = add(dotXz(x, z, rateX, rateZ), times(contact, leeway));
  const c = atLeast(subtract(dotXz(x, z, x, z), times(contact, contact)), 0);
  const discriminant = subtract(times(b, b), times(a, c));
  const divisor = add(b, f32x4.sqrt(discriminant));
  return safeDivide(c, where(f32x4.ge(discriminant, zero()), divisor));
}

/** `gap` is the metres that a long body is sure to have on all sides. */
export function timeNextQuery(
  timing: QueryTiming,
  agent: Agent,
  speed: f32,
  gap: f32,
  dt: f32,
): void {
  const avoidance = agent.avoidance;
  const soonest = lowestLane(timing.soonest);
  // One who stands is crowded only while it makes room, or goes back to its place.
  const isShoved = agent.motion.isCrowded && agent.intent.speed === 0;
  avoidance.untilQuery = avoidance.sinceQuery = avoidance.extraCoastTime = 0;
  setItem<i32>(timing.grid.watched, agent.body.slot, NOBODY);
  if (timing.isEasing) return;
  if (speed === 0 && !isShoved) {
    avoidance.untilQuery = clamp(soonest, INTERVAL, MAX_INTERVAL);
    return;
  }
  // The circles round long bodies overlap long before the bodies do.
  const isLong = overhangOf(agent.body) > 0;
  const first: f32 = isLong ? max(soonest, gap / (speed + timing.leeway)) : soonest;
  if (!isShoved)
    avoidance.untilQuery = min(usualInterval(agent, speed), safeInterval(timing, agent, first, dt));
  if (avoidance.untilQuery < CLOSE_INTERVAL && !isLong) watchSoonest(timing, agent, soonest, dt);
}

function usualInterval(agent: Agent, speed: f32): f32 {
  const isInTheOpen = agent.terrain.surplus > 0 && agent.body.type.isHumanoid;
  const spacing: f32 = isInTheOpen ? OPEN_SPACING : SPACING;
  return clamp((spacing * agent.body.size) / speed, INTERVAL, MAX_INTERVAL);
}

/** A new shove adds to the leeway, and this tick's step is yet to be taken. */
function safeInterval(timing: QueryTiming, agent: Agent, seconds: f32, dt: f32): f32 {
  return (seconds * timing.leeway) / (timing.leeway + length(agent.avoidance.shove)) - dt;
}

/** Has it check its steps against the first that it could touch, so it may coast until it could touch a second. */
function watchSoonest(timing: QueryTiming, agent: Agent, soonest: f32, dt: f32): void {
  const lane = ctz<i32>(i32x4.bitmask(f32x4.eq(timing.soonest, splat(soonest))));
  const isLane = i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane));
  const second = lowestLane(select(isLane, timing.secondSoonest, timing.soonest));
  const interval = min(CLOSE_INTERVAL, safeInterval(timing, agent, second, dt));
  agent.avoidance.extraCoastTime = max(interval - agent.avoidance.untilQuery, 0);
  if (soonest < Infinity && agent.avoidance.extraCoastTime > 0)
    setItem<i32>(timing.grid.watched, agent.body.slot, integerIn(timing.soonestSlots, lane));
}

/** Whether a step would take over half the gap to the neighbour that it watches, if there is one. */
export function stepsTooNear(grid: NeighbourGrid, slot: i32, step: v128): bool {
  const other = itemAt<i32>(grid.watched, slot);
  if (other === NOBODY) return false;
  const from = boundsOf(grid, slot).position;
  const to = boundsOf(grid, other).position;
  const offset = horizontal(subtract(to, from));
  const apart = length(offset);
  const gap: f32 = apart - wOf(from) - wOf(to);
  return dot(step, offset) > (gap / 2) * apart;
}
