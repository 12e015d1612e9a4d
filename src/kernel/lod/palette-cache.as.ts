// Finds and stores shared palettes. Threads only look things up. The main thread stores, in the order
// of the active list and when they have all finished, so the contents never depend on their timing.
import { CACHE_WAYS, CacheSet, PaletteCache } from '../../components/palette.as';
import { itemAt, recordAt, setItem } from '../math/memory.as';
import { clamp } from '../math/scalar.as';
import { MAX_GAIT_FRAMES } from './constants.as';

/** Ticks for which a claim keeps an entry. Whoever still shows it must then claim it again. */
export const CLAIM_TICKS: u32 = 8;
/** The fraction of its entries that a cache may replace on a tick. Any more would be gone before they are used again. */
const MAX_TURNOVER: f32 = 0.025;
/** The factor by which `maxFrames` changes on each tick, and the least that it comes to. */
const TUNING: f32 = 1.01;
const MIN_GAIT_FRAMES: f32 = 8;
/** The odd number nearest to 2 ** 64 over the golden ratio. */
const MULTIPLIER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

// inline
export function hashIn(hash: u64, bits: u64): u64 {
  const product: u64 = (hash ^ bits) * MULTIPLIER;
  return product ^ (product >> 29);
}

/** The entry that has a tag, or -1. */
// inline
export function findEntry(cache: PaletteCache, tag: u64): i32 {
  const index = setIndexOf(cache, tag);
  const set = recordAt<CacheSet>(cache.sets, index);
  const low = i64x2.bitmask(i64x2.eq(set.lowTags, i64x2.splat(tag)));
  const ways = low | (i64x2.bitmask(i64x2.eq(set.highTags, i64x2.splat(tag))) << 2);
  return ways === 0 ? -1 : index * CACHE_WAYS + ctz<i32>(ways);
}

/** Keeps an entry for `CLAIM_TICKS`. Gives the tick on which it was made. */
// inline
export function claimEntry(cache: PaletteCache, entry: i32, tick: u32): u32 {
  const set = changetype<usize>(recordAt<CacheSet>(cache.sets, entry >> 2));
  const way = entry & (CACHE_WAYS - 1);
  setItem<u32>(set + offsetof<CacheSet>('claimedOn'), way, tick);
  return itemAt<u32>(set + offsetof<CacheSet>('madeOn'), way);
}

// inline
export function paletteIn(cache: PaletteCache, entry: i32): usize {
  return cache.palettes + <usize>entry * <usize>cache.paletteBytes;
}

/** Copies a palette over the one that was least recently claimed. Gives its entry, or -1 if all are in use. */
export function storeEntry(cache: PaletteCache, tag: u64, palette: usize, tick: u32): i32 {
  const index = setIndexOf(cache, tag);
  const set = changetype<usize>(recordAt<CacheSet>(cache.sets, index));
  let oldest = -1;
  let longest = CLAIM_TICKS;
  for (let way = 0; way < CACHE_WAYS; way++) {
    const unused: u32 = tick - itemAt<u32>(set + offsetof<CacheSet>('claimedOn'), way);
    if (unused <= longest) continue;
    longest = unused;
    oldest = way;
  }
  if (oldest < 0) return -1;
  const entry = index * CACHE_WAYS + oldest;
  setItem<u64>(set, oldest, tag);
  setItem<u32>(set + offsetof<CacheSet>('madeOn'), oldest, tick);
  memory.copy(paletteIn(cache, entry), palette, cache.paletteBytes);
  return entry;
}

/** Once a tick. Finer loops need more palettes, so a cache that is too small serves only the further away. */
export function tunePaletteCache(address: usize): void {
  const cache = changetype<PaletteCache>(address);
  const isThrashing = <f32>cache.misses > MAX_TURNOVER * <f32>(cache.setCount * CACHE_WAYS);
  const factor: f32 = isThrashing ? 1 / TUNING : TUNING;
  cache.maxFrames = clamp(cache.maxFrames * factor, MIN_GAIT_FRAMES, MAX_GAIT_FRAMES);
  cache.misses = 0;
}

// inline
function setIndexOf(cache: PaletteCache, tag: u64): i32 {
  return <i32>(((tag >> 32) * <u64>cache.setCount) >> 32);
}

// inline
export function setFor(cache: PaletteCache, tag: u64): CacheSet {
  return recordAt<CacheSet>(cache.sets, setIndexOf(cache, tag));
}
