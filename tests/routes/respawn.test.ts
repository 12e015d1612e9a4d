import { entityExists } from 'bitecs';
import { despawn, slotOf, spawn } from 'surefoot';
import { expect, it } from 'vitest';
import { mannequin, rootWorld } from './support.ts';

it('a full world despawns and spawns in any order, through every version of an id', async () => {
  const world = await rootWorld(undefined, 3);
  const ids = [0, 1, 2].map(() => spawn(world, mannequin));
  for (let turn = 0; turn < 6000; turn++) {
    const which = turn % 5 === 0 ? turn % 3 : 1;
    const old = ids[which];
    despawn(world, old);
    ids[which] = spawn(world, mannequin);
    if (turn % 97 !== 0) continue;
    expect([old, ...ids].map((id) => entityExists(world, id))).toEqual([false, true, true, true]);
    expect(() => slotOf(world, old)).toThrow('despawned');
  }
});
