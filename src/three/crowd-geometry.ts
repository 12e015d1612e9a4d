import { BufferAttribute, InstancedBufferGeometry } from 'three';
import { WEIGHTS_PER_VERTEX, type CharacterMesh } from '../rig/character.ts';

/** One mesh at one level of detail. Whatever differs between characters is in the texture. */
export function crowdGeometry(mesh: CharacterMesh, level: number): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  const add = (name: string, values: Float32Array | undefined, width: number): void => {
    if (values) geometry.setAttribute(name, new BufferAttribute(values, width));
  };
  add('position', mesh.positions, 3);
  add('normal', mesh.normals, 3);
  add('uv', mesh.uvs, 2);
  add('color', mesh.colors, 3);
  add('crowdSlots', Float32Array.from(mesh.slots), WEIGHTS_PER_VERTEX);
  add('crowdWeights', mesh.weights, WEIGHTS_PER_VERTEX);
  // As an attribute, so that all levels can share one material.
  add('crowdLevel', new Float32Array(mesh.positions.length / 3).fill(level), 1);
  geometry.setIndex(new BufferAttribute(mesh.indices, 1));
  geometry.instanceCount = 0;
  return geometry;
}
