// Moves a swinging foot along its planned path, from its footprint to its target.
import { Body, stepHeightOf } from '../../components/body.as';
import { legAt } from '../../components/character-type.as';
import { Foot } from '../../components/feet.as';
import { stores } from '../../components/stores.as';
import { Terrain } from '../../components/terrain.as';
import { Walker } from '../../components/views.as';
import { riseOver } from '../ground/probe.as';
import { splat } from '../math/lanes.as';
import { max, min, moveTowards, wrapAngle } from '../math/scalar.as';
import { add, addScaled, facing, leftOf, lerp, scale } from '../math/vector.as';
import { withY, xOf, yOf, zero } from '../math/vector.as';
import { FootRays, depthAt } from './rays.as';
import { baseAt, heightAt, ofRemaining, progressAt } from './swing-path.as';

/** Metres a second at which the last check may lift a foot. */
const EXTRA_LIFT_SPEED: f32 = 1.5;
/** Seconds between two checks, at least. */
const CHECK_INTERVAL: f32 = 0.025;
/** The corners that it checks, in foot lengths and widths from the middle. */
const CORNER_ALONG: f32 = 0.48;
const CORNER_ASIDE: f32 = 0.4;
/** For an adult, in metres: a depth that it lets pass. */
const TOLERANCE: f32 = 0.004;
/** The clip's lift shrinks by at most this fraction on a slope, and by this much more each second. */
const MAX_LIFT_LOSS: f32 = 0.5;
const LIFT_LOSS_RATE: f32 = 3;
/** For an adult, in metres: a step from a stand that climbs this far takes twice as long. */
const SLOWING_CLIMB: f32 = 0.4;

/** The factor on the cadence of a step that only changes the stance. */
export function standingPace(body: Body, foot: Foot): f32 {
  const climb = abs<f32>(yOf(foot.target) - yOf(foot.footprint));
  return 1 / (1 + min(climb / (SLOWING_CLIMB * body.size), 1));
}

// inline
export function liftLossOn(terrain: Terrain): f32 {
  return min(terrain.steepness, MAX_LIFT_LOSS);
}

export function beginSwing(foot: Foot, terrain: Terrain, swing: f32): void {
  foot.liftLoss = liftLossOn(terrain);
  foot.swing = foot.arcFrom = swing;
  foot.progress = foot.riseTime = foot.fallTime = foot.extraLift = foot.untilCheck = 0;
  foot.arcStart = foot.arcFirst = foot.arcSecond = 0;
  foot.bulge = zero();
  foot.isChecked = foot.isObstructed = false;
}

/** Each tick covers a fraction of what is left, so the target can move and the foot never jumps. */
export function advanceSwing(walker: Walker, leg: i32, rays: FootRays, dt: f32): void {
  const foot = walker.foot(leg);
  const swing = walker.contact(leg).swing;
  const progress = progressAt(walker, leg, splat(swing));
  foot.liftLoss = moveTowards(foot.liftLoss, liftLossOn(walker.terrain), LIFT_LOSS_RATE * dt);
  foot.lift = xOf(heightAt(walker, leg, splat(swing)));
  const t = xOf(ofRemaining(foot, progress));
  foot.base = baseAt(foot, t);
  foot.bulge = scale(foot.bulge, (1 - t) * (1 - t));
  foot.normal = lerp(foot.normal, foot.targetNormal, t);
  foot.heading += wrapAngle(foot.targetHeading - foot.heading) * t;
  foot.progress = xOf(progress);
  foot.swing = swing;
  if (!foot.isChecked) return;
  foot.untilCheck -= dt;
  if (foot.untilCheck <= 0) {
    foot.untilCheck = CHECK_INTERVAL;
    // What the check would add is too small to see on coarse feet.
    foot.depth = walker.feet.isCoarse ? 0 : max(depthInGround(walker.body, foot, leg, rays), 0);
  }
  // The check says nothing of ticks that were skipped, and to make up for them would be a jump.
  const seconds = foot.depth > foot.extraLift ? min(dt, max(stores.dt, CHECK_INTERVAL)) : dt;
  foot.extraLift = moveTowards(foot.extraLift, foot.depth, EXTRA_LIFT_SPEED * seconds);
  foot.lift += min(foot.extraLift, (1 - swing) * walker.body.size);
}

/** The last check, for whatever the arc missed. */
function depthInGround(body: Body, foot: Foot, leg: i32, rays: FootRays): f32 {
  const shape = legAt(body.type, leg);
  const direction = facing(foot.heading);
  const reach = stepHeightOf(body);
  let deepest: f32 = 0;
  for (let corner = 0; corner < 4; corner++) {
    const along = scale(direction, (corner & 1 ? CORNER_ALONG : -CORNER_ALONG) * shape.footLength);
    const aside: f32 = (corner & 2 ? CORNER_ASIDE : -CORNER_ASIDE) * shape.footWidth;
    const offset = scale(addScaled(along, leftOf(direction), aside), body.scale);
    const height: f32 = yOf(foot.base) + foot.lift + riseOver(foot.normal, offset);
    deepest = max(deepest, depthAt(rays, withY(add(foot.base, offset), height), reach));
  }
  return deepest - TOLERANCE * body.size;
}
