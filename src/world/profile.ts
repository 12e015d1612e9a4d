import { checkPositive } from './checks.ts';
import { Series, type Timing } from './profiler.ts';
import { stateOf, type World } from './state.ts';

/** Timings over the last 3,600 ticks at most. */
export interface Profile {
  /** Since profiling started. */
  readonly ticks: number;
  readonly total: Timing;
  /** In the order in which they run, your own included. */
  readonly systems: readonly ({ readonly name: string } & Timing)[];
}

/** The Trace Event format, which Perfetto and Chrome open as JSON. */
export interface Trace {
  readonly displayTimeUnit: 'ms';
  readonly traceEvents: readonly object[];
}

/** Times every system from the next tick on, and forgets any earlier timings. */
export function startProfiling(world: World): void {
  stateOf(world).profiler.start();
}

/** The timings so far can still be read. */
export function stopProfiling(world: World): void {
  stateOf(world).profiler.isOn = false;
}

/** `span` limits it to so many of the latest ticks, which is quicker to read. */
export function readProfile(world: World, span?: number): Profile {
  checkPositive('span', span ?? 1);
  const { profiler, pipeline } = stateOf(world);
  const { ticks, total = new Series() } = profiler;
  return {
    ticks,
    total: total.timing(ticks, span),
    systems: pipeline.stages.map(({ name }) => ({
      name,
      ...profiler.seriesOf(name).timing(ticks, span),
    })),
  };
}

/** The pose systems take turns over many chunks; each is shown as one slice of its total time. */
export function profileTrace(world: World): Trace {
  const { profiler, pipeline } = stateOf(world);
  const { ticks, starts = new Series(), total = new Series() } = profiler;
  const systems = pipeline.stages.map(({ name }) => ({
    name,
    times: profiler.seriesOf(name).latest(ticks),
  }));
  const totals = total.latest(ticks);
  const traceEvents: object[] = [
    { name: 'process_name', ph: 'M', pid: 1, args: { name: 'Surefoot' } },
    { name: 'thread_name', ph: 'M', pid: 1, tid: 1, args: { name: 'main' } },
  ];
  // Whole microseconds, rounded alike, so that slices nest exactly.
  const slice = (name: string, from: number, to: number): void => {
    const ts = Math.round(1000 * from);
    traceEvents.push({ name, ph: 'X', pid: 1, tid: 1, ts, dur: Math.round(1000 * to) - ts });
  };
  starts.latest(ticks).forEach((start, tick) => {
    const end = start + totals[tick];
    slice('update', start, end);
    let at = start;
    for (const { name, times } of systems) slice(name, at, (at = Math.min(at + times[tick], end)));
  });
  return { displayTimeUnit: 'ms', traceEvents };
}
