// Motion capture often has no pose that stands. This makes one from the motion itself.
import { Quaternion, Vector3, type Matrix4 } from 'three';
import { JOINT_STRIDE, ROTATION, SCALE } from '../../rig/rig.ts';
import type { Skeleton } from '../convert/skeleton.ts';
import { between, createPoser, frameOf, isUnder, matricesOf, pointsOf } from '../posing.ts';
import { positionOf, swing } from '../posing.ts';
import { legsOf, type BoneMap } from './bones.ts';
import { postureOf } from './posture.ts';

/** The share of the poses that are taken as the tallest, or as those with a foot flat. */
const TYPICAL = 0.25;

function lowestBy<T>(items: readonly T[], score: (item: T) => number): T[] {
  const ranked = items.map((item) => ({ item, by: score(item) })).sort((a, b) => a.by - b.by);
  return ranked.slice(0, Math.ceil(TYPICAL * items.length)).map(({ item }) => item);
}

/** The first pose, with each joint below the hips at its mean over all of them. */
function meanPose(skeleton: Skeleton, hips: number, poses: readonly Float32Array[]): Float32Array {
  const mean = poses[0].slice();
  skeleton.parents.forEach((parent, joint) => {
    if (!isUnder(skeleton, parent, hips)) return;
    const start = joint * JOINT_STRIDE;
    const [position, rotation] = [new Vector3(), new Quaternion()];
    poses.forEach((pose, i) => {
      position.lerp(new Vector3().fromArray(pose, start), 1 / (i + 1));
      rotation.slerp(new Quaternion().fromArray(pose, start + ROTATION), 1 / (i + 1));
    });
    mean.set([...position, ...rotation].slice(0, SCALE), start);
  });
  return mean;
}

/** A pose that stands along `up` and faces `forward`, on straight legs and flat feet. */
export function standFromMotion(
  skeleton: Skeleton,
  map: BoneMap,
  poses: readonly Float32Array[],
  up: Vector3,
  forward: Vector3,
): Float32Array {
  const frames = poses.map((pose) => {
    const matrices = matricesOf(skeleton, pose);
    return { pose, matrices, posture: postureOf(map, matrices.map(positionOf)) };
  });
  const tallest = lowestBy(frames, ({ posture }) => -posture.legs.dot(up) - posture.trunk.dot(up));
  const mean = meanPose(
    skeleton,
    map.hips!,
    tallest.map(({ pose }) => pose),
  );
  const [points, matrices] = [pointsOf(skeleton, mean), matricesOf(skeleton, mean)];
  const standing = frameOf(up, forward);
  const uprightFrom = (top: Vector3, front: Vector3): Quaternion =>
    standing.clone().multiply(frameOf(top, front).invert());

  const { trunk, left } = postureOf(map, points);
  const body = uprightFrom(trunk, left.cross(trunk));
  const turns = new Map([[map.hips!, body]]);
  for (const { hip, knee, ankle, toe } of legsOf(map)) {
    for (const [joint, end] of [
      [hip, knee],
      [knee, ankle],
    ]) {
      const before = turns.get(hip) ?? body;
      const upward = between(points[end], points[joint]).applyQuaternion(before);
      turns.set(joint, swing(upward, up).multiply(before));
    }
    const flat = lowestBy(frames, (frame) => positionOf(frame.matrices[ankle]).dot(up));
    for (const joint of toe < 0 ? [ankle] : [ankle, toe]) {
      const toMean = (now: Matrix4[]): Matrix4 =>
        now[joint].clone().invert().premultiply(matrices[joint]);
      const [top, front] = [new Vector3(), new Vector3()];
      for (const { matrices: now, posture } of flat) {
        top.add(up.clone().transformDirection(toMean(now)));
        front.add(posture.forward.clone().transformDirection(toMean(now)));
      }
      turns.set(joint, uprightFrom(top, front));
    }
  }
  return createPoser(skeleton, mean)(turns);
}
