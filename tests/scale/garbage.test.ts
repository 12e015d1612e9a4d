import { getHeapStatistics } from 'node:v8';
import { expect, it } from 'vitest';
import { loadMannequin, update } from '../../src/index.ts';
import { median } from '../../src/math/median.ts';
import { TICK, createCrowd } from '../../src/measure/crowd.ts';

function bytesMadeBy(work) {
  const bytes = Array.from({ length: 200 }, () => {
    const before = getHeapStatistics().used_heap_size;
    work();
    return getHeapStatistics().used_heap_size - before;
  });
  return median(bytes);
}

it("a steady tick of a game's crowd makes no garbage", async () => {
  const world = await createCrowd(await loadMannequin(), { characters: 100, crowd: 'game' });
  const tick = () => update(world, TICK);
  bytesMadeBy(tick);
  const overhead = bytesMadeBy(() => {});
  // Until `update` has been optimised, the interpreter boxes a few numbers.
  expect(bytesMadeBy(tick) - overhead).toBeLessThan(160);
  expect(bytesMadeBy(() => Array.from({ length: 100 })) - overhead).toBeGreaterThan(160);
});
