import type { Character } from '../rig/character.ts';
import { FIRST_PLAYED_TRACK, LAYOUT, TRACKS } from '../wasm/generated.ts';
import { checkFinite, checkNotNegative } from './checks.ts';
import { announce, checkMarkers, createCues, type Cues } from './cues.ts';
import { ensureClip } from './kinds.ts';
import { memberOf, stateOf, type Member, type World, type WorldState } from './state.ts';

export const FADE = 0.2;

/** Settings for `play`. */
export interface PlayOptions {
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
  /** Names for moments of the clip, in seconds. Each raises `marker` whenever it is passed. */
  readonly markers?: Readonly<Record<string, number>>;
}

/** A clip that has been asked for, and not yet replaced or stopped. */
export interface Playing {
  readonly clip: number;
  readonly cues: Cues;
  /** The `time` that it was asked to start at. */
  readonly startedAt: number | undefined;
  hasFinished: boolean;
  isQuiet?: boolean;
  /** For a one-shot, the seconds of its fade out. */
  fadeOut: number | undefined;
}

export function clipNamed({ clips, name: owner }: Character, name: string): number {
  const index = clips.findIndex((clip) => clip.name === name);
  if (index >= 0) return index;
  const known = clips.map((clip) => `"${clip.name}"`).join(', ') || 'none';
  throw new Error(`${owner} has no clip named "${name}". Its clips are: ${known}.`);
}

/** Checks the options, and gives the index of the clip. */
export function checkPlay(character: Character, name: string, options: PlayOptions): number {
  const clip = clipNamed(character, name);
  checkFinite('speed', options.speed ?? 1);
  checkNotNegative('fade', options.fade ?? 0);
  checkNotNegative('time', options.time ?? 0);
  checkMarkers(character.clips[clip], options.markers);
  if (options.once && options.loop) throw new RangeError('A clip cannot both loop and play once.');
  return clip;
}

/** Whether a request only goes on with what is playing. */
export function repeats(playing: Playing, clip: number, { time }: PlayOptions): boolean {
  const restarts = time !== undefined && (time !== playing.startedAt || playing.hasFinished);
  return playing.clip === clip && !restarts;
}

export function startPlaying({ kind }: Member, clip: number, options: PlayOptions): Playing {
  const packed = ensureClip(kind, clip);
  const cues = createCues(kind.memory.heap, kind.character.clips[clip], packed, options.markers);
  return { clip, cues, startedAt: options.time, hasFinished: false, fadeOut: undefined };
}

export function startTime({ kind }: Member, clip: number, options: PlayOptions): number {
  const { duration } = kind.character.clips[clip];
  const { speed = 1, time = speed < 0 ? duration : 0 } = options;
  return loops(options) && time > duration && duration > 0 ? time % duration : time;
}

export function loops({ once = false, loop = !once }: PlayOptions): boolean {
  return loop;
}

/**
 * Fades to a clip, or with `null` back to idle, walk and run. Asking again for the clip that is
 * playing only updates `loop`, `once` and `speed`; to restart it, give another `time`, or any once
 * it has finished.
 */
export function play(
  world: World,
  entity: number,
  name: string | null,
  options: PlayOptions = {},
): void {
  const state = stateOf(world);
  const member = memberOf(state, entity);
  checkNotNegative('fade', options.fade ?? 0);
  if (name === null) return resumeLocomotion(state, member, options.fade ?? FADE);
  const clip = checkPlay(member.kind.character, name, options);
  const { speed = 1, fade = FADE } = options;
  const { heap, stores } = state;
  const first = member.slot * TRACKS;
  const current = member.playing && repeats(member.playing, clip, options) && member.playing;
  const playing = current || startPlaying(member, clip, options);
  playing.fadeOut = options.once ? fade : undefined;

  const { Playback } = stores;
  const track = current
    ? heap.read(LAYOUT.Playback, stores.peekAt(member.slot).playback, 'target')
    : faintestTrack(Playback.weight, first);
  Playback.speed[first + track] = speed;
  Playback.loop[first + track] = Number(loops(options));
  if (current) {
    if (options.once && current.hasFinished) resumeLocomotion(state, member, fade);
    return;
  }
  Playback.clip[first + track] = clip;
  Playback.time[first + track] = startTime(member, clip, options);
  fadeTo(state, member, track, fade, playing);
}

/** For the engine's own clips, which raise no events. */
export function playQuietly(
  world: World,
  entity: number,
  name: string,
  options: PlayOptions,
): void {
  play(world, entity, name, options);
  const { playing } = memberOf(stateOf(world), entity);
  if (playing) playing.isQuiet = true;
}

function resumeLocomotion(state: WorldState, member: Member, fade: number): void {
  if (member.playing) fadeTo(state, member, -1, fade, undefined);
}

function fadeTo(
  state: WorldState,
  member: Member,
  target: number,
  fade: number,
  playing: Playing | undefined,
): void {
  const { heap, kernel, stores } = state;
  if (member.playing) heap.free(member.playing.cues.address);
  member.playing = playing;
  const cues = playing?.cues.address ?? 0;
  heap.write(LAYOUT.Playback, stores.poseBlockOf(member.slot).playback, { target, fade, cues });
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

/** Raises the events of the clip that is playing, and ends a one-shot that has finished. */
export function tendPlaying(state: WorldState, entity: number): void {
  const member = memberOf(state, entity);
  const { playing } = member;
  if (!playing || !announce(state, entity, playing)) return;
  if (playing.fadeOut !== undefined) resumeLocomotion(state, member, playing.fadeOut);
}
