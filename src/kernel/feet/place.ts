// Turns footholds into goals for the legs, and sets the pelvis so that the legs can reach them.
import { Actor, footOf, stepOf } from '../actor/actor';
import { limbShapeOf } from '../actor/kind';
import { Feet } from './records';
import { Limb, foldLimb, swingLimb, writeLimb } from '../ik/limb';
import { isSet } from '../math/memory';
import { halfWayTo, multiply, rotate, unrotate } from '../math/quaternion';
import { TINY, clamp, least, mix, most, ramp, smoothRamp } from '../math/scalar';
import { add, addScaled, cross, dot, facing, leftOf, length, lerp } from '../math/vector';
import { normalize, scale, subtract, turnFrom, upward, vector } from '../math/vector';
import { withW, xOf, yOf, zOf } from '../math/vector';
import { meanHipHeight } from '../movement/gait-mix';
import { phaseOf } from '../movement/stride';
import { rotationOf, setRotation, setTranslation, translationOf } from '../pose/joints';
import { highestBody } from './body';
import { Legs, footbaseOf, goalOf, limbOf } from './legs';

/** Shares of the leg's length: where the heel starts to lift, the hips drop, and the knee slows. */
const HEEL_LIFTS: f32 = 0.97;
const HIPS_DROP: f32 = 0.992;
const SWING_SOFTENS: f32 = 0.94;
const TRAILING_SOFTENS: f32 = 0.84;
const STRAIGHT: f32 = 0.9995;
/** In leg lengths under the hip: where a rising ankle starts to be held back, and where it stops. */
const HIGH_FOOT: f32 = 0.45;
const HIGHEST_FOOT: f32 = 0.25;
/** Radians that a heel may be lifted, the clip's own lift included. */
const MOST_HEEL_LIFT: f32 = 1.05;
/** In leg lengths: past this the foot is let go rather than the hips pulled lower. */
const MOST_DROP: f32 = 0.15;
/** The stiffness with which the hips come back up, per second. */
const RECOVERY: f32 = 12;
/** In leg lengths: how far short of needing to the hips begin to drop. */
const WARNING: f32 = 0.012;
/** The share of a foot's turn that its knee follows. */
const KNEE_FOLLOWS: f32 = 0.6;

export function solveLegs(actor: Actor, legs: Legs, pose: usize, dt: f32): void {
  if (!legs.hasGround) return;
  const feet = actor.feet;
  const ground = yOf(feet.root);
  let body: f32 = 0;
  if (feet.planted > 0) body += feet.planted * (feet.body - ground);
  if (feet.reactive > 0) body += feet.reactive * (feet.reactiveBody - ground);
  body /= actor.scale;
  if (actor.stride.bob < 1) body += feet.planted * (1 - actor.stride.bob) * belowMean(actor, legs);

  // Both legs go through each stage in turn, so that their sums overlap.
  findPrint(actor, legs, 0);
  findPrint(actor, legs, 1);
  aimFoot(legs, 0);
  aimFoot(legs, 1);
  let needed: f32 = 0;
  if (feet.planted > 0) {
    liftHeel(actor, legs, 0, body);
    liftHeel(actor, legs, 1, body);
    needed = most(dropFor(actor, legs, 0, body), dropFor(actor, legs, 1, body));
  }
  dropHips(feet, needed, dt);
  body -= feet.drop;

  const pelvis = legs.pelvis;
  const joint = actor.kind.toPelvis.last;
  const shift = unrotate(pelvis.parentRotation, upward(body / most(pelvis.parentScale, TINY)));
  setTranslation(pose, joint, add(translationOf(pose, joint), shift));
  const waist = actor.kind.waist;
  if (feet.lean > 0 && waist >= 0) {
    const lean = unrotate(pelvis.rotation, vector((feet.lean * feet.planted) / 2, 0, 0));
    setRotation(pose, waist, multiply(normalize(withW(lean, 1)), rotationOf(pose, waist)));
  }
  for (let side = 0; side < 2; side++) {
    const limb = limbOf(legs, side);
    const goal = goalOf(legs, side);
    const reach = subtract(goal.ankle, add(limb.hip.position, upward(body)));
    const exact = most(HIPS_DROP * limb.length, limb.extension);
    const swing = footOf(actor, side).swing;
    // A leg that was left behind straight comes back within reach fast, and needs the most room.
    const trailing: f32 = ramp(swing, 0, 0.15) * ramp(swing, 0.6, 0.35);
    const softens = mix(SWING_SOFTENS, TRAILING_SOFTENS, trailing);
    const from = mix(exact, softens * limb.length, feet.planted * looseness(actor, side));
    // Not where the foot may be that high because a stair is in the way.
    const isFree = !isSet(actor.drive);
    const haste: f32 = isFree
      ? ramp(actor.motion.speed / sqrt<f32>(actor.size), 1.4, 1.8) * (1 - actor.motion.stairs)
      : 0;
    const aloft: f32 = feet.planted * haste * clamp(8 * swing * (1 - swing), 0, 1);
    goal.ankle = softened(aloft > 0 ? keptBelow(reach, limb, aloft) : reach, from, limb.length);
  }
  foldLimb(limbOf(legs, 0), goalOf(legs, 0));
  foldLimb(limbOf(legs, 1), goalOf(legs, 1));
  swingLimb(limbOf(legs, 0), goalOf(legs, 0));
  swingLimb(limbOf(legs, 1), goalOf(legs, 1));
  for (let side = 0; side < 2; side++) {
    const shape = limbShapeOf(actor.kind, side);
    writeLimb(limbOf(legs, side), shape, goalOf(legs, side), pose, actor.legSolver);
  }
}

// inline
function belowMean(actor: Actor, legs: Legs): f32 {
  const hips: f32 = (yOf(limbOf(legs, 0).hip.position) + yOf(limbOf(legs, 1).hip.position)) / 2;
  return meanHipHeight(actor, actor.stride.moving, actor.stride.running) - hips;
}

/** They go down at once, keep the speed that this gave them, and spring back. */
// inline
function dropHips(feet: Feet, needed: f32, dt: f32): void {
  const damping: f32 = 1 + RECOVERY * dt;
  const rate: f32 = (feet.dropRate - RECOVERY * RECOVERY * feet.drop * dt) / (damping * damping);
  const sprung: f32 = feet.drop + rate * dt;
  const drop = most(sprung < 1e-5 ? 0 : sprung, needed);
  if (dt > 0) feet.dropRate = drop === 0 ? 0 : least((drop - feet.drop) / dt, 0.5);
  feet.drop = drop;
}

/** A swinging foot that came up to the hip would whip the knee round it. */
// inline
function keptBelow(reach: v128, limb: Limb, share: f32): v128 {
  const inClip: f32 = yOf(limb.ankle.position) - yOf(limb.hip.position);
  const excess: f32 = yOf(reach) - most(inClip, -HIGH_FOOT * limb.length);
  if (excess <= 0) return reach;
  const room: f32 = (HIGH_FOOT - HIGHEST_FOOT) * limb.length;
  return subtract(reach, upward((share * excess * excess) / (excess + room)));
}

/** Near full reach a little length is a lot of knee, so the last of it is approached slowly. */
// inline
function softened(reach: v128, from: f32, legLength: f32): v128 {
  const distance = length(reach);
  if (distance <= from) return reach;
  const room = most(STRAIGHT * legLength - from, 0);
  const excess: f32 = distance - from;
  return scale(reach, (from + (room * excess) / (room + excess)) / distance);
}

/** Finds where the footprint belongs, and its turn from where the clips have it. */
// inline
function findPrint(actor: Actor, legs: Legs, side: i32): void {
  const feet = actor.feet;
  const foot = footOf(actor, side);
  const animated = footbaseOf(legs, side);
  const up = vector(0, 1, 0);
  let base = animated.base;
  let direction = animated.direction;
  let normal = up;
  if (feet.planted > 0) {
    const offset = subtract(add(foot.base, upward(foot.lift)), feet.root);
    base = lerp(base, scale(turnFrom(offset, actor.forward), 1 / actor.scale), feet.planted);
    const planned = facing(foot.heading - actor.heading);
    direction = feet.planted === 1 ? planned : normalize(lerp(direction, planned, feet.planted));
    normal = lerp(up, foot.normal, feet.planted);
  }
  if (feet.reactive > 0) {
    // Clips, and blends of them, can dip under their own floor.
    const rise: f32 =
      (foot.groundHeight - yOf(feet.root)) / actor.scale - least(yOf(animated.base), 0);
    base = add(base, upward(feet.reactive * rise));
    normal = addScaled(normal, subtract(foot.groundNormal, up), feet.reactive);
  }

  const yaw = turnFrom(direction, animated.direction);
  // Neither turn is of unit length yet.
  const tilt = withW(leftOf(turnFrom(normal, actor.forward)), length(normal) + yOf(normal));
  animated.placed = base;
  animated.placedTurn = multiply(tilt, halfWayTo(yaw));
  goalOf(legs, side).swivel = KNEE_FOLLOWS * xOf(yaw);
}

/** Leaves the goal's ankle in character space. */
// inline
function aimFoot(legs: Legs, side: i32): void {
  const animated = footbaseOf(legs, side);
  const goal = goalOf(legs, side);
  const turn = normalize(animated.placedTurn);
  animated.placedTurn = turn;
  goal.ankle = add(animated.placed, rotate(turn, animated.ankle));
  goal.ankleRotation = multiply(turn, animated.ankleRotation);
  goal.toeRotation = multiply(turn, animated.toeRotation);
}

/** The heel lifts before the hips drop. */
// inline
function liftHeel(actor: Actor, legs: Legs, side: i32, body: f32): void {
  const animated = footbaseOf(legs, side);
  const goal = goalOf(legs, side);
  const turn = animated.placedTurn;
  const limb = limbOf(legs, side);
  const toHip = subtract(add(limb.hip.position, upward(body)), goal.ankle);
  const reach = length(toHip);
  const standing = most(HEEL_LIFTS * limb.length, limb.extension);
  const from = mix(standing, HEEL_LIFTS * limb.length, actor.stride.moving);
  const excess: f32 = reach - from;
  if (excess <= 0) return;
  const wanted: f32 = (excess * excess) / (excess + 0.015 * limb.length);
  const axis = rotate(turn, leftOf(animated.direction));
  const lever = rotate(turn, subtract(animated.ankle, animated.ball));
  const gain: f32 = most(dot(cross(axis, lever), toHip) / reach, 0);
  const room: f32 = most(MOST_HEEL_LIFT + least(animated.pitch, 0), 0);
  const asked: f32 = (wanted * gain) / (gain * gain + 0.08 * dot(lever, lever) + TINY);
  const eased: f32 = (asked * room) / sqrt<f32>(asked * asked + room * room + TINY);
  const angle: f32 = eased * ramp(animated.pitch, 0.2, 0.03) * actor.feet.planted;
  const lift = normalize(withW(scale(axis, angle / 2), 1));
  goal.ankle = add(goal.ankle, subtract(rotate(lift, lever), lever));
  goal.ankleRotation = multiply(lift, goal.ankleRotation);
}

/** From 0 to 1 while both feet are down and this one is about to lift. */
// inline
function handedOver(actor: Actor, side: i32): f32 {
  const duty = stepOf(actor, side).duty;
  if (!actor.stride.isStepping || duty < 0.54) return 0;
  return actor.stride.moving * smoothRamp(phaseOf(actor, side), 0.5, duty);
}

/** A foot in the air, or on its way there, need not be exactly anywhere, so its knee can be gentler. */
// inline
function looseness(actor: Actor, side: i32): f32 {
  const swing = footOf(actor, side).swing;
  if (swing < 0) return handedOver(actor, side);
  const walking: f32 = stepOf(actor, side).duty < 0.54 ? 0 : actor.stride.moving;
  return most(walking, ramp(swing, 0, 0.15)) * ramp(swing, 1, 0.8);
}

/** How far the hips must come down for a leg that carries the body, or is about to. */
// inline
function dropFor(actor: Actor, legs: Legs, side: i32, body: f32): f32 {
  const swing = footOf(actor, side).swing;
  let carries: f32 =
    actor.feet.planted * (swing < 0 ? 1 - handedOver(actor, side) : smoothRamp(swing, 0.7, 1));
  if (carries === 0) return 0;
  const limb = limbOf(legs, side);
  // A runner whose leg runs out behind simply takes off.
  const behind: f32 = zOf(subtract(limb.hip.position, goalOf(legs, side).ankle));
  carries *= 1 - ramp(stepOf(actor, side).duty, 0.55, 0.45) * ramp(behind, 0, 0.1 * limb.length);
  const reach = most(HIPS_DROP * limb.length, limb.extension);
  const highest = highestBody(limb.hip.position, goalOf(legs, side).ankle, reach);
  const warning: f32 = WARNING * limb.length * actor.stride.moving + 1e-6;
  const near = clamp(body - highest + warning, 0, 2 * warning);
  const drop = most((near * near) / (4 * warning), body - highest);
  return carries * least(drop, MOST_DROP * limb.length);
}
