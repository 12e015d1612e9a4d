// npm run bench:lod-error -- [CHARACTER [CLIPS...]] [--crowd=stroll|walk|game] [--ticks=N]
import { TICK, createCrowd, referenceView, warmUp } from '../../src/measure/crowd.ts';
import { readArguments } from '../../src/cli/command.ts';
import { choice, numberIn } from '../../src/cli/options.ts';
import { clearProgress, showProgress, table } from '../../src/cli/report.ts';
import { addSystem, update } from '../../src/index.ts';
import { CROWD_KINDS } from '../../src/measure/orders.ts';
import { LAYOUT, PIXEL_ERROR } from '../../src/wasm/generated.ts';
import { stateOf } from '../../src/world/state.ts';
import { openUsualCharacter } from '../character.ts';
import { levelOf, paletteOf, pixelsOff, watchExactly, type Level } from './pixels.ts';

const OPTIONS = {
  crowd: choice([...CROWD_KINDS].reverse(), 'What the characters do.'),
  ticks: numberIn({ from: 1, to: 100_000, otherwise: 120, whole: true }, 'How long it measures.'),
};
const CHARACTERS = 10_000;
/** Each tick measures one in this many. */
const ONE_IN = 7;

function nameOf({ isShared, hasFewerBones, hasCoarseFeet, hasWarpedFeet }: Level): string {
  if (isShared) return 'shared palette';
  if (hasWarpedFeet) return 'warped feet';
  return `${hasFewerBones ? 'reduced' : 'full'} skeleton, ${hasCoarseFeet ? 'coarse' : 'fine'} feet`;
}

const { files, values } = readArguments(OPTIONS, process.argv.slice(2));
const character = await openUsualCharacter(files);
const [world, twin] = await Promise.all(
  [true, false].map((lod) =>
    createCrowd(character, { characters: CHARACTERS, crowd: values.crowd, lod }),
  ),
);
const view = referenceView(world, CHARACTERS);
const [own, other] = [stateOf(world), stateOf(twin)];
// Feet change the cadence a little, so two worlds drift apart unless one is given the other's timing.
addSystem(twin, {
  name: 'keep-in-step',
  after: 'locomotion',
  run() {
    for (let slot = 0; slot < CHARACTERS; slot++) {
      const [from, to] = [own.stores.recordsOf(slot), other.stores.recordsOf(slot)];
      other.heap.u8.set(own.heap.u8.subarray(from.gait, from.gait + LAYOUT.Gait.size), to.gait);
      const [first, end] = (['contacts', 'feet'] as const).map((name) =>
        own.heap.read(LAYOUT.LegRecords, from.legRecords, name),
      );
      const copy = other.heap.read(LAYOUT.LegRecords, to.legRecords, 'contacts');
      other.heap.u8.set(own.heap.u8.subarray(first, end), copy);
      const gaitLag = own.heap.read(LAYOUT.Coast, from.coast, 'gaitLag');
      other.heap.write(LAYOUT.Coast, to.coast, { gaitLag });
    }
    twin.components.Playback.clip.set(world.components.Playback.clip);
    twin.components.Playback.time.set(world.components.Playback.time);
  },
});
addSystem(world, { name: 'twin', after: 'debug-draw', run: () => update(twin, TICK) });
warmUp(world, (share) => showProgress('Warming up', share));

const entities = [...own.handles.keys()];
const exact = watchExactly(world, () => entities.filter((_, i) => (i + own.tick) % ONE_IN === 0));
const levels = new Map<string, { exact: number[]; twin: number[] }>();
for (let tick = 0; tick < values.ticks; tick++) {
  update(world, TICK);
  showProgress('Measuring', tick / values.ticks);
  for (const [entity, palette] of exact) {
    const off = pixelsOff(world, entity, palette, view);
    if (off === undefined) continue;
    const name = nameOf(levelOf(world, entity));
    const level = levels.get(name) ?? { exact: [], twin: [] };
    levels.set(name, level);
    level.exact.push(off);
    level.twin.push(pixelsOff(world, entity, paletteOf(twin, entity), view) ?? 0);
  }
}
clearProgress();

const spread = (errors: number[]): string[] => {
  errors.sort((a, b) => a - b);
  return [0.5, 0.99, 0.999, 1].map((share) =>
    errors[Math.ceil(share * errors.length) - 1].toFixed(2),
  );
};
console.log(`${character.name} in the reference view: pixels off, at the worst vertex\n`);
console.log(
  table([
    [
      'level',
      'samples',
      'from its exact pose',
      'p99',
      'p99.9',
      'max',
      'over',
      'from a twin world',
      'p99',
      'p99.9',
      'max',
    ],
    ...[...levels]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, errors]) => [
        name,
        String(errors.exact.length),
        ...spread(errors.exact),
        String(errors.exact.filter((off) => off > PIXEL_ERROR).length),
        ...spread(errors.twin),
      ]),
  ]),
);
