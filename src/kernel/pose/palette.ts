// Forward kinematics. Scalars are broadcast as they are loaded, so nothing is ever transposed.
import { VECTOR_BYTES, itemAt, setVector, vectorAt } from '../math/memory';
import { add, subtract, times, zero } from '../math/vector';
import { AFFINE_BYTES, GROUP_BYTES, GROUP_JOINTS, MODEL_BYTES } from './constants';
import { ROTATION_ROW, SCALE_ROW, TRANSLATION_ROW } from './constants';
import { Skeleton } from './skeleton';

/** Nine rows for each group: the rotation and scale of its four joints, column by column. */
const BASIS_BYTES: i32 = 144;

/** What `writePalette` needs as scratch. */
export function paletteScratchBytes(groupCount: i32): i32 {
  return groupCount * (BASIS_BYTES + GROUP_JOINTS * MODEL_BYTES) + MODEL_BYTES;
}

// inline
function writeBasis(group: usize, basis: usize): void {
  const x = vectorAt(group, ROTATION_ROW);
  const y = vectorAt(group, ROTATION_ROW + 1);
  const z = vectorAt(group, ROTATION_ROW + 2);
  const w = vectorAt(group, ROTATION_ROW + 3);
  const half = f32x4(0.5, 0.5, 0.5, 0.5);
  const twiceX = add(vectorAt(group, SCALE_ROW), vectorAt(group, SCALE_ROW));
  const twiceY = add(vectorAt(group, SCALE_ROW + 1), vectorAt(group, SCALE_ROW + 1));
  const twiceZ = add(vectorAt(group, SCALE_ROW + 2), vectorAt(group, SCALE_ROW + 2));
  setVector(basis, 0, times(subtract(half, add(times(y, y), times(z, z))), twiceX));
  setVector(basis, 1, times(add(times(x, y), times(w, z)), twiceX));
  setVector(basis, 2, times(subtract(times(x, z), times(w, y)), twiceX));
  setVector(basis, 3, times(subtract(times(x, y), times(w, z)), twiceY));
  setVector(basis, 4, times(subtract(half, add(times(x, x), times(z, z))), twiceY));
  setVector(basis, 5, times(add(times(y, z), times(w, x)), twiceY));
  setVector(basis, 6, times(add(times(x, z), times(w, y)), twiceZ));
  setVector(basis, 7, times(subtract(times(y, z), times(w, x)), twiceZ));
  setVector(basis, 8, times(subtract(half, add(times(x, x), times(y, y))), twiceZ));
}

/** Three vectors, weighted by three floats that lie a vector apart in memory. */
// inline
function combine(a: v128, b: v128, c: v128, weights: usize): v128 {
  const first = times(a, v128.load_splat<f32>(weights));
  const second = times(b, v128.load_splat<f32>(weights, VECTOR_BYTES));
  return add(add(first, second), times(c, v128.load_splat<f32>(weights, 2 * VECTOR_BYTES)));
}

// inline
function writeModel(model: usize, parent: usize, basis: usize, translation: usize): void {
  const x = vectorAt(parent, 0);
  const y = vectorAt(parent, 1);
  const z = vectorAt(parent, 2);
  setVector(model, 0, combine(x, y, z, basis));
  setVector(model, 1, combine(x, y, z, basis + 3 * VECTOR_BYTES));
  setVector(model, 2, combine(x, y, z, basis + 6 * VECTOR_BYTES));
  setVector(model, 3, add(combine(x, y, z, translation), vectorAt(parent, 3)));
}

// inline
function weigh(x: v128, y: v128, z: v128, byX: v128, byY: v128, byZ: v128, origin: v128): v128 {
  return add(add(times(x, byX), times(y, byY)), add(times(z, byZ), origin));
}

// inline
function entryOf(model: usize, row: i32, column: i32): v128 {
  return v128.load_splat<f32>(model + row * sizeof<f32>() + column * VECTOR_BYTES);
}

// inline
function originOf(model: usize, row: i32): v128 {
  return v128.load_lane<f32>(model + row * sizeof<f32>() + 3 * VECTOR_BYTES, zero(), 3);
}

/** Fingers that are fixed to a hand share its matrix, which is read once for them all. */
// inline
function writeSlots(skeleton: Skeleton, models: usize, palette: usize): void {
  let bind = skeleton.inverseBinds;
  let slot = skeleton.slotJoints;
  const end = slot + skeleton.slotCount * sizeof<i32>();
  while (slot < end) {
    const joint = load<i32>(slot);
    const model = models + joint * MODEL_BYTES;
    const xx = entryOf(model, 0, 0),
      xy = entryOf(model, 0, 1),
      xz = entryOf(model, 0, 2);
    const yx = entryOf(model, 1, 0),
      yy = entryOf(model, 1, 1),
      yz = entryOf(model, 1, 2);
    const zx = entryOf(model, 2, 0),
      zy = entryOf(model, 2, 1),
      zz = entryOf(model, 2, 2);
    do {
      const x = vectorAt(bind, 0);
      const y = vectorAt(bind, 1);
      const z = vectorAt(bind, 2);
      setVector(palette, 0, weigh(x, y, z, xx, xy, xz, originOf(model, 0)));
      setVector(palette, 1, weigh(x, y, z, yx, yy, yz, originOf(model, 1)));
      setVector(palette, 2, weigh(x, y, z, zx, zy, zz, originOf(model, 2)));
      palette += AFFINE_BYTES;
      bind += AFFINE_BYTES;
      slot += sizeof<i32>();
    } while (slot < end && load<i32>(slot) === joint);
  }
}

/** Turns a local pose into skinning matrices, from mesh space to character space. */
export function writePalette(
  skeleton: Skeleton,
  pose: usize,
  palette: usize,
  scratch: usize,
): void {
  const groupCount = skeleton.groupCount;
  for (let group = 0; group < groupCount; group++) {
    writeBasis(pose + group * GROUP_BYTES, scratch + group * BASIS_BYTES);
  }

  // The identity stands just before the joints, as the parent of those whose parent is -1.
  const identity = scratch + groupCount * BASIS_BYTES;
  const models = identity + MODEL_BYTES;
  setVector(identity, 0, f32x4(1, 0, 0, 0));
  setVector(identity, 1, f32x4(0, 1, 0, 0));
  setVector(identity, 2, f32x4(0, 0, 1, 0));
  setVector(identity, 3, f32x4(0, 0, 0, 0));
  const parents = skeleton.parents;
  for (let joint = 0, count = skeleton.jointCount; joint < count; joint++) {
    const group = joint >> 2;
    const lane = (joint & 3) * sizeof<f32>();
    writeModel(
      models + joint * MODEL_BYTES,
      models + itemAt<i32>(parents, joint) * MODEL_BYTES,
      scratch + group * BASIS_BYTES + lane,
      pose + group * GROUP_BYTES + TRANSLATION_ROW * VECTOR_BYTES + lane,
    );
  }

  writeSlots(skeleton, models, palette);
}
