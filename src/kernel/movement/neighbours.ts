// Everyone steers by a snapshot taken before anyone moves, so the order of updates is free.
import { Actor, radiusOf } from '../actor/actor';
import { ORDER_STAND, ORDER_STEER } from '../actor/constants';
import { itemAt, recordAt, setItem } from '../math/memory';
import { facing, vector, zero } from '../math/vector';

export const CELL: f64 = 2;
/** Odd, so that rows of cells wrap on to different buckets. */
export const ROW_CELLS: i32 = 181;
/** Those who stand in its way step aside after these seconds, or at this share of its speed. */
const HELD_UP: f32 = 0.6;
const POLITENESS: f32 = 0.5;

@unmanaged
export class Neighbour {
  position!: v128;
  velocity!: v128;
  /** The direction that it wants to go in; zero for one that stands. */
  way!: v128;
  shove!: v128;
  radius!: f32;
  entity!: i32;
  goalKey!: i32;
  hasArrived!: bool;
  isPressing!: bool;
  bucket!: i32;
}

@unmanaged
export class Neighbours {
  /** A Neighbour for each character: as they were added, and then by bucket. */
  added!: usize;
  sorted!: usize;
  count!: i32;
  /** A power of two, less one. */
  mask!: i32;
  /** One i32 a bucket, and one more: where its characters start. */
  starts!: usize;
  /** One i32 a bucket: how many stand at the goals whose keys fall in it. */
  gathered!: usize;
}

export function bucketOf(actor: Actor): i32 {
  return <i32>floor(actor.z / CELL) * ROW_CELLS + <i32>floor(actor.x / CELL);
}

// inline
export function positionOf(actor: Actor): v128 {
  return vector(<f32>actor.x, <f32>actor.y, <f32>actor.z);
}

// inline
export function wayOf(actor: Actor): v128 {
  return actor.intent.speed > 0 ? facing(actor.intent.heading) : zero();
}

export function noteNeighbour(neighbours: Neighbours, index: i32, actor: Actor): void {
  const entry = recordAt<Neighbour>(neighbours.added, index);
  const intent = actor.intent;
  entry.position = positionOf(actor);
  entry.velocity = actor.motion.velocity;
  entry.shove = actor.motion.shove;
  entry.way = wayOf(actor);
  entry.radius = radiusOf(actor);
  entry.entity = actor.entity;
  entry.goalKey = intent.goalKey;
  entry.hasArrived = intent.order === ORDER_STAND && intent.hasArrived;
  const isInsistent =
    actor.motion.room < HELD_UP || intent.stalled > POLITENESS || intent.order === ORDER_STEER;
  entry.isPressing = intent.speed > 0 ? isInsistent : actor.motion.isPressed;
  entry.bucket = bucketOf(actor);
}

// inline
function increment(counts: usize, index: i32): void {
  setItem<i32>(counts, index, itemAt<i32>(counts, index) + 1);
}

/** A counting sort of the first `count` that were noted. */
export function sortNeighbours(neighbours: Neighbours, count: i32): void {
  const mask = (1 << (33 - clz<i32>(max<i32>(count, 128) - 1))) - 1;
  const starts = neighbours.starts;
  neighbours.mask = mask;
  neighbours.count = count;
  memory.fill(starts, 0, (mask + 2) * sizeof<i32>());
  memory.fill(neighbours.gathered, 0, (mask + 1) * sizeof<i32>());
  for (let i = 0; i < count; i++) {
    const entry = recordAt<Neighbour>(neighbours.added, i);
    increment(starts, entry.bucket & mask);
    if (entry.hasArrived) increment(neighbours.gathered, entry.goalKey & mask);
  }
  for (let bucket = 1; bucket <= mask + 1; bucket++) {
    setItem<i32>(starts, bucket, itemAt<i32>(starts, bucket) + itemAt<i32>(starts, bucket - 1));
  }
  for (let i = count - 1; i >= 0; i--) {
    const entry = recordAt<Neighbour>(neighbours.added, i);
    const place = itemAt<i32>(starts, entry.bucket & mask) - 1;
    setItem<i32>(starts, entry.bucket & mask, place);
    const copy = recordAt<Neighbour>(neighbours.sorted, place);
    copy.position = entry.position;
    copy.velocity = entry.velocity;
    copy.shove = entry.shove;
    copy.way = entry.way;
    copy.radius = entry.radius;
    copy.goalKey = entry.goalKey;
    copy.hasArrived = entry.hasArrived;
    copy.isPressing = entry.isPressing;
    copy.entity = entry.entity;
  }
}
