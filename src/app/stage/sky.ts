import {
  CanvasTexture,
  Color,
  EquirectangularReflectionMapping,
  SRGBColorSpace,
  type Texture,
} from 'three';
import { element } from '../shell/dom.ts';

export const HORIZON = new Color('#dce8f2');

/** A gradient that meets the fog's colour at the horizon. */
export function createSky(): Texture {
  const canvas = element('canvas', { width: 256, height: 128 });
  const context = canvas.getContext('2d')!;
  const gradient = context.createLinearGradient(0, 0, 0, canvas.height);
  gradient.addColorStop(0, '#3f7fd0');
  gradient.addColorStop(0.36, '#6fa9e8');
  gradient.addColorStop(0.46, '#a5cbf1');
  gradient.addColorStop(0.5, HORIZON.getStyle());
  context.fillStyle = gradient;
  context.fillRect(0, 0, canvas.width, canvas.height);
  const sky = new CanvasTexture(canvas);
  sky.mapping = EquirectangularReflectionMapping;
  sky.colorSpace = SRGBColorSpace;
  return sky;
}
