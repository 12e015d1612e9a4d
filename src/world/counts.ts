import { LAYOUT } from '../wasm/generated.ts';
import { stateOf, type World } from './state.ts';

/** How much work the last tick did. */
export interface Counts {
  /** Every character in the world. */
  readonly simulated: number;
  /** Those whose feet went through IK. */
  readonly solved: number;
}

/** It visits every character, so it suits a read-out rather than each tick. */
export function readCounts(world: World): Counts {
  const { members, stores, heap, tick } = stateOf(world);
  let solved = 0;
  for (const { slot, kind } of members.values()) {
    if (stores.Palette.changed[slot] !== tick || kind.character.rig.legs.length === 0) continue;
    if (heap.read(LAYOUT.Feet, stores.blockOf(slot).feet, 'activeMode') > 0) solved++;
  }
  return { simulated: members.size, solved };
}
