export const FEET_OFF = 0;
export const FEET_REACTIVE = 1;
export const FEET_PLANTED = 2;

/** What all the feet share. Written by `raycast`, except where a field says otherwise. */
@unmanaged
export class Feet {
  /** The root, in metres from the anchor: see `Body.anchorX`. */
  root!: v128;
  /** The ground's rise over run along the world's x and z, for a body that tilts, and its rate of change. */
  slope!: v128;
  slopeRate!: v128;
  /** A `FEET_` and a `SOLVER_` constant. Written by commands. */
  mode!: i32;
  solver!: i32;
  /** From 0 to 1: how far foot IK has faded in, and within that, planting. */
  ikFade!: f32;
  plantFade!: f32;
  /** The weight of each method in the pose; the rest is the clip's own. */
  planted!: f32;
  reactive!: f32;
  /**
   * The weight in the pose of played clips and a host's, and of those that are no gait, whose legs
   * are changed as little as can be. Written by `locomotion`.
   */
  played!: f32;
  acting!: f32;

  /** Cleared to make the planted or the reactive method start afresh. */
  hasPlan!: bool;
  hasGround!: bool;
  /** Whether each leg's Correction is from the last pose. Written by `smoothing`. */
  hasCorrections!: bool;
  /** Written by LOD: it replans less often, and ticks have gone by without a pose. */
  isCoarse!: bool;
  hasSkippedTicks!: bool;
  /** Written by LOD: until now it has shown a warped stride, its own or a shared one. */
  wasWarped!: bool;
  /** Written by LOD: half a foot is too small to see, so it takes no care over edges. */
  ignoresEdges!: bool;
  /** Written by LOD: the most that a foot's roll may change between two poses. */
  maxRollChange!: f32;

  /** Metres from the anchor up to the clips' floor, for planted feet, and their rate of change. */
  bodyHeight!: f32;
  bodyRate!: f32;
  /** The same for reactive feet. */
  reactiveHeight!: f32;
  /** How far the legs have had to pull the pelvis down, in character space. Written by `ik-solve`. */
  drop!: f32;
  dropRate!: f32;
  /** Radians by which the upper body leans into a climb. */
  lean!: f32;
  /** Radians by which a creature's back curves to the left. */
  curve!: f32;
  /** Radians by which its tail is raised, and their rate of change. */
  tailLift!: f32;
  tailRate!: f32;
  /** The factor on the cadence that brings the body to the footholds in time. */
  cadenceScale!: f32;
}

/** One foot's plan. Written by `raycast`. Points are in metres from the anchor, in world axes. */
@unmanaged
export class Foot {
  /** Where the foot is now: on its foothold, or on the way between two. */
  base!: v128;
  /** In a swing it is a little short of unit length. */
  normal!: v128;
  /** The foothold that it stands on, or last left: the middle of the flat sole. */
  footprint!: v128;
  /** The foothold that it is making for. */
  target!: v128;
  targetNormal!: v128;
  /** How far the rest of the way there is bent: the offset of its middle from the straight line. */
  bulge!: v128;
  /** Where it would have landed on open ground. */
  desired!: v128;
  /**
   * In character space, from the warped stride to where its plan last had it. The y is for the body's
   * height, and the w is how far its yaw takes the toes.
   */
  strideOffset!: v128;
  /** Radians about +Y, in the world. */
  heading!: f32;
  targetHeading!: f32;
  /** Radians by which the gait points this foot off the hips. */
  homeYaw!: f32;
  /** The numbers of the surfaces under `footprint` and `target`, or -1 over a drop. */
  footprintSurface!: i32;
  targetSurface!: i32;

  /** Metres over `base`. */
  lift!: f32;
  /** The contact's `swing` and `liftCount`, as the planner last saw them. */
  swing!: f32;
  liftCount!: i32;
  /** The fraction of the way to `target` that it has covered. */
  progress!: f32;
  /** Seconds until its foothold is predicted again. */
  untilReplan!: f32;
  /** Fractions of the swing, at its start and end, in which it only rises and only falls. */
  riseTime!: f32;
  fallTime!: f32;
  /** The extra height that clears the ground: a cubic from swing `arcFrom` to the landing. */
  arcFrom!: f32;
  /** Its first three control points, in metres; the last is 0. */
  arcStart!: f32;
  arcFirst!: f32;
  arcSecond!: f32;
  /** Metres: how deep in the ground the last check found it, and the lift that follows that. */
  depth!: f32;
  extraLift!: f32;
  /** Seconds until the next. */
  untilCheck!: f32;
  /** The fraction of the clip's lift that steep ground takes away. */
  liftLoss!: f32;
  /** In leg lengths: how far its shin gives way to its partner's. Written by `ik-solve`. */
  parting!: f32;

  /** The arc is high, so the foot's corners are checked against the ground as it goes. */
  isChecked!: bool;
  /** The foothold was hard to find. */
  isAmongEdges!: bool;
  /** A wall or a ledge may lie in the root's way, during this swing. */
  isObstructed!: bool;
  /** The toes hang over an edge at the target, or have no room to roll there. */
  overhangs!: bool;
  /** A platform is parting `footprint` from the body, so the next foothold must be elsewhere. */
  isLeftBehind!: bool;

  /** The factor on the cadence that this foot asks for. */
  cadenceScale!: f32;
  /** `Gait.naturalCadence` at its last replan. */
  plannedCadence!: f32;
  /** How far it is from its place in the stance; past 1 it must step. */
  strain!: f32;
  /** What `Feet.bodyHeight` should be as this foot lands. */
  landingHeight!: f32;
  /** From 0 to 1: how much of the clip's roll is taken out at the heel, at the toes, and all through. */
  heelFlatten!: f32;
  toeFlatten!: f32;
  rollDamping!: f32;
  /** How much those three last changed, which shows in the next pose. */
  rollChange!: f32;

  /** The ground under a reactive foot, after its rate limit. */
  groundHeight!: f32;
  groundNormal!: v128;
}

/** The IK's rotation of one leg's joints, after its rate limit. Written by `smoothing`. */
@unmanaged
export class Correction {
  hip!: v128;
  knee!: v128;
  ankle!: v128;
}

/** Makes both methods start afresh from the next pose. */
// inline
export function releaseFeet(feet: Feet): void {
  feet.hasPlan = feet.hasGround = false;
}
