import { Style } from './character-type.as';
import { FlowField } from './flow-field.as';

export const ORDER_STAND = 0;
export const ORDER_GO = 1;
export const ORDER_WANDER = 2;
export const ORDER_STEER = 3;
/** The host moves it. */
export const ORDER_DRIVEN = 4;

/** Metres that stand for "no limit" in a distance. */
export const FAR: f32 = 1e6;

/** A character's order, written by commands, and what `input` makes of it. */
@unmanaged
export class Intent {
  /** The Waypoints of a `moveTo`, and the index of the next one. */
  path!: usize;
  pathCount!: i32;
  pathIndex!: i32;
  /** The way to face at the end, or NaN. */
  finalHeading!: f32;
  /** The height in the world of the point that it is making for. */
  goalY!: f64;
  /** The world's time at which a follower last read its target's position. */
  trackedAt!: f64;
  /** The middle of a `wander`, in the world, and the state of its own random sequence. */
  wanderX!: f64;
  wanderZ!: f64;
  random!: u32;
  /** The stick of a `steer`, from -1 to 1, as seen along `cameraHeading`. */
  stickForward!: f32;
  stickRight!: f32;
  cameraHeading!: f32;
  stickRuns!: bool;
  /** Each is set when a follower's event is raised, so that it is raised once. */
  hasCaughtUp!: bool;
  hasLostTarget!: bool;
  /** Metres a second. */
  runSpeed!: f32;
  /** The fewest metres of path that have been left, and how often it has stalled since. */
  minRemaining!: f32;
  stallCount!: f32;
  /** From 0 to 1: where it crosses a route's portals when in a crowd. */
  lane!: f32;
  /** Metres gone among neighbours since its route was checked. */
  jostledDistance!: f32;
  /** At the last reading of `field`: the polygon that it was on or -1, its `pathIndex`, and the seconds since. */
  polygon!: i32;
  readIndex!: i32;
  sinceRead!: f32;
  /** Whom it follows, and the metres a second at which that one draws away. */
  targetSlot!: i32;
  targetSpeed!: f32;
  /** Metres short of the end of its path at which it stops. */
  stopDistance!: f32;
  /** The seconds for which it has waited, and the fewest metres that were left meanwhile. */
  waitTime!: f32;
  waitGap!: f32;
  /** The field that its path is read from; unset if the path is its own. */
  field!: FlowField;

  // Every step reads the fields from here on. They start on a cache line, and lie next to the Body.

  /** The point in the world that it is making for. */
  goalX!: f64;
  goalZ!: f64;
  /** An `ORDER_` constant. */
  order!: i32;
  /** Metres a second; 0 means `walkSpeed`. */
  requestedSpeed!: f32;
  walkSpeed!: f32;
  /** Its limits: metres a second, metres a second squared, and radians a second. */
  maxSpeed!: f32;
  acceleration!: f32;
  maxTurnRate!: f32;
  /** The Gait takes it up as soon as it can. */
  style!: Style;
  wanderRadius!: f32;
  /** The goal has changed, so progress is measured afresh. */
  needsGoal!: bool;
  /** The path came from the navmesh, and whether a newer one has been asked for. */
  isRouted!: bool;
  isAwaitingRoute!: bool;
  /** It is at the end of its path, and turning to `finalHeading`. */
  isSettling!: bool;
  hasArrived!: bool;
  /** Its path ends at the character in `targetSlot`. `hasArrived` then means that it waits. */
  isFollowing!: bool;
  /** It is walking out of a no-go zone. */
  isEscaping!: bool;
  /** The result below is last tick's, so whatever follows from it alone need not be redone. */
  isUnchanged!: bool;
  /** The nearest that it has been to the goal, in metres, and the seconds since. */
  closestDistance!: f32;
  stallTime!: f32;
  /** The same for all who were sent to one point. */
  goalKey!: i32;

  /** The result: go along `heading` at `speed` for `distance`, slow to `exitSpeed`, then turn. */
  heading!: f32;
  speed!: f32;
  distance!: f32;
  exitSpeed!: f32;
  nextHeading!: f32;
}

@unmanaged
export class Waypoint {
  /** The stretch of free ground that reaches out from a route's corner. Zero for a mere point. */
  portal!: v128;
  /** In the world. */
  x!: f64;
  y!: f64;
  z!: f64;
  /** Metres from here to the end of the path. */
  remaining!: f32;
}
