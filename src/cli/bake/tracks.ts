import { Matrix4, Quaternion, Vector3, type Bone } from 'three';
import { MATRIX_STRIDE, type Recording } from './walk.ts';

/** glTF's name for each part of a transform, and three's. */
const PARTS = { translation: 'position', rotation: 'quaternion', scale: 'scale' } as const;
/** Less than this, in metres or as a ratio, is rounding and no motion. */
const STILL = 5e-6;

export type Part = keyof typeof PARTS;

export interface RecordedTrack {
  readonly part: Part;
  /** One key for each frame. */
  readonly values: Float32Array<ArrayBuffer>;
}

/** A joint's motion relative to its parent, without the parts that stay as they are at rest. */
export function tracksOf(
  bones: readonly Bone[],
  joint: number,
  { frames }: Recording,
): RecordedTrack[] {
  const bone = bones[joint];
  const parent = bones.indexOf(bone.parent as Bone);
  const keys: Record<Part, number[]> = { translation: [], rotation: [], scale: [] };
  const [above, local] = [new Matrix4(), new Matrix4()];
  const [translation, rotation] = [bone.position.clone(), bone.quaternion.clone()];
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
    const rest = [...bone[PARTS[part]]];
    const still = STILL * (part === 'translation' ? 1 / metresPerUnit : Math.hypot(...rest));
    const moves = keys[part].some((value, i) => Math.abs(value - rest[i % rest.length]) > still);
    // The root always has tracks, as an animation may not be empty.
    return moves || parent < 0 ? [{ part, values: Float32Array.from(keys[part]) }] : [];
  });
}
