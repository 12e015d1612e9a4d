// Reactive feet: the clip's own feet, raised and tilted to the ground that is under them now.
import { Body, footLengthOf, legLengthOf, stepHeightOf } from '../../components/body.as';
import { Foot } from '../../components/feet.as';
import { Walker } from '../../components/views.as';
import { placeHome } from '../gait/table.as';
import { isMiss, riseOver } from '../ground/probe.as';
import { laneOf } from '../math/lanes.as';
import { clamp, dampFactor, max, min, moveTowards } from '../math/scalar.as';
import { vectorIn } from '../math/soa-vector.as';
import { add, clampLength, length, normalize, rotateYaw, scale, subtract } from '../math/vector.as';
import { dot, upward, vector, wOf, withW, withY, yOf } from '../math/vector.as';
import { headroomOver } from './body-height.as';
import { LegPose, footbaseOf, limbOf } from './leg-batch.as';
import { FootRays, castRay } from './rays.as';
import { tiltOf } from './support-plane.as';
import { supportedHeight } from './lying.as';

/** For an adult, per second: metres that a foot's ground rises and falls, and radians that it tilts. */
export const RISE_RATE: f32 = 3;
const FALL_RATE: f32 = 2;
const TILT_RATE: f32 = 4;
/** Metres a second of travel that double the first two. */
const DOUBLING_SPEED: f32 = 3;
/** The body's top speed: an adult's in metres a second, plus a fraction of its speed of travel. */
const BODY_RATE: f32 = 1.2;
const BODY_RATE_WITH_SPEED: f32 = 0.7;
/** Seconds in which the body eases to its height. */
const BODY_LAG: f32 = 0.05;
/** In leg lengths: where the rays start over the root, and how far the body may sink for a low foot. */
const RAY_HEIGHT: f32 = 0.55;
const MAX_DROP: f32 = 0.4;
/** In leg lengths: the least height from ankle to hip of a leg that carries, and its longest. */
const UPRIGHT: f32 = 0.6;
const MAX_REACH: f32 = 0.985;
/** The y of the normal of the steepest ground that a foot tilts to. */
const MIN_NORMAL_Y: f32 = 0.5;

/** Sets each Foot's ground, and the body's height, which follows the lowest foot. */
export function followGround(walker: Walker, legs: LegPose, rays: FootRays, dt: f32): void {
  const feet = walker.feet;
  const tilt = scale(tiltOf(walker), walker.body.scale);
  let highest: f32 = Infinity;
  for (let leg = 0; leg < walker.legCount; leg++) {
    probeUnderFoot(walker, leg, legs, rays, dt);
    const tilted: f32 = dot(tilt, vectorIn(footbaseOf(legs.batch, leg).base, legs.lane));
    highest = min(highest, highestBodyFor(walker.body, walker.foot(leg), leg, legs) - tilted);
  }
  const overFeet = max(highest, yOf(feet.root) - MAX_DROP * legLengthOf(walker.body));
  const goal = supportedHeight(walker, overFeet);
  const rate: f32 =
    BODY_RATE * walker.body.size + BODY_RATE_WITH_SPEED * length(walker.motion.velocity);
  const step = min(
    abs<f32>(goal - feet.reactiveHeight) * dampFactor(dt, BODY_LAG) + 1e-6,
    rate * dt,
  );
  feet.reactiveHeight = feet.hasGround ? moveTowards(feet.reactiveHeight, goal, step) : goal;
  feet.hasGround = true;
}

// inline
function probeUnderFoot(walker: Walker, leg: i32, legs: LegPose, rays: FootRays, dt: f32): void {
  const body = walker.body;
  const feet = walker.feet;
  const foot = walker.foot(leg);
  const animated = footbaseOf(legs.batch, leg);
  const middle = add(feet.root, placeHome(body, vectorIn(animated.base, legs.lane), body.forward));
  const direction = rotateYaw(vectorIn(animated.direction, legs.lane), body.forward);
  const toToe = scale(direction, footLengthOf(body, leg) / 2);
  const above: f32 = max(RAY_HEIGHT * legLengthOf(body), stepHeightOf(body));
  const expected: f32 = yOf(feet.root) + dot(feet.slope, subtract(middle, feet.root));
  const from = withY(middle, expected + above);
  const reach: f32 = above + max(MAX_DROP * legLengthOf(body), stepHeightOf(body));
  const heel = castRay(rays, subtract(from, toToe), reach);
  const arch = castRay(rays, from, reach);
  const toe = castRay(rays, add(from, toToe), reach);
  let highest = wOf(heel) > wOf(toe) ? heel : toe;
  if (wOf(arch) > wOf(highest)) highest = arch;

  const normal =
    isMiss(highest) || yOf(highest) < MIN_NORMAL_Y ? vector(0, 1, 0) : withW(highest, 0);
  const tilt = clampLength(subtract(normal, foot.groundNormal), TILT_RATE * dt);
  foot.groundNormal = feet.hasGround ? normalize(add(foot.groundNormal, tilt)) : normal;
  // Against the tilted sole, or the foot would hover on a slope by the rise to its toes.
  const toeRise = riseOver(foot.groundNormal, toToe);
  const under = max(wOf(arch), max(wOf(heel) + toeRise, wOf(toe) - toeRise));
  const ground = isMiss(highest) ? expected : under;
  const pace: f32 = (body.size + length(walker.motion.velocity) / DOUBLING_SPEED) * dt;
  const change = clamp(ground - foot.groundHeight, -FALL_RATE * pace, RISE_RATE * pace);
  foot.groundHeight = feet.hasGround ? foot.groundHeight + change : ground;
}

// inline
function highestBodyFor(body: Body, foot: Foot, leg: i32, legs: LegPose): f32 {
  const lane = legs.lane;
  const limb = limbOf(legs.batch, leg);
  const hip = vectorIn(limb.hip.position, lane);
  const ankle = vectorIn(limb.ankle.position, lane);
  const legLength = laneOf(limb.length, lane);
  if (!(yOf(hip) - yOf(ankle) > UPRIGHT * legLength)) return foot.groundHeight;
  const longest: f32 = max(MAX_REACH * legLength, laneOf(limb.extension, lane)) * body.scale;
  const toAnkle = rotateYaw(vectorIn(footbaseOf(legs.batch, leg).ankle, lane), body.forward);
  const rise: f32 = foot.groundHeight + riseOver(foot.groundNormal, toAnkle) * body.scale;
  const placed = add(scale(ankle, body.scale), upward(rise));
  return min(foot.groundHeight, headroomOver(scale(hip, body.scale), placed, longest));
}
