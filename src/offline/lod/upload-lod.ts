// What LOD needs to know about a character type. A world without a view never works it out.
import { leversOf, type Levers } from './levers.ts';
import { reduceSkeleton, type ReducedCharacter } from './reduce-skeleton.ts';
import { outlineOf, surveyClip, type ClipSurvey, type Outline } from './survey-motion.ts';
import type { Character } from '../../rig/character.ts';
import { CURVE_LAG, CURVE_TIME, LAYOUT, TURN_LEVER } from '../../wasm/generated.ts';
import { uploadGaitRig } from '../character/gait-rig.ts';
import type { UploadedCharacter } from '../character/upload-character.ts';

/** Feet on stairs, and goals, go further than any clip does. */
const REACH_MARGIN = 1.3;

interface Study {
  readonly outline: Outline;
  readonly reduced: ReducedCharacter | undefined;
  readonly rest: ClipSurvey;
  readonly levers: Levers;
  readonly clips: (ClipSurvey | undefined)[];
}

/** The measurements are slow to make, so all worlds share them. */
const studies = new WeakMap<Character, Study>();

function studyOf({ character, gaits }: UploadedCharacter): Study {
  let study = studies.get(character);
  if (!study) {
    const outline = outlineOf(character);
    const reduced = reduceSkeleton(character, outline, gaits.clips);
    const levers = leversOf(character, outline, gaits);
    study = { outline, reduced, levers, rest: surveyClip(character.rig, outline), clips: [] };
    studies.set(character, study);
  }
  return study;
}

/** Cheap when there is nothing new: it surveys the clips that have been played since the last call. */
export function refreshLod(type: UploadedCharacter): void {
  const { character, address, memory } = type;
  const { heap } = memory;
  const study = studyOf(type);
  const lod = heap.read(LAYOUT.CharacterType, address, 'lod') || uploadLod(type, study);
  const packed = type.clipTable / 4;
  const profiles = heap.read(LAYOUT.TypeLod, lod, 'profiles');
  for (let index = 0; index < character.clips.length; index++) {
    const profile = profiles + index * LAYOUT.SpeedProfile.size;
    if (!heap.i32[packed + index] || heap.read(LAYOUT.SpeedProfile, profile, 'speeds')) continue;
    const survey = (study.clips[index] ??= surveyClip(
      character.rig,
      study.outline,
      character.clips[index],
    ));
    const { speeds, reach, ...measures } = survey;
    const sliceCount = speeds.byteLength / LAYOUT.ClipSpeeds.size;
    heap.write(LAYOUT.SpeedProfile, profile, {
      ...measures,
      sliceCount,
      speeds: memory.copy(speeds),
    });
    const radius = Math.max(REACH_MARGIN * reach, heap.read(LAYOUT.TypeLod, lod, 'radius'));
    heap.write(LAYOUT.TypeLod, lod, { radius });
  }
}

function uploadLod(type: UploadedCharacter, { reduced, rest, levers }: Study): number {
  const { character, address, memory, gaits } = type;
  const legLength = memory.heap.read(LAYOUT.CharacterType, address, 'legLength');
  const lod = memory.create(LAYOUT.TypeLod, {
    ...levers,
    turnLever: TURN_LEVER * legLength + (CURVE_TIME / CURVE_LAG) * levers.curveLever,
    reducedRig: reduced && uploadGaitRig(memory, character, reduced.character, gaits.clips).address,
    reducedError: reduced?.error,
    profiles: memory.allocate(character.clips.length * LAYOUT.SpeedProfile.size),
    radius: REACH_MARGIN * Math.max(rest.reach, character.rig.height / 2),
  });
  memory.heap.write(LAYOUT.CharacterType, address, { lod });
  return lod;
}
