import { Body } from './body.as';

/** How the root moves, whichever source moves it. Written by `locomotion`. */
@unmanaged
export class Motion {
  /** Metres a second achieved, horizontally, over whatever it stands on. */
  velocity!: v128;
  /** The unit vector that its legs take it along, while it `isStrafing`. */
  direction!: v128;
  floorNormal!: v128;
  /** The height in the world of the ground under the root. */
  floor!: f64;
  /** The number of the mesh or collider that it stands on, or -1. */
  surface!: i32;
  /** Metres a second along `travelOf`, and radians a second about +Y. */
  speed!: f32;
  turnRate!: f32;
  /** The intent's heading and speed, as neighbours and the ground allow them. */
  desiredHeading!: f32;
  desiredSpeed!: f32;
  /** Radians a second by which a host or a stick is bending its path. */
  pathTurnRate!: f32;
  /** Radians from the way that it faces to the way that its hips do, and their rate of change. */
  twist!: f32;
  twistRate!: f32;
  /** Radians that the hips have yet to turn. */
  twistLeft!: f32;
  /** Metres from the floor up to the root, which smooth out steps, and their rate of change. */
  stepOffset!: f32;
  stepOffsetRate!: f32;
  /** Seconds left in which foot IK fades quickly, around a jump or a fall. */
  quickFadeTime!: f32;
  /** Cleared to have the floor found afresh. */
  isPlaced!: bool;
  isGrounded!: bool;
  /** A neighbour is near enough to push it off its course. */
  isCrowded!: bool;
  /** It need not be going the way that it faces. */
  isStrafing!: bool;
  /** A runner is reversing, with all the grip that it has. */
  isPivoting!: bool;
}

/** The unit vector that its legs take it along. */
// inline
export function travelOf(motion: Motion, body: Body): v128 {
  return motion.isStrafing ? motion.direction : body.forward;
}
