// A character with a mover: it walks where the mover lets it, and jumps, falls and lands.
import { Actor, tallestStepOf } from '../actor/actor';
import { FLIGHT_FALLING, FLIGHT_JUMPED, FLIGHT_LANDED, FLIGHT_OVER } from '../actor/constants';
import { MISS } from '../ground/constants';
import { probedSurface } from '../ground/index';
import { least, most } from '../math/scalar';
import { add, addScaled, length, level, normalize, reject, scale, upward } from '../math/vector';
import { vector, wOf, withW, withY, yOf, zero } from '../math/vector';
import { noteFlight } from './host';
import { shiftBodily } from './riding';
import { groundAt, isSteep, legRoomOf, supportAt, sweep, wayOffLedge } from './support';
import { moveTo, riseOver } from './terrain';

const LONGEST_SLICE: f32 = 0.034;
/** Seconds: past an edge in which it can still jump, and in the air before that counts as a fall. */
const GRACE: f32 = 0.12;
const BRIEF_FLIGHT: f32 = 0.15;
/** Seconds: of a standing landing, and for which the feet take hold quickly. */
const RECOVERY: f32 = 0.4;
const QUICK_FEET: f32 = 0.2;
/** Metres a second: the fastest fall and slide, and the push off a ledge that it has caught on. */
const TERMINAL_SPEED: f32 = 50;
const SLIDING_SPEED: f32 = 5;
const SHEDDING_SPEED: f32 = 2;
/** Metres by which the mover must shorten a motion to have stopped it. */
const STOPPED: f32 = 1e-4;

/** Gives the level velocity achieved. `carried` is how far a platform has just taken it. */
export function moveWithMover(actor: Actor, wished: v128, carried: v128, dt: f32): v128 {
  const mover = actor.mover;
  const motion = actor.motion;
  if (motion.isGrounded) {
    mover.drift = scale(carried, 1 / dt);
    mover.rise = mover.airTime = 0;
    recover(actor, dt);
  }
  if (mover.jumpWish > 0 && mover.airTime < GRACE && mover.rise <= 0) {
    takeOff(actor, mover.jumpSpeed);
    mover.jumpWish = 0;
    announce(actor, FLIGHT_JUMPED);
  }
  mover.jumpWish = most(mover.jumpWish - dt, 0);
  motion.quickFeet = motion.isGrounded ? most(motion.quickFeet - dt, 0) : QUICK_FEET;

  const slices = <i32>(dt / LONGEST_SLICE) + 1;
  const slice: f32 = dt / <f32>slices;
  const step = scale(wished, slice);
  let moved = zero();
  for (let i = 0; i < slices; i++) {
    moved = add(moved, motion.isGrounded ? walk(actor, step, slice) : fly(actor, step, slice));
  }
  return scale(moved, 1 / dt);
}

function announce(actor: Actor, flight: i32): void {
  actor.mover.flight = flight;
  noteFlight(actor.entity, flight, abs<f32>(actor.mover.rise));
}

/** Ends a landing, or a flight that a teleport has cut short. */
function recover(actor: Actor, dt: f32): void {
  const mover = actor.mover;
  mover.recovery -= dt;
  if (mover.flight === FLIGHT_OVER || (mover.recovery > 0 && actor.intent.speed === 0)) return;
  announce(actor, FLIGHT_OVER);
}

function takeOff(actor: Actor, speed: f32): void {
  const mover = actor.mover;
  const motion = actor.motion;
  mover.rise = speed + most(yOf(mover.drift), 0);
  mover.drift = level(mover.drift);
  mover.recovery = 0;
  motion.isGrounded = false;
  motion.quickFeet = QUICK_FEET;
  motion.surface = -1;
  motion.floorNormal = vector(0, 1, 0);
  motion.grade = motion.stepGrade = motion.steepness = motion.stairs = 0;
}

function walk(actor: Actor, wished: v128, dt: f32): v128 {
  const top = legRoomOf(actor);
  const bottom: f32 = -tallestStepOf(actor) - length(wished);
  for (let attempt = 0; attempt < 2; attempt++) {
    const climb = most(riseOver(actor.motion.floorNormal, wished), 0);
    const step = level(sweep(actor, zero(), withY(wished, climb), dt));
    const floor = supportAt(actor, step, bottom, top + climb);
    if (wOf(floor) !== MISS) {
      moveTo(actor, step, floor);
      return step;
    }
    const slope = groundAt(step, 0, top + climb);
    if (!isSteep(actor, slope) || riseOver(slope, step) <= 0) {
      shiftBodily(actor, step);
      takeOff(actor, 0);
      return step;
    }
    // Along the foot of the slope, leaning off it so that rounding does not lead up it.
    const downhill = normalize(level(slope));
    wished = addScaled(reject(wished, downhill), downhill, 0.02 * length(wished));
  }
  return zero();
}

function fly(actor: Actor, wished: v128, dt: f32): v128 {
  const mover = actor.mover;
  const before = mover.rise;
  mover.rise = most(before - mover.gravity * dt, -TERMINAL_SPEED);
  mover.airTime += dt;
  const climb: f32 = ((before + mover.rise) / 2) * dt;
  const drift = scale(mover.drift, dt);
  // One after the other, or pressing against a steep face would hold it up.
  const across = level(sweep(actor, zero(), add(wished, drift), dt));
  let step = add(across, sweep(actor, across, upward(climb), dt));
  const top: f32 = legRoomOf(actor) + most(yOf(step), 0);
  if (climb > 0 && yOf(step) < climb - STOPPED) mover.rise = least(mover.rise, 0);

  const own = addScaled(across, drift, -1);
  const floor = supportAt(actor, step, yOf(step), top);
  if (wOf(floor) !== MISS) {
    touchDown(actor, step, floor);
    return own;
  }
  const slope = groundAt(step, yOf(step), top);
  if (isSteep(actor, slope)) step = slideDown(actor, step, slope, dt);
  else if (yOf(step) > climb + STOPPED && climb < 0) {
    mover.rise = least(yOf(step) / dt, 0);
    const shed = sweep(actor, step, scale(wayOffLedge(actor, step), SHEDDING_SPEED * dt), dt);
    if (yOf(step) > -STOPPED && length(shed) < STOPPED) mover.airTime = 0;
    step = add(step, shed);
  }
  shiftBodily(actor, step);
  const isFalling = mover.rise < 0 && mover.airTime > BRIEF_FLIGHT;
  if (isFalling && mover.flight !== FLIGHT_FALLING) announce(actor, FLIGHT_FALLING);
  return own;
}

/** Moves a step that ends inside a steep slope out to its surface. */
function slideDown(actor: Actor, step: v128, slope: v128, dt: f32): v128 {
  const mover = actor.mover;
  const downhill = level(slope);
  const out: f32 = ((wOf(slope) - yOf(step)) * yOf(slope)) / length(downhill);
  const slid = add(step, level(sweep(actor, step, scale(normalize(downhill), out), dt)));
  mover.rise = most(mover.rise, -SLIDING_SPEED);
  const under = groundAt(slid, yOf(slid), yOf(slid) + legRoomOf(actor));
  if (wOf(under) < yOf(slid) + 10 * STOPPED) return slid;
  // Wedged between two slopes, where it must at least be able to jump.
  mover.airTime = 0;
  return withY(slid, wOf(under));
}

/** Ground that it meets on the way up only lifts it. */
function touchDown(actor: Actor, step: v128, floor: v128): void {
  const mover = actor.mover;
  const motion = actor.motion;
  motion.hover -= most(wOf(floor) - most(yOf(step), 0), 0);
  shiftBodily(actor, withY(step, wOf(floor)));
  if (mover.rise > 0) return;
  const overshoot: f32 = least(wOf(floor), 0) - yOf(step);
  mover.rise = -sqrt<f32>(most(mover.rise * mover.rise - 2 * mover.gravity * overshoot, 0));
  motion.isGrounded = true;
  motion.floorNormal = withW(floor, 0);
  motion.surface = probedSurface();
  if (mover.flight >= FLIGHT_LANDED) return;
  mover.recovery = RECOVERY;
  announce(actor, FLIGHT_LANDED);
}
