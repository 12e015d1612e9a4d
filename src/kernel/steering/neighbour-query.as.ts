// Finds the neighbours that matter. Candidates are filtered four at a time, and few pass.
import { overhangOf, radiusOf } from '../../components/body.as';
import { ORDER_GO } from '../../components/intent.as';
import { Agent } from '../../components/views.as';
import { LANES, atLeast, dotXz, isOver, splat, where } from '../math/lanes.as';
import { itemAt, setVector, vectorAt } from '../math/memory.as';
import { max, maxInt, min, minInt, mix } from '../math/scalar.as';
import { fieldOf } from '../math/transpose.as';
import { add, addScaled, scale, subtract, sumOf, times, xOf, zOf, zero } from '../math/vector.as';
import { HEADWAY, HORIZON, avoidNeighbour, beginAvoiding, endAvoiding } from './avoid.as';
import { COMFORT, MAX_SHOVE, QUEUE } from './avoidance-sum.as';
import { CELL, NeighbourBounds, ROW_CELLS, boundsOf, cellOf } from './neighbour-grid.as';
import { QueryTiming, beginTiming, noteApproaches, timeNextQuery } from './query-timing.as';

/** Bounds the work in a heap of characters. */
const MAX_IN_A_ROW: i32 = 256;
/** Three rows, each of which may be in two parts, and a vector to spare. */
export const MAX_CANDIDATES = 1540;
/** The range when only the nearest matter: in body radii, and at least in cells. */
const NEAR_RADII: f32 = 7;
const NEAR_CELLS: f32 = 0.85;
/** A factor on the density; at 1 the range is that short. */
const RANGE_FALLOFF: f32 = 1.5;
/** The fraction of its height, above or below, within which another is on its floor. */
const SAME_FLOOR: f32 = 0.8;
/** In contact distances: how near the walkers are that count towards density. */
const DENSITY_RANGE: f32 = 3.5;

/** Scratch: one character's query. */
@unmanaged
export class NeighbourQuery extends QueryTiming {
  /** Metres a second that it wants to go at. */
  intendedVelocity!: v128;
  /** For each lane: the walkers near by. */
  walkers!: v128;
  /** Room for `MAX_CANDIDATES` slots, one i32 each. */
  candidates!: usize;
  /** Metres. */
  range!: f32;
  /** Anyone within a gap matters, wherever it is going: in contact distances, and at least in metres. */
  relativeGap!: f32;
  minGap!: f32;
  /** Metres of gap within which someone in its way matters too. */
  headway!: f32;
}

/** When a query is due, this rewrites the Avoidance component and limits this tick's step. */
// inline
export function avoidNeighbours(query: NeighbourQuery, agent: Agent, dt: f32): void {
  const avoidance = agent.avoidance;
  avoidance.untilQuery -= dt;
  if (avoidance.untilQuery <= 0) queryNeighbours(query, agent, dt);
  avoidance.sinceQuery += dt;
}

function queryNeighbours(query: NeighbourQuery, agent: Agent, dt: f32): void {
  const intent = agent.intent;
  const avoidance = agent.avoidance;
  const speed = max(intent.speed, agent.motion.speed);
  const near =
    max(NEAR_RADII * radiusOf(agent.body), <f32>CELL * NEAR_CELLS) + overhangOf(agent.body);
  query.range = mix(<f32>(2 * CELL), near, min(RANGE_FALLOFF * avoidance.density, 1));
  // Only one with somewhere to be cares whether it is in a queue.
  query.relativeGap = (intent.order === ORDER_GO ? QUEUE : COMFORT) - 1;
  query.headway = HEADWAY * speed;
  // A long body times its next query by the gaps on all sides.
  const allRound: f32 = overhangOf(agent.body) > 0 ? query.headway : 0;
  query.minGap = max(allRound, 2 * (speed + MAX_SHOVE) * dt);
  query.walkers = zero();
  beginAvoiding(query, agent);
  query.intendedVelocity = scale(query.direction, intent.speed);
  beginTiming(query, agent, speed, query.intendedVelocity);

  const cell = cellOf(agent.body);
  let count = gatherRow(query, 0, cell);
  count = gatherRow(query, count, cell - ROW_CELLS);
  count = gatherRow(query, count, cell + ROW_CELLS);
  filter(query, agent, count, dt);
  endAvoiding(query, agent, intent.speed > 0 ? sumOf(query.walkers) : 0, dt);
  timeNextQuery(query, agent, speed, min(query.nearestGap, query.minGap), dt);
}

/** Three cells, which lie side by side unless the table wraps round between them. */
// inline
function gatherRow(query: NeighbourQuery, count: i32, cell: i32): i32 {
  const mask = query.grid.mask;
  const starts = query.grid.starts;
  const middle = cell & mask;
  const first = itemAt<i32>(starts, maxInt(middle - 1, 0));
  const end = itemAt<i32>(starts, minInt(middle + 1, mask) + 1);
  // The middle one comes first where there are too many to see.
  const from = end - first > MAX_IN_A_ROW ? itemAt<i32>(starts, middle) : first;
  const gathered = gather(query, count, from, end);
  if (middle !== 0 && middle !== mask) return gathered;
  const wrapped = mask - middle;
  return gather(query, gathered, itemAt<i32>(starts, wrapped), itemAt<i32>(starts, wrapped + 1));
}

/** Adds a range of the sorted slots to `count` candidates. Gives their new number. */
// inline
function gather(query: NeighbourQuery, count: i32, first: i32, end: i32): i32 {
  const added = minInt(end - first, MAX_IN_A_ROW);
  const from = query.grid.sorted + first * sizeof<i32>();
  const to = query.candidates + count * sizeof<i32>();
  let row = 0;
  do setVector(to, row, vectorAt(from, row));
  while (++row * LANES < added);
  return count + added;
}

// inline
function candidateAt(query: NeighbourQuery, index: i32): NeighbourBounds {
  return boundsOf(query.grid, itemAt<i32>(query.candidates, index));
}

/** A mask of those, at x and z, that it would touch by going on along `course`. */
// inline
function isInTheWay(x: v128, z: v128, course: v128, contact: v128): v128 {
  const ahead = addScaled(scale(x, xOf(course)), z, zOf(course));
  const aside = subtract(scale(x, zOf(course)), scale(z, xOf(course)));
  return v128.and(isOver(ahead, 0), f32x4.lt(f32x4.abs(aside), contact));
}

/** A mask of those, at x and z and closing at this rate, that come within `room` before the horizon. */
// inline
function willCollide(x: v128, z: v128, rateX: v128, rateZ: v128, room: v128): v128 {
  const rate = atLeast(dotXz(rateX, rateZ, rateX, rateZ), 1e-4);
  const seconds = f32x4.div(dotXz(x, z, rateX, rateZ), rate);
  const missX = subtract(x, times(rateX, seconds));
  const missZ = subtract(z, times(rateZ, seconds));
  const isSoon = v128.and(f32x4.gt(seconds, zero()), f32x4.le(seconds, splat(HORIZON)));
  return v128.and(isSoon, f32x4.lt(dotXz(missX, missZ, missX, missZ), times(room, room)));
}

/** Avoids each candidate that is close or on a collision course. */
// inline
function filter(query: NeighbourQuery, agent: Agent, count: i32, dt: f32): void {
  const body = agent.body;
  const velocity = agent.motion.velocity;
  for (let index = 0; index < count; index += LANES) {
    const a = candidateAt(query, index);
    const b = candidateAt(query, index + 1);
    const c = candidateAt(query, index + 2);
    const d = candidateAt(query, index + 3);
    const position = offsetof<NeighbourBounds>('position');
    const x = subtract(fieldOf(a, b, c, d, position), splat(<f32>body.x));
    const y = subtract(fieldOf(a, b, c, d, position + 4), splat(<f32>body.y));
    const z = subtract(fieldOf(a, b, c, d, position + 8), splat(<f32>body.z));
    const contact = add(
      fieldOf(a, b, c, d, position + 12),
      splat(radiusOf(body) + overhangOf(body)),
    );
    const square = dotXz(x, z, x, z);
    const slots = v128.load(query.candidates + index * sizeof<i32>());
    const isOther = v128.and(
      i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - index)),
      i32x4.ne(slots, i32x4.splat(body.slot)),
    );
    const isInRange = v128.and(
      f32x4.le(add(square, times(y, y)), splat(query.range * query.range)),
      f32x4.le(f32x4.abs(y), splat(SAME_FLOOR * body.type.height * body.scale)),
    );
    const isSeen = v128.and(isOther, isInRange);
    const apart = f32x4.sqrt(square);
    const gap = subtract(apart, contact);

    const moving = offsetof<NeighbourBounds>('course');
    const otherX = fieldOf(a, b, c, d, moving);
    const otherZ = fieldOf(a, b, c, d, moving + 8);
    const isNear = v128.and(isSeen, f32x4.lt(apart, scale(contact, DENSITY_RANGE)));
    const towardsX = fieldOf(a, b, c, d, moving + 4);
    const towardsZ = fieldOf(a, b, c, d, moving + 12);
    const isWalking = isOver(dotXz(towardsX, towardsZ, towardsX, towardsZ), 0);
    query.walkers = add(query.walkers, where(v128.and(isWalking, isNear), splat(1)));

    noteApproaches(query, velocity, slots, isSeen, x, z, otherX, otherZ, contact);

    const isClose = v128.or(
      f32x4.lt(gap, atLeast(scale(contact, query.relativeGap), query.minGap)),
      v128.and(f32x4.lt(gap, splat(query.headway)), isInTheWay(x, z, query.course, contact)),
    );
    const rateX = subtract(splat(xOf(query.intendedVelocity)), otherX);
    const rateZ = subtract(splat(zOf(query.intendedVelocity)), otherZ);
    const matters = v128.or(isClose, willCollide(x, z, rateX, rateZ, scale(contact, COMFORT)));
    for (let lanes = i32x4.bitmask(v128.and(isSeen, matters)); lanes; lanes &= lanes - 1) {
      avoidNeighbour(query, agent, itemAt<i32>(query.candidates, index + ctz<i32>(lanes)), dt);
    }
  }
}
