import { jump, steer } from 'surefoot';
import { gamepadControls } from './gamepad.ts';
import type { Play } from './play.ts';
import { touchControls } from './touch-stick.ts';

/** What one device asks of the player. */
export interface Wish {
  readonly forward: number;
  readonly right: number;
  readonly run: boolean;
}

/** Sets a device up, and gives the function that reads it on each tick. */
export type Device = (play: Play, onJump: () => void) => (dt: number) => Wish | undefined;

const keyboardControls: Device = ({ scene, camera }, onJump) => {
  const { keyboard } = scene.shell;
  scene.hints.unshift(['WASD / arrows', 'walk'], ['Shift', 'run'], ['Space', 'jump']);
  keyboard.onPress('Space', onJump, scene.signal);
  // Space would press again whatever was last clicked.
  const dropFocus = ({ detail, target }: MouseEvent): void => {
    const isPressable = target instanceof Element && target.closest('button, label, summary');
    const { activeElement } = document;
    if (detail > 0 && isPressable && activeElement?.matches('button, summary, [type=checkbox]')) {
      (activeElement as HTMLElement).blur();
    }
  };
  addEventListener('click', dropFocus, { signal: scene.signal });

  // The free camera flies by the letters, which leaves the arrows to the player.
  const keys = (arrow: string, letter: string): string[] =>
    camera.mode.value === 'free' ? [arrow] : [arrow, letter];
  return () => ({
    forward: keyboard.axis(keys('ArrowUp', 'KeyW'), keys('ArrowDown', 'KeyS')),
    right: keyboard.axis(keys('ArrowRight', 'KeyD'), keys('ArrowLeft', 'KeyA')),
    run: keyboard.isHeld('ShiftLeft', 'ShiftRight'),
  });
};

/** Steers the player by whichever of the keyboard, a gamepad and the touch stick is in use. */
export function addControls(play: Play): void {
  const { scene, world, player, camera } = play;
  const onJump = (): void => jump(world, player);
  const devices = [keyboardControls, gamepadControls, touchControls].map((device) =>
    device(play, onJump),
  );
  scene.beforeTick.push((dt) => {
    const wishes = devices.map((read) => read(dt));
    const wish = wishes.find((each) => each?.forward || each?.right) ?? { forward: 0, right: 0 };
    steer(world, player, { ...wish, cameraHeading: camera.placement.heading });
  });
}
