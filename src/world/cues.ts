// Markers and the ends of clips, as events.
import type { Clip } from '../rig/clip.ts';
import { LAYOUT } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import { raise } from './events.ts';
import type { Playing } from './play.ts';
import type { WorldState } from './state.ts';

/** Seconds by which a marker may lie past the end, as a duration is rounded. */
const ROUNDING = 1e-3;

export type Markers = Readonly<Record<string, number>>;

/** What one playing of a clip has to announce. */
export interface Cues {
  /** Of the kernel's Cues record, which the markers' times follow. */
  readonly address: number;
  readonly clip: string;
  /** In order of time. */
  readonly markers: readonly (readonly [name: string, time: number])[];
}

export function checkMarkers({ name, duration }: Clip, markers: Markers = {}): void {
  for (const [marker, time] of Object.entries(markers)) {
    if (Number.isFinite(time) && time >= 0 && time <= duration + ROUNDING) continue;
    throw new RangeError(
      `The marker "${marker}" is at ${time}, but "${name}" runs from 0 to ${Number(duration.toFixed(3))} seconds.`,
    );
  }
}

/** Free its `address` when the clip stops. `packed` is the address of the PackedClip. */
export function createCues(heap: Heap, clip: Clip, packed: number, named: Markers = {}): Cues {
  const start = heap.read(LAYOUT.PackedClip, packed, 'start');
  const markers = Object.entries(named)
    .map(
      ([name, time]) =>
        [name, Math.fround(Math.min(Math.max(time, start), clip.duration))] as const,
    )
    .sort((a, b) => a[1] - b[1]);
  const address = heap.allocate(LAYOUT.Cues.size + 4 * markers.length);
  const times = address + LAYOUT.Cues.size;
  markers.forEach(([, time], i) => (heap.f32[times / 4 + i] = time));
  heap.write(LAYOUT.Cues, address, { markers: times, markerCount: markers.length, isFresh: true });
  return { address, clip: clip.name, markers };
}

/** Raises what the last tick passed, in order. Says whether the clip has finished. */
export function announce(state: WorldState, entity: number, playing: Playing): boolean {
  const { heap } = state;
  const { cues } = playing;
  const { address, clip } = cues;
  const read = (name: keyof typeof LAYOUT.Cues.fields): number =>
    heap.read(LAYOUT.Cues, address, name);
  if (!read('isDue')) return false;
  heap.write(LAYOUT.Cues, address, { isDue: false });

  // A stretch holds its end but not its start, so no marker falls in two, even where play reverses.
  const sign = read('isBackwards') ? -1 : 1;
  const [from, to, laps] = [sign * read('from'), sign * read('to'), Math.abs(read('laps'))];
  const markers = sign > 0 ? cues.markers : cues.markers.toReversed();
  for (let lap = 0; lap <= laps; lap++) {
    for (const [name, time] of markers) {
      const isAfterStart =
        lap > 0 || sign * time > from || (sign * time === from && read('isFirst'));
      const isBeforeEnd = lap < laps || sign * time <= to;
      if (isAfterStart && isBeforeEnd) raise(state, { type: 'marker', entity, clip, name });
    }
  }
  playing.hasFinished = read('hasFinished') === 1;
  if (playing.hasFinished && !playing.isQuiet) raise(state, { type: 'finished', entity, clip });
  return playing.hasFinished;
}
