import { analyseLocomotion, type LocomotionOptions } from '../feet/analyse-locomotion.ts';
import type { Character } from '../rig/character.ts';
import type { Clip } from '../rig/clip.ts';
import type { Rig } from '../rig/rig.ts';
import { figureOf, type Figure } from './figure.ts';
import { addClips, carryClips } from './gather-clips.ts';
import { legsOf } from './humanoid/bones.ts';
import type { Model } from './model.ts';

const ROLES = ['idle', 'walk', 'run'] as const;

export async function mannequinModel(): Promise<Model> {
  const { buildMannequin } = await import('./mannequin/index.ts');
  return { name: 'mannequin', ...buildMannequin(), warnings: [] };
}

let lender: Figure | undefined;

export function rigOf(figure: Figure): Rig {
  const { names, parents, rest, slotJoints, inverseBinds, humanoid, height } = figure;
  const [legs, pelvis] = [legsOf(humanoid), humanoid.hips ?? -1];
  return { names, parents, rest, slotJoints, inverseBinds, legs, pelvis, humanoid, height };
}

/** Chooses and measures the gaits. A biped borrows those that it lacks from the mannequin. */
export async function buildCharacter(
  name: string,
  figure: Figure,
  own: readonly Clip[],
  options: LocomotionOptions,
  warnings: Set<string>,
): Promise<Character> {
  const [rig, { meshes }] = [rigOf(figure), figure];
  let analysis = analyseLocomotion(rig, meshes, own, options);
  const lacking = ROLES.filter((role) => analysis.locomotion[role] < 0);

  if (figure.notBiped) {
    warnings.add(`Foot IK is off, because ${figure.notBiped}. Its clips play as they are.`);
  } else if (lacking.length > 0) {
    const mannequin = (lender ??= figureOf(await mannequinModel(), {}, new Set()));
    const lent = lacking.map((role) => mannequin.clips.find((clip) => clip.name === role)!);
    const clips = [...own];
    addClips(clips, carryClips(lent, mannequin, figure), 'mannequin');
    const chosen = Object.fromEntries(lacking.map((role, i) => [role, clips[own.length + i].name]));
    analysis = analyseLocomotion(rig, meshes, clips, { ...options, ...chosen });
    warnings.add(
      `It has no ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(lacking)} clip, so it borrows the mannequin's. ` +
        'To use your own, add its file to the clips, or name it in the "idle", "walk" or "run" option.',
    );
  }
  const { clips, locomotion } = analysis;
  return { name, rig, meshes, clips, locomotion, warnings: [...warnings, ...analysis.warnings] };
}
