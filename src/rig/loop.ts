import type { Clip } from './clip.ts';
import { firstKeyTime, sampleTrack } from './evaluate.ts';

/** Seconds. A first key later than this is a pause, not an exporter that counts from frame 1. */
const LONGEST_FRAME = 0.1;

/**
 * The stretch of a clip that repeats. A clip whose keys start a frame late either ends on a copy
 * of its first pose, or leaves that frame to get back to it; then `end` is past the last key.
 */
export function loopOf(clip: Clip): { start: number; end: number } {
  const start = firstKeyTime(clip);
  const isLate = start > 0 && start <= LONGEST_FRAME;
  const isOpen =
    isLate && change(clip, start, clip.duration) > 0.3 * change(clip, start, 2 * start);
  return { start, end: isOpen ? clip.duration + start : clip.duration };
}

function change(clip: Clip, from: number, to: number): number {
  const [a, b] = [new Float32Array(4), new Float32Array(4)];
  let total = 0;
  for (const track of clip.tracks.filter(({ path }) => path === 'rotation')) {
    sampleTrack(a, track, from);
    sampleTrack(b, track, to);
    const apart = (sign: number): number => Math.hypot(...a.map((lane, i) => lane - sign * b[i]));
    total += Math.min(apart(1), apart(-1));
  }
  return total;
}
