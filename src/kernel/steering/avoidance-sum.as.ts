// What avoidance adds up for one character, whether it walks or stands.
// Spacings are in contact distances: 1 is the sum of two radii.
import { Intent, ORDER_STEER } from '../../components/intent.as';
import { dot, scale } from '../math/vector.as';
import { NeighbourGrid } from './neighbour-grid.as';
import { StepLimits } from './step-limits.as';

/** The spacing that it likes to keep, and that within which somebody on the move makes a queue. */
export const COMFORT: f32 = 1.35;
export const QUEUE: f32 = 2;
/** Metres a second at which it makes room: for one that it touches, and at the very most. */
export const SHOVE: f32 = 0.9;
export const MAX_SHOVE: f32 = 1.2;
/** Shoves and swerves are rounded to this many parts, so that they add up exactly in any order. */
const QUANTA: f32 = 4096;

/** Scratch: one character's response to its neighbours, as it adds up. */
@unmanaged
export class AvoidanceSum {
  /** Unit vectors: the way that it wants to go, and the way that its last swerve has it going. */
  direction!: v128;
  course!: v128;
  /** As in Avoidance. */
  swerve!: v128;
  shove!: v128;
  /** Metres a second: the fastest that it can go on this tick, and the hardest single push. */
  maxSpeed!: f32;
  strongestPush!: f32;
  /** Metres to the nearest of those that it has avoided. */
  nearestGap!: f32;
  /** It lies deep inside a neighbour. */
  isInHeap!: bool;
  /** Somebody who belongs there stands on the place that it was pushed from. */
  isPlaceTaken!: bool;
  /** Its shove has yet to come to what this query asks for. */
  isEasing!: bool;
  grid!: NeighbourGrid;
  /** Gains a limit for each neighbour that it could touch on this tick. */
  limits!: StepLimits;
}

// inline
export function isPlayer(intent: Intent): bool {
  return intent.order === ORDER_STEER;
}

// inline
export function isWalking(direction: v128): bool {
  return dot(direction, direction) > 0;
}

// inline
export function quantized(v: v128): v128 {
  return scale(f32x4.nearest(scale(v, QUANTA)), 1 / QUANTA);
}
