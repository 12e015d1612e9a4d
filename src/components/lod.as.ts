/**
 * How old a character's pose is, and how fast it goes out of date. Written before and after the
 * pose systems. Fields go in fours, which are loaded as vectors.
 */
@unmanaged
export class Lod {
  /** Seconds since it was posed, and for which that pose is meant to be reused. */
  age!: f32;
  reuseTime!: f32;
  /** Seconds by which the pose was made ahead of its tick: the clips, and the planted feet. */
  clipExtrapolation!: f32;
  footExtrapolation!: f32;

  /** Top speeds in metres a second: of the clips above and below the hips, and of the feet's plan. */
  upperSpeed!: f32;
  legSpeed!: f32;
  footSpeed!: f32;
  /** Metres of error that it has at any age: from the reduced skeleton, or from warped feet. */
  baseError!: f32;

  /** As in Motion, when it was posed; see also `noteShove`. */
  speed!: f32;
  turnRate!: f32;
  /** Metres of error from any other change since, and the metres a second by which that grows. */
  addedError!: f32;
  addedErrorRate!: f32;

  /** Metres of error that it may have; once its level is chosen, what is left for the legs. */
  allowedError!: f32;
  /** The pixels to the metre that the host last asked for, and the seconds for which that stands. */
  requestedSize!: f32;
  requestTime!: f32;
  /** It must be posed, seen or not: it has jumped to a new pose or place, or its pose is unfinished. */
  needsUpdate!: bool;
  /** It has an external pose, such as a ragdoll's, which need not be near its root. */
  isUnbounded!: bool;
  /** It is posed with the reduced skeleton. */
  isReduced!: bool;
  /** It has no footholds: its feet follow the clips' stride over a plane. */
  isWarped!: bool;
}

/** What the last pose was made from. It is read too seldom to belong in Lod. */
@unmanaged
export class LastPose {
  /** As in Gait. */
  lean!: v128;
  /** In character space: its velocity, and its Drive's offset. */
  velocity!: v128;
  offset!: v128;
  /** Radians of yaw and pitch that its look had come to. */
  look!: v128;
  /** Seconds since the world began. */
  time!: f64;
  /** As in Gait. */
  moving!: f32;
  level!: f32;
  /** As in Body, Motion and Terrain. */
  heading!: f32;
  twist!: f32;
  stairs!: f32;
  /** Metres from its feet to the warped stride, or Infinity if that has not been measured. */
  offStride!: f32;
  /** Metres from the ground under them to the plane of the root's floor. */
  offPlane!: f32;
  /** Metres by which warping would lift or drop a foot, if it had footholds. */
  offHeight!: f32;
  /** From `stepStamp`. */
  stepStamp!: i32;
  /** The course for which coarse feet last replanned. */
  desiredHeading!: f32;
  desiredSpeed!: f32;
}
