// The height of the body over planted feet. It is steered to where it must be at the next strike,
// since waiting for a leg to run out of reach would jolt it.
import { Body, legLengthOf } from '../../components/body.as';
import { StepShape, legAt } from '../../components/character-type.as';
import { Feet, Foot } from '../../components/feet.as';
import { Walker } from '../../components/views.as';
import { nextToLand } from '../gait/contacts.as';
import { blendSteps, homeOf, idleStep, meanHipHeight, travelDirection } from '../gait/table.as';
import { rotate, rotationBetween } from '../math/quaternion.as';
import { clamp, max, min, mix } from '../math/scalar.as';
import { add, addScaled, dot, facing, horizontal, rotateYaw, scale } from '../math/vector.as';
import { subtract, vector, withY, yOf } from '../math/vector.as';
import { anchoredFloor } from './anchor.as';
import { MIN_CLIMBING_SIZE, MIN_UPRIGHT, PLANNED_REACH, TRAILING_PHASE } from './constants.as';
import { supportHeight } from './support-plane.as';

/** For an adult, in metres: what lifting the heel adds behind, and the give kept for a step down. */
const HEEL_LIFT: f32 = 0.025;
const GIVE: f32 = 0.008;
/** Seconds to the goal: at least, when standing, and over the plane of many feet. */
const MIN_HORIZON: f32 = 0.14;
const STANDING_HORIZON: f32 = 0.4;
const SUPPORT_HORIZON: f32 = 0.3;
/** In leg lengths: how far it crouches for the foot that lands, and under the one that trails. */
const MAX_CROUCH: f32 = 0.14;
const MAX_TRAILING_CROUCH: f32 = 0.1;
/**
 * For an adult, in metres: how far the body may be under a foot that stands, or the knee would fold
 * past the hip. Walking, running, and for a foot that is left behind. The lower foot is let go.
 */
const WALK_DEPTH: f32 = 0.38;
const RUN_DEPTH: f32 = 0.3;
const TRAILING_DEPTH: f32 = 0.5;
/** For an adult, in metres: how far it may be under the root, when a foot has landed on another level. */
const MAX_SAG: f32 = 0.35;
/** The body is at least this fraction of the way up or down a step as the foot lands. */
const MIN_STEP_TAKEN: f32 = 0.2;
/** Metres a second squared, and the factor that is added in a run. */
const MAX_ACCELERATION: f32 = 9;
const RUN_ACCELERATION: f32 = 2;
/** In leg lengths: the lowest that the hips are carried on stairs. */
const MIN_STAIR_HIPS: f32 = 0.72;
const SUBSTEPS_A_SECOND: f32 = 50;

/** Scratch: a foot's next stance, as predicted. Points are from the anchor. */
@unmanaged
export class Landing {
  /** The root and the way that the hips face, at the strike. */
  root!: v128;
  forward!: v128;
  /** The same in mid-stance, at the height of the floor. */
  stanceRoot!: v128;
  stanceForward!: v128;
  /** From the root: the foot's home in mid-stance, and its station at the strike. */
  home!: v128;
  station!: v128;
  /** Where the foot would land on open ground, and the way that it would point. */
  ideal!: v128;
  heading!: f32;
  /** Until the strike, and the metres a second then. */
  seconds!: f32;
  speed!: f32;
  /** As in Gait. */
  moving!: f32;
}

// inline
export function partnerOf(walker: Walker, leg: i32): Foot {
  return walker.foot(legAt(walker.body.type, leg).partner);
}

/** How far a hip can be raised and still be within `reach` of its ankle. */
// inline
export function headroomOver(hip: v128, ankle: v128, reach: f32): f32 {
  const apart = horizontal(subtract(ankle, hip));
  const upright = sqrt<f32>(max(reach * reach - dot(apart, apart), MIN_UPRIGHT * reach * reach));
  return yOf(ankle) + upright - yOf(hip);
}

/** Where the body should be as a foot lands on its target. */
export function landingHeight(walker: Walker, leg: i32, at: Landing): f32 {
  const body = walker.body;
  const stairs = walker.terrain.stairs;
  const partner = legAt(body.type, leg).partner;
  const foot = walker.foot(leg);
  const other = walker.foot(partner);
  const step = horizontal(subtract(foot.target, other.target));
  const taken: f32 =
    dot(horizontal(subtract(at.root, other.target)), step) / max(dot(step, step), 1e-4);
  const ground = mix(yOf(other.target), yOf(foot.target), clamp(taken, MIN_STEP_TAKEN, 1));
  const height: f32 = ground - clipFloor(walker, at.moving) + stairRoom(walker);

  const heelFirst: f32 = at.moving * (1 - max(stairs, foot.rollDamping));
  let hip = hipAt(
    walker,
    blendSteps(walker, leg, offsetof<StepShape>('leadingHip'), at.moving),
    at.root,
    at.forward,
    at.moving,
  );
  let ankle = blendSteps(walker, leg, offsetof<StepShape>('leadingAnkle'), heelFirst);
  const give: f32 = GIVE * body.size * max(stairs, foot.toeFlatten) * at.moving;
  const leading: f32 = highestOver(body, foot, hip, ankle) - give;
  // Rather than crouch for a foot that is too far off, it lets that foot go.
  const lowest: f32 = min(height, yOf(foot.target)) - MAX_CROUCH * legLengthOf(body);
  const underLeading = lowestUnder(body, foot, mix(WALK_DEPTH, RUN_DEPTH, walker.gait.flight));
  // In a run, the partner has already lifted.
  if (walker.contact(leg).duty < 0.5) return max(clamp(leading, lowest, height), underLeading);

  // The trailing leg is longest just before it lifts, by when the body has moved on.
  const seconds: f32 = TRAILING_PHASE / walker.gait.cadence;
  const root = addScaled(at.root, travelDirection(walker, at.forward), at.speed * seconds);
  const heelUp: f32 = at.moving * (1 - other.rollDamping / 2);
  hip = hipAt(
    walker,
    blendSteps(walker, partner, offsetof<StepShape>('trailingHip'), at.moving),
    root,
    at.forward,
    at.moving,
  );
  ankle = blendSteps(walker, partner, offsetof<StepShape>('trailingAnkle'), heelUp);
  const help: f32 = HEEL_LIFT * body.size * at.moving - climbRate(walker, leg) * seconds;
  const trailing: f32 = highestOver(body, other, hip, ankle) + help;
  const floor = min(lowest, yOf(other.target) - MAX_TRAILING_CROUCH * legLengthOf(body));
  const underBoth = max(underLeading, lowestUnder(body, other, TRAILING_DEPTH));
  return max(clamp(min(leading, trailing), floor, height), underBoth);
}

// inline
function lowestUnder(body: Body, foot: Foot, depth: f32): f32 {
  return yOf(foot.target) - depth * max(body.size, MIN_CLIMBING_SIZE);
}

/** Where the body rests over all the feet as they are. */
export function standingHeight(walker: Walker, root: v128, forward: v128): f32 {
  if (!walker.body.type.isBiped) return supportHeight(walker, root) - clipFloor(walker, 0);
  let total: f32 = 0;
  for (let leg = 0; leg < walker.legCount; leg++) total += yOf(walker.foot(leg).target);
  let height: f32 = total / <f32>walker.legCount - clipFloor(walker, 0);
  for (let leg = 0; leg < walker.legCount; leg++) {
    const idle = idleStep(walker.gait, leg);
    const hip = hipAt(walker, idle.leadingHip, root, forward, 0);
    const highest = highestOver(walker.body, walker.foot(leg), hip, idle.leadingAnkle);
    height = min(height, highest + idle.slack * walker.body.scale);
  }
  for (let leg = 0; leg < walker.legCount; leg++)
    height = max(height, lowestUnder(walker.body, walker.foot(leg), WALK_DEPTH));
  return height;
}

/** Where the body is put over feet that have only just been placed. */
// inline
export function startingHeight(walker: Walker): f32 {
  const root = walker.feet.root;
  const isUnderWay = walker.gait.moving > 0 && walker.body.type.isBiped;
  return isUnderWay ? yOf(root) : standingHeight(walker, root, walker.body.forward);
}

/** Moves `Feet.bodyHeight` towards the next landing's, the support plane's, or the standing height. */
// inline
export function steerBodyHeight(walker: Walker, root: v128, forward: v128, dt: f32): void {
  const gait = walker.gait;
  const maxAcceleration: f32 = MAX_ACCELERATION * (1 + RUN_ACCELERATION * gait.flight);
  if (!gait.isStepping) {
    const height = standingHeight(walker, root, forward);
    return followCubic(walker.feet, height, 0, STANDING_HORIZON, maxAcceleration, dt);
  }
  if (!walker.body.type.isBiped) {
    const height: f32 = supportHeight(walker, root) - clipFloor(walker, gait.moving);
    const climb = dot(walker.feet.slope, walker.motion.velocity);
    const goal: f32 = height + climb * SUPPORT_HORIZON;
    return followCubic(walker.feet, goal, climb, SUPPORT_HORIZON, maxAcceleration, dt);
  }
  let leg = nextToLand(walker);
  let seconds: f32 = (1 - walker.contact(leg).phase) / gait.cadence;
  // Until that foot lifts and has a plan, the one that has just landed still counts.
  if (walker.foot(leg).swing < 0) {
    leg = legAt(walker.body.type, leg).partner;
    seconds = -walker.contact(leg).phase / gait.cadence;
  }
  const rate = climbRate(walker, leg);
  const goal: f32 = walker.foot(leg).landingHeight + rate * max(MIN_HORIZON - seconds, 0);
  const horizon = max(seconds, MIN_HORIZON);
  followCubic(
    walker.feet,
    max(goal, lowestIn(walker, horizon)),
    rate,
    horizon,
    maxAcceleration,
    dt,
  );
}

/** The lowest that the body may be some seconds from now. A climb may end sooner, so half of it counts. */
// inline
function lowestIn(walker: Walker, seconds: f32): f32 {
  const climb: f32 = walker.terrain.grade * walker.motion.speed * seconds;
  const root = min(yOf(walker.feet.root), anchoredFloor(walker));
  return root + min(climb, climb / 2) - MAX_SAG * max(walker.body.size, MIN_CLIMBING_SIZE);
}

/** Takes the acceleration that starts the cubic which reaches `goal` at `goalRate` in `seconds`. */
// inline
export function followCubic(
  feet: Feet,
  goal: f32,
  goalRate: f32,
  seconds: f32,
  maxAcceleration: f32,
  dt: f32,
): void {
  let substeps = floor<f32>(dt * SUBSTEPS_A_SECOND) + 1;
  const substep: f32 = dt / substeps;
  const urgency: f32 = 1 / seconds;
  const limit: f32 = maxAcceleration * substep;
  let height = feet.bodyHeight;
  let rate = feet.bodyRate;
  do {
    const pull: f32 = (goal - height) * (6 * urgency) - (4 * rate + 2 * goalRate);
    const change = clamp(pull * (urgency * substep), -limit, limit);
    height = height + rate * substep + change * (substep / 2);
    rate += change;
    goal += goalRate * substep;
  } while (--substeps > 0);
  feet.bodyHeight = height;
  feet.bodyRate = abs<f32>(rate) < 1e-7 ? 0 : rate;
}

/** Places a clip's hip, with its bob scaled, over a root. The height stays the clip's. */
// inline
function hipAt(walker: Walker, hip: v128, root: v128, forward: v128, moving: f32): v128 {
  const bobbed = withY(
    hip,
    mix(meanHipHeight(walker.gait, moving), yOf(hip), walker.gait.bobScale),
  );
  return add(horizontal(root), rotateYaw(scale(bobbed, walker.body.scale), forward));
}

/** The highest that the body can be with a foot on its target. `ankle` is from the clip's footprint. */
function highestOver(body: Body, foot: Foot, hip: v128, ankle: v128): f32 {
  const tilt = rotationBetween(vector(0, 1, 0), foot.targetNormal);
  const offset = rotate(tilt, rotateYaw(scale(ankle, body.scale), facing(foot.targetHeading)));
  return headroomOver(
    hip,
    add(foot.target, offset),
    body.type.legLength * body.scale * PLANNED_REACH,
  );
}

/** Metres that one who crouches rises on stairs, or a foot would have to pass through its hip. */
// inline
function stairRoom(walker: Walker): f32 {
  const body = walker.body;
  const hips: f32 = meanHipHeight(walker.gait, walker.gait.moving) * body.scale;
  return walker.terrain.stairs * max(MIN_STAIR_HIPS * legLengthOf(body) - hips, 0);
}

/** The height of the clips' own floor, which is seldom quite zero. */
// inline
function clipFloor(walker: Walker, moving: f32): f32 {
  let total: f32 = 0;
  for (let leg = 0; leg < walker.legCount; leg++) total += yOf(homeOf(walker, leg, moving));
  return (walker.body.scale * total) / <f32>walker.legCount;
}

/** Metres a second: the gentler of the step just taken and the ground ahead. */
// inline
function climbRate(walker: Walker, leg: i32): f32 {
  const rise: f32 = yOf(walker.foot(leg).target) - yOf(partnerOf(walker, leg).footprint);
  // There are two such steps in a cycle.
  const stepping: f32 = 2 * rise * walker.gait.cadence;
  return clamp(walker.terrain.grade * walker.motion.speed, min(stepping, 0), max(stepping, 0));
}
