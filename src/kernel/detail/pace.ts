// How fast a pose goes out of date.
import { Actor, legOf, stepOf } from '../actor/actor';
import { GaitShape } from '../actor/kind';
import { FEET_OFF, FEET_PLANTED } from '../feet/constants';
import { isSet, itemAt, recordAt } from '../math/memory';
import { least } from '../math/scalar';
import { length } from '../math/vector';
import { PackedClip } from '../pose/clip';
import { FIRST_PLAYED_TRACK } from '../pose/constants';
import { wrapTime } from '../pose/cues';
import { Pace } from './records';

/** A planted gait's faster foot against the body, as a share of the body's speed. */
const FOOT_PER_SPEED: f32 = 2.2;
/** In leg lengths: how far its roll takes a toe in one cycle at its fastest, and a knee's lever in a turn. */
const ROLL: f32 = 2;
export const STANCE: f32 = 0.9;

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

/** Whether anything is added to its clips. It may name any joint, and change at any time. */
// inline
export function hasAdditions(actor: Actor): bool {
  if (isSet(actor.outside) || isSet(actor.drive) || isSet(actor.mover)) return true;
  return actor.goalSet !== 0 || actor.flinch !== 0 || isSet(actor.layers);
}

// inline
export function onlyWalks(actor: Actor): bool {
  return actor.playback.locomotion === 1 && !hasAdditions(actor);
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

/** Sets its Detail's speeds from its clips, and notes what they were worked out from. */
// inline
export function measurePace(actor: Actor): void {
  const playback = actor.playback;
  const detail = actor.detail;
  const stride = actor.stride;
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
  const speed = length(actor.motion.velocity);
  detail.upperSpeed = upper * actor.scale;
  // Reactive feet go up and down with the ground.
  detail.legSpeed = whole * actor.scale + speed * actor.feet.reactive;
  detail.footSpeed = 0;
  if (actor.feet.planted > 0) {
    // Planted feet take only their roll from the clips. The rest is a guess until the plan is seen.
    if (stride.isStepping) detail.legSpeed = ROLL * stride.cadence * legOf(actor);
    detail.footSpeed = FOOT_PER_SPEED * speed + turningSpeed(actor, actor.motion.turnRate);
  }
  detail.speed = actor.motion.speed;
  detail.turnRate = actor.motion.turnRate;
  actor.posed.moving = stride.moving;
  actor.posed.running = stride.running;
  actor.posed.steps = stepsOf(actor);
}

/** Of a foot against a body that turns over it. */
// inline
export function turningSpeed(actor: Actor, turnRate: f32): f32 {
  return STANCE * legOf(actor) * abs<f32>(turnRate);
}

/** It changes when a foot lifts, and when it starts or stops stepping. */
// inline
export function stepsOf(actor: Actor): i32 {
  return 2 * (stepOf(actor, 0).count + stepOf(actor, 1).count) + i32(actor.stride.isStepping);
}

/** Seconds until a played clip starts over, which may be a jump. */
// inline
export function untilSeam(actor: Actor): f32 {
  const playback = actor.playback;
  const track = playback.target;
  if (track < 0 || !itemAt<u8>(playback.loops, track)) return Infinity;
  const clip = itemAt<PackedClip>(actor.kind.clips, itemAt<i32>(playback.clips, track));
  const rate = rateOf(actor, track);
  const seam: f32 = rate < 0 ? clip.start : clip.end;
  const isStill = rate === 0 || clip.end === clip.start;
  return isStill ? Infinity : abs<f32>((seam - itemAt<f32>(playback.times, track)) / rate);
}

/** Where a track will be in `lead` seconds. */
export function timeAhead(actor: Actor, track: i32, lead: f32): f32 {
  const playback = actor.playback;
  const time: f32 = itemAt<f32>(playback.times, track) + lead * rateOf(actor, track);
  const clip = itemAt<PackedClip>(actor.kind.clips, itemAt<i32>(playback.clips, track));
  return itemAt<u8>(playback.loops, track) ? wrapTime(clip, time) : least(time, clip.duration);
}
