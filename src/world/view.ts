import { mat4, vec3 } from 'gl-matrix';
import type { Stores } from '../components/stores.ts';
import type { Camera, Viewing } from '../components/view.ts';
import { refreshLod } from '../offline/lod/upload-lod.ts';
import {
  INVALID_PALETTE,
  LAYOUT,
  MAX_VOLUMES,
  VOLUME_PLANES,
  STORES_ADDRESS,
} from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import { fitPaletteCache } from './palette-cache.ts';
import type { WorldState } from './state.ts';

const NO_CAMERAS: readonly Camera[] = [];
const VOLUME_BYTES = VOLUME_PLANES * LAYOUT.Plane.size;

const clip = new Float64Array(16);
const projection = new Float64Array(16);
const terms = new Float64Array(4);
const forward = vec3.create();

export function createViewing(heap: Heap, stores: Stores): Viewing {
  const volumes = heap.allocate(MAX_VOLUMES * VOLUME_BYTES);
  const address = heap.create(LAYOUT.View, { volumes });
  const [errors, requests] = [0, 1].map(() => heap.allocate(4 * stores.capacity));
  heap.write(LAYOUT.Stores, STORES_ADDRESS, { poseErrors: errors, sizeRequests: requests });
  return { view: null, address, volumes, errors: errors / 4, requests: requests / 4 };
}

/** Tells the kernel where the cameras are now. A degenerate camera turns LOD off for the tick. */
export function uploadView(state: WorldState, sharesPalettes: boolean): void {
  const { heap, kernel, viewing } = state;
  const { view, address, volumes } = viewing;
  heap.i32[(address + LAYOUT.View.fields.volumeCount.offset) / 4] = 0;
  if (!view) return;
  for (const type of state.types.values()) {
    refreshLod(type);
    fitPaletteCache(state, type);
  }
  for (const { slot } of state.stale) kernel.invalidate(slot, INVALID_PALETTE);
  for (const slot of state.debug.watched.keys()) heap.f32[viewing.requests + slot] = Infinity;
  const { camera, height, shadows = NO_CAMERAS } = view;
  const [lens, place] = [camera.projectionMatrix.elements, camera.matrixWorld.elements];
  const unit = vec3.length(vec3.set(forward, place[8], place[9], place[10]));
  const hasPerspective = lens[15] === 0;
  const focalLength = (Math.abs(lens[5]) * height) / 2 / (hasPerspective ? 1 : unit);
  const volumeCount = 1 + shadows.length;
  if (!(focalLength > 0 && focalLength < Infinity) || volumeCount > MAX_VOLUMES) return;
  for (let index = 0; index < volumeCount; index++) {
    const at = (volumes + index * VOLUME_BYTES) / 4;
    if (!writeVolume(heap.f32, at, index === 0 ? camera : shadows[index - 1], place)) return;
  }
  const edge = (scale: number, shift: number): number => (1 + Math.abs(shift)) / scale;
  heap.write(LAYOUT.View, address, {
    forward: vec3.scale(forward, forward, -1 / unit),
    eyeX: place[12],
    eyeY: place[13],
    eyeZ: place[14],
    focalLength,
    hasPerspective,
    sharesPalettes,
    cornerCosine: 1 / Math.hypot(1, edge(lens[0], lens[8]), edge(lens[5], lens[9])),
    volumeCount,
  });
}

/** Writes the planes of a frustum. Depth from -1 to 1 includes every other convention's range. */
function writeVolume(
  out: Float32Array,
  at: number,
  camera: Camera,
  eye: ArrayLike<number>,
): boolean {
  projection.set(camera.projectionMatrix.elements);
  clip.set(camera.matrixWorld.elements);
  for (let i = 12; i < 15; i++) clip[i] -= eye[i];
  if (!mat4.invert(clip, clip)) return false;
  mat4.multiply(clip, projection, clip);
  // Each plane is the clip matrix's last row, plus or minus another.
  for (let plane = 0; plane < VOLUME_PLANES; plane++) {
    const [row, sign] = [plane >> 1, plane % 2 ? -1 : 1];
    for (let i = 0; i < 4; i++) terms[i] = clip[4 * i + 3] + sign * clip[4 * i + row];
    // A far plane at infinity has no normal, and holds everything.
    const length = Math.hypot(terms[0], terms[1], terms[2]) || Infinity;
    for (let i = 0; i < 4; i++) out[at + 4 * plane + i] = terms[i] / length;
  }
  return clip.every(Number.isFinite);
}
