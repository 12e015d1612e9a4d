// What all the characters of one type share. Written once, by src/offline. Lengths are in
// character space: metres at scale 1, with +Z forwards and +X to the left.
import { JointChain } from '../kernel/animation/frame.as';
import { Skeleton } from '../kernel/animation/skeleton.as';
import { Neck } from '../kernel/ik/gaze.as';
import { LimbShape } from '../kernel/ik/limb.as';
import { recordAt } from '../kernel/math/memory.as';
import { PaletteCache } from './palette.as';

/** The most legs that a thread's scratch has room for. */
export const MAX_LEGS = 8;
/** The places along a tail at which it is held against the ground. */
export const TAIL_PROBES = 4;
/** Samples in a swing's tables, both ends included. */
export const SWING_SAMPLES = 25;
/** Points that stand in for the underside of a foot, and as many again for its toes. */
export const HULL_POINTS = 8;
/** Vertices that stand in for the underside of a foot whose bones share its skin. */
export const SKIN_POINTS = 12;

@unmanaged
export class CharacterType {
  /** The lowest that its tail comes, at `TAIL_PROBES` even steps along it. */
  tailHeights!: v128;
  /** With every joint, and with only those that the gaits move. */
  fullRig!: Rig;
  gaitRig!: Rig;
  /** Unset until the world has a view. */
  lod!: TypeLod;
  /** LegShapes. A type without legs has two stand-ins, so that its gaits still start and stop. */
  legs!: usize;
  legCount!: i32;
  hasLegs!: bool;
  isHumanoid!: bool;
  /** It has two legs that take turns. Any other stands on the plane through its footholds. */
  isBiped!: bool;
  /** Whether analysis found the contacts of every gait, which planting needs. */
  canPlant!: bool;
  height!: f32;
  legLength!: f32;
  /** Of the cylinder that it keeps clear. */
  radius!: f32;
  /** How far that is drawn out ahead of the root and behind it, for a long body. */
  front!: f32;
  back!: f32;
  /** The z at which its tail starts, and how far back it reaches. 0 if it never needs lifting. */
  tailStart!: f32;
  tailLength!: f32;
  /** Rise over run: ground that is no steeper than this cannot meet it. */
  tailClearance!: f32;
  /** How far its feet stand from its middle, and so must go for each radian that it turns. 0 for a biped. */
  stanceRadius!: f32;
  /** The fractions of the ground's slope that its body takes, and the height about which it tilts. */
  pitchWithSlope!: f32;
  rollWithSlope!: f32;
  tiltPivot!: f32;
}

/** One version of a type's skeleton, with all that names a joint. LOD chooses among several. */
@unmanaged
export class Rig {
  skeleton!: Skeleton;
  /** The size of one local pose. */
  poseBytes!: i32;
  /** The address of each clip's PackedClip: 0 until it is first played, or if it needs more joints. */
  clips!: usize;
  /** The same for copies without their travel. */
  inPlaceClips!: usize;
  /** From the root joint. Unset without legs. */
  toPelvis!: JointChain;
  /** From above the pelvis to the chest. Only a humanoid has it. */
  toChest!: JointChain;
  /** Unset if it lacks the head. */
  neck!: Neck;
  /** The child of the pelvis that carries the upper body alone, or -1. */
  waist!: i32;
  /** A LimbShape and a SoleShape for each leg. */
  limbs!: usize;
  soles!: usize;
  legCount!: i32;
  /** A creature's SpineJoints. */
  spine!: usize;
  spineCount!: i32;
}

/** A joint of the back or the neck, or the first of the tail. */
@unmanaged
export class SpineJoint {
  /** Rotation vectors in its parent's space, for a radian of `Feet.curve`, of pitch and of `Feet.tailLift`. */
  byCurve!: v128;
  byPitch!: v128;
  byTailLift!: v128;
  joint!: i32;
}

/** What the footstep planner knows of one leg. */
@unmanaged
export class LegShape {
  /** The leg that this one alternates with. */
  partner!: i32;
  /** 1 on the left, and -1 on the right. */
  side!: f32;
  footLength!: f32;
  footWidth!: f32;
  /** How far behind the middle of its foot a slanting shin would meet a riser. 0 for a person. */
  shinRoom!: f32;
}

/** The underside of a foot, with the rig at rest. */
@unmanaged
export class SoleShape {
  /** The inverses of the joints' rotations at rest. The shin is the ankle's parent. */
  inverseShinRest!: v128;
  inverseAnkleRest!: v128;
  inverseToeRest!: v128;
  /** From the knee to the ankle. */
  shin!: v128;
  /** From the ankle to the toe joint, or to the tip where there is none. */
  ball!: v128;
  /**
   * The points that the foot rolls on: `heel` from the ankle, and `tip` from the ball. The fourth
   * lane is the signed distance along the foot to the middle of the footprint.
   */
  heel!: v128;
  tip!: v128;
  /** The unit vector across the footprint. */
  left!: v128;
  /** The x, y and z of `HULL_POINTS` points: from the ankle, and from the ball. */
  footHull!: usize;
  toeHull!: usize;
  /** `SKIN_POINTS` SkinVertex records. */
  skinHull!: usize;
  /** How many times the leg is solved on trial to rest them on the ground: 0 for a rigid sole. */
  skinPasses!: i32;
  /** Gives the offset of the tip's skin from where a rigid sole has it. */
  tipGive!: SkinVertex;
  /** The toes roll on a circle about `tip`. */
  tipRadius!: f32;
}

/** A vertex of a sole. Its offset from the ankle is the sum of three levers, each turned with its bone. */
@unmanaged
export class SkinVertex {
  shin!: v128;
  foot!: v128;
  toe!: v128;
  /** How much of it is left behind where a clip draws the ankle out of the shin. */
  slipWeight!: f32;
}

/** A way to stand and to get about. What it lacks has been filled in from the default style. */
@unmanaged
export class Style {
  idle!: GaitShape;
  /** GaitSets. The first goes forwards, at any speed. */
  sets!: usize;
  setCount!: i32;
}

/** The gaits of one style that go one way. Neighbours in speed are blended, but two sets never are. */
@unmanaged
export class GaitSet {
  /** GaitShapes, in order of speed. */
  gaits!: usize;
  gaitCount!: i32;
  /** Radians: 0 is forwards, and PI / 2 is to the left. */
  direction!: f32;
  /** Metres a second: the speeds for which it has a fitting gait. */
  minSpeed!: f32;
  maxSpeed!: f32;
  /** Metres a second at which the idle has faded out. */
  idleFadeSpeed!: f32;
  /** The index of its first run, and the metres a second from which that has all the weight. */
  firstRun!: f32;
  minRunSpeed!: f32;
  /** It is the forward set, played backwards. */
  isReversed!: bool;
}

/** One gait, or an idle: a looping clip, lined up so that leg 0 lands at phase 0. */
@unmanaged
export class GaitShape {
  /** `start` and `period` of the idle, this gait and the next: the first three playback tracks. */
  trackStarts!: v128;
  trackPeriods!: v128;
  type!: CharacterType;
  /** An index into the type's clips, or -1 for the rest pose. */
  clip!: i32;
  /** Seconds into the clip at which the cycle starts, and its length. */
  start!: f32;
  period!: f32;
  /** Fractions of the clip's cycle: when leg 0 lands, and how late its partner does. */
  strike!: f32;
  asymmetry!: f32;
  /** 1, or -1 for a clip that is played backwards. */
  playRate!: f32;
  /** Metres a second at which the clip's planted feet stand still, and their way, as in GaitSet. */
  speed!: f32;
  direction!: f32;
  /** The speeds between which it takes over from the gait before it. */
  fadeStart!: f32;
  fadeEnd!: f32;
  /** Metres a cycle. */
  maxStride!: f32;
  /** The mean height of the hips. */
  hipHeight!: f32;
  /** 1 for a run, and 0 for a gait that always has a foot down. */
  flight!: f32;
  /** A StepShape for each leg. */
  steps!: usize;
}

/** One foot in one gait. */
@unmanaged
export class StepShape {
  /** The middle of the footprint in mid-stance, with its yaw in the fourth lane. */
  footprint!: v128;
  /** The hip, and the ankle from the footprint, as this foot lands. */
  leadingHip!: v128;
  leadingAnkle!: v128;
  /** The same as its partner lands. */
  trailingHip!: v128;
  trailingAnkle!: v128;
  /** How much straighter than `PLANNED_REACH` the idle holds this leg. */
  slack!: f32;
  /** Added to the gait's phase, this gives the foot's own, which is 0 as it lands. */
  phaseOffset!: f32;
  /** The fraction of the cycle for which the foot is down. */
  duty!: f32;
  /** `SWING_SAMPLES` floats each: the fraction of the stride covered, and the foot's height. */
  progress!: usize;
  lift!: usize;
}

/** What LOD knows of a type. */
@unmanaged
export class TypeLod {
  /** Has fewer joints, and only the gaits' clips. It may be unset. */
  reducedRig!: Rig;
  /** The furthest that it puts any vertex from the full rig's. */
  reducedError!: f32;
  /** How far the upper body moves from the idle to the slowest gait, and from a gait to the next. */
  idleGap!: f32;
  gaitGap!: f32;
  /** The furthest that a radian moves any point: of a lean at the waist, of the neck, and of the back's curve. */
  trunkLever!: f32;
  headLever!: f32;
  curveLever!: f32;
  /** Metres a second at which each radian a second of new turn moves its feet, or the ends of a back that curves. */
  turnLever!: f32;
  /** Of a sphere, half-way up the character, that holds every pose. */
  radius!: f32;
  /** A SpeedProfile for each clip. */
  profiles!: usize;
  /** Unset while there are too few of the type to share palettes. */
  cache!: PaletteCache;
}

/** How fast a clip moves the mesh, in equal slices of time. */
@unmanaged
export class SpeedProfile {
  start!: f32;
  slicesPerSecond!: f32;
  sliceCount!: i32;
  /** Of any point, over the whole clip: its metres a second, and the metres between any two of its places. */
  topSpeed!: f32;
  range!: f32;
  /** Metres a second, of any point above the legs. */
  topUpperSpeed!: f32;
  /** Seconds: the pose that best stands for the whole clip. */
  centralTime!: f32;
  /** Metres: the furthest that any point gets from that pose. */
  deviation!: f32;
  /** It ends as it starts, so nothing jumps when it loops. */
  isSeamless!: bool;
  /** The ClipSpeeds of each slice, or 0 until the clip has been measured. */
  speeds!: usize;
}

/** Top speeds in metres a second. The lanes look ahead by LOD's three horizons, and for ever. */
@unmanaged
export class ClipSpeeds {
  /** Of any point. */
  whole!: v128;
  /** Of any point above the legs. */
  upper!: v128;
  /** Of any point of a foot against another. */
  roll!: v128;
}

// inline
export function tilts(type: CharacterType): bool {
  return type.pitchWithSlope > 0;
}

// inline
export function gaitSetAt(style: Style, index: i32): GaitSet {
  return recordAt<GaitSet>(style.sets, index);
}

// inline
export function gaitAt(set: GaitSet, index: i32): GaitShape {
  return recordAt<GaitShape>(set.gaits, index);
}

// inline
export function legAt(type: CharacterType, leg: i32): LegShape {
  return recordAt<LegShape>(type.legs, leg);
}

// inline
export function limbShapeOf(rig: Rig, leg: i32): LimbShape {
  return recordAt<LimbShape>(rig.limbs, leg);
}

// inline
export function soleOf(rig: Rig, leg: i32): SoleShape {
  return recordAt<SoleShape>(rig.soles, leg);
}
