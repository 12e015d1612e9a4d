import { addDebugView } from './debug-view.ts';
import { addFeetModes } from './feet-modes.ts';
import { addHits } from './hits.ts';
import type { Feature } from './play.ts';

/** What every scene with a player has. */
export const COMMON_FEATURES: readonly Feature[] = [addFeetModes, addDebugView, addHits];
