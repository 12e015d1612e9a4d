import { Box3, Vector3 } from 'three';
import { expect } from 'vitest';
import { pointsOf } from '../../../src/assets/posing.ts';
import { modelMatrices, samplePose, skinPositions } from '../../../src/rig/evaluate.ts';
import { durationOf, placeOf, poseAt } from './rewrite.ts';

const PERIOD = durationOf('walk');
const WALK = Array.from({ length: 64 }, (_, i) => poseAt('walk', (PERIOD * i) / 64));

export const clipFor = ({ clips, locomotion }, role) => clips[locomotion[role]];
export const namesOf = ({ clips }) => clips.map(({ name }) => name);

/** Where each part of the body is, at rest or at a time in a clip. */
export function partsAt({ rig }, clip, time) {
  const points = pointsOf(rig, clip ? samplePose(rig, clip, time) : rig.rest);
  return Object.fromEntries(Object.entries(rig.humanoid).map(([part, j]) => [part, points[j]]));
}

export function boundsAt({ rig, meshes }, clip, time) {
  const model = modelMatrices(rig, clip ? samplePose(rig, clip, time) : rig.rest);
  return meshes.reduce(
    (box, mesh) => box.union(new Box3().setFromArray(skinPositions(rig, mesh, model))),
    new Box3(),
  );
}

/** The farthest, in metres, that any part strays from the mannequin's own walk. */
export function strayFromWalk(character, shifts = [0]) {
  const walk = clipFor(character, 'walk');
  const own = Array.from({ length: 16 }, (_, i) => partsAt(character, walk, (PERIOD * i) / 16));
  const strayAt = (shift) =>
    own.flatMap((parts, i) =>
      Object.entries(parts).map(([part, point]) =>
        point.distanceTo(placeOf(part, WALK[(4 * i + shift) % WALK.length])),
      ),
    );
  return Math.min(...shifts.map((shift) => Math.max(...strayAt(shift))));
}

/** For a cycle that was cut from a take, and so starts anywhere. */
export function strayAtBestPhase(character) {
  return strayFromWalk(character, [...WALK.keys()]);
}

/** It stands on the floor with its head up and its left at +X, and walks forwards on two legs. */
export function expectToStandAndWalk(character) {
  const { rig, locomotion } = character;
  const rest = partsAt(character);
  const leg = rest.leftUpperLeg.distanceTo(rest.leftFoot);
  const from = (a, b) => rest[b].clone().sub(rest[a]);
  expect(rig.legs).toHaveLength(2);
  expect(Math.abs(boundsAt(character).min.y)).toBeLessThan(0.03 * leg);
  expect(from('hips', 'head').angleTo(new Vector3(0, 1, 0))).toBeLessThan(0.2);
  expect(from('rightUpperLeg', 'leftUpperLeg').angleTo(new Vector3(1, 0, 0))).toBeLessThan(0.1);
  for (const { heel, tip } of locomotion.soles) {
    expect(tip[2] - rest.leftFoot.z).toBeGreaterThan(rest.leftFoot.z - heel[2]);
  }

  const gait = locomotion.gaits.find(({ clip }) => clip === locomotion.walk);
  expect(Math.abs(gait.direction)).toBeLessThan(0.1);
  expect(gait.speed).toBeGreaterThan(0.5 * leg);
  const frames = Array.from({ length: 12 }, (_, i) =>
    partsAt(character, clipFor(character, 'walk'), gait.start + (gait.period * i) / 12),
  );
  for (const side of ['left', 'right']) {
    const along = frames.map((at) => at[`${side}Foot`].z);
    expect(Math.max(...along) - Math.min(...along)).toBeGreaterThan(0.3 * leg);
    const kneeLead = frames.map(
      (at) => at[`${side}LowerLeg`].z - (at[`${side}UpperLeg`].z + at[`${side}Foot`].z) / 2,
    );
    expect(Math.max(...kneeLead)).toBeGreaterThan(0.05 * leg);
  }
}
