// A dead character goes through the systems until it has come to rest, and then leaves them all.
import type { Handle } from '../../components/handle.ts';
import { FIRST_PLATFORM_SURFACE, LAYOUT } from '../../wasm/generated.ts';
import { setFeature } from '../features.ts';
import { invalidate } from '../invalidate.ts';
import { poseNow } from '../pose-on-demand.ts';
import type { WorldState } from '../state.ts';

/** Seconds in which the body settles on to the ground, once nothing else moves it. */
const SETTLE_TIME = 0.5;

export function setDead(state: WorldState, handle: Handle, isDead: boolean): void {
  wake(state, handle);
  handle.death = isDead ? { restTime: 0, isStill: false } : undefined;
  if (isDead) state.dying.add(handle);
  else state.dying.delete(handle);
  setFeature(state, handle, 'dead', isDead);
}

/** Has a body settle again, after something has moved it. */
export function wake(state: WorldState, handle: Handle): void {
  if (!handle.death) return;
  state.activeList.isStale ||= handle.death.isStill;
  handle.death = { restTime: 0, isStill: false };
  state.dying.add(handle);
}

/** Call it when the roots have moved. */
export function updateDying(state: WorldState): void {
  if (state.dying.size === 0) return;
  const { heap } = state;
  for (const handle of state.dying) {
    const { death, knockdown, playing, records } = handle;
    if (!death) continue;
    const isOver = knockdown ? knockdown.isAtRest() : playing?.hasFinished;
    const isFalling = handle.mover && !heap.read(LAYOUT.Motion, records.motion, 'isGrounded');
    death.restTime = isOver && !isFalling ? death.restTime + state.pipeline.dt : 0;
    if (death.restTime < SETTLE_TIME) continue;
    handle.mover?.mover.suspend?.();
    // A platform has to go on carrying it.
    if (heap.read(LAYOUT.Motion, records.motion, 'surface') <= FIRST_PLATFORM_SURFACE) continue;
    // It may be out of sight, and this pose has to do from any distance.
    invalidate(state, handle, 'cut');
    poseNow(state, handle.slot);
    death.isStill = state.activeList.isStale = true;
    state.dying.delete(handle);
  }
}
