// Keeps the Terrain up to date as the root moves, and slows the root for it.
import { Body, stanceRadiusOf } from '../../components/body.as';
import { MOVES_ROOT, has } from '../../components/features.as';
import { Terrain } from '../../components/terrain.as';
import { Agent, Root } from '../../components/views.as';
import { GroundQuery } from '../ground/query.as';
import { isSet } from '../math/memory.as';
import { dampFactor, max, min, mix, ramp, wrapAngle } from '../math/scalar.as';
import { wOf, xOf, yOf, zOf } from '../math/vector.as';
import { BRAKING } from './dynamics.as';
import { NO_STEPS, surveyAhead } from './survey.as';

/** For an adult, in metres: between scans at the latest. One may come at half that. */
const SCAN_SPACING: f32 = 0.28;
/** Seconds between a runner's scans at the latest, which then go that much further. */
const SCAN_INTERVAL: f32 = 0.14;
/** Seconds ahead that a foothold is chosen, which a scan must cover. */
const STEP_SECONDS: f32 = 0.85;
/** Metres a second under which turning and waiting bring more new ground into view than walking. */
const SLOW: f32 = 0.5;
/** For an adult, in metres gone: how soon the result follows the ground, and how soon it lets go. */
const ATTACK: f32 = 0.15;
const RELEASE: f32 = 0.6;
const MAX_GONE: f32 = 10;
/** On even ground a scan goes these seconds further, and the next one is that much later. */
const SURPLUS_SECONDS: f32 = 0.25;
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
// inline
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
  // A long body's feet meet the ground sooner than its root does, and leave it later.
  const stance = stanceRadiusOf(agent.body);
  const stopping: f32 =
    motion.speed * max(motion.speed / (2 * BRAKING * agent.intent.acceleration), STEP_SECONDS);
  const reach: f32 = stopping + stance + (untilNext - SCAN_SPACING * size);
  const surplus: f32 = mayScanAhead(agent, ground) ? SURPLUS_SECONDS * motion.speed : 0;
  const found = surveyAhead(agent, ground, reach, surplus);

  const attack = dampFactor(min(gone, MAX_GONE), ATTACK * size);
  // The feet are still on the stairs when the way ahead is level, so those two let go slowly.
  const release = dampFactor(min(gone, MAX_GONE), RELEASE * size + stance);
  terrain.grade = mix(terrain.grade, xOf(found), attack);
  terrain.stepGrade = mix(terrain.stepGrade, yOf(found), attack);
  terrain.steepness = mix(
    terrain.steepness,
    zOf(found),
    zOf(found) > terrain.steepness ? attack : release,
  );
  terrain.stairs = mix(terrain.stairs, wOf(found), wOf(found) > terrain.stairs ? attack : release);
  if (terrain.stairs >= NO_STEPS) terrain.surplus = 0;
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

/** The fraction of its speed that it keeps on the ground ahead. */
// inline
export function terrainSpeedFactor(root: Root): f32 {
  const terrain = root.terrain;
  const haste = ramp(root.intent.speed / sqrt<f32>(root.body.size), STROLL, BRISK);
  const onSlope = mix(SLOPE_STROLL_LOSS, SLOPE_BRISK_LOSS, haste);
  const loss = mix(onSlope, mix(STAIRS_STROLL_LOSS, STAIRS_BRISK_LOSS, haste), terrain.stairs);
  return 1 - ramp(terrain.steepness, GENTLE, mix(STEEP_SLOPE, STEEP_STAIRS, terrain.stairs)) * loss;
}
