// A pose that comes from outside the kernel: a ragdoll's, or the host's own mixer's.
import { isSet } from '../math/memory';
import { blendPoses } from './blend';

@unmanaged
export class OutsidePose {
  /** A local pose. */
  pose!: usize;
  /** Its share of the result, from 0 to 1. */
  weight!: f32;
  /** Planted feet give way by the weight: to nothing if this is set, or else to reactive feet. */
  freesFeet!: bool;
}

// inline
export function outsideWeight(outside: OutsidePose): f32 {
  return isSet(outside) ? outside.weight : 0;
}

/** The share of the legs that no method of placing feet may touch. */
// inline
export function freedWeight(outside: OutsidePose): f32 {
  return isSet(outside) && outside.freesFeet ? outside.weight : 0;
}

// inline
export function mixOutside(outside: OutsidePose, pose: usize, groupCount: i32): void {
  if (outsideWeight(outside) > 0) blendPoses(pose, outside.pose, outside.weight, groupCount);
}
