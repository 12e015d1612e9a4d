// Fades between planted feet, reactive feet and no foot IK.
import { limpWeight, unplantableWeight } from '../../components/features.as';
import { FEET_OFF, FEET_PLANTED } from '../../components/feet.as';
import { Walker } from '../../components/views.as';
import { moveTowards } from '../math/scalar.as';

/** Seconds over which a change of mode fades, and the same around a jump or a fall. */
const MODE_FADE: f32 = 0.25;
const QUICK_FADE: f32 = 0.08;

// inline
export function wantsPlanting(walker: Walker): bool {
  return walker.feet.mode === FEET_PLANTED && walker.body.type.canPlant;
}

/** Sets the weights of planted and of reactive feet. */
// inline
export function weighFootModes(walker: Walker, dt: f32): void {
  const feet = walker.feet;
  const isOn = feet.mode !== FEET_OFF && walker.motion.isGrounded;
  const plants = f32(wantsPlanting(walker));
  if (feet.ikFade !== f32(isOn)) {
    const fade = walker.motion.quickFadeTime > 0 ? QUICK_FADE : MODE_FADE;
    feet.ikFade = moveTowards(feet.ikFade, f32(isOn), dt / fade);
  }
  if (isOn && feet.plantFade !== plants)
    feet.plantFade = moveTowards(feet.plantFade, plants, dt / MODE_FADE);
  feet.planted = feet.ikFade * feet.plantFade * (1 - unplantableWeight(walker.features));
  feet.reactive = feet.ikFade * (1 - limpWeight(walker.features)) - feet.planted;
}

// inline
export function areFootModesFading(walker: Walker): bool {
  if (!walker.body.type.hasLegs) return false;
  const isOn = walker.feet.mode !== FEET_OFF;
  if (walker.feet.ikFade !== f32(isOn && walker.motion.isGrounded)) return true;
  return isOn && walker.feet.plantFade !== f32(wantsPlanting(walker));
}
