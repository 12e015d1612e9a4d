import { Arena } from './arena.ts';

export const CACHE_LINE = 64;
const PAGE_BYTES = 65_536;
const GROWTH = 1.25;
const PAGES_PER_MB = 2 ** 20 / PAGE_BYTES;

/** A kernel record's shape, from `LAYOUT` in generated.ts. */
export interface Layout {
  readonly size: number;
  readonly fields: Readonly<Record<string, { readonly offset: number; readonly type: string }>>;
}

/** Values for a record's fields. A vector shorter than four lanes is padded with zeros. */
export type Fields<L extends Layout> = {
  [Name in keyof L['fields']]?: L['fields'][Name]['type'] extends 'v128'
    ? ArrayLike<number>
    : number | boolean;
};

/** The kernel's memory, as TypeScript sees it. Addresses are in bytes. */
export class Heap {
  // Growth replaces these views, so read them afresh after any allocation.
  u8!: Uint8Array;
  i32!: Int32Array;
  f32!: Float32Array;
  f64!: Float64Array;
  onGrowth?: () => void;
  readonly memory: WebAssembly.Memory;
  private readonly maximumPages: number;
  private readonly arena: Arena;

  /** `maximumPages` is what the memory was made with, as it cannot be read back. */
  constructor(memory: WebAssembly.Memory, maximumPages: number, base: number) {
    this.memory = memory;
    this.maximumPages = maximumPages;
    this.arena = new Arena(base);
    this.refreshViews();
  }

  /** The end of the highest allocation. */
  get usedBytes(): number {
    return this.arena.top;
  }

  /** Zeroed, and aligned for vectors. */
  allocate(bytes: number): number {
    const address = this.arena.take(bytes);
    const neededPages = Math.ceil(this.arena.top / PAGE_BYTES);
    const pages = this.u8.length / PAGE_BYTES;
    if (neededPages > this.maximumPages) {
      this.arena.release(address);
      const limit = `${this.maximumPages / PAGES_PER_MB} MB`;
      throw new RangeError(
        `This world holds at most ${limit}, and ${bytes} more bytes do not fit.`,
      );
    }
    if (neededPages > pages) {
      const roomy = Math.min(Math.ceil(pages * GROWTH), this.maximumPages);
      this.memory.grow(Math.max(neededPages, roomy) - pages);
      this.refreshViews();
      this.onGrowth?.();
    }
    this.u8.fill(0, address, address + bytes);
    return address;
  }

  free(address: number): void {
    this.arena.release(address);
  }

  /** Allocates a copy of an array that lives outside the heap. */
  copy(array: ArrayBufferView): number {
    const address = this.allocate(array.byteLength);
    this.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  /** Allocates one record. */
  create<L extends Layout>(layout: L, fields: Fields<L>): number {
    const address = this.allocate(layout.size);
    this.write(layout, address, fields);
    return address;
  }

  /** For commands and set-up; a hot loop indexes the views with the layout's offsets. */
  write<L extends Layout>(layout: L, address: number, fields: Fields<L>): void {
    const values = fields as Record<string, ArrayLike<number> | number | boolean | undefined>;
    for (const name in values) {
      const value = values[name];
      if (value === undefined) continue;
      const { offset, type } = layout.fields[name];
      const at = address + offset;
      if (typeof value === 'object') {
        for (let lane = 0; lane < 4; lane++) this.f32[at / 4 + lane] = value[lane] ?? 0;
      } else {
        const view = this.viewOf(type);
        view[at / view.BYTES_PER_ELEMENT] = Number(value);
      }
    }
  }

  /** One scalar field, or one lane of a vector field. */
  read<L extends Layout>(layout: L, address: number, name: keyof L['fields'], lane = 0): number {
    const { offset, type } = layout.fields[name as string];
    const view = this.viewOf(type);
    return view[(address + offset) / view.BYTES_PER_ELEMENT + lane];
  }

  readVector<L extends Layout>(
    layout: L,
    address: number,
    name: keyof L['fields'],
  ): [number, number, number] {
    const at = (address + layout.fields[name as string].offset) / 4;
    return [this.f32[at], this.f32[at + 1], this.f32[at + 2]];
  }

  private viewOf(type: string): Uint8Array | Int32Array | Float32Array | Float64Array {
    if (type === 'f32' || type === 'v128') return this.f32;
    if (type === 'f64') return this.f64;
    return type === 'bool' ? this.u8 : this.i32;
  }

  private refreshViews(): void {
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}

/** Rounds a size or an address up to a whole number of cache lines. */
export function alignToCacheLine(bytes: number): number {
  return Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
}
