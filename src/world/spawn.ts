import { addComponents, removeEntity } from 'bitecs';
import { FEET_MODES, type FeetMode } from '../components/feet-mode.ts';
import { createHandle, type Handle } from '../components/handle.ts';
import type { Movement } from '../components/movement.ts';
import { scramble } from '../math/hash.ts';
import type { Vec3 } from '../math/types.ts';
import { isLive, partsOf, type Ground } from '../offline/ground/ground.ts';
import type { IkSolver } from '../offline/ik/types.ts';
import { SOLVER_CODES } from '../offline/ik/upload.ts';
import { warnOfUnknownOptions, type OptionNames } from '../options.ts';
import type { Appearance } from '../rig/appearance.ts';
import { checkCharacter, type Character } from '../rig/character.ts';
import { AFFINE_BYTES, LAYOUT, LEGS_IN_BLOCK, TRACKS } from '../wasm/generated.ts';
import { applyAppearance, checkAppearance, forgetAppearance } from './appearance.ts';
import { characterTypeFor, releaseCharacterType } from './character-types.ts';
import { checkChoice, checkFinite, checkPositive, checkVector } from './checks.ts';
import { releaseSlot, takeId } from './ids.ts';
import { MOVEMENT_OPTIONS, movementIn, styleNamed, writeMovement } from './movement.ts';
import { place } from './place.ts';
import { handleOf, stateOf, type World, type WorldState } from './state.ts';
import { forgetFollowing } from './upkeep/following.ts';
import { forgetGoals } from './upkeep/goals.ts';

/** Settings for `spawn`. */
export interface SpawnOptions extends Movement {
  /** It stands on the floor at or under this point, or else on the lowest one above. */
  readonly position?: Vec3;
  /** Radians about +Y: 0 faces +Z, and PI / 2 faces +X. */
  readonly heading?: number;
  readonly scale?: number;
  /** Where its loops start, from 0 to 1. The default differs from one character to the next. */
  readonly phase?: number;
  /** Linear RGB that multiplies its colour. */
  readonly tint?: Vec3;
  /** Its own colours, the parts that it shows, and numbers for your shader. */
  readonly appearance?: Appearance;
  /** The default is `planted`. */
  readonly feet?: FeetMode;
  /** What carries its legs. The default is `jacobian`. */
  readonly solver?: IkSolver;
  /** Its own ground, in place of the world's. */
  readonly ground?: Ground;
  /** What its feet stand on, where that differs from what it moves over: steps over a ramp, say. */
  readonly footGround?: Ground;
  /** One of the character's styles, by name. */
  readonly style?: string | null;
  /** The highest step that it takes, in metres. The default is 0.36 for an adult. */
  readonly stepHeight?: number;
}

const SPAWN_OPTIONS: OptionNames<SpawnOptions> = {
  ...MOVEMENT_OPTIONS,
  position: true,
  heading: true,
  scale: true,
  phase: true,
  tint: true,
  appearance: true,
  feet: true,
  solver: true,
  ground: true,
  footGround: true,
  style: true,
  stepHeight: true,
};

/** Adds a character, and gives its entity. */
export function spawn(world: World, character: Character, options: SpawnOptions = {}): number {
  warnOfUnknownOptions('spawn', options, SPAWN_OPTIONS);
  const state = stateOf(world);
  const { heap, stores, handles, activeList } = state;
  checkSpawn(character, options);
  const [style, movement] = [styleNamed(character, options.style ?? null), movementIn(options)];
  const type = characterTypeFor(state, character);
  const { entity, slot } = takeId(state);
  const handle = createHandle(entity, slot, type, stores.recordsOf(slot));
  handle.style = style;
  handle.movement = movement;
  handles.set(entity, handle);
  handle.indexInType = type.slots.push(slot) - 1;
  type.revision++;
  activeList.isStale = true;
  stores.entities[slot] = entity;
  stores.handles[slot] = handle;

  const { Transform, Palette, Tint } = stores;
  Transform.scale[slot] = options.scale ?? 1;
  Palette.changed[slot] = 0;
  [Tint.r[slot], Tint.g[slot], Tint.b[slot]] = options.tint ?? [1, 1, 1];
  const random = scramble(scramble(state.seed * 0x10001) + state.spawned++);
  try {
    const palette = heap.allocate(character.rig.slotJoints.length * AFFINE_BYTES);
    handle.cleanups.add(() => heap.free(palette));
    const own = (Palette.offset[slot] = palette / 4);
    heap.write(LAYOUT.PaletteSource, handle.records.source, { own, entry: -1, isSharing: false });
    applyAppearance(state, handle, options.appearance ?? {});
    startRecords(state, handle, options, random);
    const phase = options.phase ?? scramble(random) / 2 ** 32;
    startPlayback(state, handle, phase - Math.floor(phase));
    place(state, handle, options.position ?? [0, 0, 0], options.heading ?? 0);
  } catch (error) {
    // Memory may run out, and live ground is the user's code.
    releaseHandle(state, entity);
    removeEntity(world, entity);
    throw error;
  }
  addComponents(world, entity, Object.values(world.components));
  return entity;
}

function checkSpawn(character: Character, options: SpawnOptions): void {
  checkCharacter(character);
  for (const name of ['position', 'tint'] as const) checkVector(name, options[name] ?? [0, 0, 0]);
  for (const name of ['heading', 'phase'] as const) checkFinite(name, options[name] ?? 0);
  for (const name of ['scale', 'stepHeight'] as const) {
    checkPositive(name, options[name] ?? 1);
  }
  checkAppearance(character, options.appearance ?? {});
  checkChoice('solver', options.solver ?? 'jacobian', SOLVER_CODES);
  checkChoice('feet', options.feet ?? 'planted', FEET_MODES);
  for (const ground of [options.ground, options.footGround]) if (ground) partsOf(ground);
}

/** Gives the address of a ground, which stays uploaded for as long as the character lives. */
function useGround(state: WorldState, handle: Handle, ground: Ground | undefined): number {
  if (!ground) return 0;
  handle.needsMainThread ||= isLive(ground);
  if (ground === state.ground) return state.uploadedGround?.address ?? 0;
  const uploaded = state.grounds.upload(ground);
  handle.cleanups.add(() => uploaded.release());
  return uploaded.address;
}

function startRecords(
  state: WorldState,
  handle: Handle,
  options: SpawnOptions,
  random: number,
): void {
  const { heap, stores } = state;
  const { entity, slot, records } = handle;
  const { ground = state.ground, footGround = ground } = options;
  for (const bytes of stores.bytesOf(slot)) bytes.fill(0);
  heap.write(LAYOUT.Body, records.body, {
    entity,
    slot,
    type: handle.type.address,
    ground: useGround(state, handle, ground),
    footGround: useGround(state, handle, footGround),
    stepHeight: options.stepHeight,
  });
  heap.write(LAYOUT.Intent, records.intent, { random });
  writeMovement(state, handle);
  heap.write(LAYOUT.Feet, records.feet, {
    mode: FEET_MODES[options.feet ?? 'planted'],
    solver: SOLVER_CODES[options.solver ?? 'jacobian'],
  });
}

function startPlayback(
  { heap, kernel, stores }: WorldState,
  { slot, type, style, records, cleanups }: Handle,
  phase: number,
): void {
  const { clip, time, weight, speed, loop } = stores.Playback;
  const first = slot * TRACKS;
  for (const array of [clip, time, weight, speed, loop]) array.fill(0, first, first + TRACKS);
  speed.fill(1, first, first + TRACKS);
  loop.fill(1, first, first + TRACKS);
  time[first] =
    phase * (type.character.clips[type.gaits.styles[style].forwardClips[0]]?.duration ?? 0);
  weight[first] = 1;

  const addressIn = (array: typeof clip | typeof time | typeof loop): number =>
    array.byteOffset + first * array.BYTES_PER_ELEMENT;
  heap.write(LAYOUT.Playback, records.playback, {
    clips: addressIn(clip),
    times: addressIn(time),
    weights: addressIn(weight),
    speeds: addressIn(speed),
    loops: addressIn(loop),
    target: -1,
    locomotion: 1,
  });
  const legCount = type.character.rig.legs.length;
  const legs = legCount > LEGS_IN_BLOCK ? heap.allocate(kernel.legRecordBytes(legCount)) : 0;
  if (legs) cleanups.add(() => heap.free(legs));
  kernel.startCharacter(slot, phase, legs);
}

/**
 * Removes a character. Its entity is refused by every command from then on. Called from between
 * the pose systems, it takes effect when they have finished.
 */
export function despawn(world: World, entity: number): void {
  const state = stateOf(world);
  handleOf(state, entity);
  state.pipeline.whenNotPosing(() => removeEntity(world, entity));
}

/** Frees all that a character holds. Its entity is bitecs's to remove. */
export function releaseHandle(state: WorldState, entity: number): void {
  const handle = state.handles.get(entity);
  if (!handle) return;
  const { slot } = handle;
  for (const cleanup of handle.cleanups) cleanup();
  forgetGoals(state, handle);
  forgetFollowing(state, handle);
  if (handle.path) state.heap.free(handle.path);
  if (handle.playing) state.heap.free(handle.playing.cues.address);
  leaveType(state, handle);
  state.handles.delete(entity);
  state.stale.delete(handle);
  state.canFly.delete(handle);
  state.dying.delete(handle);
  state.stores.entities[slot] = state.stores.handles[slot] = undefined;
  forgetAppearance(state, handle);
  releaseSlot(state, slot);
  state.activeList.isStale = true;
}

/** The last of its type takes its place in the list. */
function leaveType({ stores }: WorldState, { type, indexInType }: Handle): void {
  type.revision++;
  const last = stores.handles[type.slots.pop() ?? 0];
  if (!last || indexInType === type.slots.length) return;
  type.slots[indexInType] = last.slot;
  last.indexInType = indexInType;
}

/** Despawns every character of this type, and frees its rig and clips. It can be spawned again. */
export function unloadCharacter(world: World, character: Character): void {
  const state = stateOf(world);
  state.pipeline.whenNotPosing(() => {
    const type = state.types.get(character);
    if (!type) return;
    for (const slot of type.slots.toReversed()) despawn(world, state.stores.entities[slot] ?? 0);
    releaseCharacterType(state, type);
  });
}
