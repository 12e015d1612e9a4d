// The kernel's own records for one character lie side by side, so a tick touches one stretch of memory.
import { LAYOUT } from '../wasm/generated.ts';

/** In the order of the Actor's getters. */
const PARTS = {
  detail: LAYOUT.Detail.size,
  intent: LAYOUT.Intent.size,
  motion: LAYOUT.Motion.size,
  underfoot: LAYOUT.Floor.size,
  clearing: LAYOUT.Clearing.size,
  playback: LAYOUT.Playback.size,
  stride: LAYOUT.Stride.size,
  steps: 2 * LAYOUT.Step.size,
  feet: LAYOUT.Feet.size,
  eachFoot: 2 * LAYOUT.Foot.size,
  corrections: 2 * LAYOUT.Correction.size,
};

/** The address of the Actor, and of each record that follows it. */
export type ActorBlock = Readonly<Record<keyof typeof PARTS | 'actor', number>>;

export const ACTOR_BYTES: number = Object.values(PARTS).reduce<number>(
  (total, bytes) => total + bytes,
  LAYOUT.Actor.size,
);

export function blockAt(actor: number): ActorBlock {
  const block: Record<string, number> = { actor };
  let next = actor + LAYOUT.Actor.size;
  for (const [name, bytes] of Object.entries(PARTS)) {
    block[name] = next;
    next += bytes;
  }
  return block as ActorBlock;
}
