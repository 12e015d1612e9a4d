/** The result of the last neighbour query, which holds until the next. Written by `locomotion`. */
@unmanaged
export class Avoidance {
  /** Added to the unit vector of the intent's heading. */
  swerve!: v128;
  /** Metres a second at which it is pushed out of others' way. */
  shove!: v128;
  /** Metres by which it has been pushed from where it stood. */
  displacement!: v128;
  /** The fraction of its speed that those in front allow. */
  speedFactor!: f32;
  /** Seconds. The second counts each tick that it has moved on the last query's result. */
  untilQuery!: f32;
  sinceQuery!: f32;
  /** Seconds by which the next query may be put off, if it coasts: see `watchSoonest`. */
  extraCoastTime!: f32;
  /** Seconds for which it has been kept from going back to its place. */
  blockedTime!: f32;
  /** From 0 alone to 1 among many walkers. */
  density!: f32;
  /** Metres: the radius of the group at its goal, once it touches that group; else 0. */
  gatheringRadius!: f32;
  /** Somebody near it is on the move, so a stall is a queue. */
  isQueuing!: bool;
  /** It stands, but is making room for somebody. */
  isPushed!: bool;
  /** It stands, and others must make room for it to get back to its place. */
  isInsisting!: bool;
}
