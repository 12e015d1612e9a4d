import { BufferAttribute, BufferGeometry, Matrix4, type Mesh, type Object3D } from 'three';
import { WEIGHTS_PER_VERTEX, type CharacterMesh } from '../../rig/character.ts';
import { allFinite, checkGeometry, floatsOf } from './attributes.ts';
import { isSkinned, spelledName } from './nodes.ts';
import { claimSlots, type Binding, type Palette } from './palette.ts';
import { largestWeights, TRIMMED_WEIGHTS } from './weights.ts';

type Vertices = Omit<CharacterMesh, 'name' | 'material' | 'indices'>;

interface Skin {
  readonly bindings: readonly Binding[];
  /** Indices into `bindings`. */
  readonly bound: Uint16Array;
  readonly weights: Float32Array;
}

/** A mesh with no skin follows the nearest joint at or above it. */
function rigidSkin(mesh: Mesh, jointOf: ReadonlyMap<Object3D, number>): Skin {
  const inverseBind = new Matrix4();
  let node: Object3D = mesh;
  for (; !jointOf.has(node); node = node.parent!) {
    if (node.matrixAutoUpdate) node.updateMatrix();
    inverseBind.premultiply(node.matrix);
  }
  const bound = new Uint16Array(mesh.geometry.attributes.position.count * WEIGHTS_PER_VERTEX);
  const weights = Float32Array.from(bound, (_, i) => (i % WEIGHTS_PER_VERTEX === 0 ? 1 : 0));
  return { bindings: [{ joint: jointOf.get(node)!, inverseBind }], bound, weights };
}

function skinOf(mesh: Mesh, jointOf: ReadonlyMap<Object3D, number>, warnings: Set<string>): Skin {
  if (!isSkinned(mesh)) return rigidSkin(mesh, jointOf);
  const { bones, boneInverses } = mesh.skeleton;
  const influences = largestWeights(mesh.geometry, bones.length);
  if (influences.trimmed) warnings.add(TRIMMED_WEIGHTS);
  if (influences.rescaled) {
    warnings.add("Some vertices' weights do not sum to 1, and were normalised.");
  }
  const { weights } = influences;
  const used = [...new Set(influences.bones.filter((_, i) => weights[i] > 0))].sort(
    (a, b) => a - b,
  );
  const bindings = used.map((bone) => {
    const joint = jointOf.get(bones[bone]);
    if (joint === undefined) {
      throw new Error(`the mesh "${spelledName(mesh)}" is skinned to a bone outside the scene`);
    }
    return { joint, inverseBind: boneInverses[bone].clone().multiply(mesh.bindMatrix) };
  });
  const places = new Map(used.map((bone, place) => [bone, place]));
  return { bindings, bound: influences.bones.map((bone) => places.get(bone) ?? 0), weights };
}

/** Only the vertices that `indices` use, renumbered in place. */
function keepUsed(vertices: Vertices, indices: Uint32Array): Vertices {
  const count = vertices.positions.length / 3;
  const used = [...new Set(indices)];
  if (used.length === count) return vertices;
  const places = new Uint32Array(count);
  used.forEach((vertex, place) => (places[vertex] = place));
  indices.forEach((vertex, i) => (indices[i] = places[vertex]));
  const pick = <T extends Float32Array | Uint16Array>(values: T): T => {
    const width = values.length / count;
    const picked = values.slice(0, used.length * width);
    return picked.map((_, i) => values[used[Math.floor(i / width)] * width + (i % width)]) as T;
  };
  const { positions, normals, uvs, colors, slots, weights } = vertices;
  return {
    positions: pick(positions),
    normals: pick(normals),
    uvs: uvs && pick(uvs),
    colors: colors && pick(colors),
    slots: pick(slots),
    weights: pick(weights),
  };
}

function optional(geometry: BufferGeometry, name: string, width: number): Float32Array | undefined {
  const attribute = geometry.attributes[name];
  if (attribute?.count !== geometry.attributes.position.count) return undefined;
  const values = floatsOf(attribute, width);
  return allFinite(values) ? values : undefined;
}

/** A private copy of a geometry's positions, normals and whole triangles. */
function shapeOf(geometry: BufferGeometry): BufferGeometry {
  const { position } = geometry.attributes;
  const corners = geometry.index?.count ?? position.count;
  const indices = new Uint32Array(corners - (corners % 3));
  for (let i = 0; i < indices.length; i++) indices[i] = geometry.index?.getX(i) ?? i;
  const shape = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute('position', new BufferAttribute(floatsOf(position, 3), 3));
  const normals = optional(geometry, 'normal', 3);
  if (normals) shape.setAttribute('normal', new BufferAttribute(normals, 3));
  else shape.computeVertexNormals();
  shape.computeBoundingBox();
  return shape;
}

/** One mesh for each material of `mesh`, in the palette's shared space. */
export function convertMesh(
  mesh: Mesh,
  jointOf: ReadonlyMap<Object3D, number>,
  palette: Palette,
  warnings: Set<string>,
): CharacterMesh[] {
  const { geometry } = mesh;
  const name = spelledName(mesh);
  checkGeometry(name, geometry);
  const shape = shapeOf(geometry);
  const indices = shape.index!.array as Uint32Array;
  if (indices.length === 0) return [];

  const { bindings, bound, weights } = skinOf(mesh, jointOf, warnings);
  const { min, max } = shape.boundingBox!;
  const { slots, toShared } = claimSlots(palette, bindings, min.distanceTo(max));
  shape.applyMatrix4(toShared);
  if (toShared.determinant() < 0) {
    for (let i = 0; i < indices.length; i += 3) indices.subarray(i, i + 3).reverse();
  }
  const vertices: Vertices = {
    positions: shape.attributes.position.array as Float32Array,
    normals: shape.attributes.normal.array as Float32Array,
    uvs: optional(geometry, 'uv', 2),
    colors: optional(geometry, 'color', 3),
    slots: bound.map((binding) => slots[binding]),
    weights,
  };

  if (!Array.isArray(mesh.material)) {
    return [{ name, material: mesh.material, indices, ...keepUsed(vertices, indices) }];
  }
  return mesh.material.flatMap((material, index) => {
    const own = Uint32Array.from(
      geometry.groups
        .filter(({ materialIndex }) => materialIndex === index)
        .flatMap(({ start, count }) => Array.from(indices.subarray(start, start + count))),
    );
    return own.length > 0 ? [{ name, material, indices: own, ...keepUsed(vertices, own) }] : [];
  });
}
