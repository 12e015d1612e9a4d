import { warnOnce } from '../options.ts';
import { SCHEDULE } from '../systems/schedule.ts';
import { LAYOUT, STORES_ADDRESS } from '../wasm/generated.ts';
import { refreshActiveList } from './active-list.ts';
import { checkNotNegative } from './checks.ts';
import { clearCounts } from './counts.ts';
import { refreshWatched } from './debug.ts';
import { collectEvents } from './events/collect.ts';
import { updatePaletteCaches } from './palette-cache.ts';
import { poseStagesOf, whilePosing, type Stage } from './pipeline.ts';
import { stateOf, type World, type WorldState } from './state.ts';
import { shareOut } from './threads/share.ts';
import { updateDying } from './upkeep/death.ts';
import { updateGoals } from './upkeep/goals.ts';
import { uploadView } from './view.ts';

/** Seconds. A longer gap, as when a tab comes back, counts as this long. */
const MAX_TICK = 0.1;
const POSE_SYSTEMS = SCHEDULE.filter(({ phase }) => phase === 'pose').length;

/** Runs every system once. `dt` is in seconds; anything over 0.1 counts as 0.1. */
export function update(world: World, dt: number): void {
  const state = stateOf(world);
  checkNotNegative('dt', dt);
  const { pipeline, profiler, heap } = state;
  if (pipeline.isUpdating) throw new Error('A system cannot call update.');
  const step = Math.min(dt, MAX_TICK);
  const { stages } = pipeline;
  heap.write(LAYOUT.Stores, STORES_ADDRESS, {
    tick: ++state.tick,
    time: (state.time += step),
    dt: step,
    mayHaveMoved: !stages[0].isOn || !stages[1].isBuiltIn,
  });

  pipeline.isUpdating = true;
  profiler.beginTick();
  try {
    for (const stage of stages) if (stage.phase === 'roots') runOverEveryone(state, stage, step);
    updateDying(state, step);
    updateGoals(state);
    poseEveryone(state, step);
    for (const stage of stages) if (stage.phase === 'results') runOverEveryone(state, stage, step);
  } finally {
    pipeline.isUpdating = false;
    profiler.endTick();
  }
  if (heap.read(LAYOUT.Stores, STORES_ADDRESS, 'hasUndoneWrite')) {
    warnOnce('NaN or infinity was written to the Transform component. Such writes are undone.');
  }
}

/** Any system of the user's may have spawned or despawned somebody. */
function refreshLists(state: WorldState): void {
  if (!state.activeList.isStale) return;
  refreshActiveList(state.activeList, state.heap, state.stores, state.types.values());
  refreshWatched(state);
}

function runOverEveryone(state: WorldState, stage: Stage, dt: number): void {
  if (!stage.isOn) return;
  refreshLists(state);
  const { kernel, activeList } = state;
  if (stage.before) kernel[stage.before](activeList.list, activeList.count);
  shareOut(state, stage.job, (list, count) => stage.run(list, count, dt));
  if (stage.after) kernel[stage.after](activeList.list, activeList.count);
  if (stage.raisesEvents) collectEvents(state);
  state.profiler.charge(stage.name);
}

function poseEveryone(state: WorldState, dt: number): void {
  const { pipeline, kernel, profiler } = state;
  refreshLists(state);
  clearCounts(state);
  const stages = poseStagesOf(pipeline);
  if (stages.length === 0 || !state.posesEveryTick) return;
  const isBuiltIn = stages.every((stage) => stage.isBuiltIn);
  uploadView(state, isBuiltIn && stages.length === POSE_SYSTEMS);
  // Cleared first, as a user's pose system may make characters stale again.
  if (state.stale.size > 0) state.stale.clear();

  const poseBatch = (list: number, count: number): void => {
    kernel.beginPoses(list, count);
    while (kernel.nextChunk(isBuiltIn)) {
      for (let i = 0; i < stages.length; i++) {
        stages[i].run(0, 0, dt);
        profiler.charge(stages[i].name);
      }
    }
  };
  const jobs = isBuiltIn ? stages.reduce((bits, { job }) => bits | job, 0) : 0;
  whilePosing(pipeline, kernel, () => shareOut(state, jobs, poseBatch));
  if (state.viewing.view) updatePaletteCaches(state);
  profiler.charge(stages[stages.length - 1].name);
}
