// Measures how far the inputs of a pose move a character's mesh. Lengths are in character space.
import { mat4, quat, vec3 } from 'gl-matrix';
import type { Character } from '../../rig/character.ts';
import type { Clip } from '../../rig/clip.ts';
import { lineage, modelMatrices } from '../../rig/evaluate.ts';
import type { Rig } from '../../rig/rig.ts';
import type { UploadedCharacter } from '../character/upload-character.ts';
import { spineOf } from '../legs/spine.ts';
import { furthestApart, packPoints } from './extent.ts';
import { legJoints, placeOutline, samplePoses, type Outline } from './survey-motion.ts';

/** As in the kernel's TypeLod. */
export type Levers = Readonly<
  Record<'idleGap' | 'gaitGap' | 'trunkLever' | 'headLever' | 'curveLever', number>
>;

/** The matrices of one pose, and in it the points above the legs, by joint. */
interface Sample {
  readonly model: readonly mat4[];
  readonly points: readonly (readonly vec3[])[];
}

export function leversOf(
  { rig, clips }: Character,
  outline: Outline,
  { styles }: UploadedCharacter['gaits'],
): Levers {
  // Each style's idle, and then its gaits from the slowest.
  const ladders = styles.map(({ forwardClips }) =>
    forwardClips.map((clip) => sampleUpperBody(rig, outline, clips[clip])),
  );
  const gaps = ladders.map((ladder) => ladder.slice(1).map((to, i) => gapBetween(ladder[i], to)));
  const walking = ladders.flatMap((ladder) => ladder.slice(0, 2).flat());
  const greatest = (measure: (sample: Sample) => number): number =>
    Math.max(...walking.map(measure));
  const { spine = Math.max(rig.pelvis, 0), head = -1, neck = head } = rig.humanoid;
  return {
    idleGap: Math.max(0, ...gaps.flatMap((ofStyle) => ofStyle.slice(0, 1))),
    gaitGap: Math.max(0, ...gaps.flatMap((ofStyle) => ofStyle.slice(1))),
    trunkLever: greatest((sample) => reachFrom(rig, sample, spine)),
    headLever: greatest((sample) => reachFrom(rig, sample, neck)),
    curveLever: greatest((sample) => curveLeverIn(rig, sample)),
  };
}

function sampleUpperBody(rig: Rig, outline: Outline, clip: Clip | undefined): Sample[] {
  const isInLeg = legJoints(rig);
  const upper = outline.map((points, joint) => (isInLeg[joint] ? [] : points));
  return samplePoses(rig, clip).map((pose) => {
    const model = modelMatrices(rig, pose);
    return { model, points: placeOutline(upper, model) };
  });
}

/** The furthest that a point goes between any pose of one clip and any of another. */
function gapBetween(from: readonly Sample[], to: readonly Sample[]): number {
  const [first, second] = [from, to].map((all) => all.map(({ points }) => packPoints(points)));
  return Math.max(
    ...first.flatMap((points) => second.map((others) => furthestApart(points, others))),
  );
}

function originOf({ model }: Sample, joint: number): vec3 {
  return mat4.getTranslation(vec3.create(), model[joint]);
}

function rotationOf({ model }: Sample, joint: number): quat {
  return joint < 0 ? quat.create() : mat4.getRotation(quat.create(), model[joint]);
}

/** From a joint to the furthest point that turns with it; 0 for none. */
function reachFrom(rig: Rig, sample: Sample, joint: number): number {
  const carried = sample.points.filter((_, each) => lineage(rig, each).includes(joint)).flat();
  return Math.max(0, ...carried.map((point) => vec3.distance(point, originOf(sample, joint))));
}

/** The furthest that a radian of the back's curve moves a point, as every joint above it adds a share. */
function curveLeverIn(rig: Rig, sample: Sample): number {
  const spine = spineOf(rig);
  const levers = sample.points.flatMap((points, joint) => {
    const above = spine.filter((each) => lineage(rig, joint).includes(each.joint));
    return points.map((point) => {
      const moved = vec3.create();
      for (const { joint: pivot, byCurve } of above) {
        const axis = vec3.transformQuat(
          vec3.create(),
          byCurve,
          rotationOf(sample, rig.parents[pivot]),
        );
        const arm = vec3.subtract(vec3.create(), point, originOf(sample, pivot));
        vec3.add(moved, moved, vec3.cross(arm, axis, arm));
      }
      return vec3.length(moved);
    });
  });
  return Math.max(0, ...levers);
}
