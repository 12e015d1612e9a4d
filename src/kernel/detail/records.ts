import { Kind } from '../actor/kind';

/** Metres a second of a clip's fastest point, and of its fastest above the legs. */
@unmanaged
export class Pace {
  speed!: f32;
  upperSpeed!: f32;
  isKnown!: bool;
}

/** Lengths are at scale 1. */
@unmanaged
export class KindDetail {
  full!: Kind;
  /** The same with fewer joints, for idle, walk and run only; it may be unset. */
  lean!: Kind;
  leanError!: f32;
  /** Of a sphere, half-way up the character, that holds every pose. */
  radius!: f32;
  /** A Pace for each clip. */
  paces!: usize;
}

/** How one character is being posed. */
@unmanaged
export class Detail {
  /** Seconds since the moment that its palette shows; negative while that is still to come. */
  age!: f32;
  /** Seconds by which the pose is ahead of the tick on which it is made. */
  lead!: f32;
  /** Metres a second of the fastest points of its legs and upper body, in character space. */
  legSpeed!: f32;
  upperSpeed!: f32;
  /** Its Motion and Stride when it was posed. */
  speed!: f32;
  turnRate!: f32;
  moving!: f32;
  running!: f32;
  /** The pixels to the metre that the host last asked for, and the seconds for which that stands. */
  asked!: f32;
  askedFor!: f32;
  isStepping!: bool;
  isLean!: bool;
  /** Whether its palette is worth keeping for a later tick. */
  canHold!: bool;
  /** It has been cut to another pose or place. */
  isCut!: bool;
}
