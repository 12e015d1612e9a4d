// What the commands share: a character, and ground from a level.
import type { Object3D } from 'three';
import { groundFromMesh, loadCharacter, loadMannequin } from '../index.ts';
import type { Character, CharacterOptions, Ground } from '../index.ts';
import { addLevelColliders, groundFromRapier } from '../rapier/index.ts';
import type { Values } from './command.ts';
import { choice, optionalText } from './options.ts';

export const CHARACTER_OPTIONS = {
  idle: optionalText('CLIP', 'The clip to stand with, when the wrong one is chosen.'),
  walk: optionalText('CLIP', 'The clip to walk with.'),
  run: optionalText('CLIP', 'The clip to run with.'),
  units: optionalText(
    'UNIT',
    "The character file's unit, when its size is wrong: m, cm, mm, in, or metres.",
  ),
  up: optionalText('AXIS', "The character file's axis that points up, such as +z."),
  facing: optionalText('AXIS', "The character file's axis along which it looks, such as -z."),
  bones: optionalText(
    'PART=BONE,...',
    'Bones for the parts that are not found, such as leftFoot=paw.L.',
  ),
};

export const GROUND_OPTION = choice(
  ['baked', 'rapier'],
  "Where rays go: to the baked grid that crowds use, or to Rapier, as a player's do.",
);

type CharacterValues = Partial<Values<typeof CHARACTER_OPTIONS>>;

function readBones(text: string): CharacterOptions['bones'] {
  const pairs = text.split(',').map((pair) => pair.split('=').map((word) => word.trim()));
  if (pairs.every((pair) => pair.length === 2)) return Object.fromEntries(pairs) as object;
  throw new Error(`--bones must be PART=BONE pairs with commas between them, not "${text}".`);
}

/** The mannequin if there is no file. */
export function readCharacter(
  [file, ...clips]: readonly string[],
  { idle, walk, run, units, up, facing, bones }: CharacterValues,
): Promise<Character> {
  // The importer checks these, and names the one that it refuses.
  const space = { units: Number(units) || units, up, facing } as CharacterOptions;
  const options = {
    ...space,
    clips,
    idle,
    walk,
    run,
    bones: bones === undefined ? {} : readBones(bones),
  };
  return file === undefined ? loadMannequin(options) : loadCharacter(file, options);
}

/** As `readCharacter`, with the importer's warnings sent to stderr. */
export async function openCharacter(
  files: readonly string[],
  values: CharacterValues,
): Promise<Character> {
  const character = await readCharacter(files, values);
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
