// Keeps each type's cache of shared palettes in proportion to its crowd.
import type { CharacterType } from '../components/character-type.ts';
import { AFFINE_BYTES, CACHE_WAYS, LAYOUT, MAX_GAIT_FRAMES } from '../wasm/generated.ts';
import { alignToCacheLine } from '../wasm/heap.ts';
import type { WorldState } from './state.ts';

/** Fewer characters than this would seldom need the same palette. */
const MIN_CROWD = 200;
/** Bytes for each character: of its own palette and its part of the cache, and of that part at least. */
const PALETTE_BUDGET = 5800;
const MIN_CACHE_BUDGET = 1000;
/** The factor by which a crowd may grow or shrink before its cache is made again. */
const SLACK = 1.5;

/** Call before the pose systems, while the world has a view. */
export function fitPaletteCache(state: WorldState, type: CharacterType): void {
  const count = type.slots.length;
  const fitted = type.paletteCache?.crowd;
  if (fitted ? count < SLACK * fitted && fitted < SLACK * count : count < MIN_CROWD) return;
  dropPaletteCache(state, type);
  if (count < MIN_CROWD) return;

  const { heap } = state;
  const paletteBytes = type.character.rig.slotJoints.length * AFFINE_BYTES;
  const setBytes = LAYOUT.CacheSet.size + CACHE_WAYS * paletteBytes;
  const budget = count * Math.max(PALETTE_BUDGET - paletteBytes, MIN_CACHE_BUDGET);
  const setCount = Math.floor(budget / setBytes);
  const address = heap.allocate(2 * LAYOUT.CacheSet.size + setCount * setBytes);
  // The sets follow the record itself, each in one cache line.
  const sets = alignToCacheLine(address + LAYOUT.PaletteCache.size);
  const palettes = sets + setCount * LAYOUT.CacheSet.size;
  const fields = { sets, setCount, palettes, paletteBytes, maxFrames: MAX_GAIT_FRAMES };
  heap.write(LAYOUT.PaletteCache, address, fields);
  type.paletteCache = { address, crowd: count, entries: CACHE_WAYS * setCount };
  link(state, type, address);
}

export function dropPaletteCache(state: WorldState, type: CharacterType): void {
  if (!type.paletteCache) return;
  for (const slot of type.slots) state.kernel.keepPalette(slot);
  state.heap.free(type.paletteCache.address);
  type.paletteCache = undefined;
  link(state, type, 0);
}

/** Call after the pose systems, so that the caches take the palettes that were made for them. */
export function updatePaletteCaches({ kernel, activeList, types }: WorldState): void {
  kernel.storeOffers(activeList.list, activeList.count);
  for (const { paletteCache } of types.values()) {
    if (paletteCache) kernel.tunePaletteCache(paletteCache.address);
  }
}

function link({ heap }: WorldState, { address }: CharacterType, cache: number): void {
  heap.write(LAYOUT.TypeLod, heap.read(LAYOUT.CharacterType, address, 'lod'), { cache });
}
