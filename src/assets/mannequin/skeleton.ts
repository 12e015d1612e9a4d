import { Bone, MathUtils, Quaternion, Vector3 } from 'three';
import type { Vec3 } from '../../math/types.ts';
import type { HumanoidBone } from '../../rig/rig.ts';

/** Several times cheaper to pose than a `Bone`, which keeps Euler angles and matrices in step. */
export interface Joint {
  readonly name: HumanoidBone;
  readonly parent?: Joint;
  readonly position: Vector3;
  readonly quaternion: Quaternion;
}

export type Joints = Readonly<Record<HumanoidBone, Joint>>;
export type Bones = Readonly<Record<HumanoidBone, Bone>>;
export type Side = 'left' | 'right';

export const SIDES: readonly Side[] = ['left', 'right'];
/** The sign of x on each side. */
export const OUTWARD = { left: 1, right: -1 } as const;

const THIGH = 0.425;
const SHIN = 0.425;
/** Degrees by which the thigh leans at rest, so that the knee shows which way it bends. */
const THIGH_LEAN = 3;
/** Degrees between a resting arm and the vertical: near the middle of its range, for the skin. */
const ARM_SPREAD = 35;
const HIP_DROP = 0.05;

export const HIP_HALF_WIDTH = 0.09;
export const ANKLE_HEIGHT = 0.085;
/** The two points that a foot rolls about, from the floor under the ankle. */
export const HEEL: Vec3 = [0, 0, -0.06];
export const BALL: Vec3 = [0, 0.02, 0.135];
export const HIPS_HEIGHT =
  ANKLE_HEIGHT + (THIGH + SHIN) * Math.cos(MathUtils.degToRad(THIGH_LEAN)) + HIP_DROP;

/** Every limb bone runs down its own -Y, and knees and elbows hinge about their own X. */
export function restJoints(): Joints {
  const joints: Partial<Record<HumanoidBone, Joint>> = {};
  const add = (name: HumanoidBone, parent: Joint | undefined, offset: Vec3, lean = 0): Joint => {
    const quaternion = new Quaternion().setFromAxisAngle(
      new Vector3(1, 0, 0),
      MathUtils.degToRad(lean),
    );
    return (joints[name] = { name, parent, position: new Vector3(...offset), quaternion });
  };

  const hips = add('hips', undefined, [0, HIPS_HEIGHT, 0]);
  const spine = add('spine', hips, [0, 0.09, -0.005]);
  const chest = add('chest', spine, [0, 0.13, 0]);
  const upperChest = add('upperChest', chest, [0, 0.14, -0.005]);
  const neck = add('neck', upperChest, [0, 0.17, -0.01]);
  add('head', neck, [0, 0.095, 0.015]);

  for (const side of SIDES) {
    const out = OUTWARD[side];
    const shoulder = add(`${side}Shoulder`, upperChest, [out * 0.035, 0.115, 0]);
    const upperArm = add(`${side}UpperArm`, shoulder, [out * 0.15, -0.025, -0.005]);
    upperArm.quaternion.setFromAxisAngle(new Vector3(0, 0, out), MathUtils.degToRad(ARM_SPREAD));
    const lowerArm = add(`${side}LowerArm`, upperArm, [0, -0.29, 0], -8);
    add(`${side}Hand`, lowerArm, [0, -0.26, 0]);

    const hip: Vec3 = [out * HIP_HALF_WIDTH, -HIP_DROP, 0];
    const upperLeg = add(`${side}UpperLeg`, hips, hip, -THIGH_LEAN);
    const lowerLeg = add(`${side}LowerLeg`, upperLeg, [0, -THIGH, 0], 2 * THIGH_LEAN);
    const foot = add(`${side}Foot`, lowerLeg, [0, -SHIN, 0], -THIGH_LEAN);
    add(`${side}Toes`, foot, [0, BALL[1] - ANKLE_HEIGHT, BALL[2]]);
  }
  return joints as Joints;
}

export function buildBones(): Bones {
  const bones: Record<string, Bone> = {};
  for (const { name, parent, position, quaternion } of Object.values(restJoints())) {
    const bone = (bones[name] = new Bone());
    bone.name = name;
    bone.position.copy(position);
    bone.quaternion.copy(quaternion);
    if (parent) bones[parent.name].add(bone);
  }
  bones.hips.updateMatrixWorld(true);
  return bones as Bones;
}
