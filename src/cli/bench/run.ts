import { disposeWorld, readCounts, readProfile, startProfiling, update } from '../../index.ts';
import type { Character, Counts, Profile } from '../../index.ts';
import { showProgress, table } from '../report.ts';
import { TICK, createCrowd, warmUp, type CrowdOptions } from './crowd.ts';

const MICROSECONDS_PER_MS = 1000;

/** One size of crowd. Its counts are means over the ticks. */
export interface Run extends Pick<Profile, 'total' | 'systems' | 'whyFewerThreads'> {
  readonly characters: number;
  readonly counts: Counts;
  readonly eachThread: Profile['threads'];
}

export async function timeCrowd(
  character: Character,
  options: CrowdOptions,
  ticks: number,
): Promise<Run> {
  const { characters } = options;
  const world = await createCrowd(character, options);
  warmUp(world, (share) => showProgress(`Warming up ${characters}`, share));
  startProfiling(world);
  let [drawn, solved] = [0, 0];
  for (let tick = 0; tick < ticks; tick++) {
    update(world, TICK);
    const counts = readCounts(world);
    drawn += counts.drawn / ticks;
    solved += counts.solved / ticks;
    showProgress(`Timing ${characters}`, tick / ticks);
  }
  const { total, systems, threads, whyFewerThreads } = readProfile(world);
  disposeWorld(world);
  const counts = { simulated: characters, drawn: Math.round(drawn), solved: Math.round(solved) };
  return { characters, counts, total, systems, eachThread: threads, whyFewerThreads };
}

function microsecondsEach(milliseconds: number, characters: number): string {
  return ((milliseconds * MICROSECONDS_PER_MS) / characters).toFixed(2);
}

export function runTable({ systems, total, eachThread, characters, counts }: Run): string {
  const threads = eachThread.length > 1 ? eachThread : [];
  const rows = [
    ...systems,
    { ...total, name: 'whole tick' },
    ...threads.map((thread) => ({ ...thread, name: `thread: ${thread.name}` })),
  ];
  const timings = table([
    ['system', 'mean ms', 'median', 'p95', 'max', 'µs each', 'share'],
    ...rows.map(({ name, mean, median, p95, max }) => [
      name,
      ...[mean, median, p95, max].map((time) => time.toFixed(3)),
      microsecondsEach(mean, characters),
      `${Math.round((100 * mean) / total.mean)}%`,
    ]),
  ]);
  const { simulated, drawn, solved } = counts;
  return `${timings}\n\nOn a tick: ${simulated} simulated, ${drawn} drawn, ${solved} IK-solved.`;
}

export function sweepTable(runs: readonly Run[]): string {
  return table([
    ['simulated', 'drawn', 'IK-solved', 'mean ms', 'median', 'p95', 'µs each'],
    ...runs.map(({ counts: { simulated, drawn, solved }, total: { mean, median, p95 } }) => [
      ...[simulated, drawn, solved].map(String),
      ...[mean, median, p95].map((time) => time.toFixed(3)),
      microsecondsEach(mean, simulated),
    ]),
  ]);
}
