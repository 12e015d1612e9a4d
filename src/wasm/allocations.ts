import type { Fields, Heap, Layout } from './heap.ts';

/** Memory that is taken piece by piece and freed all at once. */
export class Allocations {
  readonly heap: Heap;
  private readonly addresses: number[] = [];

  constructor(heap: Heap) {
    this.heap = heap;
  }

  allocate(bytes: number): number {
    return this.keep(this.heap.allocate(bytes));
  }

  copy(array: ArrayBufferView): number {
    return this.keep(this.heap.copy(array));
  }

  create<L extends Layout>(layout: L, fields: Fields<L> = {}): number {
    return this.keep(this.heap.create(layout, fields));
  }

  /** An array of records. */
  createEach<L extends Layout>(layout: L, records: readonly Fields<L>[]): number {
    const address = this.allocate(layout.size * records.length);
    records.forEach((fields, i) => this.heap.write(layout, address + i * layout.size, fields));
    return address;
  }

  free(): void {
    for (const address of this.addresses.splice(0)) this.heap.free(address);
  }

  private keep(address: number): number {
    this.addresses.push(address);
    return address;
  }
}
