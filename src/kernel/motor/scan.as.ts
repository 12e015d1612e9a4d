// Probes the way ahead of the root, for its slope, its stairs and any drop.
import { Body, stanceRadiusOf, stepHeightOf } from '../../components/body.as';
import { MOVES_ROOT, has } from '../../components/features.as';
import { FAR } from '../../components/intent.as';
import { Terrain } from '../../components/terrain.as';
import { Agent, Root } from '../../components/views.as';
import { isMiss, probeFooting, riseOver } from '../ground/probe.as';
import { GroundQuery, startFromFloor } from '../ground/query.as';
import { isSet } from '../math/memory.as';
import { dampFactor, max, maxInt, min, minInt, mix, ramp, wrapAngle } from '../math/scalar.as';
import { addScaled, facing, scale, sumOf, upward, wOf, withW, zero } from '../math/vector.as';
import { add, length, withY, yOf } from '../math/vector.as';
import { BRAKING } from './dynamics.as';

/** For an adult, in metres: between probes, and between scans at the latest. One may come at half that. */
const PROBE_SPACING: f32 = 0.21;
const SCAN_SPACING: f32 = 0.28;
/** Seconds between a runner's scans at the latest, which then go that much further. */
const SCAN_INTERVAL: f32 = 0.14;
/** The fraction of a long body's stance radius that is added between its probes. */
const STANCE_SPACING: f32 = 0.15;
/** Seconds ahead that a foothold is chosen, which a scan must cover. */
const STEP_SECONDS: f32 = 0.85;
/** The grade is that of the first few probes. */
const GRADE_PROBES: i32 = 4;
const MAX_PROBES: i32 = 24;
/** Metres a second under which turning and waiting bring more new ground into view than walking. */
const SLOW: f32 = 0.5;
/** For an adult, in metres gone: how soon the result follows the ground, and how soon it lets go. */
const ATTACK: f32 = 0.15;
const RELEASE: f32 = 0.6;
const MAX_GONE: f32 = 10;
/** Rise over run in steps: from where ground starts to count as stairs, and where it wholly does. */
const SOME_STEPS: f32 = 0.1;
const ALL_STEPS: f32 = 0.35;

/** On even ground a scan goes these seconds further, and the next one is that much later. */
const SURPLUS_SECONDS: f32 = 0.25;
/** What counts as even: a change of rise over run, and `Terrain.stairs`. */
const EVEN: f32 = 0.1;
const NO_STEPS: f32 = 0.02;
/** Radians of turn within which the surplus holds, and the fraction of its speed that it must have. */
const SAME_WAY: f32 = 0.25;
const UP_TO_SPEED: f32 = 0.9;

/** For an adult, in metres a second: a stroll and a brisk walk. The faster lose more speed. */
const STROLL: f32 = 0.6;
const BRISK: f32 = 1.8;
/** The fraction of its speed that each loses on the steepest slope, and on the steepest stairs. */
const SLOPE_STROLL_LOSS: f32 = 0.12;
const SLOPE_BRISK_LOSS: f32 = 0.27;
const STAIRS_STROLL_LOSS: f32 = 0.36;
const STAIRS_BRISK_LOSS: f32 = 0.6;
/** Rise over run: where it starts to slow, and the steepest slope and stairs. */
const GENTLE: f32 = 0.1;
const STEEP_SLOPE: f32 = 0.52;
const STEEP_STAIRS: f32 = 0.42;

/** Metres a second of new ground that come into view. */
// inline
export function scanRate(body: Body, speed: f32): f32 {
  return speed + body.size * max(0, SLOW - speed);
}

// inline
function scanSpacing(body: Body, speed: f32): f32 {
  return max(SCAN_SPACING * body.size, SCAN_INTERVAL * speed);
}

/** Seconds for which a scan can wait, so that it may be made along with a neighbour query. */
// inline
export function untilScan(body: Body, terrain: Terrain, speed: f32): f32 {
  return (scanSpacing(body, speed) + terrain.surplus - terrain.sinceScan) / scanRate(body, speed);
}

/** When a scan is due, this probes as far ahead as it would take to stop, and rewrites the Terrain. */
export function scanTerrain(agent: Agent, ground: GroundQuery): void {
  const size = agent.body.size;
  const motion = agent.motion;
  const terrain = agent.terrain;
  const gone = terrain.sinceScan;
  if (abs<f32>(wrapAngle(motion.desiredHeading - terrain.scanHeading)) > SAME_WAY)
    terrain.surplus = 0;
  const untilNext = scanSpacing(agent.body, motion.speed);
  if (gone < (untilNext + terrain.surplus) / 2) return;
  terrain.sinceScan = 0;
  terrain.scanHeading = motion.desiredHeading;
  terrain.clearDistance = FAR;
  // A long body's feet meet the ground sooner than its root does, and leave it later.
  const stance = stanceRadiusOf(agent.body);
  const spacing: f32 = PROBE_SPACING * size + STANCE_SPACING * stance;
  const hop = scale(facing(motion.desiredHeading), spacing);
  const stopping: f32 =
    motion.speed * max(motion.speed / (2 * BRAKING * agent.intent.acceleration), STEP_SECONDS);
  const reach: f32 = stopping + stance + (untilNext - SCAN_SPACING * size);
  const probes = minInt(maxInt(GRADE_PROBES, <i32>(reach / spacing) + 1), MAX_PROBES);
  const stepHeight = stepHeightOf(agent.body);

  let last = withW(motion.floorNormal, 0);
  let rise: f32 = 0;
  let climb: f32 = 0;
  let stepRise: f32 = 0;
  let stepClimb: f32 = 0;
  let lastFour = zero();
  let bend: f32 = 0;
  const evenRise = riseOver(motion.floorNormal, hop);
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

  const run: f32 = <f32>GRADE_PROBES * spacing;
  const attack = dampFactor(min(gone, MAX_GONE), ATTACK * size);
  // The feet are still on the stairs when the way ahead is level, so those two let go slowly.
  const release = dampFactor(min(gone, MAX_GONE), RELEASE * size + stance);
  const stairs = ramp(stepClimb / run, SOME_STEPS, ALL_STEPS);
  const steepness: f32 = climb / run;
  terrain.grade = mix(terrain.grade, rise / run, attack);
  terrain.stepGrade = mix(terrain.stepGrade, stepRise / run, attack);
  terrain.steepness = mix(
    terrain.steepness,
    steepness,
    steepness > terrain.steepness ? attack : release,
  );
  terrain.stairs = mix(terrain.stairs, stairs, stairs > terrain.stairs ? attack : release);
  const isEven =
    bend < EVEN * spacing && terrain.clearDistance === FAR && terrain.stairs < NO_STEPS;
  const reached = addScaled(upward(wOf(last)), hop, <f32>probes);
  terrain.surplus =
    isEven && mayScanAhead(agent, ground) ? evenBeyond(agent, ground, reached, hop) : 0;
}

/** It is steered at its full speed, over ground that cannot change. */
// inline
function mayScanAhead(root: Root, ground: GroundQuery): bool {
  const isLive = isSet(ground.ground) && ground.ground.floors === 0;
  const isUpToSpeed = root.motion.speed > UP_TO_SPEED * root.motion.desiredSpeed;
  return (
    isUpToSpeed && !isLive && ground.level.platformCount === 0 && !has(root.features, MOVES_ROOT)
  );
}

/** Metres for which the ground goes on evenly from a point, so that the next scan can wait. */
// inline
function evenBeyond(root: Root, ground: GroundQuery, from: v128, hop: v128): f32 {
  const spacing = length(hop);
  const step = withY(hop, riseOver(root.motion.floorNormal, hop));
  const wanted = min(SURPLUS_SECONDS * root.motion.speed, <f32>MAX_PROBES * spacing);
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

/** The fraction of its speed that it keeps on the ground ahead. */
// inline
export function terrainSpeedFactor(root: Root): f32 {
  const terrain = root.terrain;
  const haste = ramp(root.intent.speed / sqrt<f32>(root.body.size), STROLL, BRISK);
  const onSlope = mix(SLOPE_STROLL_LOSS, SLOPE_BRISK_LOSS, haste);
  const loss = mix(onSlope, mix(STAIRS_STROLL_LOSS, STAIRS_BRISK_LOSS, haste), terrain.stairs);
  return 1 - ramp(terrain.steepness, GENTLE, mix(STEEP_SLOPE, STEEP_STAIRS, terrain.stairs)) * loss;
}
