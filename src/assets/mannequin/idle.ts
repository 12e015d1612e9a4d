import { cycle } from './curve.ts';
import { planted, type Arm, type Motion, type Pose } from './pose.ts';
import { HIPS_HEIGHT } from './skeleton.ts';

const DURATION = 6;
const BREATHS = 2;

/** Standing at ease: breathing, and shifting the weight from one foot to the other. */
export function idlePose(time: number): Pose {
  const phase = time / DURATION;
  const breath = cycle(phase * BREATHS, 0.25);
  const shift = cycle(phase, 0.25);
  const foot = planted(0.11, -0.02, 7);
  const arm = (lean: number): Arm => [
    -2 - breath,
    8 + 0.8 * breath + lean,
    -8,
    15 + 1.5 * breath,
    12,
  ];
  return {
    hips: [0.014 * shift, HIPS_HEIGHT - 0.006, 0.004],
    pelvis: [1, 1.5 * shift, 1.2 * shift],
    spine: [0.5 - 1.4 * breath, -shift, -2 * shift],
    head: [1.1 * breath, 3 * cycle(phase, 0.75), 0.8 * shift],
    leftLeg: foot,
    rightLeg: foot,
    leftArm: arm(shift),
    rightArm: arm(-shift),
  };
}

export function idleMotion(): Motion {
  return { name: 'idle', duration: DURATION, keysPerSecond: 10, poseAt: idlePose };
}
