import {
  BufferAttribute,
  CanvasTexture,
  Mesh,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  type BufferGeometry,
  type Material,
  type MeshStandardMaterial,
  type Object3D,
} from 'three';
import { element } from '../shell/dom.ts';

const PIXELS = 256;
const DIVISIONS = 4;

/** One square metre. */
function createGridTexture(): Texture {
  const canvas = element('canvas', { width: PIXELS, height: PIXELS });
  const context = canvas.getContext('2d')!;
  context.fillStyle = '#fff';
  context.fillRect(0, 0, PIXELS, PIXELS);
  for (let line = DIVISIONS - 1; line >= 0; line--) {
    const [at, width] = [(line * PIXELS) / DIVISIONS, line === 0 ? 4 : 2];
    context.fillStyle = line === 0 ? '#cfd3d6' : '#eef0f1';
    context.fillRect(at, 0, width, PIXELS);
    context.fillRect(0, at, PIXELS, width);
  }
  const texture = new CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** Texture coordinates in metres, seen from whichever axis each vertex faces most. */
function projectMetres(geometry: BufferGeometry): void {
  const { position, normal } = geometry.attributes;
  const uv = new BufferAttribute(new Float32Array(2 * position.count), 2);
  for (let i = 0; i < position.count; i++) {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
    if (Math.abs(normal.getY(i)) > 0.3) uv.setXY(i, x, z);
    else uv.setXY(i, Math.abs(normal.getX(i)) > Math.abs(normal.getZ(i)) ? z : x, y);
  }
  geometry.setAttribute('uv', uv);
}

/** Rules a built-in level with a one-metre grid, against which a sliding foot shows. */
export function withGrid<Level extends Object3D>(level: Level, smooth = true): Level {
  const map = createGridTexture();
  map.anisotropy = smooth ? 8 : 1;
  level.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    projectMetres(object.geometry as BufferGeometry);
    (object.material as MeshStandardMaterial).map = map;
  });
  return level;
}

export function disposeMaterial(material: Material): void {
  for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  material.dispose();
}

/** Frees the GPU's copies of everything under an object. It can still be drawn again. */
export function disposeMeshes(root: Object3D): void {
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    (object.geometry as BufferGeometry).dispose();
    for (const material of [object.material as Material | Material[]].flat())
      disposeMaterial(material);
  });
}
