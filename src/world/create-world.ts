import { createWorld as createEcsWorld, deleteWorld, observe, onRemove } from 'bitecs';
import { createStores } from '../components/stores.ts';
import type { Ground } from '../offline/ground/ground.ts';
import { warnOfUnknownOptions, type OptionNames } from '../options.ts';
import { GroundStore } from '../offline/ground/upload.ts';
import { debugDraw } from '../systems/debug-draw.ts';
import { Allocations } from '../wasm/allocations.ts';
import { CHUNK } from '../wasm/generated.ts';
import { createInstance } from '../wasm/instance.ts';
import { createActiveList } from './active-list.ts';
import { checkChoice, checkCount, checkFinite } from './checks.ts';
import { createDebugView } from './debug.ts';
import { createEventQueue } from './events/queue.ts';
import { ID_SCHEMES } from './ids.ts';
import { Pipeline } from './pipeline.ts';
import { Profiler } from './profiler/profiler.ts';
import { createScratch } from './scratch.ts';
import { releaseHandle } from './spawn.ts';
import { isDisposed, setState, stateOf, type World, type WorldState } from './state.ts';
import { whyNoWorkers } from './threads/start-worker.ts';
import { MIN_SHARED_CROWD, WorkerPool } from './threads/worker-pool.ts';
import { createViewing } from './view.ts';

const MAX_CHARACTERS = 250_000;
const MAX_THREADS = 64;

/** Settings for `createWorld`. */
export interface WorldOptions {
  /** The most characters that it can hold at once. The default is 1,000. */
  readonly capacity?: number;
  /** What characters walk on. The default is an endless floor at y = 0. */
  readonly ground?: Ground;
  /** The same seed and the same commands give the same result. */
  readonly seed?: number;
  /**
   * How many threads share a tick, the caller's included; the default is 1. The result is the same
   * to the bit. A page must be cross-origin isolated, or else it gets one thread and a warning.
   */
  readonly threads?: number;
  /**
   * A `versioned` id, the default, is refused once despawned, but is too large to index an array.
   * A `plain` id is bitecs's own: it is at most `capacity`, indexes every array, and is soon reused.
   */
  readonly ids?: 'versioned' | 'plain';
  /**
   * False is for a server: `update` moves everyone exactly as otherwise, and poses nobody. A
   * character is still posed when something reads its pose, as `boneMatrix` does.
   */
  readonly poses?: boolean;
}

const WORLD_OPTIONS: OptionNames<WorldOptions> = {
  capacity: true,
  ground: true,
  seed: true,
  threads: true,
  ids: true,
  poses: true,
};

/** Makes an empty world, with memory of its own. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  warnOfUnknownOptions('createWorld', options, WORLD_OPTIONS);
  const {
    capacity = 1000,
    ground,
    seed = 0,
    threads = 1,
    ids = 'versioned',
    poses = true,
  } = options;
  checkCount('capacity', capacity, MAX_CHARACTERS);
  checkCount('threads', threads, MAX_THREADS);
  checkFinite('seed', seed);
  const { createIndex, spareSlots } = checkChoice('ids', ids, ID_SCHEMES);

  const obstacle = threads > 1 ? whyNoWorkers() : undefined;
  const workers = obstacle || capacity < MIN_SHARED_CROWD ? 0 : threads - 1;
  const instance = await createInstance(workers > 0);
  const { heap, kernel } = instance;
  const stores = createStores(instance, capacity + spareSlots, CHUNK * (1 + workers));
  heap.onGrowth = () => stores.refreshViews();
  const grounds = new GroundStore(instance);
  const uploadedGround = ground && grounds.upload(ground);
  const { Transform, Playback, IkTarget, Palette, Tint } = stores;
  const components = { Transform, Playback, IkTarget, Palette, Tint };
  const world = createEcsWorld<World>(createIndex(), { components });
  const viewing = createViewing(heap, stores);
  const shared = { grid: stores.grid, level: stores.level, view: viewing.address };
  const debug = createDebugView(heap);
  const profiler = new Profiler();
  const state: WorldState = {
    ...instance,
    world,
    stores,
    seed,
    posesEveryTick: poses,
    hasPlainIds: ids === 'plain',
    ground,
    uploadedGround,
    grounds,
    types: new Map(),
    handles: new Map(),
    stale: new Set(),
    dying: new Set(),
    canFly: new Set(),
    lookedAt: new Set(),
    fadingGoals: new Set(),
    activeList: createActiveList(heap, capacity),
    scratch: createScratch(instance, shared, stores.capacity),
    workerPool: new WorkerPool(threads),
    viewing,
    pipeline: new Pipeline(kernel, profiler, () => debugDraw(instance, stores, debug)),
    events: createEventQueue(heap, capacity),
    platforms: [],
    zones: { all: [], memory: new Allocations(heap) },
    debug,
    profiler,
    cleanups: new Set(),
    spawned: 0,
    tick: 0,
    time: 0,
  };
  const whyOneThread = obstacle ?? instance.whyNotShared;
  if (whyOneThread) state.workerPool.report(whyOneThread);
  else if (workers > 0) await state.workerPool.start(instance, stores, shared, workers);
  state.cleanups.add(() => state.workerPool.stop());
  kernel.bindThread(state.scratch.address);

  setState(world, state);
  // bitecs's own removeEntity despawns too.
  observe(world, onRemove(Transform), (entity) => {
    const live = stateOf(world);
    live.pipeline.whenNotPosing(() => releaseHandle(live, entity));
  });
  return world;
}

/** Lets go of everything that the world holds. Disposing twice is harmless. */
export function disposeWorld(world: World): void {
  if (isDisposed(world)) return;
  const state = stateOf(world);
  for (const { cleanups } of [...state.handles.values(), state]) {
    for (const cleanup of cleanups) cleanup();
  }
  // A world that is still referred to must not keep its memory alive through these views.
  for (const component of Object.values(world.components) as Record<string, unknown>[]) {
    for (const [name, view] of Object.entries(component)) {
      if (view instanceof Object && 'slice' in view)
        component[name] = (view as Uint8Array).slice(0, 0);
    }
  }
  deleteWorld(world);
  setState(world, 'disposed');
}
