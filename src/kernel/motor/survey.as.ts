// Measures the way ahead of the root: its slope, its stairs and any drop.
import { stanceRadiusOf, stepHeightOf } from '../../components/body.as';
import { FAR } from '../../components/intent.as';
import { Agent, Root } from '../../components/views.as';
import { followEvenGround } from '../ground/even-ground.as';
import { isMiss, probeFooting, riseOver } from '../ground/probe.as';
import { GroundQuery, startFromFloor } from '../ground/query.as';
import { Grid } from '../ground/records.as';
import { max, maxInt, min, minInt, ramp } from '../math/scalar.as';
import { addScaled, facing, scale, sumOf, upward, wOf, withW, zero } from '../math/vector.as';
import { add, divide, length, vector, withY, xOf, yOf, zOf } from '../math/vector.as';

/** For an adult, in metres between probes, and the fraction of a long body's stance radius that is added. */
const PROBE_SPACING: f32 = 0.21;
const STANCE_SPACING: f32 = 0.15;
/** The grade is that of the first few probes. */
const GRADE_PROBES: i32 = 4;
const MAX_PROBES: i32 = 24;
/** Rise over run in steps: from where ground starts to count as stairs, and where it wholly does. */
const SOME_STEPS: f32 = 0.1;
const ALL_STEPS: f32 = 0.35;
/** What counts as even: a change of rise over run, and `Terrain.stairs`. */
const EVEN: f32 = 0.1;
export const NO_STEPS: f32 = 0.02;

/**
 * Looks `reach` metres ahead, and up to `surplus` further while the ground is even. Sets the Terrain's
 * clear distance and surplus, and gives its grade, step grade, steepness and stairs, not yet smoothed.
 */
// inline
export function surveyAhead(agent: Agent, ground: GroundQuery, reach: f32, surplus: f32): v128 {
  const terrain = agent.terrain;
  const floor = agent.floorCache;
  const direction = facing(agent.motion.desiredHeading);
  const spacing: f32 =
    PROBE_SPACING * agent.body.size + STANCE_SPACING * stanceRadiusOf(agent.body);
  const probes = minInt(maxInt(GRADE_PROBES, <i32>(reach / spacing) + 1), MAX_PROBES);
  const isEven = terrain.stairs < NO_STEPS;
  terrain.clearDistance = FAR;
  if (isEven && floor.isOpen && ground.level.platformCount === 0) {
    const baked = ground.ground;
    const run: f32 = <f32>GRADE_PROBES * spacing;
    const needed: f32 = <f32>probes * spacing;
    const grid = changetype<Grid>(baked.floors);
    const x = ground.x - baked.x;
    const z = ground.z - baked.z;
    const line = followEvenGround(grid, floor, x, z, direction, run, needed + surplus, EVEN);
    if (xOf(line) >= needed) {
      const grade: f32 = zOf(line) / run;
      terrain.surplus = xOf(line) - needed;
      return vector(grade, 0, max(abs<f32>(grade), abs<f32>(yOf(line)) / xOf(line)));
    }
  }
  return probeAhead(agent, ground, scale(direction, spacing), probes, isEven ? surplus : 0);
}

/** The same by rays, a `hop` apart. */
function probeAhead(agent: Agent, ground: GroundQuery, hop: v128, probes: i32, surplus: f32): v128 {
  const terrain = agent.terrain;
  const spacing = length(hop);
  const stepHeight = stepHeightOf(agent.body);
  const evenRise = riseOver(agent.motion.floorNormal, hop);
  let last = withW(agent.motion.floorNormal, 0);
  let rise: f32 = 0;
  let climb: f32 = 0;
  let stepRise: f32 = 0;
  let stepClimb: f32 = 0;
  let lastFour = zero();
  let bend: f32 = 0;
  startFromFloor(ground, agent.floorCache);
  for (let i = 1; i <= probes; i++) {
    const hit = probeFooting(ground, addScaled(upward(wOf(last)), hop, <f32>i), stepHeight);
    if (isMiss(hit)) {
      terrain.clearDistance = <f32>(i - 1) * spacing;
      break;
    }
    const change: f32 = wOf(hit) - wOf(last);
    // The stride must be short before the foot gets there, so the steepest stretch in view counts.
    lastFour = withW(v128.shuffle<f32>(lastFour, lastFour, 1, 2, 3, 0), abs<f32>(change));
    climb = max(climb, sumOf(lastFour));
    bend = max(bend, abs<f32>(change - evenRise));
    if (i <= GRADE_PROBES) {
      const step = stepBetween(last, hit, hop);
      rise += change;
      stepRise += step;
      stepClimb += abs<f32>(step);
    }
    last = hit;
  }
  const isEven = bend < EVEN * spacing && terrain.clearDistance === FAR;
  const reached = addScaled(upward(wOf(last)), hop, <f32>probes);
  terrain.surplus = isEven ? evenBeyond(agent, ground, reached, hop, surplus) : 0;
  const grades = divide(f32x4(rise, stepRise, climb, stepClimb), <f32>GRADE_PROBES * spacing);
  return withW(grades, ramp(wOf(grades), SOME_STEPS, ALL_STEPS));
}

/** Metres for which the ground goes on evenly from a point, up to about `limit`. */
// inline
function evenBeyond(root: Root, ground: GroundQuery, from: v128, hop: v128, limit: f32): f32 {
  const spacing = length(hop);
  const step = withY(hop, riseOver(root.motion.floorNormal, hop));
  const wanted = min(limit, <f32>MAX_PROBES * spacing);
  let found: f32 = 0;
  for (let point = add(from, step); found + spacing / 2 < wanted; found += spacing) {
    const height = wOf(probeFooting(ground, point, stepHeightOf(root.body)));
    if (!(abs<f32>(height - yOf(point)) < EVEN * spacing)) break;
    point = add(withY(point, height), step);
  }
  return found;
}

/** The part of the rise between two hits that neither face's slope explains. */
// inline
function stepBetween(from: v128, to: v128, offset: v128): f32 {
  const change: f32 = wOf(to) - wOf(from);
  const before: f32 = change - riseOver(from, offset);
  const after: f32 = change - riseOver(to, offset);
  if (before * after <= 0) return 0;
  return abs<f32>(before) < abs<f32>(after) ? before : after;
}
