import type { Vector3 } from 'three';
import type { HumanoidBone, Leg } from '../../rig/rig.ts';

export type BoneMap = Partial<Record<HumanoidBone, number>>;
export type Side = 'left' | 'right';

export const SIDES = ['left', 'right'] as const;
export const SPINE = ['spine', 'chest', 'upperChest'] as const;
export const ARM = ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'] as const;
export const LEG = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const;
export type LimbPart = (typeof ARM)[number] | (typeof LEG)[number];

export const HUMANOID_BONES: readonly HumanoidBone[] = [
  'hips',
  ...SPINE,
  'neck',
  'head',
  ...SIDES.flatMap((side) => [...ARM, ...LEG].map((part) => `${side}${part}` as const)),
];

/** The joints of those of `bones` that were found. */
export function jointsOf(map: BoneMap, bones: readonly HumanoidBone[]): number[] {
  return bones.flatMap((bone) => map[bone] ?? []);
}

export function limbOf(side: Side, parts: readonly LimbPart[]): HumanoidBone[] {
  return parts.map((part) => `${side}${part}` as const);
}

export function hasBoth(map: BoneMap, ...parts: LimbPart[]): boolean {
  return SIDES.every((side) => jointsOf(map, limbOf(side, parts)).length === parts.length);
}

/** Left, then right, or none. */
export function legsOf(map: BoneMap): Leg[] {
  if (!hasBoth(map, 'UpperLeg', 'LowerLeg', 'Foot')) return [];
  return SIDES.map((side) => {
    const [hip, knee, ankle, toe = -1] = jointsOf(map, limbOf(side, LEG));
    return { hip, knee, ankle, toe };
  });
}

/** Thigh and shin together, as the mean of both legs. */
export function legLengthOf(map: BoneMap, points: readonly Vector3[]): number {
  const [left, right] = legsOf(map).map(
    ({ hip, knee, ankle }) =>
      points[hip].distanceTo(points[knee]) + points[knee].distanceTo(points[ankle]),
  );
  return (left + right) / 2;
}

/** The map with one pair of limbs exchanged. */
export function swapSides(map: BoneMap, parts: readonly LimbPart[]): BoneMap {
  const [left, right] = SIDES.map((side) => limbOf(side, parts));
  const other = (bone: HumanoidBone): HumanoidBone =>
    right[left.indexOf(bone)] ?? left[right.indexOf(bone)] ?? bone;
  return Object.fromEntries(
    Object.entries(map).map(([bone, joint]) => [other(bone as HumanoidBone), joint]),
  );
}
