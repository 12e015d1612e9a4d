import { Linkage } from './linkage';
import { solveLinkage } from './solve';
import { GoalSet, Stance, solveGoalSet } from './targets';

export { useIkWorkspace } from './workspace';

/** Solves a linkage on a local pose, outside any world. */
export function solvePose(linkage: usize, pose: usize): void {
  solveLinkage(changetype<Linkage>(linkage), pose);
}

export function solveGoalsOn(set: usize, stance: usize, pose: usize, dt: f32): void {
  solveGoalSet(changetype<GoalSet>(set), changetype<Stance>(stance), pose, dt);
}
