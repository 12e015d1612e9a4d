import { element } from '../shell/dom.ts';
import type { Device, Wish } from './controls.ts';

/** In radii of the stick: dragging past its rim runs. */
const RUN_FROM = 1.15;
const FURTHEST = 1.3;

/** A stick and a jump button, which the style sheet shows on touch screens. */
export const touchControls: Device = ({ scene }, onJump) => {
  const knob = element('div', {});
  const stick = element('div', { id: 'stick' }, knob);
  const button = element('button', { id: 'jump', onpointerdown: onJump }, 'Jump');
  const controls = element('div', { id: 'touch' }, stick, button);
  document.body.append(controls);
  scene.onEnd(() => controls.remove());

  let wish: Wish | undefined;
  stick.onpointerdown = stick.onpointermove = ({ type, pointerId, clientX, clientY }) => {
    if (type === 'pointerdown') stick.setPointerCapture(pointerId);
    if (!stick.hasPointerCapture(pointerId)) return;
    const { left, top, width } = stick.getBoundingClientRect();
    const radius = width / 2;
    const [right, down] = [(clientX - left) / radius - 1, (clientY - top) / radius - 1];
    const push = Math.hypot(right, down);
    wish = { forward: -down, right, run: push > RUN_FROM };
    const pixels = radius * Math.min(1, FURTHEST / push);
    knob.style.translate = `${right * pixels}px ${down * pixels}px`;
  };
  stick.onlostpointercapture = () => {
    wish = undefined;
    knob.style.translate = '';
  };
  return () => wish;
};
