// Loaded on demand: meshoptimizer brings a WebAssembly module of its own.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { CharacterMesh } from '../rig/character.ts';
import { skin, spreadPoses } from './surface-error.ts';
import type { Survey } from './survey.ts';

/** Poses whose shape is kept besides the rest pose; without them a straight knee loses its rings. */
const POSES = 6;
/** meshoptimizer's error is a mean over an area; the worst point is about this much further off. */
const WORST_TO_MEAN = 2;
// What a change of one unit costs, as a share of the tolerance.
const NORMAL_COST = 0.25;
const COLOUR_COST = 1;
const UV_COST = 2;

/** Gives a mesh's triangles with about `tolerance` metres of error, keeping the `locked` vertices. */
export type Simplifier = (tolerance: number, locked: Uint8Array) => Uint32Array;

interface Attribute {
  readonly values: Float32Array;
  readonly width: number;
  /** Metres of error for each unit of change. */
  readonly cost: (tolerance: number) => number;
}

function attributesOf(mesh: CharacterMesh, survey: Survey): Attribute[] {
  const attributes: Attribute[] = spreadPoses(survey, POSES).map((palette) => ({
    values: skin(mesh, palette),
    width: 3,
    cost: () => 1 / Math.sqrt(POSES),
  }));
  const add = (values: Float32Array | undefined, width: number, share: number): void => {
    if (values) attributes.push({ values, width, cost: (tolerance) => share * tolerance });
  };
  add(mesh.normals, 3, NORMAL_COST);
  add(mesh.colors, 3, COLOUR_COST);
  if ((mesh.material as { map?: object | null }).map) add(mesh.uvs, 2, UV_COST);
  return attributes;
}

/** It stops at `leastShare` of the mesh's triangles. */
export async function createSimplifier(
  mesh: CharacterMesh,
  survey: Survey,
  leastShare: number,
): Promise<Simplifier> {
  await MeshoptSimplifier.ready;
  const positions = skin(mesh, survey.palettes[0]);
  const extent = MeshoptSimplifier.getScale(positions, 3) || 1;
  const attributes = attributesOf(mesh, survey);
  const stride = attributes.reduce((sum, { width }) => sum + width, 0);
  const packed = new Float32Array((positions.length / 3) * stride);
  for (let vertex = 0, at = 0; at < packed.length; vertex++) {
    for (const { values, width } of attributes) {
      for (let lane = 0; lane < width; lane++) packed[at++] = values[vertex * width + lane];
    }
  }
  return (tolerance, locked) => {
    const weights = attributes.flatMap(({ width, cost }) =>
      Array.from({ length: width }, () => cost(tolerance) / extent),
    );
    const [indices] = MeshoptSimplifier.simplifyWithAttributes(
      mesh.indices,
      positions,
      3,
      packed,
      stride,
      weights,
      locked,
      3 * Math.floor((leastShare * mesh.indices.length) / 3),
      tolerance / WORST_TO_MEAN,
      ['ErrorAbsolute', 'Permissive'],
    );
    return indices;
  };
}
