import { describe, expect, it } from 'vitest';
import { createWorld, groundFromMesh, moveTo, spawn, update } from '../../src/index.ts';
import { groundFromRapier } from '../../src/rapier/index.ts';
import { box } from '../ground/support.ts';
import { BUILDS, physicsOf } from './builds.ts';
import { boneAt, floor, mannequin, positionOf } from './player.ts';

function expectStanding(world, id, y) {
  expect(positionOf(world, id).y).toBeCloseTo(y, 4);
  expect(boneAt(world, id, 'leftToes').y).toBeCloseTo(y + 0.03, 1);
}

describe.each(BUILDS)('characters on %s', (_, RAPIER) => {
  it.each([true, false])('all find a heightfield on its vertices (live: %s)', async (live) => {
    const physics = physicsOf(RAPIER);
    const field = RAPIER.ColliderDesc.heightfield(20, 20, new Float32Array(441), {
      x: 100,
      y: 1,
      z: 100,
    });
    physics.createCollider(field.setTranslation(0, -2, 0));
    physics.step();
    const world = await createWorld({ ground: groundFromRapier(RAPIER, physics, { live }) });
    const crowd = Array.from({ length: 19 * 19 }, (_, i) =>
      spawn(world, mannequin, { position: [5 * (i % 19) - 45, 0, 5 * Math.floor(i / 19) - 45] }),
    );
    update(world, 1 / 60);
    for (const id of crowd) expectStanding(world, id, -2);
  });

  it('stand on a collider on their first tick, before any physics step', async () => {
    const physics = physicsOf(RAPIER);
    const world = await createWorld({ ground: groundFromRapier(RAPIER, physics) });
    update(world, 1 / 60);
    physics.createCollider(RAPIER.ColliderDesc.cuboid(2, 1, 2));
    const id = spawn(world, mannequin, { position: [0, 3, 0] });
    update(world, 1 / 60);
    expectStanding(world, id, 1);
  });
});

it.each([0.3, 0.4, 0.5, 0.6])(
  'one of the crowd never walks inside a block %d m high',
  async (height) => {
    const level = [floor(), box([20, height, 4], [0, height / 2, 4])];
    const world = await createWorld({ capacity: 1, ground: groundFromMesh(level) });
    const id = spawn(world, mannequin);
    moveTo(world, id, [0, 0, 3]);
    for (let tick = 0; tick < 300; tick++) update(world, 1 / 60);
    const { y, z } = positionOf(world, id);
    expect(z > 2).toBe(height < 0.35);
    expect(y).toBeCloseTo(z > 2 ? height : 0, 2);
  },
);
