import { Rig } from '../../components/character-type.as';
import { FIRST_PLAYED_TRACK, Playback, TRACKS, clipOn } from '../../components/playback.as';
import { isPlayingClip } from '../../components/playback.as';
import { Cues, advanceTime } from '../animation/cues.as';
import { itemAt, setItem } from '../math/memory.as';
import { max, min, mix } from '../math/scalar.as';

/** Seconds in which the faintest clip makes room when every track is taken. */
const EVICTION: f32 = 0.05;

/** Advances the times and weights of the played tracks. */
export function advancePlayback(playback: Playback, rig: Rig, dt: f32): void {
  if (!isPlayingClip(playback)) return;
  const target = playback.target;
  const isSettled = target >= 0 && playback.fade + playback.locomotion + playback.yielded === 0;
  if (isSettled && itemAt<f32>(playback.weights, target) === 1)
    return advanceTrack(playback, target, rig, dt);
  // Whatever the weights are, all but the target shrink in proportion, so a fade never jumps.
  const kept: f32 = playback.fade > dt ? 1 - dt / playback.fade : 0;
  playback.fade = max(0, playback.fade - dt);
  let others: f32 = 0;
  let faintest = -1;
  let isFull = true;
  for (let track = FIRST_PLAYED_TRACK; track < TRACKS; track++) {
    const weight: f32 = itemAt<f32>(playback.weights, track) * kept;
    if (track !== playback.target) {
      setItem<f32>(playback.weights, track, weight);
      others += weight;
      if (faintest < 0 || weight < itemAt<f32>(playback.weights, faintest)) faintest = track;
      if (weight === 0) {
        isFull = false;
        continue;
      }
    }
    advanceTrack(playback, track, rig, dt);
  }
  if (isFull) {
    const weight = itemAt<f32>(playback.weights, faintest);
    const taken = min(weight, dt / (EVICTION * <f32>(TRACKS - FIRST_PLAYED_TRACK)));
    setItem<f32>(playback.weights, faintest, weight - taken);
    others -= taken;
  }
  playback.locomotion =
    playback.target < 0 ? 1 - others : mix(playback.yielded, playback.locomotion, kept);
  if (playback.target >= 0) {
    setItem<f32>(playback.weights, playback.target, max(0, 1 - others - playback.locomotion));
  }
}

function advanceTrack(playback: Playback, track: i32, rig: Rig, dt: f32): void {
  const change: f32 = itemAt<f32>(playback.speeds, track) * dt;
  const loops = itemAt<u8>(playback.loops, track) !== 0;
  const cues = track === playback.target ? playback.cues : changetype<Cues>(0);
  const time = itemAt<f32>(playback.times, track);
  setItem<f32>(
    playback.times,
    track,
    advanceTime(clipOn(playback, track, rig), time, change, loops, cues),
  );
}
