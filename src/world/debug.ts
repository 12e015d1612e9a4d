import { ShapeList, type DebugShapes } from '../components/debug-shapes.ts';
import type { DebugView } from '../systems/debug/view.ts';
import { LAYOUT, LOGGED_RAYS, STORES_ADDRESS } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import { stateOf, type World, type WorldState } from './state.ts';

const WATCHED_BY_DEFAULT = 100;

export function createDebugView(heap: Heap): DebugView {
  return { options: {}, watched: new Map(), shapes: new ShapeList(), answer: heap.allocate(16) };
}

/** What `debug-draw` gathered on the last tick. `DebugMesh` in `surefoot/three` draws it. */
export function readDebug(world: World): DebugShapes {
  return stateOf(world).debug.shapes.read();
}

/** Call when the switches or the characters have changed. */
export function refreshWatched({ debug, handles, heap, stores }: WorldState): void {
  const { entities, ...switches } = debug.options;
  const wanted = new Map<number, number>();
  for (const entity of Object.values(switches).includes(true) ? (entities ?? handles.keys()) : []) {
    const handle = handles.get(entity);
    if (handle) wanted.set(handle.slot, entity);
    if (!entities && wanted.size === WATCHED_BY_DEFAULT) break;
  }
  if (wanted.size + debug.watched.size === 0) return;

  const logs =
    heap.read(LAYOUT.Stores, STORES_ADDRESS, 'rayLogs') || heap.allocate(4 * stores.capacity);
  heap.write(LAYOUT.Stores, STORES_ADDRESS, { rayLogs: logs });
  for (const [slot, { entity, rayLog }] of debug.watched) {
    if (wanted.get(slot) === entity) continue;
    heap.free(rayLog);
    heap.i32[logs / 4 + slot] = 0;
    debug.watched.delete(slot);
  }
  for (const [slot, entity] of wanted) {
    if (debug.watched.has(slot)) continue;
    const rayLog = heap.allocate(LAYOUT.RayLog.size + LOGGED_RAYS * LAYOUT.LoggedRay.size);
    heap.write(LAYOUT.RayLog, rayLog, { rays: rayLog + LAYOUT.RayLog.size });
    heap.i32[logs / 4 + slot] = rayLog;
    debug.watched.set(slot, { entity, rayLog, footprints: [], lastSteps: [] });
  }
  if (wanted.size === 0) debug.shapes.clear([0, 0, 0]);
}
