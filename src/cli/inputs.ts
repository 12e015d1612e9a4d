// What the commands share: a character, and ground from a level.
import type { Object3D } from 'three';
import { groundFromMesh, loadCharacter, loadMannequin } from '../index.ts';
import type { Character, Ground } from '../index.ts';
import { addLevelColliders, groundFromRapier } from '../rapier/index.ts';
import type { Values } from './command.ts';
import { choice, optionalText } from './options.ts';

export const CHARACTER_OPTIONS = {
  idle: optionalText('CLIP', 'The clip to stand with, when the wrong one is chosen.'),
  walk: optionalText('CLIP', 'The clip to walk with.'),
  run: optionalText('CLIP', 'The clip to run with.'),
};

export const GROUND_OPTION = choice(
  ['baked', 'rapier'],
  "Where rays go: to the baked grid that crowds use, or to Rapier, as a player's do.",
);

/** The mannequin if there is no file. The importer's warnings go to stderr. */
export async function openCharacter(
  [file, ...clips]: readonly string[],
  { idle, walk, run }: Partial<Values<typeof CHARACTER_OPTIONS>>,
): Promise<Character> {
  const character = await (file === undefined
    ? loadMannequin({ idle, walk, run })
    : loadCharacter(file, { clips, idle, walk, run }));
  for (const warning of character.warnings) console.error(`warning: ${warning}`);
  return character;
}

export async function groundOf(level: Object3D, kind: 'baked' | 'rapier'): Promise<Ground> {
  if (kind === 'baked') return groundFromMesh(level);
  const { RAPIER } = await import('./rapier.ts');
  const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
  addLevelColliders(RAPIER, physics, level);
  return groundFromRapier(RAPIER, physics);
}
