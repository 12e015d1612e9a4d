// Finds who needs a pose under a view, four slots at a time. Few need more than their small components.
import { releaseFeet } from '../../components/feet.as';
import { Lod } from '../../components/lod.as';
import { hotStateAt, lodAt, paletteSourceAt, stores, walkerAt } from '../../components/stores.as';
import { LANES, atLeast, isOver, maskOf, max, safeDivide, select, splat } from '../math/lanes.as';
import { where } from '../math/lanes.as';
import { appendIf, itemAt, setItem } from '../math/memory.as';
import { minInt } from '../math/scalar.as';
import { raised } from '../math/soa-vector.as';
import { setFieldOf } from '../math/transpose.as';
import { add, scale, subtract, times } from '../math/vector.as';
import { PIXEL_ERROR } from './constants.as';
import { lodField, reusedPoseErrors } from './pose-error.as';
import { currentTagOf, isShowing, keepPalette, prefetchTag, showTag } from './sharing.as';
import { LARGEST, View, floatsOf, fromEye, pixelsPerMetre, touchesVolume } from './view.as';
import { setFloats } from './view.as';

/** The fraction of `PIXEL_ERROR` that a tick uses; the camera may yet move before the frame is drawn. */
const CAMERA_MARGIN: f32 = 0.95;
/** Seconds for which a renderer's request stands, as there may be several ticks to a frame. */
const REQUEST_TIME: f32 = 0.25;

/** Scratch: the slots that need work. It has room for one more than it is ever given. */
@unmanaged
export class SlotList {
  /** One i32 each. */
  slots!: usize;
  count!: i32;
  /** As much room again for a second list, and a u64 for each of those. */
  others!: usize;
  tags!: usize;
}

/** Lists those of `count` slots that need a pose, and sets each one's allowed error. Gives the number in view. */
export function selectByView(out: SlotList, view: View, list: usize, count: i32): i32 {
  const slots = out.slots;
  let selected = 0;
  let sharerCount = 0;
  let inView = 0;
  for (let first = 0; first < count; first += LANES) {
    // Spare lanes repeat the last slot.
    const a = itemAt<i32>(list, first);
    const b = itemAt<i32>(list, minInt(first + 1, count - 1));
    const c = itemAt<i32>(list, minInt(first + 2, count - 1));
    const d = itemAt<i32>(list, minInt(first + 3, count - 1));
    const lanes = (1 << minInt(count - first, LANES)) - 1;

    const ta = hotStateAt(a).slowGait.type;
    const tb = hotStateAt(b).slowGait.type;
    const tc = hotStateAt(c).slowGait.type;
    const td = hotStateAt(d).slowGait.type;
    const scales = floatsOf(stores.scale, a, b, c, d);
    const radius = times(scales, f32x4(ta.lod.radius, tb.lod.radius, tc.lod.radius, td.lod.radius));
    const height = times(scales, f32x4(ta.height, tb.height, tc.height, td.height));
    const turnLever = times(
      scales,
      f32x4(ta.lod.turnLever, tb.lod.turnLever, tc.lod.turnLever, td.lod.turnLever),
    );
    const centre = raised(fromEye(view, a, b, c, d), scale(height, 0.5));
    let isSeen = touchesVolume(view, 0, centre, radius);
    inView += popcnt<i32>(lanes & i32x4.bitmask(isSeen));
    for (let light = 1; light < view.volumeCount; light++) {
      isSeen = v128.or(isSeen, touchesVolume(view, light, centre, radius));
    }
    const size = max(
      where(isSeen, pixelsPerMetre(view, centre, radius)),
      requestedSizes(a, b, c, d),
    );

    const wasKept = f32x4.lt(floatsOf(stores.poseErrors, a, b, c, d), splat(Infinity));
    const isForced = maskOf(
      lodAt(a).needsUpdate,
      lodAt(b).needsUpdate,
      lodAt(c).needsUpdate,
      lodAt(d).needsUpdate,
    );
    const isWanted = v128.or(isOver(size, 0), isForced);
    if (!v128.any_true(v128.or(isWanted, wasKept))) continue;
    const isReusable = v128.andnot(agePoses(a, b, c, d, size, turnLever, isWanted), isForced);
    for (let left = lanes & i32x4.bitmask(v128.andnot(wasKept, isWanted)); left; left &= left - 1) {
      cull(itemAt<i32>(list, first + ctz<i32>(left)));
    }
    const wanted = lanes & i32x4.bitmask(isWanted);
    const sharing = wanted & sharersAmong(a, b, c, d);
    const following = view.sharesPalettes ? sharing & ~i32x4.bitmask(isForced) : 0;
    const needsPose = (sharing | (wanted & ~i32x4.bitmask(isReusable))) & ~following;
    selected = appendEach(slots, selected, a, b, c, d, needsPose);
    sharerCount = appendEach(out.others, sharerCount, a, b, c, d, following);
  }
  out.count = selected;
  followKeys(out, sharerCount);
  return inView;
}

/** Shows each of `count` sharers its frame, and adds to the list those whose keys are stale or whose frames are missing. */
// inline
function followKeys(out: SlotList, count: i32): void {
  const sharers = out.others;
  const tags = out.tags;
  let changed = 0;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(sharers, i);
    const tag = currentTagOf(slot);
    setItem<u64>(tags, changed, tag);
    changed = appendIf(sharers, changed, slot, i32(!isShowing(slot, tag)));
  }
  for (let i = 0; i < changed; i++) prefetchTag(itemAt<i32>(sharers, i), itemAt<u64>(tags, i));
  for (let i = 0; i < changed; i++) {
    const slot = itemAt<i32>(sharers, i);
    const tag = itemAt<u64>(tags, i);
    out.count = appendIf(out.slots, out.count, slot, i32(tag === 0 || !showTag(slot, tag)));
  }
}

/** A bit for each. */
// inline
function sharersAmong(a: i32, b: i32, c: i32, d: i32): i32 {
  const first = i32(paletteSourceAt(a).isSharing) | (i32(paletteSourceAt(b).isSharing) << 1);
  return (
    first | (i32(paletteSourceAt(c).isSharing) << 2) | (i32(paletteSourceAt(d).isSharing) << 3)
  );
}

/** `appendIf` for four slots, with a bit for each. */
// inline
function appendEach(slots: usize, count: i32, a: i32, b: i32, c: i32, d: i32, bits: i32): i32 {
  const half = appendIf(slots, appendIf(slots, count, a, bits & 1), b, bits & 2);
  return appendIf(slots, appendIf(slots, half, c, bits & 4), d, bits & 8);
}

/** Ages four poses by a tick, and gives a mask of those that will still do at their sizes. */
// inline
function agePoses(
  a: i32,
  b: i32,
  c: i32,
  d: i32,
  size: v128,
  turnLever: v128,
  isWanted: v128,
): v128 {
  const dt = stores.dt;
  const age = add(lodField(a, b, c, d, offsetof<Lod>('age')), splat(dt));
  const reuseTime = lodField(a, b, c, d, offsetof<Lod>('reuseTime'));
  const error = reusedPoseErrors(a, b, c, d, age, turnLever);
  const growth = scale(lodField(a, b, c, d, offsetof<Lod>('addedErrorRate')), dt);
  const added = add(lodField(a, b, c, d, offsetof<Lod>('addedError')), growth);
  const allowed = where(isOver(size, 0), safeDivide(splat(CAMERA_MARGIN * PIXEL_ERROR), size));
  setLodField(a, b, c, d, offsetof<Lod>('age'), age);
  setLodField(a, b, c, d, offsetof<Lod>('addedError'), added);
  setLodField(a, b, c, d, offsetof<Lod>('allowedError'), allowed);
  setFloats(stores.poseErrors, a, b, c, d, select(isWanted, error, splat(Infinity)));
  const isYoung = v128.and(isOver(reuseTime, 0), f32x4.lt(age, add(reuseTime, splat(dt / 2))));
  return v128.and(isYoung, f32x4.le(error, allowed));
}

/** Pixels to the metre that a renderer or a query has lately asked for. */
// inline
function requestedSizes(a: i32, b: i32, c: i32, d: i32): v128 {
  const request = floatsOf(stores.sizeRequests, a, b, c, d);
  const timeBefore = lodField(a, b, c, d, offsetof<Lod>('requestTime'));
  const sizeBefore = lodField(a, b, c, d, offsetof<Lod>('requestedSize'));
  const isUnbounded = maskOf(
    lodAt(a).isUnbounded,
    lodAt(b).isUnbounded,
    lodAt(c).isUnbounded,
    lodAt(d).isUnbounded,
  );
  if (!v128.any_true(v128.or(request, timeBefore))) return where(isUnbounded, splat(LARGEST));
  const isNew = isOver(request, 0);
  const size = select(isNew, request, sizeBefore);
  const time = select(
    isNew,
    splat(REQUEST_TIME),
    atLeast(subtract(timeBefore, splat(stores.dt)), 0),
  );
  setFloats(stores.sizeRequests, a, b, c, d, splat(0));
  setLodField(a, b, c, d, offsetof<Lod>('requestedSize'), size);
  setLodField(a, b, c, d, offsetof<Lod>('requestTime'), time);
  return select(isUnbounded, splat(LARGEST), where(isOver(time, 0), size));
}

/** For one that has just left sight. A plan that nobody follows must not go on scaling its cadence. */
// inline
function cull(slot: i32): void {
  releaseFeet(walkerAt(slot).feet);
  keepPalette(slot);
  walkerAt(slot).lastPose.offStride = Infinity;
}

// inline
function setLodField(a: i32, b: i32, c: i32, d: i32, offset: usize, values: v128): void {
  setFieldOf<Lod>(lodAt(a), lodAt(b), lodAt(c), lodAt(d), offset, values);
}
