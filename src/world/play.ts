import type { Character } from '../rig/character.ts';
import { FIRST_PLAYED_TRACK, LAYOUT, TRACKS } from '../wasm/generated.ts';
import { checkFinite, checkNotNegative } from './checks.ts';
import { ensureClip } from './kinds.ts';
import { memberOf, stateOf, type World } from './state.ts';

export interface PlayOptions {
  /** The default is true. A clip that does not loop holds its last pose. */
  readonly loop?: boolean;
  /** The default is 1; a negative speed plays backwards. */
  readonly speed?: number;
  /** Seconds over which it takes over. The default is 0.2. */
  readonly fade?: number;
  /** Seconds into the clip at which to start. */
  readonly time?: number;
}

export function clipNamed({ clips, name: owner }: Character, name: string): number {
  const index = clips.findIndex((clip) => clip.name === name);
  if (index >= 0) return index;
  const known = clips.map((clip) => `"${clip.name}"`).join(', ') || 'none';
  throw new Error(`${owner} has no clip named "${name}". Its clips are: ${known}.`);
}

/**
 * Fades to a clip, or with `null` back to idle, walk and run. Asking again for the clip that is
 * playing only updates `loop` and `speed`; to restart it, give another `time`, or any once it has ended.
 */
export function play(
  world: World,
  entity: number,
  name: string | null,
  options: PlayOptions = {},
): void {
  const state = stateOf(world);
  const member = memberOf(state, entity);
  const { loop = true, speed = 1, fade = 0.2, time } = options;
  checkFinite('speed', speed);
  checkNotNegative('fade', fade);
  checkNotNegative('time', time ?? 0);
  const { heap, kernel, stores } = state;
  const { character } = member.kind;
  const { playback } = stores.blockOf(member.slot);
  const first = member.slot * TRACKS;
  const current = heap.read(LAYOUT.Playback, playback, 'target');

  let target = -1;
  if (name !== null) {
    const clip = clipNamed(character, name);
    ensureClip(member.kind, clip);
    const { Playback } = stores;
    const { duration } = character.clips[clip];
    const now = first + current;
    const hasEnded =
      !Playback.loop[now] && Playback.time[now] === (speed < 0 ? 0 : Math.fround(duration));
    const restarts = time !== undefined && (time !== member.startedAt || hasEnded);
    const repeats = current >= 0 && Playback.clip[now] === clip && !restarts;
    target = repeats ? current : faintestTrack(Playback.weight, first);
    if (!repeats) {
      Playback.clip[first + target] = clip;
      Playback.time[first + target] = time ?? (speed < 0 ? duration : 0);
      member.startedAt = time;
    }
    Playback.speed[first + target] = speed;
    Playback.loop[first + target] = Number(loop);
    if (repeats) return;
  } else if (current < 0) return;

  heap.write(LAYOUT.Playback, playback, { target, fade });
  kernel.refreshPlayback(member.slot);
  if (fade === 0) state.stale.add(member);
}

function faintestTrack(weights: Float32Array, first: number): number {
  let faintest = FIRST_PLAYED_TRACK;
  for (let track = faintest + 1; track < TRACKS; track++) {
    if (weights[first + track] < weights[first + faintest]) faintest = track;
  }
  return faintest;
}
