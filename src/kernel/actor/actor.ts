// Every function here is inlined.
import { Drive } from '../driven/records';
import { Detail } from '../detail/records';
import { Clearing, Floor } from '../ground/records';
import { recordAt } from '../math/memory';
import { least, most } from '../math/scalar';
import { vector } from '../math/vector';
import { Layer } from '../pose/layers';
import { OutsidePose } from '../pose/outside';
import { Playback } from '../pose/playback';
import { ADULT_LEG } from './constants';
import { Kind, soleOf } from './kind';
import { Feet, Foot, Intent, Motion, Mover, Step, Stride } from './records';

/** One character, as the algorithms see it: its root, and the way to the rest of its state. */
@unmanaged
export class Actor {
  /** A working copy of the Transform component. */
  x!: f64;
  y!: f64;
  z!: f64;
  heading!: f32;
  scale!: f32;
  forward!: v128;
  /** Its leg, as a share of an adult's. */
  size!: f32;
  /** The highest step that it was told it can take, or 0. */
  stepHeight!: f32;

  entity!: i32;
  kind!: Kind;
  /** What it moves over, and what its feet stand on. */
  ground!: usize;
  footGround!: usize;
  /** Unset for one of the crowd. */
  mover!: Mover;
  /** Set while the host drives it, and for a moment after. */
  drive!: Drive;
  feetMode!: i32;
  /** A `SOLVER_` constant, and the address of its GoalSet, or 0. */
  legSolver!: i32;
  goalSet!: usize;
  signals!: i32;
  /** The address of its Flinch while that moves, or 0. */
  flinch!: usize;
  /** A `DOWN_` constant. */
  down!: i32;
  /** The tick of its last move, and the world's time at its last pose. */
  movedOn!: u32;
  posedAt!: f64;

  detail!: Detail;
  intent!: Intent;
  motion!: Motion;
  /** What it last learned of `ground` round its root. */
  underfoot!: Floor;
  clearing!: Clearing;
  playback!: Playback;
  /** Unset for nearly everyone. */
  outside!: OutsidePose;
  layers!: Layer;
  stride!: Stride;
  feet!: Feet;
  /** Two Steps, Foots and Corrections, left then right. */
  steps!: usize;
  eachFoot!: usize;
  corrections!: usize;
}

export function stepOf(actor: Actor, side: i32): Step {
  return recordAt<Step>(actor.steps, side);
}

export function footOf(actor: Actor, side: i32): Foot {
  return recordAt<Foot>(actor.eachFoot, side);
}

export function legOf(actor: Actor): f32 {
  return actor.size * ADULT_LEG;
}

export function radiusOf(actor: Actor): f32 {
  return actor.kind.radius * actor.scale;
}

/** What distances round the foot go by: its size, or more where short legs have big feet. */
export function footSizeOf(actor: Actor): f32 {
  if (!actor.kind.hasLegs) return actor.size;
  return most(actor.size, least((soleOf(actor.kind, 0).length * actor.scale) / 0.3, 1));
}

/** The highest step that it takes. Short legs still manage ordinary stairs. */
export function tallestStepOf(actor: Actor): f32 {
  if (actor.stepHeight > 0) return actor.stepHeight;
  return most(0.42 * legOf(actor), least(0.24, (actor.kind.height * actor.scale) / 3));
}

/** From the root to a point in the world. */
export function offsetTo(actor: Actor, x: f64, y: f64, z: f64): v128 {
  return vector(<f32>(x - actor.x), <f32>(y - actor.y), <f32>(z - actor.z));
}
