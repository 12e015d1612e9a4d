// Shares the feet between the two methods, and runs whichever has a share.
import { Actor, footOf, legOf } from '../actor/actor';
import { limbShapeOf, soleOf } from '../actor/kind';
import { faceWithLegs } from '../driven/twist';
import { recallFloor, standAt } from '../ground/index';
import { measureLimb, traceLimb } from '../ik/limb';
import { isSet } from '../math/memory';
import { approach, least } from '../math/scalar';
import { distance, dot, length, subtract, vector, xOf, yOf, zOf } from '../math/vector';
import { traceFromRoot } from '../pose/frame';
import { freedWeight, unknownWeight } from '../pose/outside';
import { FEET_OFF, FEET_PLANTED } from './constants';
import { faceFootbase, levelFootbase, placeFootbase } from './footbase';
import { Legs, footbaseOf, limbOf } from './legs';
import { Planner, adoptBody, adoptFoot, planFeet, planHolds } from './planted';
import { followFeet, followGround } from './reactive';

/** Seconds over which a change of mode fades. */
const MODE_FADE: f32 = 0.25;
const FLIGHT_FADE: f32 = 0.08;
/** Metres that the root may get from the anchor. */
const TETHER: f32 = 16;

/** Finds the legs in the blended pose, if anything is going to move them. */
export function traceLegs(actor: Actor, legs: Legs, pose: usize): void {
  const kind = actor.kind;
  legs.isActive = kind.hasLegs && (actor.feetMode !== FEET_OFF || actor.feet.activeMode > 0);
  if (freedWeight(actor.outside) === 1) legs.isActive = false;
  if (!legs.isActive) return;
  traceFromRoot(legs.pelvis, pose, kind.toPelvis);
  // Both legs go through each stage in turn, so that their sums overlap.
  for (let side = 0; side < 2; side++) {
    traceLimb(limbOf(legs, side), limbShapeOf(kind, side), pose, legs.pelvis);
  }
  for (let side = 0; side < 2; side++) {
    const hasToe = isSet(limbShapeOf(kind, side).toToe);
    faceFootbase(footbaseOf(legs, side), limbOf(legs, side), soleOf(kind, side), hasToe);
  }
  measureLimb(limbOf(legs, 0), limbShapeOf(kind, 0));
  measureLimb(limbOf(legs, 1), limbShapeOf(kind, 1));
  for (let side = 0; side < 2; side++) {
    const hasToe = isSet(limbShapeOf(kind, side).toToe);
    const share = actor.feet.planted;
    levelFootbase(footbaseOf(legs, side), soleOf(kind, side), hasToe, footOf(actor, side), share);
  }
  for (let side = 0; side < 2; side++) {
    placeFootbase(footbaseOf(legs, side), limbOf(legs, side), soleOf(kind, side));
  }
}

export function findGround(actor: Actor, legs: Legs, planner: Planner, dt: f32): void {
  const feet = actor.feet;
  if (!legs.isActive) {
    feet.hasPlan = feet.hasGround = false;
    return;
  }
  legs.hasGround = true;
  shareMethods(actor, dt);
  followRoot(actor, dt);
  standAt(actor.footGround, feet.anchorX, feet.anchorY, feet.anchorZ);
  if (actor.footGround === actor.ground) recallFloor(actor.underfoot);

  if (feet.planted === 0) feet.hasPlan = false;
  else {
    if (!planHolds(actor)) {
      for (let side = 0; side < 2; side++) adoptFoot(actor, side, footbaseOf(legs, side), planner);
      adoptBody(actor, planner);
    }
    faceWithLegs(actor, 1);
    if (dt > 0) planFeet(actor, planner, dt);
    faceWithLegs(actor, -1);
  }

  if (feet.reactive === 0) feet.hasGround = false;
  else {
    const left = followGround(actor, 0, limbOf(legs, 0), footbaseOf(legs, 0), dt);
    const right = followGround(actor, 1, limbOf(legs, 1), footbaseOf(legs, 1), dt);
    followFeet(actor, least(left, right), dt);
  }
}

// inline
function shareMethods(actor: Actor, dt: f32): void {
  const feet = actor.feet;
  const isOn = actor.feetMode !== FEET_OFF && actor.motion.isGrounded;
  const plants = actor.feetMode === FEET_PLANTED && actor.kind.canPlant;
  const fade = actor.motion.quickFeet > 0 ? FLIGHT_FADE : MODE_FADE;
  feet.activeMode = approach(feet.activeMode, isOn ? 1 : 0, dt / fade);
  if (isOn) feet.plantedMode = approach(feet.plantedMode, plants ? 1 : 0, dt / MODE_FADE);
  // Only the locomotion clips are known to be gaits.
  feet.planted = feet.activeMode * feet.plantedMode * actor.playback.locomotion;
  feet.planted *= 1 - unknownWeight(actor.outside);
  feet.reactive = feet.activeMode * (1 - freedWeight(actor.outside)) - feet.planted;
}

// inline
function followRoot(actor: Actor, dt: f32): void {
  const feet = actor.feet;
  const root = vector(
    <f32>(actor.x - feet.anchorX),
    <f32>(actor.y - feet.anchorY),
    <f32>(actor.z - feet.anchorZ),
  );
  // A root that was put somewhere else leaves its footholds behind.
  if (distance(root, feet.root) > legOf(actor) + 2 * length(actor.motion.velocity) * dt) {
    feet.hasPlan = feet.hasGround = false;
  }
  feet.root = root;
  if (dot(root, root) > TETHER * TETHER) moveAnchor(actor, root);
}

function moveAnchor(actor: Actor, by: v128): void {
  const feet = actor.feet;
  feet.anchorX += <f64>xOf(by);
  feet.anchorY += <f64>yOf(by);
  feet.anchorZ += <f64>zOf(by);
  feet.root = vector(
    <f32>(actor.x - feet.anchorX),
    <f32>(actor.y - feet.anchorY),
    <f32>(actor.z - feet.anchorZ),
  );
  feet.body -= yOf(by);
  feet.reactiveBody -= yOf(by);
  for (let side = 0; side < 2; side++) {
    const foot = footOf(actor, side);
    foot.base = subtract(foot.base, by);
    foot.print = subtract(foot.print, by);
    foot.target = subtract(foot.target, by);
    foot.wished = subtract(foot.wished, by);
    foot.landingHeight -= yOf(by);
    foot.groundHeight -= yOf(by);
  }
}
