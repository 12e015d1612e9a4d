// The clip that a character plays in place of idle, walk and run.
import type { Handle } from '../../components/handle.ts';
import type { Playing } from '../../components/playing.ts';
import { ensureClip } from '../../offline/character/upload-character.ts';
import type { OptionNames } from '../../options.ts';
import type { Character } from '../../rig/character.ts';
import { FIRST_PLAYED_TRACK, LAYOUT, TRACKS } from '../../wasm/generated.ts';
import { invalidate } from '../invalidate.ts';
import type { WorldState } from '../state.ts';
import { clearAction, setAction, type RootMotionOptions } from './action.ts';
import { createCues, raiseCues } from './cues.ts';

/** Seconds of a crossfade, by default. */
export const FADE = 0.2;

/** Settings for `play`. */
export interface PlayOptions extends ClipOptions, RootMotionOptions {}

/** Settings for any clip, on the whole body or on a layer. */
export interface ClipOptions {
  /** The default is true. A clip that does not loop raises `finished`, and holds its last pose. */
  readonly loop?: boolean;
  /** Plays it through, raises `finished`, and fades it out again. */
  readonly once?: boolean;
  /** The default is 1; a negative speed plays backwards. */
  readonly speed?: number;
  /** Seconds over which it takes over. The default is 0.2. */
  readonly fade?: number;
  /** Seconds into the clip at which to start. */
  readonly time?: number;
  /** Starts the clip over, with a fade, even if it is playing already. */
  readonly restart?: boolean;
  /** Names for moments of the clip, in seconds. Each raises `marker` whenever it is passed. */
  readonly markers?: Readonly<Record<string, number>>;
}

export const CLIP_OPTIONS: OptionNames<ClipOptions> = {
  loop: true,
  once: true,
  speed: true,
  fade: true,
  time: true,
  restart: true,
  markers: true,
};

export function clipNamed({ clips, name: owner }: Character, name: string): number {
  const index = clips.findIndex((clip) => clip.name === name);
  if (index >= 0) return index;
  const known = clips.map((clip) => `"${clip.name}"`).join(', ') || 'none';
  throw new Error(`${owner} has no clip named "${name}". Its clips are: ${known}.`);
}

/** Whether a request is for the clip that is playing, and does not restart it. */
export function repeats(playing: Playing, clip: number, { time, restart }: PlayOptions): boolean {
  const seeks = time !== undefined && (time !== playing.startedAt || playing.hasFinished);
  return playing.clip === clip && !restart && !seeks;
}

export function startPlaying({ type }: Handle, clip: number, options: PlayOptions): Playing {
  const packed = ensureClip(type, clip);
  const cues = createCues(type.memory.heap, type.character.clips[clip], packed, options.markers);
  return { clip, cues, startedAt: options.time, hasFinished: false, fadeOut: undefined };
}

export function startTime({ type }: Handle, clip: number, options: PlayOptions): number {
  const { duration } = type.character.clips[clip];
  const { speed = 1, time = speed < 0 ? duration : 0 } = options;
  return loops(options) && time > duration && duration > 0 ? time % duration : time;
}

export function loops({ once = false, loop = !once }: PlayOptions): boolean {
  return loop;
}

/** Sets what happens at the end of a clip, which may be playing already. */
export function setEnding(playing: Playing, options: PlayOptions): void {
  playing.fadeOut = options.once ? (options.fade ?? FADE) : undefined;
  if (loops(options)) playing.hasFinished = false;
}

/** Crossfades to a clip, or updates its settings if it is playing already. */
export function playClip(
  state: WorldState,
  handle: Handle,
  clip: number,
  options: PlayOptions,
): void {
  const { speed = 1, fade = FADE } = options;
  const { heap, stores } = state;
  const first = handle.slot * TRACKS;
  const current = handle.playing && repeats(handle.playing, clip, options) && handle.playing;
  const playing = current || startPlaying(handle, clip, options);
  setEnding(playing, options);

  const { Playback } = stores;
  const track = current
    ? heap.read(LAYOUT.Playback, handle.records.playback, 'target')
    : lightestTrack(Playback.weight, first);
  const loop = Number(loops(options));
  const hasChanged =
    Playback.speed[first + track] !== Math.fround(speed) || Playback.loop[first + track] !== loop;
  Playback.speed[first + track] = speed;
  Playback.loop[first + track] = loop;
  setAction(state, handle, { clip, track, loops: loop === 1, isNew: !current }, options);
  if (current) {
    if (hasChanged) invalidate(state, handle, 'pose');
    if (options.once && current.hasFinished) resumeLocomotion(state, handle, fade);
    return;
  }
  Playback.clip[first + track] = clip;
  Playback.time[first + track] = startTime(handle, clip, options);
  fadeTo(state, handle, track, fade, playing);
}

export function resumeLocomotion(state: WorldState, handle: Handle, fade: number): void {
  if (!handle.playing) return;
  clearAction(state, handle);
  fadeTo(state, handle, -1, fade, undefined);
}

function fadeTo(
  state: WorldState,
  handle: Handle,
  target: number,
  fade: number,
  playing: Playing | undefined,
): void {
  const { heap, kernel } = state;
  if (handle.playing) heap.free(handle.playing.cues.address);
  handle.playing = playing;
  const cues = playing?.cues.address ?? 0;
  heap.write(LAYOUT.Playback, handle.records.playback, { target, fade, cues });
  invalidate(state, handle, 'pose');
  kernel.refreshTracks(handle.slot);
  if (fade === 0) invalidate(state, handle, 'cut');
}

function lightestTrack(weights: Float32Array, first: number): number {
  let lightest = FIRST_PLAYED_TRACK;
  for (let track = lightest + 1; track < TRACKS; track++) {
    if (weights[first + track] < weights[first + lightest]) lightest = track;
  }
  return lightest;
}

/** Raises the events of the clip that is playing, and ends a one-shot that has finished. */
export function updatePlaying(state: WorldState, handle: Handle): void {
  const { playing } = handle;
  if (!playing || !raiseCues(state, handle.entity, playing)) return;
  if (playing.fadeOut !== undefined) resumeLocomotion(state, handle, playing.fadeOut);
}
