import { LAYOUT } from '../wasm/generated.ts';
import { scratchesOf, stateOf, type World, type WorldState } from './state.ts';

const NO_COUNTS = { drawn: 0, solved: 0 };

/** How much work the last tick did. */
export interface Counts {
  /** Every character in the world. */
  readonly simulated: number;
  /** Those in sight of the camera that `setView` gave; everyone, if there is none. */
  readonly drawn: number;
  /** Those whose feet went through IK. */
  readonly solved: number;
}

/** The three counts that any figure for a crowd should come with. */
export function readCounts(world: World): Counts {
  const state = stateOf(world);
  const sum = (name: 'drawn' | 'solved'): number =>
    scratchesOf(state).reduce(
      (total, { address }) => total + state.heap.read(LAYOUT.Thread, address, name),
      0,
    );
  return { simulated: state.handles.size, drawn: sum('drawn'), solved: sum('solved') };
}

export function clearCounts({ heap, scratch, workerPool: { scratches } }: WorldState): void {
  heap.write(LAYOUT.Thread, scratch.address, NO_COUNTS);
  for (let i = 0; i < scratches.length; i++)
    heap.write(LAYOUT.Thread, scratches[i].address, NO_COUNTS);
}
