// Coasting and pose reuse both assume that nothing has changed. Whoever changes a character from
// outside a system says so here.
import { coastAt, hotStateAt, lodAt } from './stores.as';

/** Its order or its surroundings have changed, so the next tick moves it in full. */
export const INVALID_ROOT = 1;
/** What it plays has changed, so its pose is not reused. Its root goes on as it would have. */
export const INVALID_POSE = 2;
/** It has jumped to another pose or place, so it is posed on the next tick, seen or not. */
export const INVALID_PALETTE = 4;
/** What it looks at has moved, so the next tick measures how far that puts its pose off. */
export const INVALID_ERROR = 8;

/** `what` holds `INVALID_` bits. */
export function invalidate(slot: i32, what: i32): void {
  if (what & INVALID_ROOT) {
    hotStateAt(slot).coastTime = 0;
    hotStateAt(slot).isInvalid = true;
  }
  if (what & (INVALID_POSE | INVALID_ERROR)) coastAt(slot).untilContact = 0;
  if (what & INVALID_POSE) {
    hotStateAt(slot).isActing = false;
    lodAt(slot).reuseTime = 0;
    lodAt(slot).addedError = Infinity;
  }
  if (what & INVALID_PALETTE) lodAt(slot).needsUpdate = true;
}
