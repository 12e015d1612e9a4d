// One texture of a crowd, and the kernel's records of what it holds. A palette stays in it from frame
// to frame, in one of two rings, so only those that have changed are uploaded.
import { Vector3 } from 'three';
import { Allocations } from '../wasm/allocations.ts';
import { DRAW_GROUPS, LAYOUT, MAX_MESH_LEVELS } from '../wasm/generated.ts';
import { CASTING_ONLY, SEEN_AND_CASTING, SEEN_ONLY } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import { PaletteTexture } from './palette-texture.ts';
import { TEXEL_BYTES, type Pass } from './record-layout.ts';

const { Drawn, Resident, Ring } = LAYOUT;

/** The texels of the records, of characters' own palettes, and of shared ones. */
export type Sizes = readonly [records: number, own: number, shared: number];

/** How many frames' worth each part is given, if palettes are to stay, and the least that it can do with. */
const KEEPING: Sizes = [1, 3, 4];
const MIN_FRAMES: Sizes = [1, 2, 2];
const NOT_KEEPING: Sizes = [1, 1, 1];
/** When the parts are laid out again: the factor that each is given to spare, and the least of its old size. */
const HEADROOM = 1.4;
const SHRINKING = 0.7;
/** A float counts texels exactly up to 2 ** 24, and rounding up to whole layers adds under 2%. */
const MAX_TEXELS = 0.98 * 2 ** 24;

export class PackedCrowd {
  readonly texture = new PaletteTexture();
  /** Positions are measured from here, near the camera, which keeps the GPU's floats precise. */
  readonly origin = new Vector3();
  /** Of each group of each level. */
  readonly counts = new Int32Array(MAX_MESH_LEVELS * DRAW_GROUPS);
  /** The addresses of the kernel's Drawns, and of its Rings for own and for shared palettes. */
  drawn = 0;
  rings: readonly [own: number, shared: number] = [0, 0];

  private memory?: Allocations;
  /** The Residents that each ring has. */
  private residents = [0, 0];
  private sizes: Sizes = [0, 0, 0];
  /** Stands for the GPU context that has been given the palettes. */
  private context?: object;

  /** How many of a level's characters a pass draws. */
  count(pass: Pass, level: number): number {
    const only = pass === 'main' ? SEEN_ONLY : CASTING_ONLY;
    return (
      this.counts[level * DRAW_GROUPS + only] + this.counts[level * DRAW_GROUPS + SEEN_AND_CASTING]
    );
  }

  /** Makes the kernel's records, for a world of `slots` and a cache of `entries`. */
  prepare(heap: Heap, slots: number, entries: number): void {
    if (this.memory && entries === this.residents[1]) return;
    const [old, oldDrawn] = [this.memory, this.drawn];
    const memory = (this.memory = new Allocations(heap));
    const ring = (count: number): number =>
      memory.create(Ring, { residents: memory.allocate((count + 1) * Resident.size) });
    this.drawn = memory.allocate(slots * Drawn.size);
    this.rings = [ring(slots), ring(entries)];
    this.residents = [slots, entries];
    this.context = undefined;
    if (old) heap.u8.copyWithin(this.drawn, oldDrawn, oldDrawn + slots * Drawn.size);
    old?.free();
  }

  /** Makes room for one frame. Palettes are kept if `mayKeep`, and for as long as `context` is the same. */
  reserve(heap: Heap, frame: Sizes, mayKeep: boolean, context: object): void {
    const total = (factors: Sizes): number =>
      frame.reduce((sum, size, i) => sum + size * factors[i], 0);
    const keeps =
      mayKeep && this.texture.uploadsLayers && 2 * HEADROOM * total(KEEPING) < MAX_TEXELS;
    const factors = keeps ? KEEPING : NOT_KEEPING;
    const fits = frame.every(
      (size, i) => size * (keeps ? MIN_FRAMES : factors)[i] <= this.sizes[i],
    );
    if (!fits) {
      const headroom = Math.max(Math.min(HEADROOM, MAX_TEXELS / total(factors)), 1);
      const [records, own, shared] = this.texture.resize(
        frame.map((size, i) =>
          Math.max(size * factors[i] * headroom, keeps ? SHRINKING * this.sizes[i] : 0),
        ),
      );
      this.sizes = [records, own, shared];
    }
    if (!fits || !keeps || context !== this.context) this.emptyRings(heap);
    this.context = context;
    this.texture.beginFrame();
  }

  /** Copies what the kernel has appended to a ring into the texture. */
  flush(heap: Heap, ring: number): void {
    const read = (name: keyof typeof Ring.fields): number => heap.read(Ring, ring, name);
    const [start, head, appended, staging] = [
      read('start'),
      read('head'),
      read('appended'),
      read('staging'),
    ];
    const beforeEnd = Math.max(appended - head, 0);
    const rest = appended - beforeEnd;
    this.texture.write(start + read('size') - beforeEnd, heap.f32, staging, beforeEnd);
    this.texture.write(start + head - rest, heap.f32, staging + beforeEnd * TEXEL_BYTES, rest);
  }

  dispose(): void {
    this.texture.dispose();
    this.memory?.free();
    this.memory = undefined;
  }

  private emptyRings(heap: Heap): void {
    const [records, own, shared] = this.sizes;
    const emptied = { isEmptied: true, layerSize: this.texture.layerTexels };
    heap.write(Ring, this.rings[0], { start: records, size: own, ...emptied });
    heap.write(Ring, this.rings[1], { start: records + own, size: shared, ...emptied });
  }
}
