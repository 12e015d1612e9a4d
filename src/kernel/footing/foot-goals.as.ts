// Moves each animated foot, roll and all, from the clip's footbase to the planned one.
import { SoleShape } from '../../components/character-type.as';
import { isOver, isUnder, min, oneMinus, select, splat } from '../math/lanes.as';
import { inverse } from '../math/quaternion.as';
import { assignQuaternion, multiply, normalizeQuaternion } from '../math/soa-quaternion.as';
import { quaternion, rotate, splatQuaternion, unnormalizedYaw } from '../math/soa-quaternion.as';
import { assign, difference, facing, horizontalDirection, leftOf } from '../math/soa-vector.as';
import { length, lerp, raised, scaled, selectVector, sum, transposed } from '../math/soa-vector.as';
import { unrotateYaw } from '../math/soa-vector.as';
import { add, subtract, times } from '../math/vector.as';
import { Footbase } from './footbase.as';
import { LegBatch, footbaseOf, walkerIn } from './leg-batch.as';
import { FootSolve, LegSolver, footSolveOf } from './leg-solver.as';

/** The fraction of a foot's yaw that its knee follows: outward, and inward, where the other knee is. */
const KNEE_FOLLOWS: f32 = 0.6;
const KNEE_FOLLOWS_INWARD: f32 = 0.2;

/** Takes the footbase from where the clips have it towards the plan's, and into character space. */
// inline
export function blendToPlan(solver: LegSolver, foot: FootSolve, animated: Footbase): void {
  const planted = solver.planted;
  const offset = unrotateYaw(difference(foot.place, solver.root), solver.forward);
  assign(foot.place, lerp(animated.base, scaled(offset, solver.inverseScale), planted));
  assign(foot.normal, raised(scaled(foot.normal, planted), oneMinus(planted)));
  const direction = horizontalDirection(lerp(animated.direction, facing(foot.heading), planted));
  assign(foot.yaw, unrotateYaw(direction, animated.direction));
}

/** Raises and tilts it to the ground that reactive feet have found. */
export function blendToGround(solver: LegSolver, batch: LegBatch, leg: i32): void {
  const a = walkerIn(batch, 0).foot(leg);
  const b = walkerIn(batch, 1).foot(leg);
  const c = walkerIn(batch, 2).foot(leg);
  const d = walkerIn(batch, 3).foot(leg);
  const foot = footSolveOf(solver, leg);
  const weight = solver.reactive;
  const reacts = isOver(weight, 0);
  const ground = f32x4(a.groundHeight, b.groundHeight, c.groundHeight, d.groundHeight);
  // Clips, and blends of them, can dip under their own floor.
  const dip = min(footbaseOf(batch, leg).base.y, splat(0));
  const rise = subtract(times(subtract(ground, solver.root.y), solver.inverseScale), dip);
  foot.place.y = select(reacts, add(foot.place.y, times(weight, rise)), foot.place.y);
  const normal = transposed(a.groundNormal, b.groundNormal, c.groundNormal, d.groundNormal);
  const tilted = sum(foot.normal, scaled(raised(normal, splat(-1)), weight));
  assign(foot.normal, selectVector(reacts, tilted, foot.normal));
}

// inline
export function rotateFootbase(solver: LegSolver, foot: FootSolve, side: f32): void {
  const isInward = isUnder(times(foot.yaw.x, splat(side)), 0);
  foot.goal.swivel = times(
    select(isInward, splat(KNEE_FOLLOWS_INWARD), splat(KNEE_FOLLOWS)),
    foot.yaw.x,
  );
  const normal = unrotateYaw(foot.normal, solver.forward);
  // Neither quaternion is of unit length yet.
  const tilt = quaternion(leftOf(normal), add(length(normal), normal.y));
  assignQuaternion(foot.rotation, normalizeQuaternion(multiply(tilt, unnormalizedYaw(foot.yaw))));
}

/** Leaves the goal's ankle in character space. */
// inline
export function setFootGoal(foot: FootSolve, animated: Footbase, sole: SoleShape): void {
  const goal = foot.goal;
  assignQuaternion(
    goal.ankleRotation,
    multiply(animated.footRotation, splatQuaternion(inverse(sole.inverseAnkleRest))),
  );
  assignQuaternion(
    goal.toeRotation,
    multiply(animated.toeRotation, splatQuaternion(inverse(sole.inverseToeRest))),
  );
  assign(goal.ankle, sum(rotate(foot.rotation, animated.ankle), foot.place));
  assignQuaternion(goal.ankleRotation, multiply(foot.rotation, goal.ankleRotation));
  assignQuaternion(goal.toeRotation, multiply(foot.rotation, goal.toeRotation));
}
