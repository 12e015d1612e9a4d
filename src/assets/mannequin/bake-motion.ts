import { AnimationClip, Quaternion, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import { applyPose } from './apply-pose.ts';
import type { Motion } from './pose.ts';
import { restJoints } from './skeleton.ts';

/** Solves a motion's poses into evenly spaced joint keys. */
export function bakeMotion({ name, duration, keysPerSecond, poseAt }: Motion): AnimationClip {
  const skeleton = restJoints();
  const joints = Object.values(skeleton);
  const count = Math.round(duration * keysPerSecond) + 1;
  const times = Array.from({ length: count }, (_, key) => key / keysPerSecond);
  const positions = new Float32Array(count * 3);
  const rotations = joints.map(() => new Float32Array(count * 4));
  const previous = new Quaternion();

  times.forEach((time, key) => {
    applyPose(skeleton, poseAt(time));
    skeleton.hips.position.toArray(positions, key * 3);
    joints.forEach(({ quaternion: turn }, joint) => {
      if (key === 0) previous.identity();
      else previous.fromArray(rotations[joint], (key - 1) * 4);
      // Neighbouring keys share a hemisphere, for players that blend them component by component.
      if (turn.dot(previous) < 0) turn.set(-turn.x, -turn.y, -turn.z, -turn.w);
      turn.toArray(rotations[joint], key * 4);
    });
  });
  return new AnimationClip(name, duration, [
    new VectorKeyframeTrack('hips.position', times, positions),
    ...joints.map(
      (bone, joint) =>
        new QuaternionKeyframeTrack(`${bone.name}.quaternion`, times, rotations[joint]),
    ),
  ]);
}
