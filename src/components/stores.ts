import {
  LAYOUT,
  MAXIMUM_GOALS,
  MIN_GRID_CROWD,
  STORES_ADDRESS,
  TRACKS,
} from '../wasm/generated.ts';
import type { Instance } from '../wasm/instance.ts';
import type { Components } from './components.ts';
import type { Handle } from './handle.ts';
import { allocateRecords, type RecordArrays } from './records.ts';

/** The neighbour grid has up to this many buckets a character. */
const BUCKETS_EACH = 4;

interface ArrayType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** The arrays that hold every character of a world, by slot. */
export interface Stores extends Components, Pick<RecordArrays, 'recordsOf' | 'bytesOf'> {
  /** Of the kernel's NeighbourGrid and Level. */
  readonly grid: number;
  readonly level: number;
  readonly capacity: number;
  /** By slot; undefined where it is free. */
  readonly entities: (number | undefined)[];
  /** By slot; undefined where it is free. */
  readonly handles: (Handle | undefined)[];
  /** The index in `heap.i32` of an array by slot: the address of a PackedAppearance, or 0 for one that is drawn as its file has it. */
  readonly appearances: number;
  /** Call when the memory has grown. */
  refreshViews(): void;
}

/** After the characters' slots come `standIns` more, which have private components only. */
export function createStores(instance: Instance, capacity: number, standIns: number): Stores {
  const { heap } = instance;
  const refreshers: (() => void)[] = [];
  const component = <Types extends Record<string, ArrayType<unknown>>>(types: Types, each = 1) => {
    const views: Record<string, unknown> = {};
    const addresses: Record<string, number> = {};
    for (const [name, Type] of Object.entries(types)) {
      addresses[name] = heap.allocate(capacity * each * Type.BYTES_PER_ELEMENT);
      refreshers.push(() => {
        views[name] = new Type(heap.memory.buffer, addresses[name], capacity * each);
      });
    }
    type Views = { [Name in keyof Types]: Types[Name] extends { prototype: infer V } ? V : never };
    return { views: views as Views, at: addresses as Record<keyof Types, number> };
  };

  const [F32, F64] = [Float32Array, Float64Array];
  const transform = component({ x: F64, y: F64, z: F64, heading: F32, scale: F32 });
  const playback = component(
    { clip: Int32Array, time: F32, weight: F32, speed: F32, loop: Uint8Array },
    TRACKS,
  );
  const target = component({ bone: Int32Array, weight: F32 }, MAXIMUM_GOALS);
  const place = component({ position: F64 }, 3 * MAXIMUM_GOALS);
  const palette = component({ offset: Int32Array, changed: Uint32Array });
  const tint = component({ r: F32, g: F32, b: F32 });
  const { fields, recordsOf, bytesOf } = allocateRecords(instance, capacity + standIns);
  const appearances = heap.allocate(4 * capacity);
  heap.write(LAYOUT.Stores, STORES_ADDRESS, {
    ...transform.at,
    ...tint.at,
    appearances,
    paletteOffsets: palette.at.offset,
    paletteTicks: palette.at.changed,
    ...fields,
    clipTimes: playback.at.time,
  });
  const buckets = BUCKETS_EACH * Math.max(capacity, MIN_GRID_CROWD);
  const grid = heap.create(LAYOUT.NeighbourGrid, {
    bounds: heap.allocate(capacity * LAYOUT.NeighbourBounds.size),
    neighbours: heap.allocate(capacity * LAYOUT.Neighbour.size),
    watched: heap.allocate(4 * capacity),
    alerts: heap.allocate(capacity),
    sorted: heap.allocate(4 * (capacity + 4)),
    starts: heap.allocate(4 * (buckets + 1)),
    gathered: heap.allocate(4 * buckets),
  });

  const stores: Stores = {
    Transform: transform.views,
    Playback: Object.assign(playback.views, { tracks: TRACKS }),
    IkTarget: Object.assign(target.views, { goals: MAXIMUM_GOALS, position: heap.f64 }),
    Palette: Object.assign(palette.views, { matrices: heap.f32 }),
    Tint: tint.views,
    grid,
    level: heap.create(LAYOUT.Level, {}),
    capacity,
    entities: [],
    handles: [],
    appearances: appearances / 4,
    recordsOf,
    bytesOf,
    refreshViews() {
      for (const refresh of refreshers) refresh();
      stores.IkTarget.position = place.views.position;
      stores.Palette.matrices = heap.f32;
    },
  };
  stores.refreshViews();
  stores.IkTarget.bone.fill(-1);
  return stores;
}
