import { mat4, quat, vec3 } from 'gl-matrix';
import type { Character } from '../rig/character.ts';
import { lineage, modelMatrices, skinPositions } from '../rig/evaluate.ts';
import { ROTATION, type Leg } from '../rig/rig.ts';
import { convertModel } from './convert/convert-model.ts';
import { isSkinned, listNodes } from './convert/nodes.ts';
import { nameOf, readModel } from './files/read-model.ts';
import { openSource, type ModelSource } from './files/source.ts';
import { mapByName, SIDES } from './humanoid/names.ts';
import { blaming, withoutExtension, type Model } from './model.ts';

/** How to read a character. */
export interface CharacterOptions {
  /** Metres in one of the file's units. */
  readonly units?: number;
}

function importModel(model: Model, { units = 1 }: CharacterOptions): Character {
  const warnings = new Set(model.warnings);
  const { meshes, clips, jointOf: _, ...skeleton } = convertModel(model, warnings);
  const humanoid = mapByName(
    skeleton,
    skeleton.names.map(() => true),
  );
  const found = SIDES.map((side) => ({
    hip: humanoid[`${side}UpperLeg`] ?? -1,
    knee: humanoid[`${side}LowerLeg`] ?? -1,
    ankle: humanoid[`${side}Foot`] ?? -1,
    toe: humanoid[`${side}Toes`] ?? -1,
  }));
  const whole = (leg: Leg): boolean =>
    [leg.hip, leg.knee].every((joint) => lineage(skeleton, leg.ankle).includes(joint));
  const legs = found.every(whole) ? found : [];
  const pelvis = legs.length > 0 ? skeleton.parents[legs[0].hip] : -1;
  skeleton.rest.set([units, units, units], 7);
  if (legs.length > 0) {
    const matrices = modelMatrices(skeleton, skeleton.rest);
    const [left, right] = legs.map(({ hip }) => mat4.getTranslation(vec3.create(), matrices[hip]));
    if (left[0] < right[0]) skeleton.rest.set(quat.fromValues(0, 1, 0, 0), ROTATION);
  }
  const matrices = modelMatrices(skeleton, skeleton.rest);
  let [low, high] = [Infinity, -Infinity];
  for (const mesh of meshes) {
    const positions = skinPositions(skeleton, mesh, matrices);
    for (let i = 1; i < positions.length; i += 3) {
      [low, high] = [Math.min(low, positions[i]), Math.max(high, positions[i])];
    }
  }
  return {
    name: withoutExtension(model.name),
    rig: { ...skeleton, legs, pelvis, humanoid, height: high - low },
    meshes,
    clips,
    locomotion: { idle: -1, walk: -1, run: -1, gaits: [], soles: [] },
    warnings: [...warnings],
  };
}

/** Loads a skinned character and its clips. It rejects with the file's name and the cause. */
export async function loadCharacter(
  source: ModelSource,
  options: CharacterOptions = {},
): Promise<Character> {
  const [input] = openSource(source);
  return blaming(nameOf(input), async () => {
    const model = await readModel(input);
    if (!listNodes(model.scene).some(isSkinned)) throw new Error('it has no skinned mesh');
    return importModel(model, options);
  });
}

/**
 * For comparing with three.js: takes any file, skinned or not, and keeps its clips as they are.
 * `normalising` is the matrix from the file's space to character space.
 */
export async function loadUnanalysed(
  source: ModelSource,
): Promise<{ character: Character; normalising: mat4; model: Model }> {
  const model = await readModel(openSource(source)[0]);
  const character = importModel(model, {});
  return { character, normalising: modelMatrices(character.rig, character.rig.rest)[0], model };
}

/** The built-in mannequin, which needs no download. */
export async function loadMannequin(options: CharacterOptions = {}): Promise<Character> {
  const { buildMannequin } = await import('./mannequin/index.ts');
  return importModel({ name: 'mannequin', ...buildMannequin(), warnings: [] }, options);
}
