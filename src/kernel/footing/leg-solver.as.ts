// The leg solver's scratch, and how a batch's components are gathered into it, one to a lane.
import { FEATURE_DRIVE, FEATURE_STRAFE } from '../../components/features.as';
import { LimbGoal } from '../ik/limb.as';
import { isUnder, maskOf, max, oneMinus, ramp, safeDivide, saturate } from '../math/lanes.as';
import { smoothstep, splat, sqrt, where } from '../math/lanes.as';
import { recordAt, vectorAt } from '../math/memory.as';
import { SoaQuaternion } from '../math/soa-quaternion.as';
import { SoaVector, assign, transposed } from '../math/soa-vector.as';
import { transposeLane } from '../math/transpose.as';
import { subtract, times } from '../math/vector.as';
import { LegBatch, legsIn, walkerIn } from './leg-batch.as';

/** Metres a second for an adult, over which a swinging foot comes to be kept low. */
const BRISK: f32 = 1.4;
const RUNNING: f32 = 1.8;
/** A duty factor under this leaves no time with both of a pair down. */
const MIN_WALKING_DUTY: f32 = 0.54;

/** Scratch: one foot of four characters. */
@unmanaged
export class FootSolve {
  /** As in Foot and Contact. */
  swing!: v128;
  lift!: v128;
  parting!: v128;
  duty!: v128;
  /** From 0 to 1 while its partner is down too, and this one is about to lift. */
  unloading!: v128;
  /** Radians from the character's heading to the planned foot's. */
  heading!: v128;
  /** Where the footbase belongs, and the ground's normal there. */
  place!: SoaVector;
  normal!: SoaVector;
  /** From where the clips have the foot: the direction of its yaw, and its whole rotation. */
  yaw!: SoaVector;
  rotation!: SoaQuaternion;
  /** Where a rigid sole would have the ankle, in character space. */
  rigidAnkle!: SoaVector;
  /** The ends of the solved shin, and the unit vector away from its partner. Set only when they are near. */
  knee!: SoaVector;
  ankle!: SoaVector;
  outward!: SoaVector;
  heel!: HeelLift;
  goal!: LimbGoal;
}

/** Scratch: a foot as it pivots about its ball. */
@unmanaged
export class HeelLift {
  /** How much nearer the hip its ankle should be, and how much nearer a radian brings it. */
  wanted!: v128;
  gain!: v128;
  /** The tangent of half the angle. */
  tangent!: v128;
  axis!: SoaVector;
  /** From the ball to the ankle. */
  lever!: SoaVector;
}

/** Scratch: all that solving one batch needs. */
@unmanaged
export class LegSolver {
  /** As in Feet and Gait. */
  planted!: v128;
  reactive!: v128;
  acting!: v128;
  solvers!: v128;
  moving!: v128;
  /** `moving`, or 0 while no steps are being taken. */
  stepping!: v128;
  /** From 0 to 1 with speed, where neither stairs nor a host could be the reason for a high foot. */
  haste!: v128;
  /** That, or `Gait.flight`, which stays up through a pivot. */
  running!: v128;
  /** A mask of those whose hips or gaits are turned off their heading. */
  isStrafing!: v128;
  /** From metres to character space. */
  inverseScale!: v128;
  /** How far the pelvis is raised, in character space. */
  raise!: v128;
  /** For a body that tilts: the height of the point that it turns about, and its rotation. */
  tiltPivot!: v128;
  tilt!: SoaQuaternion;
  /** As in LegPose. */
  root!: SoaVector;
  forward!: SoaVector;
  /** A FootSolve for each leg. */
  feet!: usize;
  /** As in CharacterType. */
  isBiped!: bool;
  isHumanoid!: bool;
}

// inline
export function footSolveOf(solver: LegSolver, leg: i32): FootSolve {
  return recordAt<FootSolve>(solver.feet, leg);
}

/** Zero for a gait in which a pair of feet is never down together. */
// inline
export function whereWalking(foot: FootSolve, values: v128): v128 {
  return v128.andnot(values, isUnder(foot.duty, MIN_WALKING_DUTY));
}

// inline
export function gatherWalkers(out: LegSolver, batch: LegBatch): void {
  const a = walkerIn(batch, 0);
  const b = walkerIn(batch, 1);
  const c = walkerIn(batch, 2);
  const d = walkerIn(batch, 3);
  out.isBiped = a.body.type.isBiped;
  out.isHumanoid = a.body.type.isHumanoid;
  out.inverseScale = f32x4.div(
    splat(1),
    f32x4(a.body.scale, b.body.scale, c.body.scale, d.body.scale),
  );
  out.solvers = i32x4(a.feet.solver, b.feet.solver, c.feet.solver, d.feet.solver);
  out.planted = f32x4(a.feet.planted, b.feet.planted, c.feet.planted, d.feet.planted);
  out.reactive = f32x4(a.feet.reactive, b.feet.reactive, c.feet.reactive, d.feet.reactive);
  out.acting = f32x4(a.feet.acting, b.feet.acting, c.feet.acting, d.feet.acting);
  out.moving = times(
    f32x4(a.gait.moving, b.gait.moving, c.gait.moving, d.gait.moving),
    oneMinus(out.acting),
  );
  const isStepping = maskOf(
    a.gait.isStepping,
    b.gait.isStepping,
    c.gait.isStepping,
    d.gait.isStepping,
  );
  out.stepping = where(isStepping, out.moving);
  const speed = f32x4(a.motion.speed, b.motion.speed, c.motion.speed, d.motion.speed);
  const pace = f32x4.div(speed, sqrt(f32x4(a.body.size, b.body.size, c.body.size, d.body.size)));
  const stairs = f32x4(a.terrain.stairs, b.terrain.stairs, c.terrain.stairs, d.terrain.stairs);
  const features = i32x4(a.features.mask, b.features.mask, c.features.mask, d.features.mask);
  const isSteered = i32x4.eq(v128.and(features, i32x4.splat(FEATURE_DRIVE)), i32x4.splat(0));
  out.haste = where(
    isSteered,
    times(ramp(pace, BRISK, RUNNING), oneMinus(max(stairs, out.acting))),
  );
  out.isStrafing = i32x4.ne(v128.and(features, i32x4.splat(FEATURE_STRAFE)), i32x4.splat(0));
  out.running = max(out.haste, f32x4(a.gait.flight, b.gait.flight, c.gait.flight, d.gait.flight));
}

/** Leaves each foot's `place` in metres from the anchor. */
// inline
export function gatherPlans(out: LegSolver, batch: LegBatch): void {
  const a = legsIn(batch, 0);
  const b = legsIn(batch, 1);
  const c = legsIn(batch, 2);
  const d = legsIn(batch, 3);
  assign(out.root, transposed(a.root, b.root, c.root, d.root));
  assign(out.forward, transposed(a.forward, b.forward, c.forward, d.forward));
  const height = subtract(
    f32x4(a.bodyHeight, b.bodyHeight, c.bodyHeight, d.bodyHeight),
    out.root.y,
  );
  out.raise = times(times(height, out.planted), out.inverseScale);
  const heading = f32x4(a.heading, b.heading, c.heading, d.heading);
  for (let leg = 0; leg < batch.rig.legCount; leg++) {
    const foot = footSolveOf(out, leg);
    const first = vectorAt(a.soles, leg);
    const second = vectorAt(b.soles, leg);
    const third = vectorAt(c.soles, leg);
    const fourth = vectorAt(d.soles, leg);
    assign(foot.place, transposed(first, second, third, fourth));
    foot.heading = subtract(transposeLane(first, second, third, fourth, 3), heading);
    gatherFoot(foot, batch, leg);
    gatherContact(foot, out.stepping, batch, leg);
  }
}

// inline
function gatherFoot(out: FootSolve, batch: LegBatch, leg: i32): void {
  const a = walkerIn(batch, 0).foot(leg);
  const b = walkerIn(batch, 1).foot(leg);
  const c = walkerIn(batch, 2).foot(leg);
  const d = walkerIn(batch, 3).foot(leg);
  out.swing = f32x4(a.swing, b.swing, c.swing, d.swing);
  out.lift = f32x4(a.lift, b.lift, c.lift, d.lift);
  out.parting = f32x4(a.parting, b.parting, c.parting, d.parting);
  assign(out.normal, transposed(a.normal, b.normal, c.normal, d.normal));
}

// inline
function gatherContact(out: FootSolve, stepping: v128, batch: LegBatch, leg: i32): void {
  const a = walkerIn(batch, 0).contact(leg);
  const b = walkerIn(batch, 1).contact(leg);
  const c = walkerIn(batch, 2).contact(leg);
  const d = walkerIn(batch, 3).contact(leg);
  out.duty = f32x4(a.duty, b.duty, c.duty, d.duty);
  // Its partner lands half a cycle after it.
  const sincePartner = subtract(f32x4(a.phase, b.phase, c.phase, d.phase), splat(0.5));
  const t = saturate(safeDivide(sincePartner, subtract(out.duty, splat(0.5))));
  out.unloading = whereWalking(out, times(stepping, smoothstep(t)));
}
