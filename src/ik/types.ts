import type { Vec3 } from '../math/types.ts';

/** `jacobian` is damped least squares, and `pseudo-inverse` the same without damping. */
export type IkSolver = 'jacobian' | 'two-bone' | 'ccd' | 'fabrik' | 'pseudo-inverse';

/** Radians either side of the rest pose, each within PI. */
export type AngleRange = readonly [low: number, high: number];

/**
 * How far IK may turn a joint from the rest pose. Axes are in the character's space with the rig
 * at rest (+Y up, facing +Z), so they do not depend on how the file orients its bones.
 */
export type JointLimit =
  | {
      readonly type: 'hinge';
      /** A positive turn about it should fold the limb. */
      readonly axis: Vec3;
      readonly range: AngleRange;
    }
  | {
      readonly type: 'swing-twist';
      /** `swing` is about this axis, `twist` about the bone, and `spread` about bone x axis. */
      readonly axis: Vec3;
      readonly swing: AngleRange;
      readonly spread: AngleRange;
      readonly twist: AngleRange;
    };
