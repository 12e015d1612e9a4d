// Sets the pelvis so that the legs can reach their goals.
import { Feet } from '../../components/feet.as';
import { rotationsOf, setRotations, setTranslations } from '../animation/soa-joints.as';
import { translationsOf } from '../animation/soa-joints.as';
import { posedHipHeight } from '../gait/table.as';
import { Limb } from '../ik/limb.as';
import { clamp, isOver, isUnder, max, min, mix, oneMinus, ramp } from '../math/lanes.as';
import { safeDivide, saturate, select, smoothstep, splat, sqrt, square } from '../math/lanes.as';
import { twice, where } from '../math/lanes.as';
import {
  forwardIn,
  leftIn,
  multiply,
  normalizeQuaternion,
  quaternion,
  upIn,
} from '../math/soa-quaternion.as';
import { difference, horizontalDot, scaled, selectVector, sum } from '../math/soa-vector.as';
import { transposed, unrotateYaw } from '../math/soa-vector.as';
import { springRates } from '../math/spring.as';
import { add, subtract, times, wOf, xOf, yOf, zOf } from '../math/vector.as';
import { MIN_UPRIGHT } from './constants.as';
import { LegBatch, elapsedIn, limbOf, walkerIn } from './leg-batch.as';
import { FootSolve, LegSolver, footSolveOf } from './leg-solver.as';

/** In leg lengths: the reach at which the pelvis drops, and how far short of that it begins to. */
const FULL_REACH: f32 = 0.992;
const ONSET: f32 = 0.012;
/** In leg lengths: past this the foot is let go rather than the pelvis pulled lower. */
const MAX_DROP: f32 = 0.15;
/** The swing from which a foot is about to carry the body. */
const LOADING: f32 = 0.7;
/**
 * Those two on many legs, where no step's height is planned ahead; and the leg lengths a second
 * at which such a body comes down, since its other legs still carry it.
 */
const MAX_DEEP_DROP: f32 = 0.3;
const EARLY_LOADING: f32 = 0.4;
const MAX_FALL: f32 = 1.2;
/** In leg lengths behind the hip, and between these duty factors: a runner's trailing foot takes off. */
const TRAILING: f32 = 0.1;
const WALKING_DUTY: f32 = 0.55;
const RUNNING_DUTY: f32 = 0.45;
/** Seconds. */
const DROP_HALF_LIFE: f32 = 0.1155;
/** The most speed that a drop keeps, in character space a second. */
const MAX_DROP_RATE: f32 = 0.5;

/** The furthest from its hip that a planted ankle may be. */
// inline
export function fullReachOf(limb: Limb): v128 {
  return max(times(splat(FULL_REACH), limb.length), limb.extension);
}

/** Adds the body's height under reactive feet, and takes out the bob that does not suit the stride. */
// inline
export function raisePelvis(solver: LegSolver, batch: LegBatch): void {
  const a = walkerIn(batch, 0);
  const b = walkerIn(batch, 1);
  const c = walkerIn(batch, 2);
  const d = walkerIn(batch, 3);
  const floor = f32x4(
    a.feet.reactiveHeight,
    b.feet.reactiveHeight,
    c.feet.reactiveHeight,
    d.feet.reactiveHeight,
  );
  const height = times(subtract(floor, solver.root.y), solver.inverseScale);
  const reactive = where(isOver(solver.reactive, 0), times(solver.reactive, height));

  const mean = f32x4(posedHipHeight(a), posedHipHeight(b), posedHipHeight(c), posedHipHeight(d));
  let hips = limbOf(batch, 0).hip.position.y;
  for (let leg = 1; leg < batch.rig.legCount; leg++) {
    hips = mix(hips, limbOf(batch, leg).hip.position.y, splat(1 / <f32>(leg + 1)));
  }
  const bob = f32x4(a.gait.bobScale, b.gait.bobScale, c.gait.bobScale, d.gait.bobScale);
  const ofGaits = oneMinus(f32x4(a.feet.played, b.feet.played, c.feet.played, d.feet.played));
  const steadied = times(
    times(times(solver.planted, ofGaits), oneMinus(bob)),
    subtract(mean, hips),
  );
  solver.raise = add(add(solver.raise, reactive), where(isUnder(bob, 1), steadied));
}

/** How far the pelvis must come down for a leg that carries the body, or is about to. */
// inline
function dropFor(solver: LegSolver, foot: FootSolve, limb: Limb): v128 {
  const isBiped = solver.isBiped;
  const swing = foot.swing;
  const load = select(
    isUnder(swing, 0),
    oneMinus(foot.unloading),
    smoothstep(ramp(swing, isBiped ? LOADING : EARLY_LOADING, 1)),
  );
  const toHip = difference(limb.hip.position, foot.goal.ankle);
  const behind = saturate(safeDivide(toHip.z, times(splat(TRAILING), limb.length)));
  const carries = times(load, oneMinus(times(ramp(foot.duty, WALKING_DUTY, RUNNING_DUTY), behind)));
  const reach = square(fullReachOf(limb));
  const upright = sqrt(
    max(subtract(reach, horizontalDot(toHip, toHip)), times(splat(MIN_UPRIGHT), reach)),
  );
  const excess = subtract(add(solver.raise, toHip.y), upright);
  // A parabola rounds the corner at which the drop starts.
  const onset = add(times(times(splat(ONSET), limb.length), solver.moving), splat(1e-6));
  const near = clamp(add(excess, onset), splat(0), twice(onset));
  const drop = max(f32x4.div(square(near), times(splat(4), onset)), excess);
  const deepest = times(splat(isBiped ? MAX_DROP : MAX_DEEP_DROP), limb.length);
  return times(times(solver.planted, carries), min(drop, deepest));
}

/** It goes down at once, keeps the speed that this gave it, and springs back. */
// inline
export function dropPelvis(solver: LegSolver, batch: LegBatch): void {
  const type = walkerIn(batch, 0).body.type;
  let needed = dropFor(solver, footSolveOf(solver, 0), limbOf(batch, 0));
  for (let leg = 1; leg < batch.rig.legCount; leg++) {
    needed = max(needed, dropFor(solver, footSolveOf(solver, leg), limbOf(batch, leg)));
  }
  const a = walkerIn(batch, 0).feet;
  const b = walkerIn(batch, 1).feet;
  const c = walkerIn(batch, 2).feet;
  const d = walkerIn(batch, 3).feet;
  const dt = elapsedIn(batch);
  const before = f32x4(a.drop, b.drop, c.drop, d.drop);
  if (!type.isBiped) needed = min(needed, add(before, times(splat(MAX_FALL * type.legLength), dt)));
  const rateBefore = f32x4(a.dropRate, b.dropRate, c.dropRate, d.dropRate);
  const sprung = add(
    before,
    times(springRates(before, rateBefore, splat(0), DROP_HALF_LIFE, dt), dt),
  );
  const drop = max(v128.andnot(sprung, isUnder(sprung, 1e-5)), needed);
  solver.raise = subtract(solver.raise, drop);
  const measured = where(
    isOver(drop, 0),
    min(safeDivide(subtract(drop, before), dt), splat(MAX_DROP_RATE)),
  );
  const rate = select(isOver(dt, 0), measured, rateBefore);
  // Last lane first, so that a character that fills spare lanes is left with its own.
  storeDrop(d, wOf(drop), wOf(rate));
  storeDrop(c, zOf(drop), zOf(rate));
  storeDrop(b, yOf(drop), yOf(rate));
  storeDrop(a, xOf(drop), xOf(rate));
}

// inline
function storeDrop(feet: Feet, drop: f32, rate: f32): void {
  feet.drop = drop;
  feet.dropRate = rate;
}

/** Writes the raise into the local poses. */
// inline
export function writePelvis(solver: LegSolver, batch: LegBatch): void {
  const pelvis = batch.pelvis;
  const joint = batch.rig.toPelvis.last;
  const shift = scaled(upIn(pelvis.parentRotation), safeDivide(solver.raise, pelvis.parentScale));
  setTranslations(batch.poses, joint, sum(translationsOf(batch.poses, joint), shift));
}

/** Bends the upper body into a climb, and into its acceleration. */
// inline
export function leanWaist(solver: LegSolver, batch: LegBatch): void {
  const waist = batch.rig.waist;
  const a = walkerIn(batch, 0);
  const b = walkerIn(batch, 1);
  const c = walkerIn(batch, 2);
  const d = walkerIn(batch, 3);
  const lean = unrotateYaw(
    transposed(a.gait.lean, b.gait.lean, c.gait.lean, d.gait.lean),
    solver.forward,
  );
  const pitch = add(lean.z, f32x4(a.feet.lean, b.feet.lean, c.feet.lean, d.feet.lean));
  const leans = isOver(add(f32x4.abs(pitch), f32x4.abs(lean.x)), 0);
  if (waist < 0 || !v128.any_true(leans)) return;
  const pelvis = batch.pelvis.rotation;
  const turn = difference(scaled(leftIn(pelvis), pitch), scaled(forwardIn(pelvis), lean.x));
  const axis = scaled(turn, times(solver.planted, splat(0.5)));
  const upright = rotationsOf(batch.poses, waist);
  const bent = multiply(normalizeQuaternion(quaternion(axis, splat(1))), upright);
  setRotations(
    batch.poses,
    waist,
    quaternion(selectVector(leans, bent, upright), select(leans, bent.w, upright.w)),
  );
}
