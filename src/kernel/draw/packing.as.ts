// The records with which one type's crowd is culled and packed for one camera. src/three fills them in.
import { paletteSourceAt, stores } from '../../components/stores.as';
import { AFFINE_BYTES } from '../animation/constants.as';
import { View } from '../lod/view.as';
import { VECTOR_BYTES, itemAt, recordAt, vectorAt } from '../math/memory.as';
import { dot, zero } from '../math/vector.as';

// Each level's records lie in this order, so that either pass draws one unbroken run of them.
export const SEEN_ONLY = 0;
export const SEEN_AND_CASTING = 1;
export const CASTING_ONLY = 2;
export const DRAW_GROUPS = 3;
export const CULLED = 255;

@unmanaged
export class MeshLevel {
  /** One i32 for each palette slot that it uses. */
  slots!: usize;
  slotCount!: i32;
  /** Metres by which it may differ from the first, at a scale of 1. */
  error!: f32;
}

/** What one texture holds of a character. */
@unmanaged
export class Drawn {
  /** Of its heading, times its scale. These four fields are stored as one vector. */
  sin!: f32;
  cos!: f32;
  /** Kept while it is culled, for the hysteresis. */
  level!: i32;
  /** Its level times `DRAW_GROUPS` plus its group, or `CULLED`. */
  group!: i32;
  /** Metres from the origin, and in the fourth lane the texel of its record, or 0. */
  placement!: v128;
}

/** What one texture knows of a palette. */
@unmanaged
export class Resident {
  /** The middle of the bounds, in character space. */
  x!: f32;
  y!: f32;
  z!: f32;
  /** One more than the PaletteSource's. */
  version!: u32;
  /**
   * Its copies in the ring, as characters at several levels of mesh may share it. There are four i64,
   * by level modulo 4: `Ring.written` after the copy, times 8, plus the level.
   */
  copies!: v128;
  moreCopies!: v128;
}

/** A stretch of a texture that palettes are appended to, over the oldest. All is counted in texels. */
@unmanaged
export class Ring {
  /** Ever, and the least of that count at which a palette is sure to outlast this frame. */
  written!: i64;
  oldest!: i64;
  start!: i32;
  size!: i32;
  /** From `start`: where the next palette goes. */
  head!: i32;
  /** In this frame: what it would take to write every character's palette, and what has been written. */
  wanted!: i32;
  appended!: i32;
  /** Where that waits to be copied into the texture. */
  staging!: usize;
  /** A Resident for each slot, or for each entry of the type's PaletteCache. */
  residents!: usize;
  /** Set to have all that it holds forgotten. */
  isEmptied!: bool;
  /** The texture is uploaded in whole layers of this size. */
  layerSize!: i32;
}

@unmanaged
export class Packing {
  /** The bounds are a sphere that follows one palette slot. This is its middle in mesh space, with a w of 1. */
  boundsCentre!: v128;
  /** Metres from last frame's origin to this one's. */
  originStep!: v128;
  /** The way that the rays go, if one directional light casts all the shadows. Otherwise zero. */
  rays!: v128;
  /** Scratch: the sphere round one who shares a palette, in character space, with its radius for a w. */
  sharedBounds!: v128;
  originX!: f64;
  originY!: f64;
  originZ!: f64;
  boundsSlot!: i32;
  boundsRadius!: f32;

  /** Its first `mainVolumes` volumes are the camera's, and the rest the lights'. */
  view!: View;
  mainVolumes!: i32;
  /** The most texels that any shadow map gives a metre. It bounds the size of one whom only lights see. */
  shadowSize!: f32;
  /** MeshLevels, and the pixels by which they may be off. */
  levels!: usize;
  levelCount!: i32;
  pixelError!: f32;
  /** The characters' slots, one i32 each. */
  list!: usize;
  count!: i32;
  /** The texels of one appearance, without its tint. */
  appearanceTexels!: i32;

  /** A Drawn for each slot: in this texture, and in last frame's. They are the same without motion vectors. */
  drawn!: usize;
  drawnBefore!: usize;
  /** Characters' own palettes change often, and so are kept apart from shared ones. */
  ownRing!: Ring;
  sharedRing!: Ring;
  /** Where the headers, the records and the appearances wait to be copied to the start of the texture. */
  staging!: usize;

  /** Results: one i32 for each group of each level, and the slots whose palettes are too far off to be drawn. */
  counts!: usize;
  stale!: usize;
  staleCount!: i32;
  /** Scratch: for each group, the texel of its next record. */
  cursors!: usize;
}

// inline
export function meshLevelAt(packing: Packing, level: i32): MeshLevel {
  return recordAt<MeshLevel>(packing.levels, level);
}

// inline
export function paletteTexelsOf(level: MeshLevel): i32 {
  return level.slotCount * (AFFINE_BYTES / VECTOR_BYTES);
}

// inline
export function paletteAt(slot: i32): usize {
  return <usize>itemAt<i32>(stores.paletteOffsets, slot) * sizeof<f32>();
}

// inline
export function ringOf(packing: Packing, slot: i32): Ring {
  return select<Ring>(packing.ownRing, packing.sharedRing, paletteSourceAt(slot).entry < 0);
}

// inline
export function ownResident(packing: Packing, slot: i32): Resident {
  return recordAt<Resident>(packing.ownRing.residents, slot);
}

/** For the palette that a character shows. */
// inline
export function residentOf(packing: Packing, slot: i32): Resident {
  const entry = paletteSourceAt(slot).entry;
  return recordAt<Resident>(ringOf(packing, slot).residents, select<i32>(slot, entry, entry < 0));
}

/** For a palette that has changed. */
// inline
export function resetResident(resident: Resident, packing: Packing, slot: i32): void {
  const bone = paletteAt(slot) + packing.boundsSlot * AFFINE_BYTES;
  resident.x = dot(vectorAt(bone, 0), packing.boundsCentre);
  resident.y = dot(vectorAt(bone, 1), packing.boundsCentre);
  resident.z = dot(vectorAt(bone, 2), packing.boundsCentre);
  resident.version = paletteSourceAt(slot).version + 1;
  resident.copies = resident.moreCopies = zero();
}
