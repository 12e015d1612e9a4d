import type { Object3D } from 'three';
import type { CharacterMesh } from '../../rig/character.ts';
import type { Clip } from '../../rig/clip.ts';
import type { Rig } from '../../rig/rig.ts';
import { checkLimit } from '../limits.ts';
import type { Model } from '../model.ts';
import { matricesOf } from '../posing.ts';
import { bindTracks, convertClip } from './clips.ts';
import { findDuplicates } from './duplicates.ts';
import { convertMeshes } from './meshes.ts';
import { isMesh, listNodes } from './nodes.ts';
import { createPalette, finishPalette } from './palette.ts';
import { bindPoseOf, buildSkeleton, type Skeleton } from './skeleton.ts';

/** A model as plain data, before anything is known of its anatomy. */
export interface Body extends Skeleton, Pick<Rig, 'slotJoints' | 'inverseBinds'> {
  readonly meshes: readonly CharacterMesh[];
  readonly clips: readonly Clip[];
  /** Laid out like `rest`. */
  readonly bindPose: Float32Array;
  /** The joint that each of the model's nodes became. */
  readonly jointOf: ReadonlyMap<Object3D, number>;
}

function isShown(node: Object3D, root: Object3D): boolean {
  return node === root || (node.visible && isShown(node.parent!, root));
}

/** Copies what it needs, and leaves the model as it was. */
export function convertModel(
  { scene, animations, humanoid = {} }: Model,
  warnings: Set<string>,
): Body {
  const nodes = listNodes(scene);
  checkLimit('clips', animations.length);
  const targets = bindTracks(nodes, animations);
  const animated = new Set(Array.from(targets.values(), ({ node }) => node));
  const { aliases, leftOut } = findDuplicates(nodes, animated, warnings);
  // A file of clips alone has no skin to say which of its nodes are bones.
  const stated = nodes.some(isMesh) ? Object.values(humanoid) : nodes.slice(1);
  const { skeleton, jointOf } = buildSkeleton(nodes, new Set([...animated, ...stated]), aliases);

  const shown = nodes.filter(isMesh).filter((mesh) => isShown(mesh, scene) && !leftOut.has(mesh));
  const palette = createPalette(matricesOf(skeleton, skeleton.rest));
  const meshes = convertMeshes(shown, jointOf, palette, warnings);

  const clips = animations.map((animation) => convertClip(animation, targets, jointOf, aliases));
  const seconds = clips.reduce((sum, { duration }) => sum + duration, 0);
  checkLimit('jointSeconds', seconds * skeleton.names.length, 'its clips come to');
  const bindPose = bindPoseOf(skeleton, nodes, jointOf);
  return { ...skeleton, ...finishPalette(palette), meshes, clips, bindPose, jointOf };
}
