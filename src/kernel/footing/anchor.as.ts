// Feet are planned in single precision, as offsets from an anchor: a point in the world near the root.
import { Body, anchoredRoot, legLengthOf, shiftAnchor } from '../../components/body.as';
import { releaseFeet } from '../../components/feet.as';
import { Root, Walker } from '../../components/views.as';
import { GroundQuery, moveQuery } from '../ground/query.as';
import { dot, length, subtract, yOf } from '../math/vector.as';

/** Metres that the root may get from the anchor. */
const TETHER: f32 = 16;

/** Sets `Feet.root`, and keeps the anchor near. */
// inline
export function followRoot(walker: Walker, dt: f32): void {
  const feet = walker.feet;
  const root = anchoredRoot(walker.body);
  // A root that was put somewhere else leaves its footholds behind.
  const step = subtract(root, feet.root);
  const legLength = legLengthOf(walker.body);
  // The first test spares nearly everyone two square roots.
  const isFar = dot(step, step) > legLength * legLength;
  if (isFar && length(step) > legLength + 2 * length(walker.motion.velocity) * dt)
    releaseFeet(feet);
  feet.root = root;
  if (dot(root, root) > TETHER * TETHER) moveAnchor(walker, root);
}

// inline
export function queryFromAnchor(ground: GroundQuery, body: Body): void {
  moveQuery(ground, body.footGround, body.anchorX, body.anchorY, body.anchorZ);
}

/** The height of the floor under the root, from the anchor. */
// inline
export function anchoredFloor(root: Root): f32 {
  return <f32>(root.motion.floor - root.body.anchorY);
}

/** Leaves everything where it is in the world. */
function moveAnchor(walker: Walker, by: v128): void {
  const feet = walker.feet;
  shiftAnchor(walker.body, by);
  feet.root = anchoredRoot(walker.body);
  feet.bodyHeight -= yOf(by);
  feet.reactiveHeight -= yOf(by);
  for (let leg = 0; leg < walker.legCount; leg++) {
    const foot = walker.foot(leg);
    foot.base = subtract(foot.base, by);
    foot.footprint = subtract(foot.footprint, by);
    foot.target = subtract(foot.target, by);
    foot.desired = subtract(foot.desired, by);
    foot.landingHeight -= yOf(by);
    foot.groundHeight -= yOf(by);
  }
}
