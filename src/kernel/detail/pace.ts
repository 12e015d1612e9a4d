// How fast a pose goes out of date.
import { Actor, legOf } from '../actor/actor';
import { GaitShape } from '../actor/kind';
import { FEET_OFF, FEET_PLANTED } from '../feet/constants';
import { isSet, itemAt, recordAt } from '../math/memory';
import { least, most } from '../math/scalar';
import { length } from '../math/vector';
import { PackedClip } from '../pose/clip';
import { FIRST_PLAYED_TRACK } from '../pose/constants';
import { wrapTime } from '../pose/playback';
import { Pace } from './records';

/** A planted gait's fastest foot, against the body: per metre a second, cycle and radian of turn. */
const FOOT_PER_SPEED: f32 = 1.6;
const FOOT_PER_CYCLE: f32 = 1.2;
const FOOT_PER_TURN: f32 = 0.9;

/** False while anything but its clips and its gait has a say in its pose, or they are fading. */
// inline
export function isPredictable(actor: Actor): bool {
  const feet = actor.feet;
  const isOn = actor.feetMode !== FEET_OFF && actor.kind.hasLegs;
  const plants = actor.feetMode === FEET_PLANTED && actor.kind.canPlant;
  if (actor.kind.hasLegs && feet.activeMode !== f32(isOn && actor.motion.isGrounded)) return false;
  if (isOn && feet.plantedMode !== f32(plants)) return false;
  return actor.playback.fade === 0 && !hasAdditions(actor);
}

/** Whether anything is added to its clips that names a joint of the whole rig. */
// inline
export function hasAdditions(actor: Actor): bool {
  return isSet(actor.outside) || actor.goalSet !== 0;
}

// inline
function gaitOn(actor: Actor, track: i32): GaitShape {
  return track === 0 ? actor.kind.idle : track === 1 ? actor.kind.walk : actor.kind.run;
}

/** Seconds of a track's clip that pass in one second. */
// inline
function rateOf(actor: Actor, track: i32): f32 {
  if (track >= FIRST_PLAYED_TRACK) return itemAt<f32>(actor.playback.speeds, track);
  return track === 0 ? 1 : actor.stride.cadence * gaitOn(actor, track).period;
}

/** Sets its Detail's `legSpeed` and `upperSpeed`, and notes what they were worked out from. */
// inline
export function measurePace(actor: Actor): void {
  const playback = actor.playback;
  const detail = actor.detail;
  let whole: f32 = 0;
  let upper: f32 = 0;
  // Nothing is fading, so it plays either one clip or its three gaits.
  const last = max<i32>(playback.target, FIRST_PLAYED_TRACK - 1);
  for (let track = max<i32>(playback.target, 0); track <= last; track++) {
    const clip = itemAt<i32>(playback.clips, track);
    if (clip < 0) continue;
    const pace = recordAt<Pace>(actor.kind.detail.paces, clip);
    const rate: f32 = itemAt<f32>(playback.weights, track) * abs<f32>(rateOf(actor, track));
    whole += rate * pace.speed;
    upper += rate * pace.upperSpeed;
  }
  const stride = actor.stride;
  const speed = length(actor.motion.velocity);
  // Reactive feet go up and down with the ground.
  let legs: f32 = whole * actor.scale + speed * actor.feet.reactive;
  if (actor.feet.planted > 0) {
    const stepping: f32 = stride.isStepping ? FOOT_PER_CYCLE * stride.cadence : 0;
    const turning: f32 = FOOT_PER_TURN * abs<f32>(actor.motion.turnRate);
    const planted: f32 = FOOT_PER_SPEED * speed + (stepping + turning) * legOf(actor);
    legs = stride.moving > 0 ? planted : most(planted, legs);
  }
  detail.legSpeed = legs;
  detail.upperSpeed = upper * actor.scale;
  detail.speed = actor.motion.speed;
  detail.turnRate = actor.motion.turnRate;
  detail.moving = stride.moving;
  detail.running = stride.running;
  detail.isStepping = stride.isStepping;
}

/** What changes of speed and turn have added to `legSpeed` since it was measured. */
// inline
export function surprise(actor: Actor): f32 {
  const faster = abs<f32>(actor.motion.speed - actor.detail.speed);
  const sharper = abs<f32>(actor.motion.turnRate - actor.detail.turnRate);
  return FOOT_PER_SPEED * faster + FOOT_PER_TURN * sharper * legOf(actor);
}

/** Where a track will be in `lead` seconds. */
export function timeAhead(actor: Actor, track: i32, lead: f32): f32 {
  const playback = actor.playback;
  const time: f32 = itemAt<f32>(playback.times, track) + lead * rateOf(actor, track);
  const clip = itemAt<PackedClip>(actor.kind.clips, itemAt<i32>(playback.clips, track));
  return itemAt<u8>(playback.loops, track) ? wrapTime(clip, time) : least(time, clip.duration);
}
