// How far off a reused pose is, in metres. This runs for everyone, so it reads only the Lod.
import { HotState } from '../../components/hot-state.as';
import { Lod } from '../../components/lod.as';
import { lodAt } from '../../components/stores.as';
import { isOver, max, select, sqrt, square } from '../math/lanes.as';
import { max as maxScalar } from '../math/scalar.as';
import { fieldOf } from '../math/transpose.as';
import { add, scale, subtract, times } from '../math/vector.as';
import { hotField } from '../motor/coast-step.as';
import { SPEED_LEVER } from './constants.as';
import { hypot } from './pose-speed.as';

/** How far a change of gait moves planted legs, against how far it moves the arms. */
const LEG_FRACTION: f32 = 0.3;

// inline
function errorOf(firstSpeed: v128, firstTime: v128, second: v128): v128 {
  return sqrt(add(square(times(firstSpeed, firstTime)), square(second)));
}

/** Of a pose that has just been made, for a moment that is yet to come. */
// inline
export function freshPoseError(lod: Lod): f32 {
  if (lod.clipExtrapolation === 0) return lod.baseError;
  const byFeet: f32 = lod.footSpeed > 0 ? lod.footSpeed * lod.footExtrapolation : lod.baseError;
  const legs = hypot(lod.legSpeed * lod.clipExtrapolation, byFeet);
  return maxScalar(legs, hypot(lod.upperSpeed * lod.clipExtrapolation, lod.baseError));
}

// inline
export function lodField(a: i32, b: i32, c: i32, d: i32, offset: usize): v128 {
  return fieldOf<Lod>(lodAt(a), lodAt(b), lodAt(c), lodAt(d), offset);
}

/** Of the poses of four slots, at these ages. `turnLever` is as in TypeLod, scaled. */
// inline
export function reusedPoseErrors(a: i32, b: i32, c: i32, d: i32, age: v128, turnLever: v128): v128 {
  const clipLag = f32x4.abs(
    subtract(age, lodField(a, b, c, d, offsetof<Lod>('clipExtrapolation'))),
  );
  const planLag = subtract(age, lodField(a, b, c, d, offsetof<Lod>('footExtrapolation')));
  const footSpeed = lodField(a, b, c, d, offsetof<Lod>('footSpeed'));
  const hasPlan = isOver(footSpeed, 0);
  const base = lodField(a, b, c, d, offsetof<Lod>('baseError'));
  const byFeet = select(hasPlan, times(footSpeed, planLag), base);
  const legs = errorOf(lodField(a, b, c, d, offsetof<Lod>('legSpeed')), clipLag, byFeet);
  const upper = errorOf(lodField(a, b, c, d, offsetof<Lod>('upperSpeed')), clipLag, base);

  // The root has since changed speed or turn rate, by about half as much on average.
  const speed = hotField(a, b, c, d, offsetof<HotState>('speed'));
  const turnRate = hotField(a, b, c, d, offsetof<HotState>('turnRate'));
  const faster = f32x4.abs(subtract(speed, lodField(a, b, c, d, offsetof<Lod>('speed'))));
  const turned = f32x4.abs(subtract(turnRate, lodField(a, b, c, d, offsetof<Lod>('turnRate'))));
  const drift = add(faster, times(turned, turnLever));
  const added = lodField(a, b, c, d, offsetof<Lod>('addedError'));
  const unforeseen = add(scale(times(drift, age), 0.5), scale(added, LEG_FRACTION));
  const byStride = v128.andnot(scale(faster, SPEED_LEVER), hasPlan);
  // Above the hips, a lean or a look seldom moves the same point as the clips, in the same direction.
  return max(add(add(legs, byStride), unforeseen), sqrt(add(square(upper), square(added))));
}
