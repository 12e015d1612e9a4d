// Every function here is inlined.
import { itemAt, recordAt, setItem } from '../kernel/math/memory.as';
import { max } from '../kernel/math/scalar.as';
import { facing } from '../kernel/math/vector.as';
import { Body, setSize } from './body.as';
import { Coast } from './coast.as';
import { HotState } from './hot-state.as';
import { Lod } from './lod.as';
import { PaletteSource, SharedPose } from './palette.as';
import { Agent, Walker } from './views.as';

/** Hosts grow characters from a scale of 0, and movement divides by it. */
const MIN_SCALE: f32 = 1e-3;

/** A world's clock, and the addresses of its component arrays. All are indexed by slot. */
@unmanaged
export class Stores {
  /** The Transform component: f64 for the position, and f32 for the rest. */
  x!: usize;
  y!: usize;
  z!: usize;
  heading!: usize;
  scale!: usize;
  /** The Palette component: i32 offsets in floats, and the u32 tick of the last write. */
  paletteOffsets!: usize;
  paletteTicks!: usize;
  /** The Tint component, f32 each. */
  r!: usize;
  g!: usize;
  b!: usize;
  /** The address of each PackedAppearance, or 0. */
  appearances!: usize;
  /** The Playback component's times. */
  clipTimes!: usize;
  /** The blocks of views.as.ts, `blockBytes` apart. */
  blocks!: usize;
  blockBytes!: i32;
  /** The components that are read for everyone have arrays of their own, to spare the cache. */
  hotStates!: usize;
  coasts!: usize;
  lods!: usize;
  sharedPoses!: usize;
  paletteSources!: usize;
  /** f32: the metres by which the palette may be off. */
  poseErrors!: usize;
  /** f32: the pixels to the metre that a renderer has asked for since the last tick. */
  sizeRequests!: usize;
  /** The address of each RayLog, or 0. The whole array is 0 until rays are shown. */
  rayLogs!: usize;

  /** Set unless `locomotion` comes straight after `input`, which has seen every Transform. */
  mayHaveMoved!: bool;
  /** Set once a NaN or an infinity has been taken out of the Transform component. */
  hasUndoneWrite!: bool;
  tick!: u32;
  /** Seconds: since the world began, and in this tick. */
  time!: f64;
  dt!: f32;
}

/** A memory holds one world, so its Stores have a fixed place. That saves a load in every use of them. */
export const STORES_ADDRESS: usize = 1024;
export const stores = changetype<Stores>(STORES_ADDRESS);

export function agentAt(slot: i32): Agent {
  return changetype<Agent>(stores.blocks + <usize>(slot * stores.blockBytes));
}

export function walkerAt(slot: i32): Walker {
  return changetype<Walker>(agentAt(slot));
}

export function hotStateAt(slot: i32): HotState {
  return recordAt<HotState>(stores.hotStates, slot);
}

export function coastAt(slot: i32): Coast {
  return recordAt<Coast>(stores.coasts, slot);
}

export function lodAt(slot: i32): Lod {
  return recordAt<Lod>(stores.lods, slot);
}

export function sharedPoseAt(slot: i32): SharedPose {
  return recordAt<SharedPose>(stores.sharedPoses, slot);
}

export function paletteSourceAt(slot: i32): PaletteSource {
  return recordAt<PaletteSource>(stores.paletteSources, slot);
}

/** Anyone may write the Transform component between systems, so each reads it afresh. */
export function readTransform(body: Body): void {
  const slot = body.slot;
  if (!isTransformFinite(slot)) undoTransform(body);
  const heading = itemAt<f32>(stores.heading, slot);
  body.x = itemAt<f64>(stores.x, slot);
  body.y = itemAt<f64>(stores.y, slot);
  body.z = itemAt<f64>(stores.z, slot);
  body.scale = max(itemAt<f32>(stores.scale, slot), MIN_SCALE);
  setSize(body, body.scale);
  if (heading !== body.heading) body.forward = facing(heading);
  body.heading = heading;
}

function isTransformFinite(slot: i32): bool {
  const position =
    itemAt<f64>(stores.x, slot) + itemAt<f64>(stores.y, slot) + itemAt<f64>(stores.z, slot);
  return isFinite<f32>(
    <f32>position + itemAt<f32>(stores.heading, slot) + itemAt<f32>(stores.scale, slot),
  );
}

/** A NaN would get into springs and neighbours, and stay there. */
function undoTransform(body: Body): void {
  writeTransform(body);
  setItem<f32>(stores.scale, body.slot, body.scale);
  stores.hasUndoneWrite = true;
}

export function writeTransform(body: Body): void {
  const slot = body.slot;
  setItem<f64>(stores.x, slot, body.x);
  setItem<f64>(stores.y, slot, body.y);
  setItem<f64>(stores.z, slot, body.z);
  setItem<f32>(stores.heading, slot, body.heading);
}
