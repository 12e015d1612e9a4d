// The law by which a root turns and changes speed. Footholds are predicted with the same one.
// Every function here is inlined.
import { approach, clamp, cosine, least, most, ramp } from '../math/scalar';

/** Metres a second squared, and radians a second. */
const ACCELERATION: f32 = 2.8;
export const BRAKING: f32 = 2.6;
const TOP_TURN_RATE: f32 = 3.2;
const SIDEWAYS_ACCELERATION: f32 = 7;
/** Seconds in which the last of a turn dies away. */
const TURN_SETTLING: f32 = 0.14;

export function topTurnRate(speed: f32): f32 {
  return least(TOP_TURN_RATE, SIDEWAYS_ACCELERATION / most(speed, 1));
}

export function turnRateFor(error: f32, speed: f32, dt: f32): f32 {
  const top = topTurnRate(speed);
  return clamp(error / most(TURN_SETTLING, dt), -top, top);
}

/** The fastest it can go and still slow to `exitSpeed` within `distance`. */
export function brakingSpeed(distance: f32, exitSpeed: f32): f32 {
  return sqrt<f32>(2 * BRAKING * most(distance, 0) + exitSpeed * exitSpeed);
}

/** It slows down to turn, and turns on the spot when it faces away. */
export function nextSpeed(speed: f32, wished: f32, error: f32, dt: f32): f32 {
  const goal: f32 = wished * ramp(cosine(error), -0.2, 0.85);
  // Runners push harder than walkers, and brakes have something in hand.
  const rate: f32 = (goal > speed ? ACCELERATION : 1.3 * BRAKING) + 0.5 * speed;
  return approach(speed, goal, rate * dt);
}
