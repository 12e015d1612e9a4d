// A far character need not be posed at all. It has no footholds, so its pose follows from a PoseKey and
// a frame, and it points to the palette that its type's cache holds for those.
import { tilts } from '../../components/character-type.as';
import { releaseFeet } from '../../components/feet.as';
import { CacheSet, PaletteCache, PaletteSource, SharedPose } from '../../components/palette.as';
import {
  hotStateAt,
  lodAt,
  paletteSourceAt,
  sharedPoseAt,
  stores,
} from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { curveOf } from '../footing/bend-spine.as';
import { isSet, itemAt, prefetchRecord, setItem } from '../math/memory.as';
import { fract } from '../math/scalar.as';
import { SPEED_LEVER } from './constants.as';
import { isLooking, lookOf, lookSpeed } from './levers.as';
import { CLAIM_TICKS, claimEntry, findEntry, hashIn, paletteIn } from './palette-cache.as';
import { setFor, storeEntry } from './palette-cache.as';
import { PoseKey, chooseKey } from './pose-key.as';
import { hypot } from './pose-speed.as';

/** What `share` has made of a character: it shows a shared palette, or a stand-in must make that. */
export const SHARE_FOUND: i32 = 0;
export const SHARE_MISSED: i32 = 1;
/** No key is close enough, so it must be posed itself. */
export const SHARE_REFUSED: i32 = 2;

/** The fraction of the allowed error that is used. A key's error is an estimate, and the rest is its margin. */
const TRUSTED: f32 = 0.95;
/** The factor on the allowed error and on the frames, for one that does not share yet. */
const HYSTERESIS: f32 = 0.85;
/** In allowed errors: how far its own pose may be from a stand-in's, as the key's error adds to that. */
const MAX_FROM_STAND_IN: f32 = 0.25;
/** Seconds by which a trunk falls behind a look that moves fast. */
const LOOK_LAG: f32 = 0.03;

/** For one that `isFar`, and needs a new pose. Gives a `SHARE_` constant. */
// inline
export function share(walker: Walker, key: PoseKey): i32 {
  const slot = walker.body.slot;
  const lod = lodAt(slot);
  const source = paletteSourceAt(slot);
  const cache = walker.body.type.lod.cache;
  const margin: f32 = source.isSharing ? 1 : HYSTERESIS;
  const allowed: f32 = margin * TRUSTED * lod.allowedError;
  if (
    !isSet(cache) ||
    (!source.isSharing && distanceFromStandIn(walker) > MAX_FROM_STAND_IN * lod.allowedError)
  )
    return SHARE_REFUSED;
  const shared = sharedPoseAt(slot);
  lod.reuseTime = chooseKey(key, shared, walker, allowed, margin * cache.maxFrames);
  if (lod.reuseTime === 0) return SHARE_REFUSED;
  if (!source.isSharing) {
    releaseFeet(walker.feet);
    walker.lastPose.offStride = 0;
    source.isSharing = true;
    shared.tag = 0;
  }
  setItem<f32>(stores.poseErrors, slot, hypot(shared.frameError, shared.keyError));
  const tag = tagOf(shared, frameAt(shared, 0));
  if (showTag(slot, tag)) return SHARE_FOUND;
  shared.tag = tag;
  return SHARE_MISSED;
}

/** Metres by which its feet, the curve of its back and its look still lag behind where a stand-in would have them. */
// inline
function distanceFromStandIn(walker: Walker): f32 {
  const body = walker.body;
  const feet = walker.feet;
  const curve: f32 = tilts(body.type) ? abs<f32>(curveOf(walker) - feet.curve) * feet.planted : 0;
  const look: f32 = isLooking(walker) ? LOOK_LAG * lookSpeed(walker, lookOf(walker)) : 0;
  return walker.lastPose.offStride + (curve * body.type.lod.curveLever + look) * body.scale;
}

/** For one that shares, whenever its gait has been advanced and so is at hand. */
// inline
export function refreshKey(walker: Walker, key: PoseKey): void {
  const lod = lodAt(walker.body.slot);
  // What it plays has changed, and may not have been surveyed yet.
  if (lod.reuseTime === 0) return;
  const maxFrames = walker.body.type.lod.cache.maxFrames;
  lod.reuseTime = chooseKey(
    key,
    sharedPoseAt(walker.body.slot),
    walker,
    TRUSTED * lod.allowedError,
    maxFrames,
  );
}

/** The tag of this tick's frame, by the small components alone, or 0 if its key is stale. */
// inline
export function currentTagOf(slot: i32): u64 {
  const shared = sharedPoseAt(slot);
  const lod = lodAt(slot);
  const hot = hotStateAt(slot);
  const age = <f32>(stores.time - shared.time);
  const rate: f32 =
    shared.keyErrorRate + shared.turnLever * abs<f32>(hot.turnRate - shared.turnRate);
  const bySpeed: f32 = (SPEED_LEVER + age) * abs<f32>(hot.speed - shared.speed);
  const error = hypot(shared.frameError, shared.keyError + hypot(rate * age, bySpeed));
  setItem<f32>(stores.poseErrors, slot, error);
  const tag = tagOf(shared, frameAt(shared, age));
  return select<u64>(tag, 0, i32(age < lod.reuseTime) & i32(error <= TRUSTED * lod.allowedError));
}

/** From 0 to 1. The two ends are frames of their own, as a clip need not end where it starts. */
// inline
export function frameAt(shared: SharedPose, age: f32): f32 {
  const phase: f32 = shared.rate === 0 ? shared.phase : fract(shared.phase + shared.rate * age);
  return nearest<f32>(phase * shared.frameCount) / shared.frameCount;
}

// inline
function tagOf(shared: SharedPose, frame: f32): u64 {
  return hashIn(hashIn(shared.key, reinterpret<i32>(frame)), 0) | 1;
}

/** Whether it has that frame already, and its claim on it still stands. */
// inline
export function isShowing(slot: i32, tag: u64): bool {
  const shared = sharedPoseAt(slot);
  return (i32(tag === shared.tag) & i32(stores.tick - shared.claimedOn < CLAIM_TICKS)) !== 0;
}

// inline
export function prefetchTag(slot: i32, tag: u64): void {
  prefetchRecord<CacheSet>(setFor(cacheOf(slot), tag));
}

/** False if the cache misses. */
// inline
export function showTag(slot: i32, tag: u64): bool {
  const shared = sharedPoseAt(slot);
  const cache = cacheOf(slot);
  const entry = findEntry(cache, tag);
  // If the cache had no room for the palette that was made for it, its own still has that frame.
  if (entry < 0) return tag === shared.tag && paletteSourceAt(slot).entry < 0;
  shared.tag = tag;
  showEntry(slot, cache, entry);
  return true;
}

// inline
function showEntry(slot: i32, cache: PaletteCache, entry: i32): void {
  const source = paletteSourceAt(slot);
  const version = claimEntry(cache, entry, stores.tick);
  sharedPoseAt(slot).claimedOn = stores.tick;
  if (entry === source.entry && version === source.version) return;
  source.entry = entry;
  source.version = version;
  setItem<i32>(stores.paletteOffsets, slot, <i32>(paletteIn(cache, entry) / sizeof<f32>()));
  setItem<u32>(stores.paletteTicks, slot, stores.tick);
}

/** Points the Palette component to its own palette, which has just been written. */
// inline
export function showOwnPalette(slot: i32): void {
  const source = paletteSourceAt(slot);
  source.entry = -1;
  source.version = ++source.writes;
  setItem<i32>(stores.paletteOffsets, slot, source.own);
}

/** Leaves it with a copy of whatever it shows, which the cache cannot take away. */
export function keepPalette(slot: i32): void {
  const source = paletteSourceAt(slot);
  if (source.entry >= 0) {
    const cache = cacheOf(slot);
    memory.copy(ownPaletteOf(source), paletteIn(cache, source.entry), cache.paletteBytes);
    showOwnPalette(slot);
  }
  source.isSharing = false;
  lodAt(slot).reuseTime = 0;
}

/** On the main thread: the caches take what stand-ins have made for the `count` slots at `list`. */
export function storeOffers(list: usize, count: i32): void {
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const source = paletteSourceAt(slot);
    if (!source.isOffered) continue;
    source.isOffered = false;
    if (!source.isSharing) continue;
    const cache = cacheOf(slot);
    cache.misses++;
    const tag = sharedPoseAt(slot).tag;
    let entry = findEntry(cache, tag);
    if (entry < 0) entry = storeEntry(cache, tag, ownPaletteOf(source), stores.tick);
    if (entry >= 0) showEntry(slot, cache, entry);
  }
}

// inline
export function ownPaletteOf(source: PaletteSource): usize {
  return <usize>source.own * sizeof<f32>();
}

// inline
function cacheOf(slot: i32): PaletteCache {
  return hotStateAt(slot).slowGait.type.lod.cache;
}
