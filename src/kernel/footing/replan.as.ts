// Finds a swinging foot a new foothold, if it is not going where it belongs.
import { stepHeightOf } from '../../components/body.as';
import { Foot } from '../../components/feet.as';
import { FAR } from '../../components/intent.as';
import { Walker } from '../../components/views.as';
import { MISS } from '../ground/constants.as';
import { isMiss, riseOver } from '../ground/probe.as';
import { clamp, max, min, mix, wrapAngle } from '../math/scalar.as';
import { add, addScaled, clampLength, dot, horizontal, length, subtract } from '../math/vector.as';
import { wOf, withY, yOf } from '../math/vector.as';
import { anchoredFloor } from './anchor.as';
import { planArc } from './arc.as';
import { Landing, landingHeight, partnerOf } from './body-height.as';
import { chooseFoothold } from './choose-foothold.as';
import { COMMITTED, MIN_CLIMBING_SIZE } from './constants.as';
import { detourOf, uncrossed } from './detour.as';
import { safeCadence } from './foot-roll.as';
import { mayBeObstructed } from './passage.as';
import { Planner } from './planner.as';
import { predictLanding } from './predict-landing.as';
import { castAtFooting } from './rays.as';
import { standingPace } from './swing.as';

/** Seconds between replans: by default, for a walking biped that coasts, and for coarse feet. */
const INTERVAL: f32 = 0.07;
const STEADY_INTERVAL: f32 = 0.11;
const COARSE_INTERVAL: f32 = 0.35;
/** For an adult, in metres: a change of plan worth making in a walk, in a run, and among edges. */
const WALK_TOLERANCE: f32 = 0.025;
const RUN_TOLERANCE: f32 = 0.06;
const TOLERANCE_AMONG_EDGES: f32 = 0.09;
/** And one that may meet an obstacle that the last plan did not. */
const NEW_GROUND: f32 = 0.12;
/** The first of those in radians. */
const YAW_TOLERANCE: f32 = 0.2;
/** For an adult, in metres: the furthest that a foot that has just lifted may move its target. */
const MAX_RETARGET: f32 = 0.3;
/** The same for a runner that can change direction at once, and whose foot has much further to go. */
const DODGING_RETARGET: f32 = 1.5;
/** For an adult, in metres: it moves by up to the last, not to miss by more than these in a walk and a run. */
const WALK_MISS: f32 = 0.25;
const RUN_MISS: f32 = 0.1;
const MAX_RESCUE: f32 = 1;
/** For each second left of the swing: the metres and radians by which one replan may change it. */
const RETARGET_RATE: f32 = 2.5;
const RISE_RATE: f32 = 1.5;
const REYAW_RATE: f32 = 5;
/** The same for its detour, in a walk and a run. */
const WALK_DETOUR_RATE: f32 = 0.35;
const RUN_DETOUR_RATE: f32 = 0.8;
/** `COMMITTED` for a runner on open ground, whose foot still has far to go by then. */
const RUN_COMMITTED: f32 = 0.9;
/** Past this fraction of the way, it keeps to the side of an edge that it chose. */
const UNDER_WAY: f32 = 0.15;
/** For an adult, in metres: the rise from one foot to the next that is comfortable. */
const WALK_RISE: f32 = 0.27;
const RUN_RISE: f32 = 0.9;
/** The fractions by which a swing may be shortened and lengthened, to meet its foothold. */
const MAX_EARLY: f32 = 0.15;
const MAX_LATE: f32 = 0.4;
/** Square metres a second squared; keeps that timing stable at a crawl. */
const MIN_SPEED_SQUARED: f32 = 0.1;
/** How much the search for the ground widens with each metre from the root. */
const WINDOW_GROWTH: f32 = 0.4;

/** Whether a swinging foot keeps its foothold, whatever happens. */
// inline
export function isCommitted(walker: Walker, foot: Foot): bool {
  if (foot.progress < COMMITTED) return false;
  const isOpen = !foot.isAmongEdges && foot.fallTime === 0;
  return !isOpen || foot.progress >= mix(COMMITTED, RUN_COMMITTED, walker.gait.flight);
}

export function replan(walker: Walker, leg: i32, planner: Planner, hasLifted: bool): void {
  const foot = walker.foot(leg);
  const landing = planner.landing;
  const isSteady =
    walker.intent.isUnchanged && walker.gait.flight === 0 && walker.body.type.isBiped;
  foot.untilReplan = walker.feet.isCoarse ? COARSE_INTERVAL : isSteady ? STEADY_INTERVAL : INTERVAL;
  predictLanding(walker, leg, planner);

  const isFree = hasLifted || yOf(foot.desired) === MISS;
  if (isFree || isWorthChanging(walker, foot, landing)) {
    const start = withY(planner.root, anchoredFloor(walker));
    const isNew =
      isFree ||
      length(horizontal(subtract(landing.ideal, foot.desired))) > NEW_GROUND * walker.body.size;
    if (
      isNew &&
      !foot.isObstructed &&
      mayBeObstructed(walker, planner.rays, start, landing.stanceRoot)
    ) {
      foot.isObstructed = true;
      predictLanding(walker, leg, planner);
    }
    retarget(walker, leg, planner, isFree);
  }
  planDetour(walker, leg, planner, hasLifted);

  const delay = timeToMeet(foot, landing, walker.motion.velocity);
  foot.cadenceScale = (landing.seconds + 1e-4) / (landing.seconds + delay + 1e-4);
  if (walker.gait.moving + walker.motion.desiredSpeed === 0)
    foot.cadenceScale *= standingPace(walker.body, foot);
  foot.plannedCadence = walker.gait.naturalCadence;
  if (!walker.body.type.isBiped) return;
  landing.root = addScaled(landing.root, walker.motion.velocity, delay);
  foot.landingHeight = landingHeight(walker, leg, landing);
}

// inline
function isWorthChanging(walker: Walker, foot: Foot, landing: Landing): bool {
  const inTheOpen = mix(WALK_TOLERANCE, RUN_TOLERANCE, walker.gait.flight);
  const tolerance: f32 = (foot.isAmongEdges ? TOLERANCE_AMONG_EDGES : inTheOpen) * walker.body.size;
  return (
    length(horizontal(subtract(landing.ideal, foot.desired))) > tolerance ||
    abs<f32>(wrapAngle(landing.heading - foot.targetHeading)) > YAW_TOLERANCE
  );
}

/** A foot that `isFree` may go anywhere. */
// inline
function retarget(walker: Walker, leg: i32, planner: Planner, isFree: bool): void {
  const foot = walker.foot(leg);
  const landing = planner.landing;
  const search = planner.search;
  const desired = isFree ? landing.ideal : movedTowards(walker, foot, landing.ideal);
  const keepsSide = !isFree && foot.progress > UNDER_WAY;
  const near = keepsSide ? add(desired, subtract(foot.target, foot.desired)) : desired;
  const seconds: f32 = isFree ? FAR : secondsLeft(walker, leg);
  const yaw = wrapAngle(landing.heading - foot.targetHeading);
  const heading: f32 =
    landing.heading - yaw + clamp(yaw, -REYAW_RATE * seconds, REYAW_RATE * seconds);
  let start = uncrossed(walker, leg, near, heading, landing);
  const change = horizontal(subtract(start, foot.target));
  const refused = subtract(change, clampLength(change, RETARGET_RATE * walker.body.size * seconds));
  start = subtract(start, refused);
  const root = withY(subtract(subtract(near, refused), landing.home), yOf(landing.stanceRoot));
  const height = expectedHeight(walker, planner, root, landing.station, start);
  if (abs<f32>(height - yOf(foot.target)) > RISE_RATE * walker.body.size * seconds) return;
  foot.targetHeading = heading;

  const other = partnerOf(walker, leg).target;
  search.otherHeight = yOf(other) + dot(walker.feet.slope, horizontal(subtract(start, other)));
  search.comfortableRise =
    mix(WALK_RISE, RUN_RISE, walker.gait.flight) * max(walker.body.size, MIN_CLIMBING_SIZE);
  chooseFoothold(walker, leg, search, withY(start, height), landing.stanceForward);
  planArc(walker, leg, planner.corridor);
  foot.desired = withY(subtract(desired, refused), height);
}

// inline
function planDetour(walker: Walker, leg: i32, planner: Planner, hasLifted: bool): void {
  const foot = walker.foot(leg);
  const wanted = detourOf(walker, leg, planner.forward, planner.landing.forward);
  const change = subtract(wanted, foot.bulge);
  if (!v128.any_true(change)) return;
  const rate = mix(WALK_DETOUR_RATE, RUN_DETOUR_RATE, hasLifted ? 1 : walker.gait.flight);
  const furthest: f32 = rate * walker.body.size * secondsLeft(walker, leg);
  foot.bulge = add(foot.bulge, clampLength(change, furthest));
  // The arc was fitted to the straight line.
  if (foot.isAmongEdges && length(wanted) > 0) foot.isChecked = true;
}

/** Until the strike. A foot that changed its way by much in little time would be seen to jump. */
// inline
function secondsLeft(walker: Walker, leg: i32): f32 {
  return (1 - walker.contact(leg).phase) / safeCadence(walker.gait);
}

/** The further a foot has gone, the less its target may move; the timing makes up the rest. */
// inline
function movedTowards(walker: Walker, foot: Foot, ideal: v128): v128 {
  const size = walker.body.size;
  const flight = walker.gait.flight;
  const left: f32 = 1 - foot.progress;
  const change = horizontal(subtract(ideal, foot.desired));
  const freedom = mix(MAX_RETARGET, DODGING_RETARGET, walker.motion.isStrafing ? flight : 0);
  const rescue = min(length(change) / size - mix(WALK_MISS, RUN_MISS, flight), left * MAX_RESCUE);
  return add(foot.desired, clampLength(change, max(left * left * freedom, rescue) * size));
}

/** Seconds to add to the swing, so that the body arrives with a foothold that is not the ideal one. */
// inline
function timeToMeet(foot: Foot, landing: Landing, velocity: v128): f32 {
  const speedSquared = max(dot(velocity, velocity), MIN_SPEED_SQUARED);
  const late: f32 = dot(horizontal(subtract(foot.target, landing.ideal)), velocity) / speedSquared;
  return clamp(late, -MAX_EARLY * landing.seconds, MAX_LATE * landing.seconds);
}

/**
 * The height at `point` of the plane that will be under a leg's `station`. `root` is on the floor
 * that the root will have, which goes on where there is no ground.
 */
export function expectedHeight(
  walker: Walker,
  planner: Planner,
  root: v128,
  station: v128,
  point: v128,
): f32 {
  const floor: f32 = yOf(root) + dot(walker.feet.slope, station);
  const window: f32 = stepHeightOf(walker.body) + WINDOW_GROWTH * length(station);
  const under = add(root, station);
  const hit = castAtFooting(planner.rays, withY(under, floor + window), 2 * window);
  return isMiss(hit) ? floor : wOf(hit) + riseOver(hit, subtract(point, under));
}
