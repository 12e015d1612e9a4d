import type { Bone, Mesh, Object3D, SkinnedMesh } from 'three';
import { checkLimit } from '../limits.ts';

// Flags rather than `instanceof`, which fails when a game bundles its own copy of three.
export const isBone = (node: Object3D): boolean => (node as Partial<Bone>).isBone === true;

export function isMesh(node: Object3D): node is Mesh {
  return (
    (node as Partial<Mesh>).isMesh === true && 'position' in (node as Mesh).geometry.attributes
  );
}

export function isSkinned(node: Object3D): node is SkinnedMesh {
  const { skeleton, geometry } = node as SkinnedMesh;
  return isMesh(node) && skeleton?.bones.length > 0 && 'skinWeight' in geometry.attributes;
}

/** The name as the file spells it, before three's loaders strip its punctuation. */
export function spelledName(node: Object3D): string {
  const spelled: unknown = node.userData.name ?? node.userData.originalName;
  return typeof spelled === 'string' ? spelled : String(node.name);
}

/** Every node under `root`, each before its children. */
export function listNodes(root: Object3D): Object3D[] {
  const nodes = new Set<Object3D>();
  const visit = (node: Object3D, depth: number): void => {
    if (nodes.has(node)) throw new Error(`the node "${spelledName(node)}" is its own ancestor`);
    checkLimit('depth', depth, 'it has at least');
    checkLimit('nodes', nodes.add(node).size, 'it has at least');
    for (const child of node.children) visit(child, depth + 1);
  };
  visit(root, 1);
  return [...nodes];
}
