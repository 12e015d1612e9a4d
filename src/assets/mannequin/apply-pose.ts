import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { rotation, type Angles, type Arm, type Leg, type Pose, type Prop } from './pose.ts';
import { OUTWARD, SIDES, type Joint, type Joints, type Side } from './skeleton.ts';

/** The share of its length to which a limb may stretch: about 5 degrees short of straight. */
const FULL_REACH = 0.999;

type Limb = readonly [upper: Joint, lower: Joint, end: Joint];

/** In character space. */
function placeOf(joint: Joint): Vector3 {
  const place = joint.position.clone();
  for (let above = joint.parent; above; above = above.parent) {
    place.applyQuaternion(above.quaternion).add(above.position);
  }
  return place;
}

function turnOf(joint?: Joint): Quaternion {
  return joint ? turnOf(joint.parent).multiply(joint.quaternion) : new Quaternion();
}

/** Turns a rotation written for the left side into that of `side`. */
function onSide(side: Side, turn: Quaternion): Quaternion {
  return turn.set(turn.x, turn.y * OUTWARD[side], turn.z * OUTWARD[side], turn.w);
}

function shareAmong(joints: readonly Joint[], [pitch, yaw, roll]: Angles): void {
  const share = 1 / joints.length;
  for (const joint of joints)
    joint.quaternion.copy(rotation(pitch * share, yaw * share, roll * share));
}

/**
 * The local rotations that put a limb's end at `target`, turned as `endTurn`, with the middle
 * joint hinged about `hinge` as nearly as can be. A knee folds by +1, and an elbow by -1.
 */
function solveLimb(
  [upper, lower, end]: Limb,
  goal: { target: Vector3; endTurn: Quaternion; hinge: Vector3; fold: 1 | -1 },
): Quaternion[] {
  const [near, far] = [lower.position.length(), end.position.length()];
  const up = placeOf(upper).sub(goal.target);
  const span = Math.min(up.length(), (near + far) * FULL_REACH);
  const angleBeside = (side: number, opposite: number): number =>
    MathUtils.radToDeg(Math.acos((side ** 2 + span ** 2 - opposite ** 2) / (2 * side * span)));
  const lead = goal.fold * angleBeside(near, far);
  const bend = lead + goal.fold * angleBeside(far, near);

  const across = goal.hinge.projectOnPlane(up.normalize()).normalize();
  const basis = new Matrix4().makeBasis(across, up, across.clone().cross(up));
  const upperTurn = new Quaternion().setFromRotationMatrix(basis).multiply(rotation(-lead, 0, 0));
  const lowerTurn = upperTurn.clone().multiply(rotation(bend, 0, 0));
  const parentTurn = turnOf(upper.parent);
  return [
    parentTurn.invert().multiply(upperTurn),
    rotation(bend, 0, 0),
    lowerTurn.invert().multiply(goal.endTurn),
  ];
}

function poseLeg(joints: Joints, side: Side, [x, y, z, pitch, turnOut, toes]: Leg): void {
  const limb: Limb = [joints[`${side}UpperLeg`], joints[`${side}LowerLeg`], joints[`${side}Foot`]];
  const turns = solveLimb(limb, {
    target: new Vector3(x * OUTWARD[side], y, z),
    endTurn: onSide(side, rotation(pitch, turnOut, 0)),
    hinge: new Vector3(1, 0, 0).applyQuaternion(onSide(side, rotation(0, turnOut * 0.7, 0))),
    fold: 1,
  });
  limb.forEach((joint, i) => joint.quaternion.copy(turns[i]));
  joints[`${side}Toes`].quaternion.copy(rotation(-toes, 0, 0));
}

function poseArm(joints: Joints, side: Side, arm: Arm, prop?: Prop): void {
  const [forwards, outwards, turnOut, elbow, palm] = arm;
  const limb: Limb = [joints[`${side}UpperArm`], joints[`${side}LowerArm`], joints[`${side}Hand`]];
  // The collar bone follows the arm a little, as it does in life.
  const collar = rotation(0, -0.12 * forwards, 0.18 * (outwards - 15));
  const swing = rotation(-forwards, 0, outwards).multiply(rotation(0, turnOut, 0));
  limb[0].quaternion.copy(onSide(side, swing.premultiply(collar.clone().invert())));
  joints[`${side}Shoulder`].quaternion.copy(onSide(side, collar));
  limb[1].quaternion.copy(rotation(-elbow, 0, 0));
  limb[2].quaternion.copy(onSide(side, rotation(0, -palm, 0)));
  if (!prop || prop[4] === 0) return;

  const [x, y, z, fingersOut, weight] = prop;
  const palmDown = rotation(-90, fingersOut, 0).multiply(rotation(0, -90, 0));
  const turns = solveLimb(limb, {
    target: new Vector3(x * OUTWARD[side], y, z),
    endTurn: onSide(side, palmDown),
    hinge: new Vector3(1, 0, 0).applyQuaternion(turnOf(limb[0])),
    fold: -1,
  });
  limb.forEach((joint, i) => joint.quaternion.slerp(turns[i], weight));
}

/** Sets every joint's rotation, and the position of the hips. */
export function applyPose(joints: Joints, pose: Pose): void {
  joints.hips.position.set(...pose.hips);
  shareAmong([joints.hips], pose.pelvis);
  shareAmong([joints.spine, joints.chest, joints.upperChest], pose.spine);
  shareAmong([joints.neck, joints.head], pose.head);
  for (const side of SIDES) {
    poseLeg(joints, side, pose[`${side}Leg`]);
    poseArm(joints, side, pose[`${side}Arm`], pose[`${side}Prop`]);
  }
}
