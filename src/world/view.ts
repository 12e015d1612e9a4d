import { mat4 } from 'gl-matrix';
import type { Stores } from '../components/stores.ts';
import type { Camera, View, Viewing } from '../components/view.ts';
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

const FIELDS = LAYOUT.View.fields;
const NO_CAMERAS: readonly Camera[] = [];
const VOLUME_BYTES = VOLUME_PLANES * LAYOUT.Plane.size;

const clip = new Float64Array(16);
const projection = new Float64Array(16);
const terms = new Float64Array(4);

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
  heap.i32[(address + FIELDS.volumeCount.offset) / 4] = 0;
  if (!view) return;
  for (const type of state.types.values()) {
    refreshLod(type);
    fitPaletteCache(state, type);
  }
  for (const { slot } of state.stale) kernel.invalidate(slot, INVALID_PALETTE);
  for (const slot of state.debug.watched.keys()) heap.f32[viewing.requests + slot] = Infinity;
  const { camera, shadows = NO_CAMERAS } = view;
  const volumeCount = 1 + shadows.length;
  if (volumeCount > MAX_VOLUMES || !writeCamera(heap, address, view)) return;
  for (let index = 0; index < volumeCount; index++) {
    const at = (volumes + index * VOLUME_BYTES) / 4;
    const source = index === 0 ? camera : shadows[index - 1];
    if (!writeVolume(heap.f32, at, source, camera.matrixWorld.elements)) return;
  }
  heap.u8[address + FIELDS.sharesPalettes.offset] = Number(sharesPalettes);
  heap.i32[(address + FIELDS.volumeCount.offset) / 4] = volumeCount;
}

/** It runs on every tick, so it avoids `Heap.write` and `Math.hypot`, which make garbage. */
function writeCamera({ u8, f32, f64 }: Heap, address: number, { camera, height }: View): boolean {
  const lens = camera.projectionMatrix.elements;
  const place = camera.matrixWorld.elements;
  const unit = Math.sqrt(place[8] ** 2 + place[9] ** 2 + place[10] ** 2);
  const hasPerspective = lens[15] === 0;
  const focalLength = (Math.abs(lens[5]) * height) / 2 / (hasPerspective ? 1 : unit);
  const right = (1 + Math.abs(lens[8])) / lens[0];
  const top = (1 + Math.abs(lens[9])) / lens[5];
  for (let axis = 0; axis < 3; axis++) {
    f32[(address + FIELDS.forward.offset) / 4 + axis] = -place[8 + axis] / unit;
    f64[(address + FIELDS.eyeX.offset) / 8 + axis] = place[12 + axis];
  }
  f32[(address + FIELDS.focalLength.offset) / 4] = focalLength;
  f32[(address + FIELDS.cornerCosine.offset) / 4] = 1 / Math.sqrt(1 + right ** 2 + top ** 2);
  u8[address + FIELDS.hasPerspective.offset] = Number(hasPerspective);
  return focalLength > 0 && focalLength < Infinity;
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
    const row = plane >> 1;
    const sign = plane % 2 ? -1 : 1;
    for (let i = 0; i < 4; i++) terms[i] = clip[4 * i + 3] + sign * clip[4 * i + row];
    // A far plane at infinity has no normal, and holds everything.
    const length = Math.sqrt(terms[0] ** 2 + terms[1] ** 2 + terms[2] ** 2) || Infinity;
    for (let i = 0; i < 4; i++) out[at + 4 * plane + i] = terms[i] / length;
    if (!Number.isFinite(terms[0] + terms[1] + terms[2] + terms[3])) return false;
  }
  return true;
}
