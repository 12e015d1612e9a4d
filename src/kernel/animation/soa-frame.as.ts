// Forward kinematics along chains of joints, in four poses at once.
import { splat } from '../math/lanes.as';
import { itemAt } from '../math/memory.as';
import { identity } from '../math/quaternion.as';
import { SoaQuaternion, assignQuaternion, copyOfQuaternion } from '../math/soa-quaternion.as';
import { multiply, rotate, splatQuaternion } from '../math/soa-quaternion.as';
import { SoaVector, assign, scaled, sum } from '../math/soa-vector.as';
import { times } from '../math/vector.as';
import { JointChain } from './frame.as';
import { rotationsOf, translationsOf, uniformScalesOf } from './soa-joints.as';

/** One joint's transform in character space, with uniform scale, in four poses. */
@unmanaged
export class SoaFrame {
  /** The product of the joint's scale and those of its ancestors. */
  scale!: v128;
  /** The same for the parent joint. */
  parentScale!: v128;
  /** In character space, in metres. */
  position!: SoaVector;
  /** In character space. */
  rotation!: SoaQuaternion;
  /** The parent joint's, in character space. */
  parentRotation!: SoaQuaternion;
}

// inline
function solveRotation(out: SoaFrame, parent: SoaQuaternion, poses: v128, joint: i32): void {
  assignQuaternion(out.parentRotation, parent);
  assignQuaternion(out.rotation, multiply(parent, rotationsOf(poses, joint)));
}

/** `out` may be `parent` itself. */
function solveJoint(out: SoaFrame, parent: SoaFrame, poses: v128, joint: i32): void {
  const scale = parent.scale;
  out.parentScale = scale;
  out.scale = times(scale, uniformScalesOf(poses, joint));
  const rotation = copyOfQuaternion(parent.rotation);
  const bone = rotate(rotation, scaled(translationsOf(poses, joint), scale));
  assign(out.position, sum(parent.position, bone));
  solveRotation(out, rotation, poses, joint);
}

/** Finds the last joint of a chain that starts at a root. */
// inline
export function solveRootChains(out: SoaFrame, poses: v128, chain: JointChain): void {
  const root = itemAt<i32>(chain.joints, 0);
  out.parentScale = splat(1);
  out.scale = uniformScalesOf(poses, root);
  assign(out.position, translationsOf(poses, root));
  assignQuaternion(out.parentRotation, splatQuaternion(identity()));
  assignQuaternion(out.rotation, rotationsOf(poses, root));
  for (let i = 1; i < chain.count; i++) solveJoint(out, out, poses, itemAt<i32>(chain.joints, i));
}

/** Finds the last joint of a chain whose first joint is a child of `from`. */
// inline
export function solveChains(out: SoaFrame, poses: v128, chain: JointChain, from: SoaFrame): void {
  solveJoint(out, from, poses, itemAt<i32>(chain.joints, 0));
  for (let i = 1; i < chain.count; i++) solveJoint(out, out, poses, itemAt<i32>(chain.joints, i));
}

/** The same, for its rotations alone. */
// inline
export function solveChainRotations(
  out: SoaFrame,
  poses: v128,
  chain: JointChain,
  from: SoaFrame,
): void {
  for (let i = 0; i < chain.count; i++) {
    solveRotation(
      out,
      copyOfQuaternion((i === 0 ? from : out).rotation),
      poses,
      itemAt<i32>(chain.joints, i),
    );
  }
}
