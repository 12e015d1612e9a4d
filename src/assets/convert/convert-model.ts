import { Matrix4, type Object3D } from 'three';
import type { CharacterMesh } from '../../rig/character.ts';
import type { Clip } from '../../rig/clip.ts';
import { modelMatrices } from '../../rig/evaluate.ts';
import type { Rig } from '../../rig/rig.ts';
import { checkLimit } from '../limits.ts';
import type { Model } from '../model.ts';
import { bindTracks, convertClip } from './clips.ts';
import { convertMesh } from './meshes.ts';
import { isMesh, listNodes } from './nodes.ts';
import { createPalette, finishPalette } from './palette.ts';
import { buildSkeleton, type Skeleton } from './skeleton.ts';

/** A model as plain data, before anything is known of its anatomy. */
export interface Body extends Skeleton, Pick<Rig, 'slotJoints' | 'inverseBinds'> {
  readonly meshes: readonly CharacterMesh[];
  readonly clips: readonly Clip[];
  /** The joint that each of the model's nodes became. */
  readonly jointOf: ReadonlyMap<Object3D, number>;
}

function isShown(node: Object3D, root: Object3D): boolean {
  return node === root || (node.visible && isShown(node.parent!, root));
}

/** Copies what it needs, and leaves the model as it was. */
export function convertModel({ scene, animations }: Model, warnings: Set<string>): Body {
  const nodes = listNodes(scene);
  const targets = bindTracks(nodes, animations);
  const animated = new Set(Array.from(targets.values(), ({ node }) => node));
  const aliases = new Map<Object3D, Object3D>();
  const { skeleton, jointOf } = buildSkeleton(nodes, animated, aliases);

  const shown = nodes.filter(isMesh).filter((mesh) => isShown(mesh, scene));
  const vertices = shown.reduce((sum, { geometry }) => sum + geometry.attributes.position.count, 0);
  checkLimit('characterVertices', vertices);
  const rest = modelMatrices(skeleton, skeleton.rest);
  const palette = createPalette(rest.map((matrix) => new Matrix4().fromArray(matrix)));
  // Skins go first, since a rigid part fits whatever slot its joint has.
  const meshes = shown
    .toSorted((a, b) => Number('skeleton' in b) - Number('skeleton' in a))
    .flatMap((mesh) => convertMesh(mesh, jointOf, palette, warnings));

  const clips = animations.map((animation) => convertClip(animation, targets, jointOf, aliases));
  return { ...skeleton, ...finishPalette(palette), meshes, clips, jointOf };
}
