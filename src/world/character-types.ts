import type { CharacterType } from '../components/character-type.ts';
import { uploadCharacter } from '../offline/character/upload-character.ts';
import type { Character } from '../rig/character.ts';
import { groupsFor } from '../rig/pose-layout.ts';
import { Allocations } from '../wasm/allocations.ts';
import { dropPaletteCache } from './palette-cache.ts';
import { fitScratch } from './scratch.ts';
import { scratchesOf, type WorldState } from './state.ts';

/** Uploads a character the first time that a world sees it. */
export function characterTypeFor(state: WorldState, character: Character): CharacterType {
  const known = state.types.get(character);
  if (known) return known;
  const memory = new Allocations(state.heap);
  try {
    const type: CharacterType = {
      ...uploadCharacter(memory, character),
      slots: [],
      revision: 0,
      layerParts: new Map(),
    };
    state.types.set(character, type);
    state.pipeline.whenNotPosing(() => fitLargestRig(state));
    return type;
  } catch (error) {
    state.types.delete(character);
    memory.free();
    throw error;
  }
}

export function releaseCharacterType(state: WorldState, type: CharacterType): void {
  state.types.delete(type.character);
  dropPaletteCache(state, type);
  type.memory.free();
  fitLargestRig(state);
}

function fitLargestRig(state: WorldState): void {
  const joints = [...state.types.keys()].map(({ rig }) => rig.parents.length);
  const groupCount = groupsFor(Math.max(0, ...joints));
  for (const scratch of scratchesOf(state)) fitScratch(state, scratch, groupCount);
}
