// Reads body parts from bone names, word by word, so that prefixes and spellings do not matter.
import type { HumanoidBone, Rig } from '../../rig/rig.ts';

export type BoneMap = Partial<Record<HumanoidBone, number>>;
export type Side = 'left' | 'right';
export const SIDES = ['left', 'right'] as const;

/** Likeliest word first. Earlier parts choose first, which settles words such as "leg". */
const LIMB_WORDS = {
  LowerLeg: ['lowerleg', 'lowleg', 'leglower', 'calf', 'shin', 'knee', 'tibia', 'leg'],
  UpperLeg: ['upperleg', 'upleg', 'legupper', 'thigh', 'thighbend', 'femur', 'leg', 'hip'],
  Foot: ['ankle', 'foot'],
  Toes: ['toebase', 'toes', 'ball', 'toe', 'foot'],
  LowerArm: ['lowerarm', 'lowarm', 'armlower', 'forearm', 'forearmbend', 'elbow', 'radius'],
  UpperArm: ['upperarm', 'uparm', 'armupper', 'humerus', 'arm', 'shldr', 'shldrbend', 'shoulder'],
  Shoulder: ['clavicle', 'collar', 'shoulder'],
  Hand: ['wrist', 'hand'],
} as const;
const TRUNK_WORDS = { hips: ['hips', 'pelvis', 'hip'], neck: ['neck'], head: ['head'] } as const;
const KNOWN = new Set<string>(Object.values({ ...LIMB_WORDS, ...TRUNK_WORDS }).flat());
const HELPER = /^(ik|fk|pole|target|twist|roll|end|nub|mch|ctrl|tweak|sec|adj)$/;

function wordsOf(name: string): string[] {
  const spaced = name
    .slice(name.search(/[^:|]*$/))
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replace(/left|right/g, ' $& ');
  return spaced.match(/[a-z]+/g) ?? [];
}

export function sideOf(name: string): Side | undefined {
  const words = wordsOf(name);
  return SIDES.find((side) => words.includes(side) || words.includes(side[0]));
}

export function isHelper(name: string): boolean {
  return wordsOf(name).some((word) => HELPER.test(word));
}

/** The known word that a name ends in, or ''. */
function partOf(name: string): string {
  if (isHelper(name)) return '';
  const words = wordsOf(name).filter((w) => !/^(l|r|left|right|jnt|joint|bone|def|x)$/.test(w));
  return [words.slice(-2).join(''), words.at(-1) ?? ''].find((word) => KNOWN.has(word)) ?? '';
}

/** Of two bones with one name, a bone that moves the mesh wins, and then the one nearer the root. */
export function mapByName({ names }: Pick<Rig, 'names'>, deforms: readonly boolean[]): BoneMap {
  const free = names
    .map((name, joint) => ({ joint, side: sideOf(name), part: partOf(name) }))
    .filter(({ part }) => part)
    .sort((a, b) => Number(deforms[b.joint]) - Number(deforms[a.joint]));
  const map: BoneMap = {};
  const take = (bone: string, words: readonly string[], side?: Side): void => {
    const [found] = words.flatMap((w) => free.filter((f) => f.part === w && f.side === side));
    if (!found) return;
    free.splice(free.indexOf(found), 1);
    map[bone as HumanoidBone] = found.joint;
  };
  for (const [bone, words] of Object.entries(TRUNK_WORDS)) take(bone, words);
  for (const side of SIDES) {
    for (const [part, words] of Object.entries(LIMB_WORDS)) take(side + part, words, side);
  }
  return map;
}
