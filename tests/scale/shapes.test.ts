// Level of detail for bodies that are shaped unlike a person's, whose levers are measured from their meshes.
import { describe, expect, it } from 'vitest';
import { pixelsOff, watchExactly } from '../../bench/scale/pixels.ts';
import { loadCharacter, readCounts, setView, update } from '../../src/index.ts';
import { createCrowd } from '../../src/measure/crowd.ts';
import { stateOf } from '../../src/world/state.ts';
import { corpusFile, noCorpus } from '../support/corpus.ts';
import { TICK, cameraAt, run } from './support.ts';

describe.skipIf(noCorpus)("a game's crowd is within two pixels, 999 times in 1,000", () => {
  it.each([
    ['with a long tail', 'quaternius/Wolf.glb', 120],
    ['with only one gait', 'mesh2motion-creatures/kaiju-animations.glb', 200],
    ['with short legs, a large head and a sword', 'kaykit/Knight.glb', 130],
  ])('%s', async (_, file, distance) => {
    const character = await loadCharacter(corpusFile(file));
    const world = await createCrowd(character, { characters: 300, crowd: 'game' });
    const view = { camera: cameraAt(distance), height: 1080 };
    setView(world, view);
    run(world, 60);
    const state = stateOf(world);
    const ids = [...state.handles.keys()];
    const exact = watchExactly(world, () => ids.filter((id) => (id + state.tick) % 7 === 0));
    const errors = [];
    for (let tick = 0; tick < 150; tick++) {
      update(world, TICK);
      for (const [id, palette] of exact) errors.push(pixelsOff(world, id, palette, view));
    }
    expect(readCounts(world).solved).toBeLessThan(200);
    errors.sort((a, b) => a - b);
    expect(errors[errors.length >> 1]).toBeGreaterThan(0.1);
    expect(errors[Math.floor(0.999 * errors.length)]).toBeLessThan(2);
  });
});
