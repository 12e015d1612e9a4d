import { mat4, quat, vec3 } from 'gl-matrix';
import { boneMatrix, createWorld, spawn, update } from '../../src/index.ts';

export const DT = 1 / 60;

/** One character in a world of its own, and the means to watch it. */
export async function stand(character, options = {}, worldOptions = {}) {
  const world = await createWorld({ capacity: 8, ...worldOptions });
  const id = spawn(world, character, { phase: 0, ...options });
  const at = (bone, entity = id) => boneMatrix(world, entity, bone).slice(12, 15);
  return {
    world,
    id,
    at,
    turn: (bone) => quat.normalize([], mat4.getRotation([], boneMatrix(world, id, bone))),
    joints: (entity = id) => character.rig.names.map((name) => at(name, entity)),
    /** Radians by which the middle one of three bones is folded. */
    fold: (top, middle, end) =>
      vec3.angle(vec3.subtract([], at(middle), at(top)), vec3.subtract([], at(end), at(middle))),
    run(seconds, afterTick = () => {}) {
      for (let tick = 0; tick < Math.round(seconds / DT); tick++) {
        update(world, DT);
        afterTick(tick);
      }
    },
  };
}

export const furthest = (a, b) =>
  Math.max(...a.map((point, index) => vec3.distance(point, b[index])));
