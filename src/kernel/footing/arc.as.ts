// Fits the lowest arc that takes a swinging foot over whatever stands above its straight line.
import { Body, footSizeOf, stepHeightOf } from '../../components/body.as';
import { Foot } from '../../components/feet.as';
import { Walker } from '../../components/views.as';
import { LANES, laneOf, splat } from '../math/lanes.as';
import { setVector, vectorAt } from '../math/memory.as';
import { clamp, max, min, mix, ramp } from '../math/scalar.as';
import { add, addScaled, scale, vector, xOf, yOf, zOf } from '../math/vector.as';
import { ON_STAIRS, trustsScan } from './choose-foothold.as';
import { CORRIDOR_BROKEN, CORRIDOR_STRAIGHT, Corridor, clearanceAt } from './corridor.as';
import { layCorridor, measureProfile, surveyCorridor } from './corridor.as';
import { arcAt, arcTime, firstWeight, heightAt, ofRemaining, progressAt } from './swing-path.as';
import { secondWeight } from './swing-path.as';

/** The moments of a swing at which its arc is held against the ground; a multiple of four. */
export const ARC_CHECKS = 12;
/** The fraction of the swing just ahead that is too soon to change. */
const TOO_SOON: f32 = 0.03;
/** For an adult, in metres: room kept over an edge. The factor fades it at the swing's ends. */
const HEADROOM: f32 = 0.026;
const HEADROOM_ONSET: f32 = 10;
/** An edge can pass under the foot between two checks, so each looks this far round it, as fractions. */
const SLACK_TO_END: f32 = 0.3;
const SLACKS_IN_CORRIDOR: f32 = 20;
/** For an adult, in metres: how near an end a riser counts, and the heights at which it does at all and fully. */
const RISER_DISTANCE: f32 = 0.13;
const LOW_RISER: f32 = 0.02;
const FULL_RISER: f32 = 0.15;
/** Fractions of the swing that such a riser then takes for rising, and for falling. */
const RISE_TIME: f32 = 0.17;
const FALL_TIME: f32 = 0.24;
/** The first of those on many legs, whose swings are quicker. */
const LONG_RISE_TIME: f32 = 0.26;
/** Late in a swing, falling gets only this fraction of what is left, or the foot would leap to its place. */
const MAX_FALL_SHARE: f32 = 0.35;
/** And a runner's, which is fast, gets only this fraction of the swing more with each plan. */
const RUN_FALL_GROWTH: f32 = 0.08;
/** The progress up to which a foot can still wait to rise. */
const BARELY_LIFTED: f32 = 0.02;
/** In step heights. */
const MAX_ARC: f32 = 1.9;
const MAX_ARC_ON_MANY_LEGS: f32 = 2.8;
/** For an adult, in metres: a higher arc than this over edges is checked against the ground as it goes. */
const CHECKED_ARC: f32 = 0.08;
const FITTING_PASSES: i32 = 5;
/** Of the arc's own time, for its slope by finite differences. */
const DELTA: f32 = 0.01;

/** From where the foot is now to its target. */
export function planArc(walker: Walker, leg: i32, corridor: Corridor): void {
  const foot = walker.foot(leg);
  const isBiped = walker.body.type.isBiped;
  const size = isBiped ? walker.body.size : footSizeOf(walker.body);
  restartArc(foot);
  if (trustsScan(walker) && !foot.isAmongEdges) return;
  layCorridor(corridor, walker.body, foot, leg);
  if (corridor.length < 1e-3) return;
  if (walker.feet.ignoresEdges) return guessArc(foot, corridor);
  // A swing from one tread to another is known to cross an edge, and needs no survey.
  const isOnStairs =
    walker.terrain.stairs > ON_STAIRS && abs<f32>(corridor.rise) > FULL_RISER * size;
  const ground = isOnStairs ? CORRIDOR_BROKEN : surveyCorridor(corridor, walker.body, foot);
  if (ground === CORRIDOR_STRAIGHT) return;
  if (ground === CORRIDOR_BROKEN) measureProfile(corridor, walker, foot);

  // With a riser right at the toes it rises before it moves, and likewise comes down after.
  const near: f32 = min(RISER_DISTANCE * size, corridor.length / 2);
  const ahead = clearanceAt(corridor, foot, near, 0);
  const behind = clearanceAt(corridor, foot, corridor.length - near, 0);
  if (foot.progress < BARELY_LIFTED)
    foot.riseTime =
      (isBiped ? RISE_TIME : LONG_RISE_TIME) * ramp(ahead, LOW_RISER, FULL_RISER * size);
  const growth: f32 =
    foot.progress < BARELY_LIFTED ? 1 : mix(1, RUN_FALL_GROWTH, walker.gait.flight);
  const longest = clamp(MAX_FALL_SHARE * (1 - foot.swing), foot.fallTime, foot.fallTime + growth);
  foot.fallTime = min(FALL_TIME * ramp(behind, LOW_RISER, FULL_RISER * size), longest);
  foot.progress = xOf(progressAt(walker, leg, splat(foot.swing)));

  const from: f32 = max(foot.swing + TOO_SOON, foot.riseTime);
  if (from < 1 - foot.fallTime) {
    measureShortfalls(walker, leg, corridor, from, 1 - foot.fallTime);
    const steps = isBiped ? MAX_ARC : MAX_ARC_ON_MANY_LEGS;
    raiseArc(foot, corridor.checks, steps * stepHeightOf(walker.body));
  }
  const isHigh = foot.arcFirst + foot.arcSecond > CHECKED_ARC * walker.body.size;
  if (isHigh && ground === CORRIDOR_BROKEN) foot.isChecked = true;
}

/** With no rays. On even stairs, two to a swing, the nosings stand this far over the foot's line. */
// inline
function guessArc(foot: Foot, corridor: Corridor): void {
  const ofRise = min(corridor.halfLength / corridor.length + 1 / 4, 1);
  foot.arcFirst = foot.arcSecond = max(foot.arcFirst, ofRise * abs<f32>(corridor.rise));
}

/** The new arc leaves the old one at the same height and slope. */
// inline
function restartArc(foot: Foot): void {
  const t = xOf(arcTime(foot, splat(foot.swing)));
  const heights = arcAt(foot, vector(t, min(t + DELTA, 1), 0));
  const height = xOf(heights);
  const slope: f32 = (yOf(heights) - height) / DELTA;
  foot.arcStart = height;
  foot.arcFirst = max(height + (slope * (1 - t)) / 3, 0);
  foot.arcSecond = 0;
  foot.arcFrom = foot.swing;
}

/** Writes a vector for each check: how far short the arc falls, and each control point's weight there. */
function measureShortfalls(walker: Walker, leg: i32, corridor: Corridor, from: f32, to: f32): void {
  const foot = walker.foot(leg);
  for (let first = 0; first < ARC_CHECKS; first += LANES) {
    const places = add(f32x4(1, 2, 3, 4), splat(<f32>first));
    const swings = addScaled(splat(from), places, (to - from) / <f32>(ARC_CHECKS + 1));
    const alongs = scale(ofRemaining(foot, progressAt(walker, leg, swings)), corridor.length);
    const heights = heightAt(walker, leg, swings);
    const t = arcTime(foot, swings);
    const firstWeights = firstWeight(foot, t);
    const secondWeights = secondWeight(t);
    for (let lane = 0; lane < LANES; lane++) {
      const needed = heightNeeded(
        walker.body,
        foot,
        corridor,
        laneOf(swings, lane),
        laneOf(alongs, lane),
      );
      const shortfall: f32 = needed - laneOf(heights, lane);
      setVector(
        corridor.checks,
        first + lane,
        vector(shortfall, laneOf(firstWeights, lane), laneOf(secondWeights, lane)),
      );
    }
  }
}

// inline
function heightNeeded(body: Body, foot: Foot, corridor: Corridor, swing: f32, along: f32): f32 {
  const headroom: f32 = HEADROOM * footSizeOf(body) * min(HEADROOM_ONSET * swing * (1 - swing), 1);
  const toEnd = min(along, corridor.length - along);
  const slack: f32 = min(SLACK_TO_END * toEnd, corridor.length / SLACKS_IN_CORRIDOR);
  return clearanceAt(corridor, foot, along, slack) + headroom;
}

/** Each control point answers for its own half, and they take turns until both are as low as can be. */
function raiseArc(foot: Foot, checks: usize, highest: f32): void {
  const room: f32 = max(foot.arcStart + highest * (1 - foot.arcFrom) - foot.arcFirst, 0);
  let first: f32 = 0;
  let second: f32 = 0;
  for (let pass = 0; pass < FITTING_PASSES; pass++) {
    const isFirst = (pass & 1) === 0;
    let needed: f32 = 0;
    for (let i = 0; i < ARC_CHECKS; i++) {
      const check = vectorAt(checks, i);
      if (isFirst !== yOf(check) > zOf(check)) continue;
      const shortfall: f32 = xOf(check) - (isFirst ? second * zOf(check) : first * yOf(check));
      needed = max(needed, shortfall / max(yOf(check), zOf(check)));
    }
    if (isFirst) first = min(needed, room);
    else second = min(needed, highest);
  }
  foot.arcFirst += first;
  foot.arcSecond = second;
}
