// A creature's back curves into a turn, its neck keeps its head level on a slope, and its tail lifts.
import { Rig, SpineJoint } from '../../components/character-type.as';
import { Walker } from '../../components/views.as';
import { rotationOf, setRotation } from '../animation/joints.as';
import { recordAt } from '../math/memory.as';
import { identity, multiply } from '../math/quaternion.as';
import { clamp, dampFactor, moveTowards } from '../math/scalar.as';
import { addScaled, normalize, scale, zOf } from '../math/vector.as';
import { CURVE_LAG, CURVE_TIME } from './constants.as';
import { tiltOf } from './support-plane.as';

/** The most radians that a back curves by, and the radians a second that make it arrive. */
const MAX_CURVE: f32 = 0.6;
const MIN_CURVE_RATE: f32 = 0.01;

// inline
export function curveOf(walker: Walker): f32 {
  return clamp(CURVE_TIME * walker.motion.turnRate, -MAX_CURVE, MAX_CURVE);
}

/** Radians a second. */
// inline
export function curveRateOf(walker: Walker): f32 {
  return abs<f32>(curveOf(walker) - walker.feet.curve) / CURVE_LAG;
}

// inline
export function followTurn(walker: Walker, dt: f32): void {
  const feet = walker.feet;
  const curve = curveOf(walker);
  const change: f32 =
    abs<f32>(curve - feet.curve) * dampFactor(dt, CURVE_LAG) + MIN_CURVE_RATE * dt;
  feet.curve = moveTowards(feet.curve, curve, change);
}

/** Runs before the legs are measured, as it moves their hips. */
export function bendSpine(walker: Walker, rig: Rig, pose: usize): void {
  const feet = walker.feet;
  const curve: f32 = feet.curve * feet.planted;
  const pitch: f32 = zOf(tiltOf(walker)) * feet.planted;
  const lift: f32 = feet.tailLift * feet.planted;
  if (abs<f32>(curve) + abs<f32>(pitch) + abs<f32>(lift) < 1e-4) return;
  for (let i = 0; i < rig.spineCount; i++) {
    const spine = recordAt<SpineJoint>(rig.spine, i);
    const level = addScaled(scale(spine.byCurve, curve), spine.byPitch, pitch);
    // Each joint's part is a small angle, so half of it will do for the tangent of its half.
    const bend = addScaled(identity(), addScaled(level, spine.byTailLift, lift), 0.5);
    setRotation(pose, spine.joint, normalize(multiply(bend, rotationOf(pose, spine.joint))));
  }
}
