// The systems that run over everyone. A list holds one i32 slot for each character.
import { ORDER_DRIVEN, SIGNAL_CUE, SIGNAL_LAYERS } from '../actor/constants';
import { followHost } from '../driven/follow';
import { faceWithLegs, turnLegs } from '../driven/twist';
import { DOWN_LIMP } from '../hits/constants';
import { isSet, itemAt } from '../math/memory';
import { facing } from '../math/vector';
import { readIntent } from '../movement/intent';
import { moveRoot } from '../movement/move';
import { noteNeighbour, sortNeighbours } from '../movement/neighbours';
import { advanceStride, driveClips } from '../movement/stride';
import { placeOnFloor } from '../movement/terrain';
import { isDue } from '../pose/cues';
import { advanceLayers } from '../pose/layers';
import { advancePlayback } from '../pose/playback';
import { actorAt, readTransform, stores, writeTransform } from './stores';

export function runInput(list: usize, count: i32): void {
  const first = <i32>((list - stores.roster) / sizeof<i32>());
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const actor = actorAt(slot);
    readTransform(actor, slot);
    readIntent(actor, stores.dt);
    noteNeighbour(stores.neighbours, first + i, actor);
  }
}

/** After `runInput` has seen all `count` characters. */
export function indexNeighbours(count: i32): void {
  sortNeighbours(stores.neighbours, count);
}

export function runLocomotion(list: usize, count: i32): void {
  const dt = stores.dt;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const actor = actorAt(slot);
    // A piece is run again if its worker dies.
    if (actor.movedOn === stores.tick) continue;
    actor.movedOn = stores.tick;
    readTransform(actor, slot);
    if (actor.intent.order === ORDER_DRIVEN && !actor.down) followHost(actor, dt);
    else if (actor.down !== DOWN_LIMP) moveRoot(actor, stores.neighbours, dt);
    writeTransform(actor, slot);
    advancePlayback(actor.playback, actor.kind.clips, dt);
    if (isDue(actor.playback.cues)) actor.signals |= SIGNAL_CUE;
    if (isSet(actor.layers) && advanceLayers(actor.layers, dt)) actor.signals |= SIGNAL_LAYERS;
    if (isSet(actor.drive)) turnLegs(actor, dt);
    faceWithLegs(actor, 1);
    advanceStride(actor, dt);
    faceWithLegs(actor, -1);
  }
}

/** For a spawn or a teleport. The next tick looks again, in case the ground arrives later. */
export function dropToFloor(slot: i32): void {
  const actor = actorAt(slot);
  readTransform(actor, slot);
  actor.forward = facing(actor.heading);
  placeOnFloor(actor);
  writeTransform(actor, slot);
}

/** Makes a change of clips show at once. */
export function refreshPlayback(slot: i32): void {
  const actor = actorAt(slot);
  advancePlayback(actor.playback, actor.kind.clips, 0);
  driveClips(actor, 0);
}
