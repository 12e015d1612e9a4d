// Pairs the joints of two humanoids, and lines up their rest poses.
import { Quaternion, type Vector3 } from 'three';
import type { HumanoidBone } from '../../rig/rig.ts';
import type { Figure } from '../figure.ts';
import { jointsOf, limbOf, SIDES, SPINE } from '../humanoid/bones.ts';
import { fingerOf, FINGERS } from '../humanoid/names.ts';
import { between, isUnder, pointsOf, swing } from '../posing.ts';

const KNUCKLES = 3;

/** A target joint that turns, in character space, as a source joint does. */
export interface Link {
  readonly from: number;
  readonly to: number;
  /** Takes the target's joint from its own rest pose to the source's. */
  readonly alignment: Quaternion;
}

/** The knuckles of one finger, from the hand outwards. */
function fingerJoints(figure: Figure, hand: number, finger: string): number[] {
  const joints = [...figure.names.keys()].filter(
    (joint) =>
      joint > hand && isUnder(figure, joint, hand) && fingerOf(figure.names[joint]) === finger,
  );
  return joints.slice(0, KNUCKLES);
}

export function linkJoints(source: Figure, target: Figure): Link[] {
  const [sourcePoints, targetPoints] = [source, target].map((f) => pointsOf(f, f.rest));
  const links: Link[] = [];
  const link = (from?: number, to?: number, alignment = new Quaternion()): void => {
    if (from !== undefined && to !== undefined) links.push({ from, to, alignment });
  };
  /** Points each bone of a chain the way that its counterpart does. The last follows along. */
  const linkChain = (from: number[], to: number[], start = new Quaternion()): Quaternion => {
    const along = (points: Vector3[], chain: number[], i: number): Vector3 =>
      between(points[chain[i]], points[chain[i + 1]]);
    let alignment = start;
    const count = Math.min(from.length, to.length);
    for (let i = 0; i < count; i++) {
      if (i + 1 < count) {
        const own = along(targetPoints, to, i).applyQuaternion(alignment);
        alignment = swing(own, along(sourcePoints, from, i)).multiply(alignment);
      }
      link(from[i], to[i], alignment);
    }
    return alignment;
  };
  const both = (bones: readonly HumanoidBone[]): [number[], number[]] => [
    jointsOf(source.humanoid, bones),
    jointsOf(target.humanoid, bones),
  ];

  // Trunks, collarbones and feet stand alike in any rest pose, so they keep their own shape.
  const upright = SIDES.flatMap((side) => limbOf(side, ['Shoulder', 'Toes']));
  for (const bone of ['hips', 'neck', 'head', ...upright] as const) {
    link(source.humanoid[bone], target.humanoid[bone]);
  }
  const [sourceSpine, targetSpine] = both(SPINE);
  targetSpine.forEach((joint, i) => {
    link(sourceSpine[Math.round(((i + 1) / targetSpine.length) * sourceSpine.length) - 1], joint);
  });

  for (const side of SIDES) {
    const leg = both(limbOf(side, ['UpperLeg', 'LowerLeg', 'Foot']));
    linkChain(...leg);
    links.pop();
    link(leg[0][2], leg[1][2]);

    const wrist = linkChain(...both(limbOf(side, ['UpperArm', 'LowerArm', 'Hand'])));
    const [[fromHand], [toHand]] = both([`${side}Hand`]);
    if (fromHand === undefined || toHand === undefined) continue;
    for (const finger of FINGERS) {
      linkChain(
        fingerJoints(source, fromHand, finger),
        fingerJoints(target, toHand, finger),
        wrist,
      );
    }
  }
  return links;
}
