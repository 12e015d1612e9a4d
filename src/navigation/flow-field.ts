import type { Handle } from '../components/handle.ts';
import type { Vec3 } from '../math/types.ts';
import { LAYOUT } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';

const STEP_NUMBERS = LAYOUT.FlowStep.size / Int32Array.BYTES_PER_ELEMENT;
const NEXT = LAYOUT.FlowStep.fields.next.offset / Int32Array.BYTES_PER_ELEMENT;
const GOAL = LAYOUT.FlowStep.fields.goal.offset / Int32Array.BYTES_PER_ELEMENT;
/** The steps have this much room for the map to grow. */
const GROWTH = 1.25;

/**
 * The kernel's FlowField, and who reads it. A search writes over the last one as it spreads. Newer
 * steps never lead to older ones, so the field has no loops and can be read at any time.
 */
export class FlowField {
  readonly address: number;
  /** The character that its readers follow, or a point in the polygon that they are bound for. */
  readonly goal: Handle | Vec3;
  /** All who read it, and some who have had other orders since. */
  readonly readers = new Set<Handle>();
  /** The polygons on which a reader has found no fresh step. A horde has far fewer than members. */
  readonly wanted = new Set<number>();
  /** The readers who have found no polygon, perhaps because their tile is not built. */
  readonly strays = new Set<Handle>();
  /** In the world's seconds: when the last search began, and the first and last of a run that failed. */
  searchedAt = -Infinity;
  firstFailure = -Infinity;
  lastFailure = -Infinity;
  private readonly heap: Heap;
  private steps = 0;
  private count = 0;

  constructor(heap: Heap, goal: Handle | Vec3) {
    this.heap = heap;
    this.goal = goal;
    this.address = heap.create(LAYOUT.FlowField, {});
  }

  /** Call when `readers` has changed. */
  countReaders(): void {
    this.heap.write(LAYOUT.FlowField, this.address, { readerCount: this.readers.size });
  }

  setStep(polygon: number, next: number, goal: number): void {
    if (polygon >= this.count) this.grow(Math.ceil(GROWTH * (polygon + 1)));
    const at = this.steps / Int32Array.BYTES_PER_ELEMENT + polygon * STEP_NUMBERS;
    this.heap.i32[at + NEXT] = next;
    this.heap.i32[at + GOAL] = goal;
  }

  /** Whether a polygon has a fresh step towards the polygon `goal`. */
  hasStep(polygon: number, goal: number): boolean {
    const at = this.steps / Int32Array.BYTES_PER_ELEMENT + polygon * STEP_NUMBERS;
    return goal >= 0 && polygon < this.count && this.heap.i32[at + GOAL] === goal;
  }

  /** For when the map has changed. Readers keep to the steps, but ask for new ones. */
  makeStale(): void {
    const first = this.steps / Int32Array.BYTES_PER_ELEMENT + GOAL;
    for (let i = 0; i < this.count; i++) this.heap.i32[first + i * STEP_NUMBERS] = -1;
  }

  free(): void {
    if (this.steps) this.heap.free(this.steps);
    this.heap.free(this.address);
  }

  private grow(count: number): void {
    const { heap } = this;
    const { size } = LAYOUT.FlowStep;
    const steps = heap.allocate(count * size);
    heap.i32.fill(-1, steps / 4, (steps + count * size) / 4);
    heap.u8.copyWithin(steps, this.steps, this.steps + this.count * size);
    if (this.steps) heap.free(this.steps);
    heap.write(LAYOUT.FlowField, this.address, { steps, count });
    this.steps = steps;
    this.count = count;
  }
}
