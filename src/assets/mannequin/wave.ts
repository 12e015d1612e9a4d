import { standing } from './idle.ts';
import { keyedMotion, type PostureKey } from './keyed-motion.ts';
import type { Motion } from './pose.ts';

/** The right hand goes up, waves and comes down. Nothing moves below the spine. */
export function waveMotion(): Motion {
  const waves = [0.5, 0.7, 0.9, 1.1, 1.3, 1.5].map((time, i): PostureKey => [
    time,
    { rightArm: i % 2 ? [30, 58, 52, 72, 45] : [30, 63, 50, 112, 45] },
  ]);
  const greeting = { spine: [-2, -4, -4], head: [-2, -3, 5] } as const;
  return keyedMotion('wave', standing(), [
    [0.25, { rightArm: [24, 30, 25, 88, 25] }],
    [0.5, greeting],
    ...waves,
    [1.5, greeting],
    [1.75, { rightArm: [18, 30, 25, 72, 25] }],
    [2.1, standing()],
  ]);
}
