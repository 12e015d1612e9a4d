// A spatial hash of everyone, taken before anyone moves. All steer by this snapshot, so the order
// of updates changes nothing.
import { Body, overhangOf, radiusOf } from '../../components/body.as';
import { HotState } from '../../components/hot-state.as';
import { Intent, ORDER_GO, ORDER_STAND, ORDER_STEER } from '../../components/intent.as';
import { stores } from '../../components/stores.as';
import { Agent } from '../../components/views.as';
import { itemAt, recordAt, setItem } from '../math/memory.as';
import { maxInt } from '../math/scalar.as';
import { facing, length, withY, zero } from '../math/vector.as';
import { backOf, spanOf } from './long-body.as';

/** Metres. */
export const CELL: f64 = 2;
/** Odd, so that rows of cells wrap on to different buckets. */
export const ROW_CELLS: i32 = 181;
/** The grid never has fewer buckets than this many characters would need. */
export const MIN_GRID_CROWD = 128;
/** A walker pushes those who stand in its way: below this fraction of its speed, or after these seconds. */
const HELD_UP_SPEED: f32 = 0.6;
const HELD_UP_SECONDS: f32 = 0.5;

/** All that a walker reads of those that it passes. The position is refreshed on every tick. */
@unmanaged
export class NeighbourBounds {
  /** In the world, with the radius of a circle round its whole body in the fourth lane. */
  position!: v128;
  /**
   * Its velocity in the x and z lanes. After each comes that of the unit vector that it wants to go
   * along, which is zero for one that stands.
   */
  course!: v128;
}

/** What avoidance reads of a long body, or at close quarters. It changes only when an order is read. */
@unmanaged
export class Neighbour {
  /** As in its Body and Intent. */
  radius!: f32;
  entity!: i32;
  goalKey!: i32;
  hasArrived!: bool;
  /** Those who stand in its way should make room. */
  isPushing!: bool;
  isInsisting!: bool;
  /** Metres off its place, if it stands. */
  displacement!: f32;
  /** From its root to the back of a long body, and from there to the front. */
  back!: v128;
  span!: v128;
  /** As in its Avoidance. */
  shove!: v128;
}

@unmanaged
export class NeighbourGrid {
  /** A NeighbourBounds and a Neighbour for each slot. */
  bounds!: usize;
  neighbours!: usize;
  /** One i32 a slot: the neighbour that it checks its steps against while it coasts, or -1. */
  watched!: usize;
  /** One u8 a slot: somebody is about to touch it, so it must query its neighbours on the next tick. Any thread may set it. */
  alerts!: usize;
  /** Slots in order of bucket, one i32 each, with a vector to spare at the end. */
  sorted!: usize;
  /** The number of buckets, which is a power of two, less one. */
  mask!: i32;
  /** One i32 a bucket, and one more: where its characters start in `sorted`. */
  starts!: usize;
  /** One i32 a bucket: how many stand at the goals whose keys fall in it. */
  gathered!: usize;
  /** Set for good by the first long body. Until then, a circle's radius is that of the body in it. */
  hasLongBodies!: bool;
}

// inline
export function cellOf(body: Body): i32 {
  return <i32>floor(body.z / CELL) * ROW_CELLS + <i32>floor(body.x / CELL);
}

// inline
export function intendedDirection(intent: Intent): v128 {
  return intent.speed > 0 ? facing(intent.heading) : zero();
}

// inline
export function boundsOf(grid: NeighbourGrid, slot: i32): NeighbourBounds {
  return recordAt<NeighbourBounds>(grid.bounds, slot);
}

// inline
export function directionOf(bounds: NeighbourBounds): v128 {
  return i64x2.shr_u(bounds.course, 32);
}

// inline
export function neighbourAt(grid: NeighbourGrid, slot: i32): Neighbour {
  return recordAt<Neighbour>(grid.neighbours, slot);
}

// inline
export function publishPosition(bounds: NeighbourBounds, x: f64, y: f64, z: f64): void {
  const at = changetype<usize>(bounds) + offsetof<NeighbourBounds>('position');
  setItem<f32>(at, 0, <f32>x);
  setItem<f32>(at, 1, <f32>y);
  setItem<f32>(at, 2, <f32>z);
}

/** Writes all that others may know of a character. */
// inline
export function publishNeighbour(grid: NeighbourGrid, agent: Agent, hot: HotState): void {
  const body = agent.body;
  const intent = agent.intent;
  const avoidance = agent.avoidance;
  const bounds = boundsOf(grid, body.slot);
  bounds.position = f32x4(<f32>body.x, <f32>body.y, <f32>body.z, radiusOf(body) + overhangOf(body));
  bounds.course = v128.shuffle<f32>(agent.motion.velocity, intendedDirection(intent), 0, 4, 2, 6);
  if (overhangOf(body) > 0) grid.hasLongBodies = true;
  const entry = neighbourAt(grid, body.slot);
  entry.shove = avoidance.shove;
  entry.back = backOf(body);
  entry.span = spanOf(body);
  entry.radius = radiusOf(body);
  entry.entity = body.entity;
  entry.goalKey = intent.goalKey;
  entry.displacement = length(avoidance.displacement);
  entry.hasArrived = hot.hasArrived =
    intent.hasArrived && (intent.order === ORDER_STAND || intent.order === ORDER_GO);
  const isHeldUp = avoidance.speedFactor < HELD_UP_SPEED || intent.stallTime > HELD_UP_SECONDS;
  entry.isInsisting = avoidance.isInsisting;
  entry.isPushing =
    intent.speed > 0
      ? isHeldUp || intent.order === ORDER_STEER
      : avoidance.isPushed || avoidance.isInsisting;
  hot.cell = cellOf(body);
}

/** Puts it on a floor of its own, where nobody avoids it. */
// inline
export function hideNeighbour(grid: NeighbourGrid, slot: i32): void {
  boundsOf(grid, slot).position = withY(boundsOf(grid, slot).position, Infinity);
}

/** Gives the new count. */
// inline
function addTo(counts: usize, index: i32, change: i32): i32 {
  const count = itemAt<i32>(counts, index) + change;
  setItem<i32>(counts, index, count);
  return count;
}

/** In place, four at a time. */
// inline
function prefixSum(counts: usize, length: i32): void {
  let total = i32x4.splat(0);
  for (let at = counts, end = counts + length * sizeof<i32>(); at < end; at += sizeof<v128>()) {
    const own = v128.load(at);
    const pairs = i32x4.add(own, i64x2.shl(own, 32));
    const carried = v128.and(v128.shuffle<i32>(pairs, pairs, 1, 1, 1, 1), i32x4(0, 0, -1, -1));
    const fours = i32x4.add(pairs, carried);
    v128.store(at, i32x4.add(total, fours));
    total = i32x4.add(total, v128.shuffle<i32>(fours, fours, 3, 3, 3, 3));
  }
}

/** A counting sort of the `count` slots at `list`, by cell. */
export function sortNeighbours(grid: NeighbourGrid, list: usize, count: i32): void {
  const mask = (1 << (33 - clz<i32>(maxInt(count, MIN_GRID_CROWD) - 1))) - 1;
  const starts = grid.starts;
  const sorted = grid.sorted;
  const hotStates = stores.hotStates;
  grid.mask = mask;
  memory.fill(starts, 0, (mask + 1) * sizeof<i32>());
  memory.fill(grid.gathered, 0, (mask + 1) * sizeof<i32>());
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const hot = recordAt<HotState>(hotStates, slot);
    addTo(starts, hot.cell & mask, 1);
    if (hot.hasArrived) addTo(grid.gathered, neighbourAt(grid, slot).goalKey & mask, 1);
  }
  prefixSum(starts, mask + 1);
  setItem<i32>(starts, mask + 1, count);
  for (let i = count - 1; i >= 0; i--) {
    const slot = itemAt<i32>(list, i);
    setItem<i32>(sorted, addTo(starts, recordAt<HotState>(hotStates, slot).cell & mask, -1), slot);
  }
}
