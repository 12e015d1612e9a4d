import { Patch } from '../kernel/ground/patch.as';
import { horizontal } from '../kernel/math/vector.as';

/**
 * All that a coasting root needs besides its HotState, in two cache lines. Fields go in fours,
 * which are loaded as vectors. Written by `locomotion`.
 */
@unmanaged
export class Coast extends Patch {
  /** The x and z of `Avoidance.shove`, each followed by one of the Intent's limits. */
  shoveX!: f32;
  acceleration!: f32;
  shoveZ!: f32;
  maxTurnRate!: f32;

  /** As in Motion. */
  stepOffset!: f32;
  stepOffsetRate!: f32;
  /** Seconds for which it has coasted. */
  elapsed!: f32;
  /** Seconds by which its Gait, its Action and its layers are behind. */
  gaitLag!: f32;

  /** As in Motion, Terrain and Gait. */
  desiredHeading!: f32;
  desiredSpeed!: f32;
  stepGrade!: f32;
  cadence!: f32;

  /** The Transform as the kernel last read or wrote it, to tell when anyone else has. */
  x!: f64;
  y!: f64;
  z!: f64;
  scale!: f32;
  /** The `gaitLag` of the next change of contact, or layer's event; 0 if it must advance on every tick. */
  untilContact!: f32;
}

// inline
export function shoveOf(coast: Coast): v128 {
  return horizontal(v128.load(changetype<usize>(coast), offsetof<Coast>('shoveX')));
}
