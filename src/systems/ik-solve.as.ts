// ik-solve: moves the pelvis and the legs on to what `raycast` found, and other bones to their goals.
// Reads:  Feet, Foot, Contact, Gait, Motion, Terrain, Features, Action, Lod, IkTarget, the chunk's
//         leg batches
// Writes: the chunk's poses, the pelvis's drop in Feet, the goals; Lod, if the plan cuts its reuse short
import {
  FEATURE_ACTION,
  FEATURE_DEAD,
  FEATURE_GOALS,
  has,
  limpWeight,
} from '../components/features.as';
import { lodAt, stores, walkerAt } from '../components/stores.as';
import { Root } from '../components/views.as';
import { solveActionForNow } from '../kernel/footing/action-feet.as';
import { legsIn, solveForNow } from '../kernel/footing/leg-batch.as';
import { solveLegs } from '../kernel/footing/solve-legs.as';
import { dropGoals, solveGoalSet } from '../kernel/ik/targets.as';
import { extrapolateLegs } from '../kernel/lod/extrapolate.as';
import { PoseScratch, batchAt, characterAt, thread } from './support/thread.as';

export function ikSolve(): void {
  for (let i = 0; i < thread.characterCount; i++) {
    const character = characterAt(i);
    if (!character.legs.hasGround) continue;
    const walker = walkerAt(character.slot);
    const lod = lodAt(character.slot);
    if (has(walker.features, FEATURE_ACTION)) {
      solveActionForNow(character.legs, walker);
      lod.footExtrapolation = 0;
    } else if (lod.reuseTime > 0 && walker.feet.hasPlan)
      extrapolateLegs(character.legs, walker, lod, stores.dt);
    else solveForNow(character.legs, walker);
    thread.solved++;
  }
  // `raycast` has run for all of a batch, or is switched off.
  for (let i = 0; i < thread.batchCount; i++) {
    if (legsIn(batchAt(i), 0).hasGround) solveLegs(batchAt(i), thread.legSolver);
  }
  for (let i = 0; i < thread.characterCount; i++) {
    const walker = walkerAt(characterAt(i).slot);
    if (has(walker.features, FEATURE_GOALS)) solveGoals(characterAt(i), walker);
  }
}

function solveGoals(character: PoseScratch, root: Root): void {
  const goals = root.features.goals;
  if (limpWeight(root.features) === 1 || has(root.features, FEATURE_DEAD)) dropGoals(goals);
  else solveGoalSet(goals, root.body, character.rig.neck, character.pose, character.legs.elapsed);
  // Smoothing would drag legs that goals have placed.
  if (goals.movesLegs) character.legs.hasGround = false;
}
