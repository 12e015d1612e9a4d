/** The palettes that can hold one tag. */
export const CACHE_WAYS = 4;

/** Where the palette that the Palette component points to comes from. */
@unmanaged
export class PaletteSource {
  /** The offset in floats of its own palette. Written at spawn. */
  own!: i32;
  /** Its entry in its type's PaletteCache, or -1 while it shows its own palette. */
  entry!: i32;
  /** Differs whenever that entry, or its own palette, has been written again. */
  version!: u32;
  /** How often its own has been written. It wraps round. */
  writes!: u16;
  /** It follows its SharedPose, and is not itself posed. */
  isSharing!: bool;
  /** A stand-in has made a palette for it on this tick, which the cache may take. */
  isOffered!: bool;
}

/** The loop of palettes that a far character steps through, in one cache line. Lengths are in metres. */
@unmanaged
export class SharedPose {
  /** The hash of its PoseKey, and that of the key and the frame that it shows. */
  key!: u64;
  tag!: u64;
  /** Seconds since the world began, when the key was chosen. */
  time!: f64;
  /** From 0 to 1 through the loop at that time, and its rate of change. */
  phase!: f32;
  rate!: f32;
  frameCount!: f32;
  /** The most that the nearest frame is off. */
  frameError!: f32;
  /** How far the key was off, and how fast that grows: by itself, and for each radian a second of new turn. */
  keyError!: f32;
  keyErrorRate!: f32;
  turnLever!: f32;
  /** As in Motion, at that time; see also `noteShove`. */
  speed!: f32;
  turnRate!: f32;
  /** The tick on which it last told the cache that its entry is in use. */
  claimedOn!: u32;
}

/** The palettes that one type's far characters share: a set-associative cache. */
@unmanaged
export class PaletteCache {
  /** CacheSets, and `CACHE_WAYS` palettes for each. */
  sets!: usize;
  setCount!: i32;
  palettes!: usize;
  paletteBytes!: i32;
  /** The most frames that a gait's loop may have. It falls while the cache misses too often. */
  maxFrames!: f32;
  /** On this tick: how many it had no palette for. */
  misses!: i32;
}

@unmanaged
export class CacheSet {
  /** A u64 for each way, or 0 while it is empty. */
  lowTags!: v128;
  highTags!: v128;
  /** A u32 tick for each way. */
  claimedOn!: v128;
  madeOn!: v128;
}
