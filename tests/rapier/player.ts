import RAPIER from '@dimforge/rapier3d';
import { Matrix4, Vector3 } from 'three';
import * as surefoot from '../../src/index.ts';
import { addLevelColliders, groundFromRapier, moverFromRapier } from '../../src/rapier/index.ts';
import { box } from '../ground/support.ts';
import { physicsOf } from './builds.ts';

export const mannequin = await surefoot.loadMannequin();
export const floor = () => box([60, 1, 60], [0, -0.5, 0]);

export function positionOf(world, id) {
  const { x, y, z } = world.components.Transform;
  const slot = surefoot.slotOf(world, id);
  return new Vector3(x[slot], y[slot], z[slot]);
}

export const boneAt = (world, id, bone) =>
  new Vector3().setFromMatrixPosition(
    new Matrix4().fromArray(surefoot.boneMatrix(world, id, bone)),
  );

/** A physical player, whose frames come at `fps` while its physics world steps at 60 Hz. */
export async function playerOn(
  level,
  { fps = 60, position = [0, 0, 0], rapier = RAPIER, options = {} } = {},
) {
  const physics = physicsOf(rapier);
  addLevelColliders(rapier, physics, level);
  const world = await surefoot.createWorld({
    capacity: 2,
    ground: groundFromRapier(rapier, physics),
  });
  const id = surefoot.spawn(world, mannequin, { position });
  surefoot.setMover(world, id, moverFromRapier(rapier, physics), options);
  let owed = 0;
  return {
    world,
    id,
    physics,
    at: () => positionOf(world, id),
    go: (steering) => surefoot.steer(world, id, { forward: 1, right: 0, ...steering }),
    /** Gives where it was after each frame. */
    run: (seconds, beforeFrame = () => {}) =>
      Array.from({ length: Math.round(seconds * fps) }, () => {
        beforeFrame();
        for (owed += 1 / fps; owed > 1e-9; owed -= physics.timestep) physics.step();
        surefoot.update(world, 1 / fps);
        return positionOf(world, id);
      }),
  };
}
