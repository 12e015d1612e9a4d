import { vec3 } from 'gl-matrix';
import { lineage } from '../rig/evaluate.ts';
import type { Rig } from '../rig/rig.ts';
import type { Survey } from './survey.ts';

/** Whether a slot's vertices stay within `tolerance` in every pose when another carries them. */
function canCarry(survey: Survey, carrier: number, slot: number, tolerance: number): boolean {
  const [own, carried] = [vec3.create(), vec3.create()];
  return survey.palettes.every((palette) =>
    survey.hulls[slot].every((point) => {
      vec3.transformMat4(own, point, palette[slot]);
      vec3.transformMat4(carried, point, palette[carrier]);
      return vec3.sqrDist(own, carried) <= tolerance ** 2;
    }),
  );
}

/**
 * For each palette slot, the slot that stands in for it: itself, or an ancestor's that moves its
 * vertices to within `tolerance` metres of the same place.
 */
export function mergeBones(rig: Rig, survey: Survey, tolerance: number): Int32Array {
  const carriers = Int32Array.from(rig.slotJoints, (_, slot) => slot);
  // IK bends these further than any clip shows.
  const { leftUpperArm, leftLowerArm, rightUpperArm, rightLowerArm } = rig.humanoid;
  const limbs = new Set([
    ...rig.legs.flatMap(({ hip, knee }) => [hip, knee]),
    leftUpperArm,
    leftLowerArm,
    rightUpperArm,
    rightLowerArm,
  ]);
  const kept: number[] = [];
  for (const slot of survey.usedSlots) {
    const joint = rig.slotJoints[slot];
    const ancestors = lineage(rig, joint);
    const depth = (other: number): number => ancestors.indexOf(rig.slotJoints[other]);
    const nearest = kept.reduce((a, b) => (depth(b) > depth(a) ? b : a), kept[0]);
    const mergeable = !limbs.has(joint) && kept.length > 0 && depth(nearest) >= 0;
    if (mergeable && canCarry(survey, nearest, slot, tolerance)) carriers[slot] = nearest;
    else kept.push(slot);
  }
  return carriers;
}
