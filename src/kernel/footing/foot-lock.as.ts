// A foot that is down stays where it landed. It only measures how badly it needs to step.
import { legLengthOf } from '../../components/body.as';
import { legAt } from '../../components/character-type.as';
import { Foot } from '../../components/feet.as';
import { Walker } from '../../components/views.as';
import { homeOf, placeHome, stationOf } from '../gait/table.as';
import { riseOver } from '../ground/probe.as';
import { clamp, dampFactor, max, min, wrapAngle } from '../math/scalar.as';
import { add, dot, facing, horizontal, length, scale, subtract, wOf } from '../math/vector.as';
import { withY } from '../math/vector.as';
import { Planner } from './planner.as';

/** Radians between foot and hips past which the foot swivels, and the seconds in which it does. */
export const MAX_FOOT_TWIST: f32 = 1.1;
const SWIVEL_LAG: f32 = 0.06;
/** In foot lengths ahead of the middle: the ball, which it swivels on. */
const BALL: f32 = 0.3;
/** For an adult, the metres and radians from its place at which a standing foot steps. */
const STRAINED: f32 = 0.18;
const TWISTED: f32 = 0.7;
/** A factor on those just after a stop, which squares the stance up. */
const UNSETTLED: f32 = 0.4;
/** Metres a second: under way, and too slow to leave a foot behind. */
const UNDER_WAY: f32 = 0.25;
const CREEPING: f32 = 0.1;
/** How far behind the root a stance may end: in leg lengths, or else in lengths of the whole stance. */
const MAX_TRAIL: f32 = 0.62;
const USUAL_TRAIL: f32 = 0.6;
/** In leg lengths: where it must end even so, as in a clip that stretches its legs. */
const FULL_TRAIL: f32 = 1;
/** For an adult, in metres. */
const MIN_TRAIL_ROOM: f32 = 0.05;

export function lockFoot(foot: Foot): void {
  foot.base = foot.footprint = foot.target;
  foot.footprintSurface = foot.targetSurface;
  foot.isLeftBehind = false;
  foot.normal = foot.targetNormal;
  foot.heading = foot.targetHeading;
  foot.swing = -1;
  foot.lift = 0;
  foot.cadenceScale = 1;
}

// inline
export function keepLocked(walker: Walker, leg: i32, planner: Planner, dt: f32): void {
  const foot = walker.foot(leg);
  const home = homeOf(walker, leg, walker.gait.moving);
  const twist = wrapAngle(planner.heading + wOf(home) - foot.heading);
  // Strain matters only once it has stopped, and a wanderer at a steady speed is not about to.
  if (!walker.intent.isUnchanged || walker.motion.speed < UNDER_WAY) {
    const place = add(planner.root, placeHome(walker.body, home, planner.forward));
    const strain = max(
      distanceOff(foot, place) / (STRAINED * walker.body.size),
      abs<f32>(twist) / TWISTED,
    );
    foot.strain = walker.gait.isSettled ? strain : strain / UNSETTLED;
  }
  if (abs<f32>(twist) <= MAX_FOOT_TWIST) return;
  const excess: f32 =
    (twist - clamp(twist, -MAX_FOOT_TWIST, MAX_FOOT_TWIST)) * dampFactor(dt, SWIVEL_LAG);
  const chord = subtract(facing(foot.heading), facing(foot.heading + excess));
  const shift = scale(chord, BALL * legAt(walker.body.type, leg).footLength * walker.body.scale);
  foot.base = foot.target = add(foot.base, withY(shift, riseOver(foot.normal, shift)));
  foot.heading = foot.targetHeading = foot.heading + excess;
}

/** Where it wanted to land counts too, so that a foot that moved on to a tread stays there. */
// inline
function distanceOff(foot: Foot, place: v128): f32 {
  return min(
    length(horizontal(subtract(foot.desired, place))),
    length(horizontal(subtract(foot.base, place))),
  );
}

/** Quickens the step when the body would leave this foot too far behind. */
// inline
export function cadenceScaleToLift(walker: Walker, leg: i32, planner: Planner): f32 {
  const cadence = walker.gait.naturalCadence;
  const contact = walker.contact(leg);
  const velocity = walker.motion.velocity;
  const speed = length(velocity);
  if (!walker.gait.isStepping || speed < CREEPING) return 1;
  const station = add(planner.root, stationOf(walker, leg, planner.forward));
  const trail: f32 = dot(subtract(station, walker.foot(leg).base), velocity) / speed;
  const toGo: f32 = ((contact.duty - contact.phase) * speed) / cadence;
  const legLength: f32 = legLengthOf(walker.body);
  // Most stances end in time even with the least room.
  if (trail + toGo <= MAX_TRAIL * legLength) return 1;
  // A clip may keep its whole stance behind the root.
  const home = placeHome(walker.body, homeOf(walker, leg, walker.gait.moving), planner.forward);
  const behind = max(dot(subtract(station, add(planner.root, home)), velocity) / speed, 0);
  const usual: f32 = behind + (USUAL_TRAIL * contact.duty * speed) / cadence;
  const room: f32 = clamp(usual, MAX_TRAIL * legLength, FULL_TRAIL * legLength) - trail;
  return max(1, toGo / max(room, MIN_TRAIL_ROOM * walker.body.size));
}
