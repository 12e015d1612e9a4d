// Poses one character outside the tick's own pass, for whoever needs a palette that LOD has skipped.
import type { Handle } from '../components/handle.ts';
import type { WorldState } from './state.ts';

/** Makes one character's palette exact now. Later ticks keep it so, for as long as it is asked for. */
export function ensurePosed(state: WorldState, handle: Handle): void {
  const { heap, stores, viewing, stale } = state;
  const { slot } = handle;
  heap.f32[viewing.requests + slot] = Infinity;
  const isExact = heap.f32[viewing.errors + slot] === 0 && !stale.has(handle);
  if (!isExact || stores.Palette.changed[slot] !== state.tick) poseNow(state, slot);
}

/** Poses those that were spawned, teleported or cut to another clip since the last tick. */
export function poseStale(state: WorldState): void {
  for (const { slot } of state.stale) poseNow(state, slot);
}

/** With `everyJoint`, it leaves the final local pose of the whole rig in the first pose scratch. */
export function poseNow(state: WorldState, slot: number, everyJoint = false): void {
  const { pipeline, kernel, stores, stale } = state;
  const handle = stores.handles[slot];
  if (handle?.death?.isStill && !stale.has(handle)) return;
  const { posePass, dt } = pipeline;
  if (!posePass || pipeline.isPosing) return;
  pipeline.dt = 0;
  pipeline.beginPosing();
  try {
    kernel.openExactChunk(slot, !everyJoint && posePass.isBuiltIn);
    for (const stage of posePass.stages) stage.run(0, 0);
  } finally {
    pipeline.dt = dt;
    pipeline.endPosing();
  }
  if (handle) stale.delete(handle);
}
