import { Limb, LimbGoal } from '../ik/limb';
import { recordAt } from '../math/memory';
import { Frame } from '../pose/frame';
import { Footbase } from './footbase';

/** What the pose systems hand along for one character. It lasts for one chunk. */
@unmanaged
export class Legs {
  pelvis!: Frame;
  /** Two Limbs, Footbases and LimbGoals, left then right. */
  limbs!: usize;
  footbases!: usize;
  goals!: usize;
  /** Whether the legs were traced, and whether the ground under them has been found. */
  isActive!: bool;
  hasGround!: bool;
}

// inline
export function limbOf(legs: Legs, side: i32): Limb {
  return recordAt<Limb>(legs.limbs, side);
}

// inline
export function footbaseOf(legs: Legs, side: i32): Footbase {
  return recordAt<Footbase>(legs.footbases, side);
}

// inline
export function goalOf(legs: Legs, side: i32): LimbGoal {
  return recordAt<LimbGoal>(legs.goals, side);
}
