import type { Stores } from '../components/stores.ts';
import { LAYOUT } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import type { WorldState } from './state.ts';

/** The slots in use, in the order in which systems take them. */
export interface Roster {
  /** The address of one i32 a character. */
  readonly list: number;
  count: number;
  /** How many at its start any thread may take. */
  shared: number;
  isStale: boolean;
  readonly freeSlots: number[];
}

export function createRoster(heap: Heap, { address, capacity }: Stores): Roster {
  const list = heap.allocate(4 * capacity);
  heap.write(LAYOUT.Stores, address, { roster: list });
  return { list, count: 0, shared: 0, isStale: false, freeSlots: [] };
}

/** Characters of one kind go together, so that their clips stay in cache. */
export function refreshRoster({ roster, kinds, members, stores, heap }: WorldState): void {
  if (!roster.isStale) return;
  const onMainThread: number[] = [];
  let next = roster.list / 4;
  for (const { slots } of kinds.values()) {
    for (const slot of slots) {
      if (members.get(stores.entities[slot] ?? 0)?.needsMainThread) onMainThread.push(slot);
      else heap.i32[next++] = slot;
    }
  }
  heap.i32.set(onMainThread, next);
  roster.shared = next - roster.list / 4;
  roster.count = members.size;
  roster.isStale = false;
}
