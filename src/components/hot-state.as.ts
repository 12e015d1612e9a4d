import { GaitShape } from './character-type.as';

/**
 * Fields that every tick reads for every character, packed two to a cache line. Written by `input`
 * and `locomotion`.
 */
@unmanaged
export class HotState {
  /** Seconds for which it may still coast. This and the next three are loaded as one vector. */
  coastTime!: f32;
  /** As in Body and Motion, whose copies are stale while it coasts. */
  heading!: f32;
  turnRate!: f32;
  speed!: f32;
  /** `Gait.slow`, which also leads to its type. */
  slowGait!: GaitShape;
  /** The tick of its last move, so that a batch can safely be run again. */
  movedOn!: u32;
  /** Its cell of the neighbour grid, from when it last read its order. */
  cell!: i32;
  /** It stands at the goal of its `moveTo`. */
  hasArrived!: bool;
  /** Whether any bit of its Signals is set. */
  hasSignals!: bool;
  /** It plays a clip, whose time must advance on every tick. `INVALID_POSE` clears it. */
  isActing!: bool;
  /** Set by `invalidate`, until its order has been read again. */
  isInvalid!: bool;
}
