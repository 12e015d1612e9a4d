import type { Quat } from '../math/types.ts';
import { jointNamed } from '../rig/bone-matrix.ts';
import { laneIndex } from '../rig/pose-layout.ts';
import { ROTATION } from '../rig/rig.ts';
import type { Stage } from './pipeline.ts';
import { chunkPoseAt, chunkSlots } from './scratch.ts';
import { handleOf, stateOf, type World, type WorldState } from './state.ts';

/** The characters that the pose systems are working on, and their local poses so far. */
export interface Chunk {
  readonly entities: readonly number[];
  /** A bone's rotation in its parent's space. */
  getRotation(entity: number, bone: string): Quat;
  setRotation(entity: number, bone: string, rotation: Quat): void;
}

/** A step of your own in the tick, for `addSystem`. */
export interface System {
  readonly name: string;
  /**
   * The system that it follows. After `input`, `locomotion`, `skinning-upload` or `debug-draw` it
   * runs once a tick. After any other it runs once for each chunk, and is given that chunk;
   * it then also runs outside `update`, with a `dt` of 0, when one character is posed on demand.
   */
  readonly after: string;
  readonly run: (world: World, dt: number, chunk: Chunk | undefined) => void;
}

function stageNamed({ pipeline }: WorldState, name: string): Stage {
  const stage = pipeline.stages.find((each) => each.name === name);
  if (stage) return stage;
  const known = pipeline.stages.map((each) => each.name).join(', ');
  throw new Error(`There is no system named "${name}". The systems are: ${known}.`);
}

/** Adds a system of your own, which the profiler times too. Gives a function that removes it. */
export function addSystem(world: World, { name, after, run }: System): () => void {
  const state = stateOf(world);
  const { pipeline } = state;
  const before = stageNamed(state, after);
  if (typeof run !== 'function') throw new TypeError(`The system "${name}" needs a run function.`);
  if (!name || pipeline.stages.some((stage) => stage.name === name)) {
    throw new Error(`A system needs a name of its own, and "${name}" is not one.`);
  }
  const phase = after === 'skinning-upload' ? 'results' : before.phase;
  const stage: Stage = {
    name,
    phase,
    run: () => run(world, pipeline.dt, phase === 'pose' ? chunkOf(state) : undefined),
    job: 0,
    isBuiltIn: false,
    isOn: true,
  };
  // Systems that follow the same one run in the order in which they were added.
  let index = pipeline.stages.indexOf(before) + 1;
  while (before.isBuiltIn && pipeline.stages[index]?.isBuiltIn === false) index++;
  pipeline.setStages(pipeline.stages.toSpliced(index, 0, stage));
  return () => pipeline.setStages(pipeline.stages.filter((each) => each !== stage));
}

/** Switches any system off, or on again. */
export function enableSystem(world: World, name: string, enabled: boolean): void {
  const state = stateOf(world);
  state.pipeline.enable(stageNamed(state, name), enabled);
}

function chunkOf(state: WorldState): Chunk {
  const { heap, stores, scratch } = state;
  const entities = chunkSlots(heap, scratch).map((slot) => stores.entities[slot] ?? 0);
  const lanesOf = (entity: number, bone: string): number[] => {
    const index = entities.indexOf(entity);
    if (index < 0) throw new Error(`Entity ${entity} is not in this chunk.`);
    const joint = jointNamed(handleOf(state, entity).type.character.rig, bone);
    const pose = chunkPoseAt(heap, scratch, index);
    return [0, 1, 2, 3].map((lane) => pose + laneIndex(joint, ROTATION + lane));
  };
  return {
    entities,
    getRotation(entity, bone) {
      const [x, y, z, w] = lanesOf(entity, bone).map((at) => heap.f32[at]);
      return [x, y, z, w];
    },
    setRotation(entity, bone, rotation) {
      const length = Math.hypot(...rotation);
      if (rotation.length !== 4 || !(length > 0 && length < Infinity)) {
        throw new RangeError(
          `The rotation of "${bone}" is no quaternion: [${rotation.join(', ')}].`,
        );
      }
      lanesOf(entity, bone).forEach((at, lane) => (heap.f32[at] = rotation[lane] / length));
    },
  };
}
