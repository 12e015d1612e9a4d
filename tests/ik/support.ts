import { quat, vec3 } from 'gl-matrix';
import { JOINT_STRIDE, ROTATION } from '../../src/rig/rig.ts';

export const ITERATIVE = ['jacobian', 'pseudo-inverse', 'ccd', 'fabrik'];
export const SOLVERS = ['two-bone', ...ITERATIVE];

/** A rig from rows of [name, parent, offset, rest rotation?]. */
export function rigFrom(rows, extra = {}) {
  const names = rows.map(([name]) => name);
  return {
    names,
    parents: Int32Array.from(rows, ([, parent]) => names.indexOf(parent)),
    rest: Float32Array.from(
      rows.flatMap(([, , at, turn = [0, 0, 0, 1]]) => [...at, ...turn, 1, 1, 1]),
    ),
    legs: [],
    pelvis: -1,
    humanoid: {},
    height: 1,
    ...extra,
  };
}

/** Joints `j0`, `j1`, ... in a straight line up Y. */
export const rope = (lengths) =>
  rigFrom([0, ...lengths].map((length, at) => [`j${at}`, `j${at - 1}`, [0, length, 0]]));

export const rotationIn = (pose, joint) =>
  pose.slice(joint * JOINT_STRIDE + ROTATION, joint * JOINT_STRIDE + ROTATION + 4);

/** Radians between two rotations; exact near zero, unlike an arc cosine. */
export function angleBetween(a, b) {
  const turn = quat.multiply([], quat.conjugate([], a), b);
  return 2 * Math.atan2(vec3.length(turn), Math.abs(turn[3]));
}

export const largestTurn = (joints, a, b) =>
  Math.max(...joints.map((joint) => angleBetween(rotationIn(a, joint), rotationIn(b, joint))));

/** A member's twist and two swings in a pose, as quarter tangents. */
export function anglesIn(pose, member) {
  const q = quat.multiply([], quat.conjugate([], member.before), rotationIn(pose, member.joint));
  quat.multiply(q, q, quat.conjugate([], member.after));
  if (q[3] < 0) quat.scale(q, q, -1);
  const twist = 2 * Math.atan2(q[0], q[3]);
  const [, y, z, w] = quat.rotateX([], q, -twist);
  return [Math.tan(twist / 4), y / (1 + w), z / (1 + w)];
}

/** How far the worst of a member's angles lies outside its range, in radians. */
export const excessIn = (pose, member) =>
  Math.max(
    ...anglesIn(pose, member).map(
      (angle, axis) =>
        4 *
        Math.max(
          Math.atan(member.low[axis]) - Math.atan(angle),
          Math.atan(angle) - Math.atan(member.high[axis]),
        ),
    ),
  );
