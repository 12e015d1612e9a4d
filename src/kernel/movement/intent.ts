// Turns an order into a wished heading and speed.
import { Actor, offsetTo } from '../actor/actor';
import { ORDER_GO, ORDER_STAND, ORDER_STEER, ORDER_WANDER } from '../actor/constants';
import { SIGNAL_ARRIVED } from '../actor/constants';
import { Intent } from '../actor/records';
import { itemAt } from '../math/memory';
import { PI, arctangent, cosine, least, most, wrapAngle } from '../math/scalar';
import { dot, facing, length, level, vector, xOf, zOf } from '../math/vector';

const FAR: f32 = 1e6;
/** Metres from a point at which it counts as reached: the last one, a corner, a wanderer's. */
const ARRIVAL: f32 = 0.02;
const OVERSHOT: f32 = 0.12;
const CORNER: f32 = 0.3;
const WANDER_ARRIVAL: f32 = 1.5;
/** Seconds without getting nearer, after which it makes do. */
const PATIENCE: f32 = 2;
const NEAR_ENOUGH: f32 = 1.5;

export function readIntent(actor: Actor, dt: f32): void {
  const intent = actor.intent;
  intent.distance = FAR;
  intent.exitSpeed = 0;
  if (actor.isDown) stand(actor, intent);
  else if (intent.order === ORDER_GO) followPath(actor, intent, dt);
  else if (intent.order === ORDER_WANDER) wander(actor, intent, dt);
  else if (intent.order === ORDER_STEER) followStick(actor, intent);
  else stand(actor, intent);
}

function stand(actor: Actor, intent: Intent): void {
  intent.heading = actor.heading;
  intent.speed = 0;
}

function followStick(actor: Actor, intent: Intent): void {
  const push = length(vector(intent.stickRight, 0, intent.stickForward));
  if (push < 0.01) return stand(actor, intent);
  intent.heading = intent.stickView - arctangent(intent.stickRight, intent.stickForward);
  intent.speed = least(push, 1) * (intent.stickRuns ? intent.runSpeed : intent.walkSpeed);
}

/** Aims at the goal, and gives the distance to it. */
function makeForGoal(actor: Actor, intent: Intent, dt: f32): f32 {
  const toGoal = level(offsetTo(actor, intent.goalX, 0, intent.goalZ));
  const distance = length(toGoal);
  intent.heading = arctangent(xOf(toGoal), zOf(toGoal));
  intent.speed = intent.askedSpeed > 0 ? intent.askedSpeed : intent.walkSpeed;
  intent.stalled += dt;
  if (distance < intent.nearest - 0.1 * actor.size) {
    intent.nearest = distance;
    intent.stalled = 0;
  }
  return distance;
}

function forgetProgress(intent: Intent): void {
  intent.needsGoal = false;
  intent.nearest = FAR;
  intent.stalled = 0;
}

function followPath(actor: Actor, intent: Intent, dt: f32): void {
  const point = intent.path + intent.pathIndex * 3 * sizeof<f64>();
  intent.goalX = itemAt<f64>(point, 0);
  intent.goalY = itemAt<f64>(point, 1);
  intent.goalZ = itemAt<f64>(point, 2);
  if (intent.needsGoal) forgetProgress(intent);
  const distance = makeForGoal(actor, intent, dt);
  const isTaken =
    actor.motion.isCrowded && intent.stalled > PATIENCE && distance < NEAR_ENOUGH * actor.size;

  if (intent.pathIndex + 1 < intent.pathCount) {
    const x = <f32>(itemAt<f64>(point, 3) - intent.goalX);
    const z = <f32>(itemAt<f64>(point, 5) - intent.goalZ);
    intent.nextHeading = arctangent(x, z);
    intent.distance = distance - CORNER * actor.size;
    intent.exitSpeed = cornerSpeed(intent.speed, intent.nextHeading - intent.heading);
    if (intent.distance > 0 && !isTaken) return;
    intent.pathIndex++;
    intent.needsGoal = true;
    return;
  }

  intent.distance = distance;
  intent.nextHeading = intent.heading;
  const isPast = dot(facing(intent.heading), actor.forward) < 0.7;
  if (distance > (isPast ? OVERSHOT : ARRIVAL) * actor.size && !isTaken) return;
  stand(actor, intent);
  intent.order = ORDER_STAND;
  actor.signals |= SIGNAL_ARRIVED;
}

function cornerSpeed(speed: f32, turn: f32): f32 {
  const straightness: f32 = (1 + cosine(turn)) / 2;
  return least(speed * (0.1 + 0.9 * straightness), 2 / most(abs<f32>(wrapAngle(turn)), 0.1));
}

function wander(actor: Actor, intent: Intent, dt: f32): void {
  if (!intent.needsGoal) {
    const distance = makeForGoal(actor, intent, dt);
    const isThere = distance < least(WANDER_ARRIVAL * actor.size, intent.wanderRadius / 3);
    if (!isThere && intent.stalled < PATIENCE) return;
  }
  // Of two points, the one more nearly ahead: wanderers curve more often than they turn back.
  let best: f32 = -2;
  for (let tries = 0; tries < 2; tries++) {
    const way = facing(2 * PI * nextRandom(intent));
    const reach: f32 = intent.wanderRadius * sqrt<f32>(nextRandom(intent));
    const x = intent.wanderX + <f64>(xOf(way) * reach);
    const z = intent.wanderZ + <f64>(zOf(way) * reach);
    const offset = level(offsetTo(actor, x, 0, z));
    const ahead: f32 = dot(offset, actor.forward) / most(length(offset), 1e-3);
    const merit: f32 = intent.stalled < PATIENCE ? ahead : -ahead;
    if (merit < best) continue;
    best = merit;
    intent.goalX = x;
    intent.goalZ = z;
  }
  forgetProgress(intent);
  makeForGoal(actor, intent, 0);
}

/** From 0 to 1. Each character has its own sequence, so the order of updates changes nothing. */
function nextRandom(intent: Intent): f32 {
  intent.random += 0x9e3779b9;
  let bits = intent.random;
  bits = (bits ^ (bits >>> 16)) * 0x21f0aaad;
  bits = (bits ^ (bits >>> 15)) * 0x735a2d97;
  return <f32>((bits ^ (bits >>> 15)) >>> 8) / 16777216;
}
