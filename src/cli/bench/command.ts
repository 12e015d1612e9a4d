import { cpus } from 'node:os';
import { disposeWorld, readProfile, startProfiling, update } from '../../index.ts';
import { defineCommand } from '../command.ts';
import { CHARACTER_OPTIONS, GROUND_OPTION, openCharacter } from '../inputs.ts';
import { numberIn, toggle } from '../options.ts';
import { clearProgress, showProgress, table } from '../report.ts';
import { MOST_CHARACTERS, TICK, createCrowd, warmUp } from './crowd.ts';

type Profile = ReturnType<typeof readProfile>;

const MICROSECONDS_PER_MS = 1000;

export const bench = defineCommand({
  summary: 'Time a crowd without a screen, system by system.',
  usage: '[CHARACTER [CLIPS...]] [--characters=N] [--ticks=N] [--json]',
  description: `Runs the crowd scene at 60 ticks a second: one character to every 4 square metres
    of hills and stairs. Every character moves, blends two clips and has both feet solved on every
    tick. Without a CHARACTER, the built-in mannequin is used.

    Times are for one tick of the whole crowd, after a warm-up. A frame at 60 Hz has 16.7 ms, and
    drawing must fit in it too.`,
  options: {
    characters: numberIn(
      { from: 1, to: MOST_CHARACTERS, otherwise: 1000, whole: true },
      'The size of the crowd.',
    ),
    ticks: numberIn({ from: 1, to: 1_000_000, otherwise: 300, whole: true }, 'How many to time.'),
    ground: GROUND_OPTION,
    json: toggle('Print JSON in place of the table, with times in milliseconds.'),
    ...CHARACTER_OPTIONS,
  },
  examples: [
    'surefoot bench --characters=1000',
    'surefoot bench knight.glb walk.fbx --characters=10000 --ticks=120 --json > knight.json',
  ],

  async run(files, values) {
    const { characters, ticks, ground } = values;
    const character = await openCharacter(files, values);
    const world = await createCrowd(character, values);
    warmUp(world, (share) => showProgress('Warming up', share));
    startProfiling(world);
    for (let tick = 0; tick < ticks; tick++) {
      update(world, TICK);
      showProgress('Timing', tick / ticks);
    }
    const profile = readProfile(world);
    disposeWorld(world);
    clearProgress();

    const joints = character.rig.names.length;
    const machine = `${cpus()[0]?.model ?? process.arch}, Node ${process.versions.node}`;
    if (values.json) {
      const { total, systems } = profile;
      const setting = { character: character.name, joints, characters, ticks, ground, machine };
      return console.log(JSON.stringify({ ...setting, total, systems }, null, 2));
    }
    console.log(
      `${characters} x ${character.name} (${joints} joints), ${ground} ground, ${ticks} ticks`,
    );
    console.log(`${machine}\n\n${timingTable(profile, characters)}`);
  },
});

function timingTable({ systems, total }: Profile, characters: number): string {
  return table([
    ['system', 'mean ms', 'median', 'p95', 'max', 'µs each', 'share'],
    ...[...systems, { ...total, name: 'whole tick' }].map(({ name, mean, median, p95, max }) => [
      name,
      ...[mean, median, p95, max].map((time) => time.toFixed(3)),
      ((mean * MICROSECONDS_PER_MS) / characters).toFixed(2),
      `${Math.round((100 * mean) / total.mean)}%`,
    ]),
  ]);
}
