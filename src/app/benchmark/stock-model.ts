// A character as three.js alone would hold it: Bones, SkinnedMeshes and AnimationClips.
import type { Character } from 'surefoot';
import {
  AnimationClip,
  Bone,
  BufferAttribute,
  BufferGeometry,
  Group,
  Matrix4,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
  VectorKeyframeTrack,
  type KeyframeTrack,
  type Material,
} from 'three';

const JOINT_FLOATS = 10;
const PARTS = {
  translation: { property: 'position', offset: 0, width: 3 },
  rotation: { property: 'quaternion', offset: 3, width: 4 },
  scale: { property: 'scale', offset: 7, width: 3 },
};
const CONSTANT = 1e-5;

export interface StockModel {
  readonly root: Group;
  /** One for each joint. */
  readonly bones: readonly Bone[];
  readonly meshes: readonly SkinnedMesh[];
}

export function stockGeometries({ meshes }: Character): BufferGeometry[] {
  return meshes.map(({ positions, normals, uvs, colors, slots, weights, indices }) => {
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    const attributes = [
      ['position', positions, 3],
      ['normal', normals, 3],
      ['uv', uvs, 2],
      ['color', colors, 3],
      ['skinIndex', slots, 4],
      ['skinWeight', weights, 4],
    ] as const;
    for (const [name, values, width] of attributes) {
      if (values) geometry.setAttribute(name, new BufferAttribute(values, width));
    }
    return geometry;
  });
}

/** Tracks that only repeat the rest pose are dropped, which is the mixer's best case. */
export function stockClip({ rig, clips }: Character, index: number): AnimationClip {
  const { name, duration, tracks } = clips[index];
  const moving = tracks.flatMap(
    ({ joint, path, times, values, interpolation }): KeyframeTrack[] => {
      const { property, offset, width } = PARTS[path];
      const keys =
        interpolation === 'CUBICSPLINE'
          ? values.filter((_, i) => Math.floor(i / width) % 3 === 1)
          : values;
      const rest = rig.rest.subarray(joint * JOINT_FLOATS + offset);
      if (keys.every((value, i) => Math.abs(value - rest[i % width]) < CONSTANT)) return [];
      const Track = path === 'rotation' ? QuaternionKeyframeTrack : VectorKeyframeTrack;
      return [new Track(`joint${joint}.${property}`, times, keys)];
    },
  );
  return new AnimationClip(name, duration, moving);
}

export function stockModel(
  { rig }: Character,
  geometries: readonly BufferGeometry[],
  materials: readonly Material[],
): StockModel {
  const root = new Group();
  const bones: Bone[] = [];
  rig.parents.forEach((parent, joint) => {
    const bone = new Bone();
    bone.name = `joint${joint}`;
    for (const [target, { offset }] of [
      [bone.position, PARTS.translation],
      [bone.quaternion, PARTS.rotation],
      [bone.scale, PARTS.scale],
    ] as const) {
      target.fromArray(rig.rest, joint * JOINT_FLOATS + offset);
    }
    (bones[parent] ?? root).add(bone);
    bones.push(bone);
  });
  const skeleton = new Skeleton(
    Array.from(rig.slotJoints, (joint) => bones[joint]),
    Array.from(rig.slotJoints, (_, slot) => new Matrix4().fromArray(rig.inverseBinds, 16 * slot)),
  );
  const meshes = geometries.map((geometry, i) => {
    const mesh = new SkinnedMesh(geometry, materials[i]);
    mesh.bind(skeleton, new Matrix4());
    mesh.boundingSphere = new Sphere(new Vector3(0, rig.height / 2, 0), 0.75 * rig.height);
    mesh.castShadow = mesh.receiveShadow = true;
    root.add(mesh);
    return mesh;
  });
  return { root, bones, meshes };
}
