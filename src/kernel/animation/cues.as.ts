// Advances a clip's time, and records the interval played so that events can be raised from it.
import { isSet, itemAt } from '../math/memory.as';
import { clamp, fract, max, min } from '../math/scalar.as';
import { PackedClip } from './clip.as';

/** A playing clip's markers, and the interval of it that was last played. */
@unmanaged
export class Cues {
  /** One f32 for each marker: its clip time, in seconds. */
  markers!: usize;
  /** The length of `markers`. */
  markerCount!: i32;
  /** The clip time at which the interval began, in seconds. */
  from!: f32;
  /** The clip time at which it ended, in seconds. */
  to!: f32;
  /** How many times it wrapped round the loop; negative when playing backwards. */
  laps!: i32;
  /** Whether it was played backwards. */
  isBackwards!: bool;
  /** Nothing has been played yet. */
  isFresh!: bool;
  /** The interval is the first, so a marker at its very start counts. */
  isFirst!: bool;
  /** The interval reached the end of a clip that does not loop. */
  hasFinished!: bool;
  /** Set when the interval may contain an event, and cleared by whoever reads it. */
  isDue!: bool;
}

/** The most loops that one tick reports. */
const MAX_LAPS: f32 = 1000;

export function wrapTime(clip: PackedClip, time: f32): f32 {
  const period: f32 = clip.end - clip.start;
  return period > 0 ? clip.start + period * fract((time - clip.start) / period) : clip.start;
}

/** Returns the clip time `delta` seconds later, and updates `cues` if they are set. */
export function advanceTime(clip: PackedClip, time: f32, delta: f32, loops: bool, cues: Cues): f32 {
  const period: f32 = clip.end - clip.start;
  const from = loops ? clamp(time, clip.start, clip.end) : clamp(time, 0, clip.duration);
  if (delta === 0) return from;
  const reached: f32 = from + delta;
  const wraps = loops && period > 0 && (reached < clip.start || reached > clip.end);
  const laps: f32 = wraps ? floor<f32>((reached - clip.start) / period) : 0;
  const to = loops
    ? clamp(reached - laps * period, clip.start, clip.end)
    : clamp(reached, 0, clip.duration);
  if (!isSet(cues)) return to;

  cues.from = from;
  cues.to = to;
  cues.laps = <i32>clamp(laps, -MAX_LAPS, MAX_LAPS);
  cues.isBackwards = delta < 0;
  cues.isFirst = cues.isFresh;
  cues.isFresh = false;
  const hasMoved = to !== from || cues.isFirst;
  cues.hasFinished = !loops && hasMoved && to === (delta < 0 ? 0 : clip.duration);
  const hasPassedMarker = wraps ? cues.markerCount > 0 : hasMoved && containsMarker(cues);
  cues.isDue = cues.hasFinished || hasPassedMarker;
  return to;
}

/** Seconds until a clip that plays at `speed` next reaches a marker or its end. */
export function untilCue(clip: PackedClip, time: f32, speed: f32, loops: bool, cues: Cues): f32 {
  if (!isSet(cues) || speed === 0) return Infinity;
  if (cues.isFresh) return 0;
  const start: f32 = loops ? clip.start : 0;
  const end: f32 = loops ? clip.end : clip.duration;
  let seconds: f32 = ((speed < 0 ? start : end) - time) / speed;
  if (!loops && seconds <= 0) return Infinity;
  for (let i = 0; i < cues.markerCount; i++) {
    const wait: f32 = (itemAt<f32>(cues.markers, i) - time) / speed;
    if (wait > 0) seconds = min(seconds, wait);
  }
  return seconds;
}

// inline
function containsMarker(cues: Cues): bool {
  for (let i = 0; i < cues.markerCount; i++) {
    const marker = itemAt<f32>(cues.markers, i);
    if (marker >= min(cues.from, cues.to) && marker <= max(cues.from, cues.to)) return true;
  }
  return false;
}

// inline
export function isDue(cues: Cues): bool {
  return isSet(cues) && cues.isDue;
}
