import { lineage } from '../rig/evaluate.ts';
import { MATRIX_STRIDE, type Rig } from '../rig/rig.ts';
import type { Allocations } from '../wasm/allocations.ts';
import { GROUP_JOINTS, LAYOUT } from '../wasm/generated.ts';
import { groupPose, groupsFor } from './layout.ts';

/** Floats in one matrix of a palette: three rows of four. */
export const AFFINE_FLOATS = 12;

/** Gives the address of a Skeleton. */
export function uploadSkeleton(memory: Allocations, rig: Rig): number {
  const groupCount = groupsFor(rig.parents.length);
  const parents = new Int32Array(groupCount * GROUP_JOINTS).fill(-1);
  parents.set(rig.parents);
  const binds = Float32Array.from({ length: rig.slotJoints.length * AFFINE_FLOATS }, (_, i) => {
    const [slot, row, column] = [Math.floor(i / AFFINE_FLOATS), (i >> 2) % 3, i % 4];
    return rig.inverseBinds[slot * MATRIX_STRIDE + 4 * column + row];
  });
  return memory.create(LAYOUT.Skeleton, {
    jointCount: rig.parents.length,
    groupCount,
    slotCount: rig.slotJoints.length,
    parents: memory.copy(parents),
    slotJoints: memory.copy(rig.slotJoints),
    inverseBinds: memory.copy(binds),
    rest: memory.copy(groupPose(rig.rest)),
  });
}

/** Gives the address of the JointRun down to `last` from just under `above`, or from its root. */
export function uploadRun(memory: Allocations, rig: Rig, above: number, last: number): number {
  const all = lineage(rig, last);
  const joints = all.slice(all.indexOf(above) + 1);
  return memory.create(LAYOUT.JointRun, {
    joints: memory.copy(Int32Array.from(joints)),
    count: joints.length,
    last,
  });
}
