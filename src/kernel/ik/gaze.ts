// Look-at. The trunk turns part of the way, and the neck and head the rest; other goals are solved
// between the two, since the trunk carries the arms and they in turn may bend it.
import { itemAt } from '../math/memory';
import { aroundAxis, identity, inverse, multiply, nlerp, rotate } from '../math/quaternion';
import { arctangent, clamp, smoothRamp } from '../math/scalar';
import {
  add,
  clampLength,
  leftOf,
  length,
  level,
  normalize,
  subtract,
  times,
} from '../math/vector';
import { vector, xOf, yOf, zOf } from '../math/vector';
import { rotationOf, scaleOf, setRotation, translationOf } from '../pose/joints';
import { linkAt } from './workspace';

/** How one kind of character looks at things. */
@unmanaged
export class Neck {
  /** The way that the face points, in the head's space. */
  forward!: v128;
  /** One i32 each: the head and all its ancestors, the root first. */
  joints!: usize;
  jointCount!: i32;
  /** Places in `joints` where the trunk and the neck begin. */
  trunkStart!: i32;
  neckStart!: i32;
}

@unmanaged
export class Gaze {
  /** In character space. */
  target!: v128;
  /** The yaw and pitch that each part now adds to the clip. */
  trunkTurn!: v128;
  headTurn!: v128;
  neck!: Neck;
  weight!: f32;
}

// Radians.
const TRUNK_SHARE: f32 = 0.35;
const TRUNK_YAW: f32 = 0.7;
const TRUNK_PITCH: f32 = 0.3;
const HEAD_YAW: f32 = 1.25;
const HEAD_PITCH: f32 = 0.85;
const TRUNK_SPEED: f32 = 2;
const HEAD_SPEED: f32 = 5;
/** Between these bearings a target is let go, so that the head does not whip round behind. */
const LAST_SEEN: f32 = 2.2;
const LOST: f32 = 2.9;

/** Poses the head's lineage from `first` on, in the workspace's links. */
function placeHead(neck: Neck, pose: usize, first: i32): void {
  const space = linkAt(-1);
  space.frame = identity();
  space.size = vector(1, 1, 1);
  for (let index = first; index < neck.jointCount; index++) {
    const joint = itemAt<i32>(neck.joints, index);
    const parent = linkAt(index - 1);
    const link = linkAt(index);
    const offset = rotate(parent.frame, times(parent.size, translationOf(pose, joint)));
    link.position = add(parent.position, offset);
    link.frame = multiply(parent.frame, rotationOf(pose, joint));
    link.size = times(parent.size, scaleOf(pose, joint));
  }
}

// inline
function faceOf(neck: Neck): v128 {
  return rotate(linkAt(neck.jointCount - 1).frame, neck.forward);
}

// inline
function pitchOf(direction: v128): f32 {
  return arctangent(yOf(direction), length(level(direction)));
}

/** A share of the yaw and pitch from the face to the target, within limits. */
function turnWanted(gaze: Gaze, share: f32, yawLimit: f32, pitchLimit: f32): v128 {
  const face = faceOf(gaze.neck);
  const toTarget = subtract(gaze.target, linkAt(gaze.neck.jointCount - 1).position);
  const bearing = arctangent(xOf(toTarget), zOf(toTarget));
  // A target or a face that points straight up or down has no bearing to speak of.
  const upright = smoothRamp(length(level(face)) * length(level(normalize(toTarget))), 0, 0.15);
  const yaw = (bearing - arctangent(xOf(face), zOf(face))) * upright;
  const pitch = pitchOf(toTarget) - pitchOf(face);
  const hold = gaze.weight * smoothRamp(abs<f32>(bearing), LOST, LAST_SEEN);
  return vector(
    clamp(yaw * share, -yawLimit, yawLimit) * hold,
    clamp(pitch * share, -pitchLimit, pitchLimit) * hold,
    0,
  );
}

/** Spreads a yaw and a pitch evenly over some joints of the lineage. */
function spread(neck: Neck, pose: usize, from: i32, to: i32, angles: v128): void {
  const sideways = leftOf(normalize(level(faceOf(neck))));
  const turn = multiply(
    aroundAxis(vector(0, 1, 0), xOf(angles)),
    aroundAxis(sideways, -yOf(angles)),
  );
  let parent = linkAt(from - 1).frame;
  for (let index = from; index < to; index++) {
    const link = linkAt(index);
    const share = <f32>(index - from + 1) / <f32>(to - from);
    link.frame = multiply(nlerp(identity(), turn, share), link.frame);
    setRotation(pose, itemAt<i32>(neck.joints, index), multiply(inverse(parent), link.frame));
    parent = link.frame;
  }
}

// inline
function approachTurn(turn: v128, wanted: v128, step: f32): v128 {
  return add(turn, clampLength(subtract(wanted, turn), step));
}

export function turnTrunk(gaze: Gaze, pose: usize, dt: f32): void {
  const neck = gaze.neck;
  placeHead(neck, pose, 0);
  const wanted = turnWanted(gaze, TRUNK_SHARE, TRUNK_YAW, TRUNK_PITCH);
  gaze.trunkTurn = approachTurn(gaze.trunkTurn, wanted, TRUNK_SPEED * dt);
  spread(neck, pose, neck.trunkStart, neck.neckStart, gaze.trunkTurn);
}

/** `disturbed` says that something else was solved since `turnTrunk`. */
export function turnHead(gaze: Gaze, pose: usize, dt: f32, disturbed: bool): void {
  const neck = gaze.neck;
  placeHead(neck, pose, disturbed ? 0 : neck.trunkStart);
  const wanted = turnWanted(gaze, 1, HEAD_YAW, HEAD_PITCH);
  gaze.headTurn = approachTurn(gaze.headTurn, wanted, HEAD_SPEED * dt);
  spread(neck, pose, neck.neckStart, neck.jointCount, gaze.headTurn);
}

export function isAtEase(gaze: Gaze): bool {
  return (
    gaze.weight === 0 && length(add(f32x4.abs(gaze.trunkTurn), f32x4.abs(gaze.headTurn))) < 1e-4
  );
}
