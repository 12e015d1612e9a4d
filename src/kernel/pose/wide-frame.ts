// Follows runs of joints into character space, in four poses at once.
import { all } from '../math/lanes';
import { itemAt } from '../math/memory';
import { identity } from '../math/quaternion';
import { times } from '../math/vector';
import { WideQuaternion, assignTurn, copyOfTurn, multiply } from '../math/wide-quaternion';
import { rotate, spreadTurn } from '../math/wide-quaternion';
import { WideVector, assign, scaled, sum } from '../math/wide-vector';
import { JointRun } from './frame';
import { evenScalesOf, rotationsOf, translationsOf } from './wide-joints';

/** A joint in character space, with its scale taken to be even. */
@unmanaged
export class WideFrame {
  scale!: v128;
  parentScale!: v128;
  position!: WideVector;
  rotation!: WideQuaternion;
  parentRotation!: WideQuaternion;
}

// inline
function turnOn(out: WideFrame, parent: WideQuaternion, poses: v128, joint: i32): void {
  assignTurn(out.parentRotation, parent);
  assignTurn(out.rotation, multiply(parent, rotationsOf(poses, joint)));
}

/** `out` may be `parent` itself. */
function stepDown(out: WideFrame, parent: WideFrame, poses: v128, joint: i32): void {
  const scale = parent.scale;
  out.parentScale = scale;
  out.scale = times(scale, evenScalesOf(poses, joint));
  const rotation = copyOfTurn(parent.rotation);
  const bone = rotate(rotation, scaled(translationsOf(poses, joint), scale));
  assign(out.position, sum(parent.position, bone));
  turnOn(out, rotation, poses, joint);
}

/** The last joint of a run that starts at a root. */
// inline
export function traceRoots(out: WideFrame, poses: v128, run: JointRun): void {
  const root = itemAt<i32>(run.joints, 0);
  out.parentScale = all(1);
  out.scale = evenScalesOf(poses, root);
  assign(out.position, translationsOf(poses, root));
  assignTurn(out.parentRotation, spreadTurn(identity()));
  assignTurn(out.rotation, rotationsOf(poses, root));
  for (let i = 1; i < run.count; i++) stepDown(out, out, poses, itemAt<i32>(run.joints, i));
}

/** The last joint of a run that hangs from `from`. */
// inline
export function traceRun(out: WideFrame, poses: v128, run: JointRun, from: WideFrame): void {
  stepDown(out, from, poses, itemAt<i32>(run.joints, 0));
  for (let i = 1; i < run.count; i++) stepDown(out, out, poses, itemAt<i32>(run.joints, i));
}

/** The same, for its rotations alone. */
export function traceTurn(out: WideFrame, poses: v128, run: JointRun, from: WideFrame): void {
  for (let i = 0; i < run.count; i++) {
    turnOn(out, copyOfTurn((i === 0 ? from : out).rotation), poses, itemAt<i32>(run.joints, i));
  }
}
