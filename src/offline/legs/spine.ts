// The joints by which a creature curves into a turn, keeps its head level and lifts its tail.
import { quat, vec3 } from 'gl-matrix';
import { lineage } from '../../rig/evaluate.ts';
import { restPoseOf } from '../../rig/rest-pose.ts';
import { isHumanoid, type Rig } from '../../rig/rig.ts';

/** Fractions of the curve that the neck adds to the back's, and of the body's pitch that it undoes. */
const NECK_CURVE = 0.7;
const NECK_PITCH = 0.6;
/** The same for the tail, which trails along the path. */
const TAIL_CURVE = 0.5;

/** As the kernel's SpineJoint. */
export interface SpineJoint {
  readonly joint: number;
  readonly byCurve: vec3;
  readonly byPitch: vec3;
  readonly byTailLift: vec3;
}

/** None for a humanoid. */
export function spineOf(rig: Rig): SpineJoint[] {
  if (isHumanoid(rig) || rig.legs.length === 0) return [];
  const { rotations } = restPoseOf(rig);
  const share = (joints: readonly number[], curve: number, pitch = 0, lift = 0): SpineJoint[] =>
    joints.map((joint) => {
      const toParent = quat.conjugate(
        quat.create(),
        rotations[rig.parents[joint]] ?? quat.create(),
      );
      const local = (x: number, y: number): vec3 =>
        vec3.transformQuat(vec3.create(), [x / joints.length, y / joints.length, 0], toParent);
      return {
        joint,
        byCurve: local(0, curve),
        byPitch: local(pitch, 0),
        byTailLift: local(lift, 0),
      };
    });
  const forkOf = (leg: number): number[] => {
    const [left, right] = [leg, leg + 1].map((index) => lineage(rig, rig.legs[index].hip));
    return left.filter((joint) => right.includes(joint));
  };
  const [front, rear] = [forkOf(0), forkOf(rig.legs.length - 2)];
  const back = front.filter((joint) => !rear.includes(joint));
  const { head = -1, neck = head } = rig.humanoid;
  const aboveBack = lineage(rig, head).filter((joint) => joint >= neck && !front.includes(joint));
  // The rump turns half as far the other way, which leaves the shoulders over the root's line.
  const rump = back.length > 0 ? [rig.parents[back[0]]] : [];
  return [
    ...share(rump, -0.5),
    ...share(back, 1),
    ...share(aboveBack, NECK_CURVE, NECK_PITCH),
    ...share(rig.tail === undefined ? [] : [rig.tail], -TAIL_CURVE, 0, 1),
  ];
}
