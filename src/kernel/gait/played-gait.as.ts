// A clip that is a gait keeps in step with the character's own, so that either can take over.
import { Action } from '../../components/action.as';
import { isDown } from '../../components/contact.as';
import { Walker } from '../../components/views.as';
import { setItem } from '../math/memory.as';
import { clamp, fract, max, mix, ramp } from '../math/scalar.as';
import { length } from '../math/vector.as';
import { untilChangeAt } from '../playback/clip-keys.as';
import { easeWeight } from './advance.as';
import { plannedCadenceScale } from './cadence.as';

/** Factors on the clip's own rate. */
const MIN_RATE: f32 = 0.6;
const MAX_RATE: f32 = 3;
/** A factor on the clip's own stride. */
const MAX_STRIDE: f32 = 1.1;
/** Fractions of the clip's own speed, over which it takes over from the character's own gaits. */
const CREEPING: f32 = 0.1;
const UNDER_WAY: f32 = 0.2;
/** Rise over run, over which the character's own cadence takes over, as that suits the ground. */
const GENTLE: f32 = 0.05;
const STEEP: f32 = 0.3;
/** Per second: a slower change of the idle's weight does not show. */
const STEADY_YIELD: f32 = 0.05;
/** Cycles a second that the planner is told of, for a clip that is paused. */
const MIN_CADENCE: f32 = 0.1;

/**
 * Sets a played gait's rate by the speed, and has it give way to the idle at a stand. Until the
 * character first moves, it plays on the spot like any clip. Gives its natural cadence.
 */
export function followSpeed(walker: Walker, action: Action, leads: bool, dt: f32): f32 {
  const gait = walker.gait;
  const playback = walker.playback;
  const clip = action.clip;
  if (!action.isFollowing) {
    if (gait.moving + walker.motion.desiredSpeed === 0) return action.rate / clip.period;
    action.isFollowing = true;
    playback.yielded = gait.moving > 0 ? 0 : playback.locomotion;
  }
  const pace: f32 = length(walker.motion.velocity) / (clip.speed * walker.body.scale);
  const yielded: f32 = 1 - gait.moving * ramp(pace, CREEPING, UNDER_WAY);
  if (action.track === playback.target) {
    action.isYielding = abs<f32>(yielded - playback.yielded) > STEADY_YIELD * dt;
    playback.yielded = easeWeight(playback.yielded, yielded, dt);
  }
  let cadence = gait.naturalCadence;
  if (leads) {
    // Stride and cadence share a change in speed evenly.
    const own: f32 =
      clamp(max(sqrt<f32>(pace), pace / MAX_STRIDE), MIN_RATE, MAX_RATE) / clip.period;
    cadence = mix(own, max(own, gait.targetCadence), ramp(walker.terrain.steepness, GENTLE, STEEP));
  } else {
    const cycle = nearest<f32>((action.time - clip.strike) / clip.period - gait.posePhase);
    const time: f32 = clip.strike + (cycle + gait.posePhase) * clip.period;
    action.time = fract(time / clip.seconds) * clip.seconds;
    setItem<f32>(playback.times, action.track, clip.origin + action.time / clip.timeScale);
  }
  action.rate = cadence * plannedCadenceScale(walker.feet) * clip.period;
  setItem<f32>(playback.speeds, action.track, action.rate / clip.timeScale);
  return cadence;
}

/** While the clip has the feet, its steps are planned as those of any gait. */
export function syncGaitToClip(walker: Walker, action: Action, naturalCadence: f32): void {
  const gait = walker.gait;
  const clip = action.clip;
  gait.isStepping = true;
  gait.naturalCadence = max(naturalCadence, MIN_CADENCE);
  gait.cadence = max(action.rate / clip.period, MIN_CADENCE);
  gait.phase = gait.posePhase = fract((action.time - clip.strike) / clip.period);
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    contact.phase = isDown(contact)
      ? clamp(clip.duty - untilChangeAt(clip, leg, action.time) / clip.period, 0, clip.duty)
      : mix(clip.duty, 1, contact.swing);
  }
}
