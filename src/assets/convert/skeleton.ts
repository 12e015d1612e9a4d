import { Quaternion, Vector3, type Object3D } from 'three';
import { JOINT_STRIDE, type Rig } from '../../rig/rig.ts';
import { checkLimit } from '../limits.ts';
import { allFinite } from './attributes.ts';
import { isBone, isSkinned, spelledName } from './nodes.ts';

export type Skeleton = Pick<Rig, 'names' | 'parents' | 'rest'>;

/** The joint that the importer adds above the file's own, to carry units, up axis and facing. */
export const ORIGIN = 0;
export const IDENTITY_TRANSFORM = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1] as const;

function localTransform(node: Object3D, isRoot: boolean): number[] {
  const [position, rotation] = [node.position.clone(), node.quaternion.clone()];
  const scale = node.scale.clone();
  if (!node.matrixAutoUpdate) node.matrix.decompose(position, rotation, scale);
  if (isRoot && !isBone(node)) {
    // Where a game has put its model, and which way it has turned it, is no part of the character.
    position.copy(new Vector3());
    rotation.premultiply(new Quaternion(0, -rotation.y, 0, rotation.w).normalize());
  }
  const transform = [...position, ...rotation.normalize(), ...scale].map(Math.fround);
  if (allFinite(transform)) return transform;
  throw new Error(`the node "${spelledName(node)}" has a transform that is not a number`);
}

/**
 * Makes a joint of each bone, each animated node and each of their ancestors. `nodes` starts with
 * the root, which shares the added joint unless it does something. A node in `aliases` shares the
 * joint of the node that it maps to.
 */
export function buildSkeleton(
  nodes: readonly Object3D[],
  animated: ReadonlySet<Object3D>,
  aliases: ReadonlyMap<Object3D, Object3D>,
): { skeleton: Skeleton; jointOf: Map<Object3D, number> } {
  const [root] = nodes;
  const wanted = new Set([...animated, ...nodes.filter(isBone)]);
  for (const mesh of nodes.filter(isSkinned)) mesh.skeleton.bones.forEach((b) => wanted.add(b));
  for (const node of aliases.keys()) wanted.delete(node);
  if (localTransform(root, true).some((value, i) => value !== IDENTITY_TRANSFORM[i])) {
    wanted.add(root);
  }
  for (const node of nodes.toReversed()) {
    const { parent } = node;
    if (wanted.has(node) && node !== root && parent && parent !== root) wanted.add(parent);
  }

  const own = nodes.filter((node) => wanted.has(node));
  checkLimit('joints', own.length);
  const jointOf = new Map([[root, ORIGIN]]);
  own.forEach((node, index) => jointOf.set(node, index + 1));
  const parents = own.map((node) => (node === root ? ORIGIN : jointOf.get(node.parent!)!));
  for (const [node, original] of aliases) jointOf.set(node, jointOf.get(original) ?? ORIGIN);

  const rest = new Float32Array((own.length + 1) * JOINT_STRIDE);
  rest.set(IDENTITY_TRANSFORM);
  own.forEach((node, i) => rest.set(localTransform(node, node === root), (i + 1) * JOINT_STRIDE));
  const names = ['surefoot-origin', ...own.map((node, i) => spelledName(node) || `joint${i + 1}`)];
  return { skeleton: { names, parents: Int32Array.of(-1, ...parents), rest }, jointOf };
}
