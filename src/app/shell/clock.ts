import type { GUI } from 'lil-gui';
import type { Keyboard } from './keyboard.ts';
import { addSetting } from './settings.ts';

const STEP = 1 / 60;
const SLOW = 0.2;
/** A slower frame slows the world down, rather than letting it leap. */
const LONGEST_TICK = 0.1;

export const CLOCK_HINTS = [
  ['P', 'pause'],
  ['.', 'step'],
  ['M', 'slow motion'],
] as const;

/** Turns a frame's real seconds into the world's; undefined means that it is not to tick. */
export type Clock = (seconds: number) => number | undefined;

export function createClock(gui: GUI, keyboard: Keyboard): Clock {
  const paused = addSetting(gui, { key: 'paused', label: 'Paused', initial: false });
  const speed = addSetting(gui, {
    key: 'speed',
    label: 'Speed',
    initial: 1,
    range: [0.05, 1, 0.05],
  });
  let steps = 0;
  const step = (): void => {
    paused.set(true);
    steps++;
  };
  gui.add({ step }, 'step').name('Single step');
  keyboard.onPress('KeyP', () => paused.set(!paused.value));
  keyboard.onPress('Period', step);
  keyboard.onPress('KeyM', () => speed.set(speed.value === 1 ? SLOW : 1));
  return (seconds) => {
    if (!paused.value) return Math.min(seconds, LONGEST_TICK) * speed.value;
    if (steps === 0) return undefined;
    steps--;
    return STEP;
  };
}
