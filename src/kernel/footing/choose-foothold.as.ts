import { footSizeOf, legLengthOf, stepHeightOf } from '../../components/body.as';
import { legAt } from '../../components/character-type.as';
import { FAR } from '../../components/intent.as';
import { Walker } from '../../components/views.as';
import { mix } from '../math/scalar.as';
import { facing, leftOf, scale, withW } from '../math/vector.as';
import { bridgeEdges } from './bridge.as';
import { NO_STAIRS, ONE_STEP } from './constants.as';
import { BUMP, FootholdSearch, facesRiser, findFoothold, isMisfit } from './foothold.as';

/** In step heights: how far above or below the expected ground a foothold may be. */
const WINDOW: f32 = 0.85;
/** In leg lengths: with both feet down, a longer step parts the legs by over 60 degrees. */
const LONG_STEP: f32 = 1;
/** The factor on the cost of an edge off stairs, where it can usually be avoided. */
const EDGE_AVERSION: f32 = 5;
/** `Terrain.stairs` from which every foothold counts as among edges. */
export const ON_STAIRS: f32 = 0.5;
/** Metres: a creature's foot that is longer than this may fit on no tread. */
const LONG_FOOT: f32 = 0.3;
/** In leg lengths: the room that a hoof needs ahead, to roll over its toe. */
const CURL_ROOM: f32 = 0.15;
/** `Terrain.steepness` under which there is no riser in view. */
const LEVEL: f32 = 0.02;

/** Coarse feet trust the root's scan that the way ahead has no step or drop that would show. So do any that start after a gap. */
// inline
export function trustsScan(walker: Walker): bool {
  const terrain = walker.terrain;
  const feet = walker.feet;
  const isRestarting = feet.hasSkippedTicks && !feet.hasPlan;
  // Feet that were shown a moment ago stay where they were, rather than jump off a mere crease.
  const mostStairs: f32 = isRestarting && feet.wasWarped ? ONE_STEP : NO_STAIRS;
  const isEven = terrain.stairs < mostStairs || feet.ignoresEdges;
  return (feet.isCoarse || isRestarting) && isEven && terrain.clearDistance === FAR;
}

/** Makes the best foothold near `desired` the foot's target. The hips will face `forward`. */
export function chooseFoothold(
  walker: Walker,
  leg: i32,
  search: FootholdSearch,
  desired: v128,
  forward: v128,
): void {
  const body = walker.body;
  const foot = walker.foot(leg);
  const shape = legAt(body.type, leg);
  search.desired = desired;
  search.direction = facing(foot.targetHeading);
  search.inward = scale(leftOf(forward), -shape.side);
  search.partner = walker.foot(shape.partner).target;
  search.length = shape.footLength * body.scale;
  search.width = shape.footWidth * body.scale;
  search.shinRoom = shape.shinRoom * body.scale;
  search.size = footSizeOf(body);
  const hasDoubleSupport = body.type.isBiped && walker.gait.flight === 0;
  search.longStep = hasDoubleSupport ? LONG_STEP * legLengthOf(body) : FAR;
  search.window = WINDOW * stepHeightOf(body);
  search.avoidedSurface = foot.isLeftBehind ? foot.footprintSurface : -1;
  search.edgeAversion = mix(EDGE_AVERSION, 1, walker.terrain.stairs);
  const isTrusting = trustsScan(walker);
  const tolerance: f32 = walker.feet.ignoresEdges ? search.window : BUMP * search.size;
  search.trustedRise = isTrusting ? tolerance : 0;
  findFoothold(search);
  if (!body.type.isHumanoid && search.length > LONG_FOOT && isMisfit(search)) bridgeEdges(search);
  foot.desired = desired;
  foot.target = search.point;
  foot.targetNormal = withW(search.normal, 0);
  foot.targetSurface = search.surface;
  foot.overhangs = search.toesOverhang;
  if (!body.type.isHumanoid && !isTrusting && walker.terrain.steepness > LEVEL)
    foot.overhangs = foot.overhangs || facesRiser(search, CURL_ROOM * legLengthOf(body));
  foot.isAmongEdges = !search.isOpen || walker.terrain.stairs > ON_STAIRS;
}
