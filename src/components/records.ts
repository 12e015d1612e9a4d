// Where a character's private components lie in the kernel's memory. Most are side by side in one
// block, as views.as.ts lays it out. Those that every tick reads for everyone have arrays of their own.
import { LAYOUT } from '../wasm/generated.ts';
import { CACHE_LINE, alignToCacheLine } from '../wasm/heap.ts';
import type { Instance } from '../wasm/instance.ts';

type InBlock = Exclude<keyof typeof LAYOUT.BlockLayout.fields, 'end'>;

/** The address of each component that TypeScript touches. */
export type Records = Readonly<
  Record<InBlock | 'hot' | 'coast' | 'lod' | 'shared' | 'source', number>
>;

export interface RecordArrays {
  /** As in the kernel's Stores. */
  readonly fields: Readonly<
    Record<
      'blocks' | 'blockBytes' | 'hotStates' | 'coasts' | 'lods' | 'sharedPoses' | 'paletteSources',
      number
    >
  >;
  readonly recordsOf: (slot: number) => Records;
  /** Views on a slot's private components, but for its PaletteSource, whose count outlasts a character. */
  readonly bytesOf: (slot: number) => Uint8Array[];
}

export function allocateRecords({ heap, kernel }: Instance, capacity: number): RecordArrays {
  const layout = heap.allocate(LAYOUT.BlockLayout.size);
  kernel.describeBlock(layout);
  const offsetOf = (name: InBlock | 'end'): number => heap.read(LAYOUT.BlockLayout, layout, name);
  const [block, hot, coast, lod, shared, source] = [
    alignToCacheLine(offsetOf('end')),
    LAYOUT.HotState.size,
    LAYOUT.Coast.size,
    LAYOUT.Lod.size,
    LAYOUT.SharedPose.size,
    LAYOUT.PaletteSource.size,
  ].map((bytes) => {
    const start = alignToCacheLine(heap.allocate(capacity * bytes + CACHE_LINE));
    return { bytes, at: (slot: number): number => start + slot * bytes };
  });
  return {
    fields: {
      blocks: block.at(0),
      blockBytes: block.bytes,
      hotStates: hot.at(0),
      coasts: coast.at(0),
      lods: lod.at(0),
      sharedPoses: shared.at(0),
      paletteSources: source.at(0),
    },
    recordsOf: (slot) => ({
      body: block.at(slot) + offsetOf('body'),
      features: block.at(slot) + offsetOf('features'),
      signals: block.at(slot) + offsetOf('signals'),
      intent: block.at(slot) + offsetOf('intent'),
      motion: block.at(slot) + offsetOf('motion'),
      playback: block.at(slot) + offsetOf('playback'),
      gait: block.at(slot) + offsetOf('gait'),
      feet: block.at(slot) + offsetOf('feet'),
      legRecords: block.at(slot) + offsetOf('legRecords'),
      hot: hot.at(slot),
      coast: coast.at(slot),
      lod: lod.at(slot),
      shared: shared.at(slot),
      source: source.at(slot),
    }),
    bytesOf: (slot) =>
      [block, hot, coast, lod, shared].map(({ at }) => heap.u8.subarray(at(slot), at(slot + 1))),
  };
}
