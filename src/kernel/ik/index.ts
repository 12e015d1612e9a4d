import { WideFrame } from '../pose/wide-frame';
import { Limb, LimbGoal, LimbShape, foldLimb, seedLimb, settleLimb, swingLimb } from './limb';
import { traceLimb, writeLimb } from './limb';
import { Linkage } from './linkage';
import { solveLinkage } from './solve';

export { ikWorkspaceBytes, useIkWorkspace } from './workspace';

/** Solves a linkage on a local pose, outside any world. */
export function solvePose(linkage: usize, pose: usize): void {
  solveLinkage(changetype<Linkage>(linkage), pose);
}

/**
 * Solves one leg as the feet do, outside any world, in the first lane. `pelvis` is already posed.
 */
export function solveLeg(
  limbAddress: usize,
  shapeAddress: usize,
  pelvis: usize,
  goalAddress: usize,
  pose: i32,
  solver: i32,
): void {
  const limb = changetype<Limb>(limbAddress);
  const shape = changetype<LimbShape>(shapeAddress);
  const goal = changetype<LimbGoal>(goalAddress);
  const poses = i32x4.splat(pose);
  traceLimb(limb, shape, poses, changetype<WideFrame>(pelvis));
  foldLimb(limb, goal);
  swingLimb(limb, goal);
  seedLimb(limb, shape, goal);
  settleLimb(shape, goal, poses, i32x4.splat(solver), 1);
  writeLimb(limb, shape, goal, poses);
}
