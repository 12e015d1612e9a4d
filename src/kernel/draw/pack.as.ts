// Writes a record for each character that `cullCrowd` kept, and those palettes that the texture lacks.
import { paletteSourceAt, stores } from '../../components/stores.as';
import { AFFINE_BYTES } from '../animation/constants.as';
import { VECTOR_BYTES, itemAt, recordAt, setItem, setVector, strideOf } from '../math/memory.as';
import { prefetchRecord, vectorAt } from '../math/memory.as';
import { minInt } from '../math/scalar.as';
import { subtract, vector, wOf, withW } from '../math/vector.as';
import { CULLED, DRAW_GROUPS, Drawn, MeshLevel, Packing, Resident, Ring } from './packing.as';
import { SEEN_AND_CASTING, SEEN_ONLY, meshLevelAt, paletteAt, paletteTexelsOf } from './packing.as';
import { resetResident, residentOf, ringOf } from './packing.as';
import { HAS_APPEARANCE, InstanceRecord, LevelHeader, MAX_MESH_LEVELS } from './texels.as';
import { MotionRecord } from './texels.as';

/** The characters whose Residents are prefetched together. */
const RUN: i32 = 128;

/** Takes the address of a Packing. Gives the texels that it has written at `Packing.staging`. */
export function packCrowd(address: usize): i32 {
  const packing = changetype<Packing>(address);
  const hasMotion = packing.drawn !== packing.drawnBefore;
  const stride = texelsOf<InstanceRecord>() + (hasMotion ? texelsOf<MotionRecord>() : 0);
  let end = writeHeaders(packing, stride);
  beginFrame(packing.ownRing);
  beginFrame(packing.sharedRing);
  for (let first = 0; first < packing.count; first += RUN) {
    const last = minInt(first + RUN, packing.count);
    for (let i = first; i < last; i++)
      prefetchRecord(residentOf(packing, itemAt<i32>(packing.list, i)));
    for (let i = first; i < last; i++) {
      const slot = itemAt<i32>(packing.list, i);
      const drawn = recordAt<Drawn>(packing.drawn, slot);
      if (drawn.group === CULLED) continue;
      const record = writeRecord(packing, slot, drawn, stride);
      const appearance = itemAt<usize>(stores.appearances, slot);
      if (appearance) end = appendAppearance(packing, record, appearance, end);
      if (hasMotion)
        writeMotion(packing, record, drawn, recordAt<Drawn>(packing.drawnBefore, slot));
    }
  }
  return end;
}

// inline
function writeRecord(packing: Packing, slot: i32, drawn: Drawn, stride: i32): InstanceRecord {
  const texel = itemAt<i32>(packing.cursors, drawn.group);
  const record = changetype<InstanceRecord>(packing.staging + texel * VECTOR_BYTES);
  const position = fromOrigin(packing, slot);
  setItem<i32>(packing.cursors, drawn.group, texel + stride);
  drawn.placement = withW(position, <f32>texel);
  record.placement = withW(position, drawn.cos);
  record.tint = withW(tintOf(slot), drawn.sin);
  record.palette = f32x4.splat(<f32>placePalette(packing, slot, drawn.level));
  return record;
}

// inline
function texelsOf<T>(): i32 {
  return <i32>strideOf<T>() / VECTOR_BYTES;
}

/** Gives each group its place. Gives the texel after the last record. */
// inline
function writeHeaders(packing: Packing, stride: i32): i32 {
  const cursors = packing.cursors;
  let texel = MAX_MESH_LEVELS;
  for (let group = 0; group < packing.levelCount * DRAW_GROUPS; group++) {
    setItem<i32>(cursors, group, texel);
    texel += itemAt<i32>(packing.counts, group) * stride;
  }
  for (let level = 0; level < packing.levelCount; level++) {
    const header = recordAt<LevelHeader>(packing.staging, level);
    header.main = <f32>itemAt<i32>(cursors, level * DRAW_GROUPS + SEEN_ONLY);
    header.shadow = <f32>itemAt<i32>(cursors, level * DRAW_GROUPS + SEEN_AND_CASTING);
    header.stride = <f32>stride;
    header.motion = stride > texelsOf<InstanceRecord>() ? <f32>texelsOf<InstanceRecord>() : 0;
  }
  return texel;
}

// inline
function fromOrigin(packing: Packing, slot: i32): v128 {
  return vector(
    <f32>(itemAt<f64>(stores.x, slot) - packing.originX),
    <f32>(itemAt<f64>(stores.y, slot) - packing.originY),
    <f32>(itemAt<f64>(stores.z, slot) - packing.originZ),
  );
}

// inline
function tintOf(slot: i32): v128 {
  return vector(
    itemAt<f32>(stores.r, slot),
    itemAt<f32>(stores.g, slot),
    itemAt<f32>(stores.b, slot),
  );
}

/** Its tint goes first, as the record now points here instead. Gives the texel after it. */
// inline
function appendAppearance(
  packing: Packing,
  record: InstanceRecord,
  appearance: usize,
  texel: i32,
): i32 {
  const out = packing.staging + texel * VECTOR_BYTES;
  setVector(out, 0, record.tint);
  for (let row = 0; row < packing.appearanceTexels; row++)
    setVector(out, row + 1, vectorAt(appearance, row));
  record.tint = f32x4(HAS_APPEARANCE, <f32>texel, 0, wOf(record.tint));
  return texel + 1 + packing.appearanceTexels;
}

// inline
function writeMotion(packing: Packing, record: InstanceRecord, drawn: Drawn, before: Drawn): void {
  const motion = changetype<MotionRecord>(changetype<usize>(record) + strideOf<InstanceRecord>());
  const texel = wOf(before.placement);
  const step = texel > 0 ? subtract(before.placement, drawn.placement) : packing.originStep;
  // Another level's palette holds other bones.
  motion.step = withW(step, before.level === drawn.level ? texel : 0);
}

// inline
function beginFrame(ring: Ring): void {
  if (ring.isEmptied) {
    // A jump of more than any ring's size makes every stored palette count as overwritten.
    ring.written += 1 << 28;
    ring.head = 0;
    ring.isEmptied = false;
  } else {
    // Starting a new layer saves uploading the rest of the last one again.
    const skipped = minInt(
      ring.layerSize - 1 - ((ring.start + ring.head - 1) % ring.layerSize),
      ring.size - ring.head,
    );
    ring.head += skipped;
    ring.written += skipped;
  }
  ring.oldest = ring.written + ring.wanted - ring.size;
  ring.appended = 0;
}

/** Gives the texel of a level's bones of the palette that a character shows. */
// inline
function placePalette(packing: Packing, slot: i32, level: i32): i32 {
  const ring = ringOf(packing, slot);
  const mesh = meshLevelAt(packing, level);
  const resident = residentOf(packing, slot);
  if (resident.version !== paletteSourceAt(slot).version + 1)
    resetResident(resident, packing, slot);
  const copies = changetype<usize>(resident) + offsetof<Resident>('copies');
  const copy = itemAt<i64>(copies, level & 3);
  let start: i64 = (copy >> 3) - paletteTexelsOf(mesh);
  if (copy === 0 || <i32>(copy & 7) !== level || start < ring.oldest) {
    append(ring, mesh, paletteAt(slot));
    setItem<i64>(copies, level & 3, (ring.written << 3) | level);
    start = ring.written - paletteTexelsOf(mesh);
  }
  const offset = ring.head - <i32>(ring.written - start);
  return ring.start + (offset < 0 ? offset + ring.size : offset);
}

function append(ring: Ring, level: MeshLevel, palette: usize): void {
  const texels = paletteTexelsOf(level);
  // A palette is never split over the ring's end.
  const skipped = ring.head + texels > ring.size ? ring.size - ring.head : 0;
  let out = ring.staging + <usize>(ring.appended + skipped) * VECTOR_BYTES;
  ring.head = ring.head + texels > ring.size ? texels : ring.head + texels;
  ring.appended += skipped + texels;
  ring.written += skipped + texels;
  for (let bone = 0; bone < level.slotCount; bone++, out += AFFINE_BYTES) {
    const from = palette + itemAt<i32>(level.slots, bone) * AFFINE_BYTES;
    setVector(out, 0, vectorAt(from, 0));
    setVector(out, 1, vectorAt(from, 1));
    setVector(out, 2, vectorAt(from, 2));
  }
}
