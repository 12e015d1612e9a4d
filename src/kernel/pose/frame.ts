import { itemAt } from '../math/memory';
import { identity, multiply, rotate } from '../math/quaternion';
import { add, scale, zero } from '../math/vector';
import { evenScaleOf, rotationOf, translationOf } from './joints';

/** A joint in character space, with its scale taken to be even. */
@unmanaged
export class Frame {
  position!: v128;
  rotation!: v128;
  parentRotation!: v128;
  scale!: f32;
  parentScale!: f32;
}

/** Joints that each hang from the one before. */
@unmanaged
export class JointRun {
  /** One i32 each. */
  joints!: usize;
  count!: i32;
  last!: i32;
}

// inline
function follow(out: Frame, pose: usize, run: JointRun, at: v128, turn: v128, size: f32): void {
  let parentRotation = turn;
  let parentScale = size;
  for (let i = 0, count = run.count; i < count; i++) {
    const joint = itemAt<i32>(run.joints, i);
    parentRotation = turn;
    parentScale = size;
    at = add(at, rotate(turn, scale(translationOf(pose, joint), size)));
    turn = multiply(turn, rotationOf(pose, joint));
    size *= evenScaleOf(pose, joint);
  }
  out.position = at;
  out.rotation = turn;
  out.parentRotation = parentRotation;
  out.scale = size;
  out.parentScale = parentScale;
}

/** The last joint of a run that starts at a root. */
// inline
export function traceFromRoot(out: Frame, pose: usize, run: JointRun): void {
  follow(out, pose, run, zero(), identity(), 1);
}

/** The last joint of a run that hangs from `from`. */
// inline
export function traceFrom(out: Frame, pose: usize, run: JointRun, from: Frame): void {
  follow(out, pose, run, from.position, from.rotation, from.scale);
}
