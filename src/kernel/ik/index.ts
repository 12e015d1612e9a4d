import { Frame } from '../pose/frame';
import { Limb, LimbGoal, LimbShape, foldLimb, measureLimb, swingLimb } from './limb';
import { traceLimb, writeLimb } from './limb';
import { Linkage } from './linkage';
import { solveLinkage } from './solve';

export { ikWorkspaceBytes, useIkWorkspace } from './workspace';

/** Solves a linkage on a local pose, outside any world. */
export function solvePose(linkage: usize, pose: usize): void {
  solveLinkage(changetype<Linkage>(linkage), pose);
}

/** Solves one leg as the feet do, outside any world. `pelvis` is a `Frame` that is already posed. */
export function solveLeg(
  limb: usize,
  shape: usize,
  pelvis: usize,
  goal: usize,
  pose: usize,
  solver: i32,
): void {
  const leg = changetype<Limb>(limb);
  traceLimb(leg, changetype<LimbShape>(shape), pose, changetype<Frame>(pelvis));
  measureLimb(leg, changetype<LimbShape>(shape));
  foldLimb(leg, changetype<LimbGoal>(goal));
  swingLimb(leg, changetype<LimbGoal>(goal));
  writeLimb(leg, changetype<LimbShape>(shape), changetype<LimbGoal>(goal), pose, solver);
}
