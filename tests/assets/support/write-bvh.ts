import { AnimationMixer, Euler, MathUtils } from 'three';

/** The first clip of a rewritten mannequin as BVH text. */
export function toBvh({ scene, animations: [clip], nodes }, options = {}) {
  const { unit = 0.01, order = 'ZXY', newline = '\n', allPositions = false } = options;
  const numbers = (vector) => [...vector].map((value) => (value / unit).toFixed(4)).join(' ');
  const lines = ['HIERARCHY'];
  const joints = [];
  const write = (bone, indent) => {
    const moves = allPositions || bone === nodes.hips;
    const channels = [
      ...(moves ? ['X', 'Y', 'Z'].map((a) => `${a}position`) : []),
      ...order.split('').map((a) => `${a}rotation`),
    ];
    joints.push({ bone, moves });
    const offset = bone === nodes.hips ? '0 0 0' : numbers(bone.position);
    lines.push(
      `${indent}${indent ? 'JOINT' : 'ROOT'} ${bone.name}`,
      `${indent}{`,
      `${indent}\tOFFSET ${offset}`,
      `${indent}\tCHANNELS ${channels.length} ${channels.join(' ')}`,
    );
    for (const child of bone.children) write(child, `${indent}\t`);
    if (bone.children.length === 0) {
      lines.push(
        'End Site',
        '{',
        `OFFSET ${numbers(bone.position.clone().multiplyScalar(0.2))}`,
        '}',
      );
    }
    lines.push(`${indent}}`);
  };
  write(nodes.hips, '');

  const { times } = clip.tracks[0];
  lines.push('MOTION', `Frames: ${times.length}`, `Frame Time: ${times[1]}`);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(clip).play();
  for (const time of times) {
    mixer.setTime(Math.min(time, clip.duration - 1e-6));
    const values = joints.flatMap(({ bone, moves }) => {
      const euler = new Euler().setFromQuaternion(bone.quaternion, order);
      const angles = order
        .split('')
        .map((a) => MathUtils.radToDeg(euler[a.toLowerCase()]).toFixed(3));
      return moves ? [numbers(bone.position), ...angles] : angles;
    });
    lines.push(values.join(' '));
  }
  return lines.join(newline) + newline;
}
