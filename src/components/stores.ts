import type { CharacterGoals } from '../ik/character-goals.ts';
import type { Character } from '../rig/character.ts';
import { LAYOUT, MAXIMUM_GOALS, TRACKS } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import { ACTOR_BYTES, allocateActors, blockAt, type ActorBlock } from './actor-block.ts';
import type { Components } from './components.ts';

/** The neighbour grid has up to this many buckets a character, and never fewer than for 128. */
const BUCKETS_EACH = 4;

interface ArrayType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

export interface Stores extends Components {
  /** Of the kernel's Stores record. */
  readonly address: number;
  readonly capacity: number;
  /** By slot; undefined where it is free. */
  readonly entities: (number | undefined)[];
  readonly characters: (Character | undefined)[];
  /** By slot, for those that have any. */
  readonly goals: Map<number, CharacterGoals>;
  /** Its records, to be changed. This ends its glide, so the next tick takes it in full. */
  blockOf(slot: number): ActorBlock;
  /** The same, to change its pose alone. Its root goes on as it would have. */
  poseBlockOf(slot: number): ActorBlock;
  /** The same, only to be read. A glider's Motion and Stride are as they were at its last pose. */
  peekAt(slot: number): ActorBlock;
  /** For a change to the level that a glide would not notice. */
  endGlides(): void;
  /** Call when the memory has grown. */
  refreshViews(): void;
}

export function createStores(heap: Heap, capacity: number): Stores {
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
  const actors = allocateActors(heap, capacity);
  const address = heap.create(LAYOUT.Stores, {
    ...transform.at,
    paletteOffsets: palette.at.offset,
    paletteTicks: palette.at.changed,
    ...actors,
    clipTimes: playback.at.time,
    actorBytes: ACTOR_BYTES,
    neighbours: heap.create(LAYOUT.Neighbours, {
      sightings: heap.allocate(capacity * LAYOUT.Sighting.size),
      others: heap.allocate(capacity * LAYOUT.Neighbour.size),
      sorted: heap.allocate(4 * (capacity + 4)),
      starts: heap.allocate(4 * (BUCKETS_EACH * Math.max(capacity, 128) + 1)),
      gathered: heap.allocate(4 * BUCKETS_EACH * Math.max(capacity, 128)),
    }),
    zones: heap.create(LAYOUT.Zones, {}),
  });

  const endGlide = (slot: number): void => {
    const { size, fields } = LAYOUT.Pulse;
    heap.f32[(actors.pulses + slot * size + fields.gliding.offset) / 4] = 0;
    const glide = actors.glides + slot * LAYOUT.Glide.size;
    heap.f64[(glide + LAYOUT.Glide.fields.x.offset) / 8] = NaN;
  };

  const stores: Stores = {
    Transform: transform.views,
    Playback: Object.assign(playback.views, { tracks: TRACKS }),
    IkTarget: Object.assign(target.views, { goals: MAXIMUM_GOALS, position: heap.f64 }),
    Palette: Object.assign(palette.views, { matrices: heap.f32 }),
    Tint: tint.views,
    address,
    capacity,
    entities: [],
    goals: new Map(),
    characters: [],
    blockOf(slot) {
      endGlide(slot);
      return blockAt(actors, slot);
    },
    poseBlockOf(slot) {
      const block = blockAt(actors, slot);
      heap.write(LAYOUT.Glide, block.glide, { untilStep: 0 });
      heap.write(LAYOUT.Detail, block.detail, { changed: Infinity });
      return block;
    },
    peekAt: (slot) => blockAt(actors, slot),
    endGlides: () => stores.entities.forEach((_, slot) => endGlide(slot)),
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
