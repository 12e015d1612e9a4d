import { Linkage } from './linkage';
import { solveLinkage } from './solve';

export { useIkWorkspace } from './workspace';

/** Solves a linkage on a local pose, outside any world. */
export function solvePose(linkage: usize, pose: usize): void {
  solveLinkage(changetype<Linkage>(linkage), pose);
}
