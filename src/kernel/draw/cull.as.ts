// Finds who a camera and its lights see, four at a time, and picks each one's level of mesh.
import { hotStateAt, paletteSourceAt, stores } from '../../components/stores.as';
import { PIXEL_ERROR } from '../lod/constants.as';
import { floatsOf, fromEye, pixelsPerMetre, sweepsInto, touchesVolume } from '../lod/view.as';
import { setFloats } from '../lod/view.as';
import { LANES, isOver, isUnder, max, min, select, splat, where } from '../math/lanes.as';
import { appendIf, itemAt, recordAt, setItem, setVector } from '../math/memory.as';
import { minInt } from '../math/scalar.as';
import { SoaVector, facing, scaled, soa, sum, transposed } from '../math/soa-vector.as';
import { transposeLane } from '../math/transpose.as';
import { add, scale, subtract, times, upward, withW, zero } from '../math/vector.as';
import { CASTING_ONLY, CULLED, DRAW_GROUPS, Drawn, Packing } from './packing.as';
import { SEEN_AND_CASTING, SEEN_ONLY, meshLevelAt, paletteTexelsOf } from './packing.as';
import { ownResident, resetResident, ringOf } from './packing.as';
import { MAX_MESH_LEVELS } from './texels.as';

/** A simpler level is taken only once its error is this far inside the limit. */
const HYSTERESIS: f32 = 0.9;
/** The factor on the size of one whose shadow falls out of view. A mirror may still show that. */
const OUT_OF_VIEW: f32 = 0.25;

/** Takes the address of a Packing. Fills in its results, the Drawns, and what each Ring is wanted for. */
export function cullCrowd(address: usize): void {
  const packing = changetype<Packing>(address);
  const list = packing.list;
  const count = packing.count;
  memory.fill(packing.counts, 0, MAX_MESH_LEVELS * DRAW_GROUPS * sizeof<i32>());
  packing.staleCount = packing.ownRing.wanted = packing.sharedRing.wanted = 0;
  if (count === 0) return;
  const type = hotStateAt(itemAt<i32>(list, 0)).slowGait.type;
  packing.sharedBounds = withW(upward(type.height / 2), type.lod.radius);
  followOwnPalettes(packing);
  for (let first = 0; first < count; first += LANES) {
    // Spare lanes repeat the last slot.
    const a = itemAt<i32>(list, first);
    const b = itemAt<i32>(list, minInt(first + 1, count - 1));
    const c = itemAt<i32>(list, minInt(first + 2, count - 1));
    const d = itemAt<i32>(list, minInt(first + 3, count - 1));
    const sizes = cullFour(packing, a, b, c, d);
    // Later ticks keep each palette good enough for this size.
    setFloats(
      stores.sizeRequests,
      a,
      b,
      c,
      d,
      max(sizes, floatsOf(stores.sizeRequests, a, b, c, d)),
    );
    const stale = i32x4.bitmask(
      isOver(times(floatsOf(stores.poseErrors, a, b, c, d), sizes), PIXEL_ERROR),
    );
    for (let lane = 0, lanes = minInt(LANES, count - first); lane < lanes; lane++)
      tally(packing, itemAt<i32>(list, first + lane), ((stale >> lane) & 1) !== 0);
  }
}

/** Moves the bounds of those whose own palettes have changed. */
// inline
function followOwnPalettes(packing: Packing): void {
  // Borrows `stale`, which culling fills only afterwards.
  const changed = packing.stale;
  let count = 0;
  for (let i = 0; i < packing.count; i++) {
    const slot = itemAt<i32>(packing.list, i);
    const source = paletteSourceAt(slot);
    // A system of the user's may have written to a palette since it was posed.
    const isNew = i32(itemAt<u32>(stores.paletteTicks, slot) === stores.tick);
    const isKnown = i32(ownResident(packing, slot).version === source.version + 1);
    count = appendIf(changed, count, slot, i32(source.entry < 0) & (isNew | (1 - isKnown)));
  }
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(changed, i);
    resetResident(ownResident(packing, slot), packing, slot);
  }
}

/** Writes the Drawns' first four fields. Gives the pixels to the metre at which each is drawn, or 0. */
// inline
function cullFour(packing: Packing, a: i32, b: i32, c: i32, d: i32): v128 {
  const view = packing.view;
  const scales = floatsOf(stores.scale, a, b, c, d);
  const forward = scaled(facing(floatsOf(stores.heading, a, b, c, d)), scales);
  const ba = boundsOf(packing, a);
  const bb = boundsOf(packing, b);
  const bc = boundsOf(packing, c);
  const bd = boundsOf(packing, d);
  const centre = sum(
    fromEye(view, a, b, c, d),
    placed(transposed(ba, bb, bc, bd), forward, scales),
  );
  const radius = times(scales, transposeLane(ba, bb, bc, bd, 3));

  const isSeen = touchesAny(packing, 0, packing.mainVolumes, centre, radius);
  const isCasting = touchesAny(packing, packing.mainVolumes, view.volumeCount, centre, radius);
  const isKept = v128.or(isSeen, isCasting);
  let sizes = where(isKept, pixelsPerMetre(view, centre, radius));
  if (v128.any_true(v128.andnot(isCasting, isSeen)))
    sizes = select(isSeen, sizes, min(sizes, shadowSizes(packing, centre, radius)));

  const before = i32x4(
    levelBefore(packing, a),
    levelBefore(packing, b),
    levelBefore(packing, c),
    levelBefore(packing, d),
  );
  const levels = select(isKept, levelsFor(packing, times(scales, sizes), before), before);
  const groups = select(isKept, groupsOf(levels, isSeen, isCasting), i32x4.splat(CULLED));
  setVector(drawnAt(packing, a), 0, transposeLane(forward.x, forward.z, levels, groups, 0));
  setVector(drawnAt(packing, b), 0, transposeLane(forward.x, forward.z, levels, groups, 1));
  setVector(drawnAt(packing, c), 0, transposeLane(forward.x, forward.z, levels, groups, 2));
  setVector(drawnAt(packing, d), 0, transposeLane(forward.x, forward.z, levels, groups, 3));
  return sizes;
}

// inline
function drawnAt(packing: Packing, slot: i32): usize {
  return changetype<usize>(recordAt<Drawn>(packing.drawn, slot));
}

// inline
function levelBefore(packing: Packing, slot: i32): i32 {
  return recordAt<Drawn>(packing.drawnBefore, slot).level;
}

/** A sphere in character space, with its radius in the fourth lane. Whoever shares a palette stands over its root. */
// inline
function boundsOf(packing: Packing, slot: i32): v128 {
  const own = withW(v128.load(changetype<usize>(ownResident(packing, slot))), packing.boundsRadius);
  return select(i32x4.splat(paletteSourceAt(slot).entry >> 31), own, packing.sharedBounds);
}

/** From character space to metres from the root. `forward` has the scale in it. */
// inline
function placed(point: SoaVector, forward: SoaVector, scales: v128): SoaVector {
  return soa(
    add(times(forward.z, point.x), times(forward.x, point.z)),
    times(scales, point.y),
    subtract(times(forward.z, point.z), times(forward.x, point.x)),
  );
}

/** A mask of the spheres that touch any of a range of volumes. */
// inline
function touchesAny(packing: Packing, first: i32, end: i32, centre: SoaVector, radius: v128): v128 {
  let mask = zero();
  for (let volume = first; volume < end; volume++)
    mask = v128.or(mask, touchesVolume(packing.view, volume, centre, radius));
  return mask;
}

/** The most pixels to the metre for spheres that only lights see. */
// inline
function shadowSizes(packing: Packing, centre: SoaVector, radius: v128): v128 {
  if (!v128.any_true(packing.rays)) return splat(packing.shadowSize);
  let shadesView = zero();
  for (let volume = 0; volume < packing.mainVolumes; volume++)
    shadesView = v128.or(
      shadesView,
      sweepsInto(packing.view, volume, centre, radius, packing.rays),
    );
  return scale(select(shadesView, splat(1), splat(OUT_OF_VIEW)), packing.shadowSize);
}

/** `sizes` are in pixels to a unit of character space. */
// inline
function levelsFor(packing: Packing, sizes: v128, before: v128): v128 {
  let coarsest = zero();
  let safest = zero();
  for (let level = 1; level < packing.levelCount; level++) {
    const pixels = scale(sizes, meshLevelAt(packing, level).error);
    // A mask is -1 where it holds.
    coarsest = i32x4.sub(coarsest, isUnder(pixels, packing.pixelError));
    safest = i32x4.sub(safest, isUnder(pixels, HYSTERESIS * packing.pixelError));
  }
  return i32x4.max_s(i32x4.min_s(before, coarsest), safest);
}

// inline
function groupsOf(levels: v128, isSeen: v128, isCasting: v128): v128 {
  const ifSeen = select(isCasting, i32x4.splat(SEEN_AND_CASTING), i32x4.splat(SEEN_ONLY));
  const group = select(isSeen, ifSeen, i32x4.splat(CASTING_ONLY));
  return i32x4.add(i32x4.mul(levels, i32x4.splat(DRAW_GROUPS)), group);
}

// inline
function tally(packing: Packing, slot: i32, isStale: bool): void {
  const drawn = recordAt<Drawn>(packing.drawn, slot);
  if (drawn.group === CULLED) return;
  setItem<i32>(packing.counts, drawn.group, itemAt<i32>(packing.counts, drawn.group) + 1);
  const texels = paletteTexelsOf(meshLevelAt(packing, drawn.level));
  ringOf(packing, slot).wanted += texels;
  if (!isStale) return;
  setItem<i32>(packing.stale, packing.staleCount++, slot);
  // Once it has been posed, it will show a palette of its own.
  if (paletteSourceAt(slot).entry >= 0) packing.ownRing.wanted += texels;
}
