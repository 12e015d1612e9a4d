import { cycle } from './curve.ts';
import { poseOf, type Foot, type Posture } from './keyed-motion.ts';
import type { Arm, Motion } from './pose.ts';
import { HIPS_HEIGHT } from './skeleton.ts';

const DURATION = 6;
const BREATHS = 2;

/** Standing at ease: breathing, and shifting the weight from one foot to the other. */
export function standing(time = 0): Posture {
  const phase = time / DURATION;
  const breath = cycle(phase * BREATHS, 0.25);
  const shift = cycle(phase, 0.25);
  const foot: Foot = [0.11, -0.02, 7, 0, 0];
  const arm = (lean: number): Arm => [
    -2 - breath,
    9.5 + 0.8 * breath + lean,
    -8,
    15 + 1.5 * breath,
    12,
  ];
  return {
    hips: [0.014 * shift, HIPS_HEIGHT - 0.004, -0.006],
    pelvis: [1, 1.5 * shift, 1.2 * shift],
    spine: [0.5 - 1.4 * breath, -shift, -2 * shift],
    head: [1.1 * breath, 3 * cycle(phase, 0.75), 0.8 * shift],
    leftFoot: foot,
    rightFoot: foot,
    leftArm: arm(shift),
    rightArm: arm(-shift),
  };
}

export function idleMotion(): Motion {
  return {
    name: 'idle',
    duration: DURATION,
    keysPerSecond: 5,
    poseAt: (time) => poseOf(standing(time)),
  };
}
