// Everyone steers by a snapshot taken before anyone moves, so the order of updates is free.
import { Actor } from '../actor/actor';
import { itemAt, recordAt, setItem } from '../math/memory';
import { clamp, least, most, ramp } from '../math/scalar';
import { addScaled, clampLength, dot, facing, leftOf, length, level } from '../math/vector';
import { scale, subtract, vector, withW, yOf, zero } from '../math/vector';

const CELL: f64 = 2;
/** Odd, so that rows of cells wrap on to different buckets. */
const ROW_CELLS: i32 = 181;
/** Seconds: how far ahead it sees a collision, and how often it looks when nobody is close. */
const HORIZON: f32 = 1.6;
const LOOK_INTERVAL: f32 = 0.12;
const COMFORT: f32 = 1.35;
/** Metres a second of shove for a whole overlap. */
const SHOVE: f32 = 5;
/** Bounds the work in a heap of characters. */
const MOST_NEIGHBOURS: i32 = 24;

@unmanaged
export class Neighbour {
  position!: v128;
  velocity!: v128;
  radius!: f32;
  entity!: i32;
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
}

// inline
function bucketOf(actor: Actor): i32 {
  return <i32>floor(actor.z / CELL) * ROW_CELLS + <i32>floor(actor.x / CELL);
}

// inline
function positionOf(actor: Actor): v128 {
  return vector(<f32>actor.x, <f32>actor.y, <f32>actor.z);
}

export function noteNeighbour(neighbours: Neighbours, index: i32, actor: Actor): void {
  const entry = recordAt<Neighbour>(neighbours.added, index);
  entry.position = positionOf(actor);
  entry.velocity = actor.motion.velocity;
  entry.radius = actor.kind.radius * actor.scale;
  entry.entity = actor.entity;
  entry.bucket = bucketOf(actor);
}

/** A counting sort of the first `count` that were noted. */
export function sortNeighbours(neighbours: Neighbours, count: i32): void {
  const mask = (1 << (33 - clz<i32>(max<i32>(count, 128) - 1))) - 1;
  const starts = neighbours.starts;
  neighbours.mask = mask;
  neighbours.count = count;
  memory.fill(starts, 0, (mask + 2) * sizeof<i32>());
  for (let i = 0; i < count; i++) {
    const bucket = recordAt<Neighbour>(neighbours.added, i).bucket & mask;
    setItem<i32>(starts, bucket, itemAt<i32>(starts, bucket) + 1);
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
    copy.radius = entry.radius;
    copy.entity = entry.entity;
  }
}

/** Sets the motion's `swerve`, `shove` and `room`. */
export function avoidNeighbours(actor: Actor, neighbours: Neighbours, dt: f32): void {
  const motion = actor.motion;
  motion.untilLook -= dt;
  if (motion.untilLook > 0) return;
  motion.untilLook = LOOK_INTERVAL;
  motion.swerve = zero();
  motion.shove = zero();
  motion.room = 1;
  motion.isCrowded = false;
  // Those who stand keep their place; the others go round.
  if (actor.intent.speed === 0) return;

  const position = positionOf(actor);
  const way = facing(actor.intent.heading);
  const home = bucketOf(actor);
  const range: f32 = <f32>(2 * CELL);
  let seen = 0;
  for (let cell = 0; cell < 9; cell++) {
    // Its own cell comes first, in case there are too many to see.
    const around = (cell + 4) % 9;
    const bucket = (home + (around / 3 - 1) * ROW_CELLS + (around % 3) - 1) & neighbours.mask;
    const end = itemAt<i32>(neighbours.starts, bucket + 1);
    for (let i = itemAt<i32>(neighbours.starts, bucket); i < end; i++) {
      const other = recordAt<Neighbour>(neighbours.sorted, i);
      const offset = subtract(other.position, position);
      if (other.entity === actor.entity || dot(offset, offset) > range * range) continue;
      if (abs<f32>(yOf(offset)) > 0.8 * actor.kind.height * actor.scale) continue;
      giveWay(actor, way, other, level(offset));
      if (++seen === MOST_NEIGHBOURS) return;
    }
  }
}

// inline
function giveWay(actor: Actor, way: v128, other: Neighbour, offset: v128): void {
  const motion = actor.motion;
  const touching: f32 = actor.kind.radius * actor.scale + other.radius;
  const comfortable: f32 = COMFORT * touching;
  const apart = length(offset);
  if (apart < comfortable) {
    motion.isCrowded = true;
    motion.untilLook = 0;
    // Two on the very same spot part by their ids.
    const tie = scale(leftOf(way), other.entity > actor.entity ? 1 : -1);
    const towards = apart > 1e-4 ? scale(offset, 1 / apart) : tie;
    const overlap = ramp(apart, 1.1 * touching, 0);
    motion.shove = clampLength(addScaled(motion.shove, towards, -SHOVE * overlap), 1.5);
    const blocking: f32 = ramp(dot(towards, way), 0.4, 0.9) * ramp(apart, comfortable, touching);
    const following: f32 = clamp(dot(other.velocity, way) / actor.intent.speed, 0.15, 1);
    motion.room = least(motion.room, 1 - blocking * (1 - following));
  }

  const closing = subtract(scale(way, actor.intent.speed), other.velocity);
  const seconds: f32 = dot(offset, closing) / most(dot(closing, closing), 1e-4);
  if (seconds <= 0 || seconds > HORIZON) return;
  if (seconds * actor.intent.speed > actor.intent.distance + touching) return;
  const miss = addScaled(offset, closing, -seconds);
  const gap = length(miss);
  if (gap >= comfortable) return;
  // Head on, both keep to the right.
  const away = addScaled(miss, leftOf(way), 0.1 * touching);
  const urgency: f32 = (1 - gap / comfortable) * (1 - seconds / HORIZON);
  const push: f32 = (-1.8 * urgency) / most(length(away), 1e-3);
  motion.swerve = clampLength(withW(addScaled(motion.swerve, away, push), 0), 1.5);
}
