// A prediction knows nothing of the level. Here it is held to where the root can go, so that no
// foothold lies beyond a wall, on top of one, or at the foot of a ledge.
import { radiusOf, stepHeightOf } from '../../components/body.as';
import { FEATURE_MOVER, has } from '../../components/features.as';
import { FAR, ORDER_DRIVEN } from '../../components/intent.as';
import { agentAt } from '../../components/stores.as';
import { Root, Walker } from '../../components/views.as';
import { hasNoWallNear, offsetToWall } from '../ground/clearance.as';
import { isMiss, probe, probeFooting } from '../ground/probe.as';
import { GroundQuery } from '../ground/query.as';
import { slideAlongWalls } from '../ground/slide.as';
import { max, minInt } from '../math/scalar.as';
import { add, addScaled, horizontal, length, lerp, normalize, scale } from '../math/vector.as';
import { subtract, wOf, withY, xOf, yOf } from '../math/vector.as';
import { DEFLECTIONS, EDGE_GAP, deflected } from '../motor/ground-step.as';
import { wallBottomOf, wallTopOf } from '../steering/extent.as';

/** For an adult, in metres: the longest hop, over which no walkable slope rises by a step. */
const HOP: f32 = 0.21;
const MAX_HOPS: i32 = 24;
/** In step heights: ground this far from where it was expected may be on another level. */
const SURPRISE: f32 = 0.7;

/** Whether anything may lie between two points on the floor. `to` has the height expected there. */
export function mayBeObstructed(walker: Walker, ground: GroundQuery, from: v128, to: v128): bool {
  const body = walker.body;
  if (walker.terrain.clearDistance < FAR) return true;
  // Coarse feet look for a wall only once the root has come near one.
  if (walker.feet.isCoarse && hasNoWallNear(agentAt(body.slot).wallCache, radiusOf(body)))
    return false;
  if (isMiss(probeFooting(ground, to, SURPRISE * stepHeightOf(body)))) return true;
  const reach: f32 = length(horizontal(subtract(to, from))) / 2 + radiusOf(body);
  // The stairs on the way are no wall. The scan has found any wall that is as low as they are.
  const floor = max(yOf(from), yOf(to));
  const bottom: f32 = floor + wallBottomOf(body);
  const top: f32 = floor + wallTopOf(body);
  return xOf(offsetToWall(ground, lerp(from, to, 0.5), reach, bottom, top)) < reach;
}

/** Walks from a point on the floor by as much of `offset` as the root could, and gives the point reached. */
export function walkAhead(root: Root, ground: GroundQuery, from: v128, offset: v128): v128 {
  const count = minInt(<i32>(length(offset) / (HOP * root.body.size)) + 1, MAX_HOPS);
  const hop = scale(offset, 1 / <f32>count);
  let at = from;
  for (let i = 0; i < count; i++) at = hopFrom(root, ground, at, hop);
  return at;
}

/** As `stepOverGround` does, in one long step. */
function hopFrom(root: Root, ground: GroundQuery, at: v128, hop: v128): v128 {
  const body = root.body;
  const stepHeight = stepHeightOf(body);
  const bottom: f32 = yOf(at) + wallBottomOf(body);
  const top: f32 = yOf(at) + wallTopOf(body);
  const slid = subtract(slideAlongWalls(ground, at, add(at, hop), radiusOf(body), bottom, top), at);
  const mayFall = root.intent.order === ORDER_DRIVEN || has(root.features, FEATURE_MOVER);
  for (let attempt = 0; attempt < DEFLECTIONS; attempt++) {
    const step = deflected(slid, attempt);
    const to = add(at, step);
    const floor = probeFooting(ground, to, stepHeight);
    if (isMiss(floor)) {
      // Over a drop, the foot stays level.
      if (mayFall && isMiss(probe(ground, withY(to, bottom), bottom - yOf(at)))) return to;
      continue;
    }
    const reached = withY(to, wOf(floor));
    const ahead = addScaled(reached, normalize(step), EDGE_GAP * body.size);
    if (mayFall || !isMiss(probeFooting(ground, ahead, stepHeight))) return reached;
  }
  return at;
}
