import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Character } from '../../index.ts';
import { MATRIX_STRIDE, type Recording } from './walk.ts';

/** Where each part of a joint's transform lies among its floats in `rig.rest`. */
const PARTS = { translation: [0, 3], rotation: [3, 7], scale: [7, 10] } as const;
const JOINT_STRIDE = 10;
/** Less than this, in metres or as a ratio, is rounding and no motion. */
const STILL = 5e-6;

export type Part = keyof typeof PARTS;

export interface RecordedTrack {
  readonly part: Part;
  /** One key for each frame. */
  readonly values: Float32Array<ArrayBuffer>;
}

export function restOf({ rig }: Character, joint: number, part: Part): number[] {
  const [start, end] = PARTS[part];
  return [...rig.rest.subarray(joint * JOINT_STRIDE + start, joint * JOINT_STRIDE + end)];
}

/** A joint's motion relative to its parent, without the parts that stay as they are at rest. */
export function tracksOf(
  character: Character,
  joint: number,
  { frames }: Recording,
): RecordedTrack[] {
  const parent = character.rig.parents[joint];
  const keys: Record<Part, number[]> = { translation: [], rotation: [], scale: [] };
  const [above, local] = [new Matrix4(), new Matrix4()];
  const translation = new Vector3().fromArray(restOf(character, joint, 'translation'));
  const rotation = new Quaternion().fromArray(restOf(character, joint, 'rotation'));
  const [scale, next] = [new Vector3(), new Quaternion()];
  let metresPerUnit = 0;

  for (const frame of frames) {
    if (parent >= 0) above.fromArray(frame, parent * MATRIX_STRIDE);
    metresPerUnit = Math.max(metresPerUnit, above.getMaxScaleOnAxis());
    local.fromArray(frame, joint * MATRIX_STRIDE).premultiply(above.invert());
    // A joint that is scaled to nothing has no rotation, and keeps its last.
    if (local.determinant() === 0) scale.set(0, 0, 0);
    else {
      local.decompose(translation, next, scale);
      const sign = next.normalize().dot(rotation) < 0 ? -1 : 1;
      rotation.set(next.x * sign, next.y * sign, next.z * sign, next.w * sign);
    }
    keys.translation.push(translation.x, translation.y, translation.z);
    keys.rotation.push(rotation.x, rotation.y, rotation.z, rotation.w);
    keys.scale.push(scale.x, scale.y, scale.z);
  }

  return (Object.keys(PARTS) as Part[]).flatMap((part) => {
    const rest = restOf(character, joint, part);
    const still = STILL * (part === 'translation' ? 1 / metresPerUnit : Math.hypot(...rest));
    const moves = keys[part].some((value, i) => Math.abs(value - rest[i % rest.length]) > still);
    // The root always has tracks, as an animation may not be empty.
    return moves || parent < 0 ? [{ part, values: Float32Array.from(keys[part]) }] : [];
  });
}
