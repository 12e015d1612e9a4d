// A steady tick makes no garbage, so nothing here makes a closure, an array or an iterator.
import { warnOnce } from '../options.ts';
import type { Phase } from '../systems/schedule.ts';
import { LAYOUT, STORES_ADDRESS } from '../wasm/generated.ts';
import { refreshActiveList } from './active-list.ts';
import { checkNotNegative } from './checks.ts';
import { clearCounts } from './counts.ts';
import { refreshWatched } from './debug.ts';
import { collectEvents } from './events/collect.ts';
import { updatePaletteCaches } from './palette-cache.ts';
import type { Stage } from './pipeline.ts';
import { stateOf, type World, type WorldState } from './state.ts';
import { shareOut } from './threads/share.ts';
import { updateDying } from './upkeep/death.ts';
import { updateGoals } from './upkeep/goals.ts';
import { uploadView } from './view.ts';

/** Seconds. A longer gap, as when a tab comes back, counts as this long. */
const MAX_TICK = 0.1;

/** Runs every system once. `dt` is in seconds; anything over 0.1 counts as 0.1. */
export function update(world: World, dt: number): void {
  const state = stateOf(world);
  checkNotNegative('dt', dt);
  const { pipeline, profiler, heap } = state;
  if (pipeline.isUpdating) throw new Error('A system cannot call update.');
  const { stages } = pipeline;
  pipeline.dt = Math.min(dt, MAX_TICK);
  advanceClock(state);
  heap.u8[addressOf('mayHaveMoved')] = Number(!stages[0].isOn || !stages[1].isBuiltIn);

  pipeline.isUpdating = true;
  profiler.beginTick();
  try {
    runPhase(state, stages, 'roots');
    updateDying(state);
    updateGoals(state);
    poseEveryone(state);
    runPhase(state, stages, 'results');
  } finally {
    pipeline.isUpdating = false;
    profiler.endTick();
  }
  if (heap.u8[addressOf('hasUndoneWrite')]) {
    warnOnce('NaN or infinity was written to the Transform component. Such writes are undone.');
  }
}

function addressOf(field: keyof typeof LAYOUT.Stores.fields): number {
  return STORES_ADDRESS + LAYOUT.Stores.fields[field].offset;
}

function advanceClock(state: WorldState): void {
  const { heap, pipeline } = state;
  heap.i32[addressOf('tick') / 4] = ++state.tick;
  heap.f64[addressOf('time') / 8] = state.time += pipeline.dt;
  heap.f32[addressOf('dt') / 4] = pipeline.dt;
}

/** Any system of the user's may have spawned or despawned somebody. */
function refreshLists(state: WorldState): void {
  if (!state.activeList.isStale) return;
  refreshActiveList(state.activeList, state.heap, state.stores, state.types.values());
  refreshWatched(state);
}

function runPhase(state: WorldState, stages: readonly Stage[], phase: Phase): void {
  for (let i = 0; i < stages.length; i++) {
    if (stages[i].phase === phase && stages[i].isOn) runOverEveryone(state, stages[i]);
  }
}

function runOverEveryone(state: WorldState, stage: Stage): void {
  refreshLists(state);
  const { kernel, activeList } = state;
  if (stage.before) kernel[stage.before](activeList.list, activeList.count);
  shareOut(state, stage.job, stage.run);
  if (stage.after) kernel[stage.after](activeList.list, activeList.count);
  if (stage.raisesEvents) collectEvents(state);
  state.profiler.charge(stage.name);
}

function poseEveryone(state: WorldState): void {
  const { pipeline, profiler } = state;
  refreshLists(state);
  clearCounts(state);
  const pass = pipeline.posePass;
  if (!pass || !state.posesEveryTick) return;
  uploadView(state, pass.isDefault);
  // Cleared first, as a user's pose system may make characters stale again.
  if (state.stale.size > 0) state.stale.clear();

  pipeline.beginPosing();
  try {
    shareOut(state, pass.job, pass.run);
  } finally {
    pipeline.endPosing();
  }
  if (state.viewing.view) updatePaletteCaches(state);
  profiler.charge(pass.stages[pass.stages.length - 1].name);
}
