// Every function here is inlined.

export const PI: f32 = 3.1415927;
/** The floor on a divisor, such as a squared length, that may be zero. */
export const TINY: f32 = 1e-12;
/** The fitted coefficients of the odd powers in `sine`. */
export const SINE_3: f32 = -0.16666657;
export const SINE_5: f32 = 0.008333026;
export const SINE_7: f32 = -0.00019807419;
export const SINE_9: f32 = 2.601903e-6;

// The built-in min and max order NaN and signed zeros, which costs several instructions.
export function min(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function max(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

// A module that imports the two above can no longer name the built-ins.
export function minInt(a: i32, b: i32): i32 {
  return select<i32>(a, b, a < b);
}

export function maxInt(a: i32, b: i32): i32 {
  return select<i32>(a, b, a > b);
}

export function clamp(value: f32, low: f32, high: f32): f32 {
  // `min(max(...))` would splat the value between the two once more.
  const raised = f32x4.pmax(f32x4.splat(value), f32x4.splat(low));
  return f32x4.extract_lane(f32x4.pmin(raised, f32x4.splat(high)), 0);
}

export function mix(from: f32, to: f32, t: f32): f32 {
  return from + (to - from) * t;
}

/** Where `value` lies between `from` (0) and `to` (1), clamped. */
export function ramp(value: f32, from: f32, to: f32): f32 {
  return clamp((value - from) * (1 / (to - from)), 0, 1);
}

export function smoothRamp(value: f32, from: f32, to: f32): f32 {
  const t = ramp(value, from, to);
  return t * t * (3 - 2 * t);
}

export function moveTowards(value: f32, target: f32, maxStep: f32): f32 {
  return value + clamp(target - value, -maxStep, maxStep);
}

/**
 * The fraction of a gap that exponential decay with a time constant of `seconds` closes in `dt`. It
 * approximates 1 - exp(-dt / seconds).
 */
export function dampFactor(dt: f32, seconds: f32): f32 {
  const steps = dt * (1 / seconds);
  return 1 - 1 / (1 + steps + steps * steps * (0.48 + 0.235 * steps));
}

export function fract(value: f32): f32 {
  return value - floor<f32>(value);
}

/** The same angle in [-PI, PI]. */
export function wrapAngle(angle: f32): f32 {
  return angle - 2 * PI * nearest<f32>(angle * (0.5 / PI));
}

/** A polynomial, within 1e-6, and several times as fast as the standard library's. */
export function sine(angle: f32): f32 {
  const wrapped = wrapAngle(angle);
  const x = max(min(wrapped, PI - wrapped), -PI - wrapped);
  const square = x * x;
  const tail: f32 = SINE_5 + square * (SINE_7 + square * SINE_9);
  return x * (1 + square * (SINE_3 + square * tail));
}

export function cosine(angle: f32): f32 {
  return sine(angle + PI / 2);
}

/** atan2, within 2e-5. */
export function arctangent(y: f32, x: f32): f32 {
  const absX = abs<f32>(x);
  const absY = abs<f32>(y);
  const ratio = min(absX, absY) / max(max(absX, absY), TINY);
  const square = ratio * ratio;
  const tail: f32 = 0.180141 + square * (-0.085133 + square * 0.0208351);
  let angle = ratio * (0.999866 + square * (-0.3302995 + square * tail));
  if (absY > absX) angle = PI / 2 - angle;
  return copysign<f32>(x < 0 ? PI - angle : angle, y);
}
