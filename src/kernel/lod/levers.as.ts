// A lever is the furthest that a vertex moves for each unit of one of a pose's inputs, in character space.
// Every function here is inlined.
import { CharacterType, SpeedProfile, legAt } from '../../components/character-type.as';
import { FEATURE_GOALS, FEATURE_LAYERS, has } from '../../components/features.as';
import { Root, Walker } from '../../components/views.as';
import { Layer } from '../animation/layers.as';
import { FADE_END_BEARING, FADE_START_BEARING } from '../ik/gaze.as';
import { isSet, recordAt } from '../math/memory.as';
import { offsetTo } from '../math/placement.as';
import { arctangent, clamp, max, smoothRamp } from '../math/scalar.as';
import { horizontal, length, subtract, unrotateYaw, vector, wOf, xOf } from '../math/vector.as';
import { divide, yOf, zOf } from '../math/vector.as';

/** In heights: how much further a runner's lean swings its head than a walker's, who bends at the waist. */
const RUNNER_LEAN: f32 = 0.35;
/** In heights: the levers of the hips' twist, and of a look to the side and up. */
export const TWIST_LEVER: f32 = 0.35;
const YAW_LEVER: f32 = 0.16;
const PITCH_LEVER: f32 = 0.25;
/** Just under a person's leg in foot lengths, so that only feet that are larger than a person's count. */
const FEET_TO_A_LEG: f32 = 2.75;
/** The fraction of its height at which its head is. */
const HEAD_HEIGHT: f32 = 0.87;
/** Radians past which neither the trunk nor the head turns any further. */
const MAX_YAW: f32 = 2;
const MAX_PITCH: f32 = 1.2;
/** Radians of bearing from which a turn may soon fade a look, and how many times as fast it then moves. */
const NEARLY_BEHIND: f32 = 1.7;
const FADING_GAIN: f32 = 4;
/** Metres a second at which it and what it looks at may pass each other. */
const PASSING_SPEED: f32 = 8;
/** The factor by which a layer may move faster and further than its clip does, without the hips' counter-swing. */
export const LAYER_MARGIN: f32 = 1.25;

export function leanLever(walker: Walker): f32 {
  const type = walker.body.type;
  return type.lod.trunkLever + RUNNER_LEAN * type.height * walker.gait.flight;
}

/** From the root to the furthest end of a long body. */
export function halfLengthOf(type: CharacterType): f32 {
  return type.isBiped ? 0 : max(type.front, type.back) + type.radius;
}

export function profileOf(type: CharacterType, clip: i32): SpeedProfile {
  return recordAt<SpeedProfile>(type.lod.profiles, clip);
}

/** The furthest that a layer moves anything for each second of its clip. */
export function layerLever(type: CharacterType, layer: Layer): f32 {
  return LAYER_MARGIN * layer.weight * profileOf(type, layer.clipIndex).topSpeed;
}

/** How fast the layers move anything. */
export function layersSpeed(root: Root): f32 {
  let speed: f32 = 0;
  if (!has(root.features, FEATURE_LAYERS)) return speed;
  for (let layer = root.features.layers; isSet(layer); layer = layer.next)
    speed += layerLever(root.body.type, layer) * abs<f32>(layer.speed);
  return speed;
}

export function isLooking(root: Root): bool {
  return has(root.features, FEATURE_GOALS) && isSet(root.features.goals.gaze);
}

export function headOf(type: CharacterType): v128 {
  return vector(0, HEAD_HEIGHT * type.height, halfLengthOf(type));
}

/** The yaw and the pitch to what it looks at, the weight of that look, and the distance to it. */
export function lookOf(root: Root): v128 {
  const body = root.body;
  const goals = root.features.goals;
  const offset = offsetTo(body, goals.watched.x, goals.watched.y, goals.watched.z);
  const target = subtract(divide(unrotateYaw(offset, body.forward), body.scale), headOf(body.type));
  const bearing = arctangent(xOf(target), zOf(target));
  return f32x4(
    clamp(bearing, -MAX_YAW, MAX_YAW),
    clamp(arctangent(yOf(target), length(horizontal(target))), -MAX_PITCH, MAX_PITCH),
    goals.gazeWeight * smoothRamp(abs<f32>(bearing), FADE_END_BEARING, FADE_START_BEARING),
    length(target),
  );
}

/** Of the yaw and the pitch, at full weight. */
export function lookLevers(type: CharacterType): v128 {
  const neck = type.lod.headLever;
  return vector(max(YAW_LEVER * type.height, neck), max(PITCH_LEVER * type.height, neck), 0);
}

/** The lever of the body's turn under a look. */
export function lookTurnLever(type: CharacterType, look: v128): f32 {
  return xOf(lookLevers(type)) * (abs<f32>(xOf(look)) > NEARLY_BEHIND ? FADING_GAIN : 1);
}

/** How fast a look moves anything. */
export function lookSpeed(root: Root, look: v128): f32 {
  const passing: f32 = PASSING_SPEED / max(wOf(look) * root.body.scale, 1);
  return lookTurnLever(root.body.type, look) * (abs<f32>(root.motion.turnRate) + passing);
}

/** A leg's length, or more where the feet are large for it, as their roll then moves the most. */
export function legLever(type: CharacterType): f32 {
  return max(type.legLength, FEET_TO_A_LEG * legAt(type, 0).footLength);
}
