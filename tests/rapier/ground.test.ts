import { Group, Quaternion, Euler } from 'three';
import { describe, expect, it } from 'vitest';
import { groundFromMesh } from '../../src/index.ts';
import { addLevelColliders, groundFromRapier } from '../../src/rapier/index.ts';
import { box, queriesOn, terrain } from '../ground/support.ts';
import { seededRandom } from '../support/random.ts';
import { BUILDS, physicsOf } from './builds.ts';

/** Holds two grounds equal under seeded rays from `top`, and gives how many hit. */
async function compare(grounds, { spread, top, within }) {
  const [first, second] = await Promise.all(grounds.map(queriesOn));
  const random = seededRandom(3);
  let hits = 0;
  for (let i = 0; i < 600; i++) {
    const from = [random(-spread, spread), random(...top), random(-spread, spread)];
    const [a, b] = [first.probe(from, 20), second.probe(from, 20)];
    expect(a?.surface === b?.surface).toBe(true);
    if (!a) continue;
    hits++;
    expect(Math.abs(a.height - b.height)).toBeLessThan(within);
    a.normal.forEach((value, axis) => expect(value).toBeCloseTo(b.normal[axis], 3));
  }
  return hits;
}

describe.each(BUILDS)('ground from %s', (_, RAPIER) => {
  const { ColliderDesc, RigidBodyDesc } = RAPIER;
  const liveAndBaked = (physics, options = {}) =>
    [true, false].map((live) => groundFromRapier(RAPIER, physics, { ...options, live }));

  it("holds a mesh's grid within 0.1 mm of Rapier's rays", async () => {
    const steps = [1, 2, 3, 4].map((i) => box([6, 0.25, 3], [0, 1 + i * 0.2, i * 0.3], 0.4));
    const level = new Group().add(
      terrain(30, 24, (x, z) => Math.sin(x) * Math.cos(z / 2)),
      ...steps,
    );
    const physics = physicsOf(RAPIER);
    expect(addLevelColliders(RAPIER, physics, level)).toHaveLength(5);
    const grounds = [groundFromMesh(level), groundFromRapier(RAPIER, physics)];
    expect(await compare(grounds, { spread: 16, top: [0, 4], within: 1e-4 })).toBeGreaterThan(400);
  });

  it('bakes boxes, hulls, half-spaces and heightfields as its rays find them', async () => {
    const random = seededRandom(1);
    const numbers = (count, size) =>
      Float32Array.from({ length: count }, () => random(-size, size));
    const physics = physicsOf(RAPIER);
    const tilt = new Quaternion().setFromEuler(new Euler(0.2, 0.7, -0.1));
    const body = physics.createRigidBody(
      RigidBodyDesc.fixed().setTranslation(0, 3, 0).setRotation(tilt),
    );
    physics.createCollider(ColliderDesc.cuboid(1, 0.3, 2).setTranslation(3, 0, 1), body);
    physics.createCollider(ColliderDesc.convexHull(numbers(60, 2)).setTranslation(-3, 0, 0), body);
    physics.createCollider(ColliderDesc.heightfield(5, 7, numbers(48, 1), { x: 12, y: 0.5, z: 9 }));
    const plane = new ColliderDesc(new RAPIER.HalfSpace({ x: 0.28, y: 0.96, z: 0 }));
    physics.createCollider(plane.setTranslation(0, -4, 0));
    // Rapier finds a hull by iteration, to about a millimetre.
    expect(await compare(liveAndBaked(physics), { spread: 7, top: [8, 9], within: 2e-3 })).toBe(
      600,
    );
  });

  it('bakes curved shapes within 1% of their size', async () => {
    for (const shape of [
      ColliderDesc.ball(1),
      ColliderDesc.capsule(0.5, 1),
      ColliderDesc.cylinder(0.5, 1),
      ColliderDesc.roundCylinder(0.5, 0.5, 0.5),
      ColliderDesc.roundCuboid(1, 0.5, 1, 0.2),
      ColliderDesc.cone(0.5, 1),
    ]) {
      const physics = physicsOf(RAPIER);
      physics.createCollider(shape);
      const both = await Promise.all(liveAndBaked(physics).map(queriesOn));
      for (const x of [0.1, 0.4, 0.7]) {
        const [live, baked] = both.map(({ probe }) => probe([x, 3, 0.2], 9).height);
        expect(Math.abs(live - baked)).toBeLessThan(0.01);
      }
    }
  });

  it.each([false, true])(
    'finds a flat heightfield at every vertex (floor below: %s)',
    async (floor) => {
      const physics = physicsOf(RAPIER);
      const field = ColliderDesc.heightfield(20, 20, new Float32Array(441), {
        x: 100,
        y: 1,
        z: 100,
      });
      physics.createCollider(field.setTranslation(0, 2, 0));
      if (floor) physics.createCollider(ColliderDesc.cuboid(60, 1, 60));
      physics.step();
      const edge = floor ? 45 : 50;
      for (const { probe } of await Promise.all(liveAndBaked(physics).map(queriesOn))) {
        for (let x = -edge; x <= edge; x += 5) {
          for (let z = -edge; z <= edge; z += 5)
            expect(probe([x, 3, z], 4)?.height).toBeCloseTo(2, 5);
        }
      }
    },
  );

  it("finds new colliders before a step, without swallowing the host's events", async () => {
    const physics = physicsOf(RAPIER);
    const { probe } = await queriesOn(groundFromRapier(RAPIER, physics));
    const slab = (x, top) =>
      physics.createCollider(ColliderDesc.cuboid(1, 1, 1).setTranslation(x, top - 1, 0));
    expect(probe([0, 3, 0], 9)).toBeUndefined();
    slab(0, 0);
    physics.step();
    const upper = slab(0, 1);
    const crate = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(1, 1.05, 0));
    const events = RAPIER.ActiveEvents.COLLISION_EVENTS;
    physics.createCollider(ColliderDesc.ball(0.1).setActiveEvents(events), crate);
    expect(probe([0, 3, 0], 9).surface).toBe(upper);

    const queue = new RAPIER.EventQueue(true);
    physics.step(queue);
    let collisions = 0;
    queue.drainCollisionEvents(() => collisions++);
    expect(collisions).toBe(1);

    physics.removeCollider(upper, false);
    slab(5, 2);
    expect([0, 5].map((x) => probe([x, 3, 0], 9).height)).toEqual([0, 2]);
    for (let i = 2; i < 100; i++) slab(i * 5, 1.5);
    expect(probe([250, 3, 0], 9).height).toBe(1.5);
    expect(physics.timestep).toBeCloseTo(1 / 60);
  });

  it('leaves out sensors, moving capsules and whatever is filtered', async () => {
    const physics = physicsOf(RAPIER);
    const slab = (top) => ColliderDesc.cuboid(1, 0.1, 1).setTranslation(0, top - 0.1, 0);
    physics.createCollider(slab(0));
    const glass = physics.createCollider(slab(1));
    physics.createCollider(slab(2).setCollisionGroups(0x0002_ffff));
    physics.createCollider(slab(3).setSensor(true));
    const player = physics.createRigidBody(
      RigidBodyDesc.kinematicPositionBased().setTranslation(0, 4, 0),
    );
    physics.createCollider(ColliderDesc.capsule(0.5, 0.3), player);
    physics.step();
    for (const [options, top] of [
      [{}, 2],
      [{ groups: 0xffff_0001 }, 1],
      [{ groups: 0xffff_0001, filter: (collider) => collider !== glass }, 0],
    ]) {
      for (const { probe } of await Promise.all(liveAndBaked(physics, options).map(queriesOn))) {
        expect(probe([0, 9, 0], 20).height).toBeCloseTo(top, 5);
      }
    }
  });

  it('slides along walls as the grid does, a step at a time', async () => {
    const level = [
      box([40, 1, 40], [0, -0.5, 0]),
      box([0.1, 3, 30], [2, 1.5, 0], 0.3),
      box([30, 3, 0.1], [0, 1.5, 8]),
    ];
    const physics = physicsOf(RAPIER);
    addLevelColliders(RAPIER, physics, level);
    const both = await Promise.all(
      [groundFromMesh(level), groundFromRapier(RAPIER, physics)].map(queriesOn),
    );
    let points = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (let tick = 0; tick < 700; tick++) {
      points = both.map(({ slide }, i) => slide(points[i], [0.02, 0.012]));
      expect(Math.hypot(points[0][0] - points[1][0], points[0][2] - points[1][2])).toBeLessThan(
        0.01,
      );
    }
    expect(points[1][2]).toBeCloseTo(7.65, 1);
  });

  it('names a shape that it cannot bake', () => {
    const physics = physicsOf(RAPIER);
    physics.createCollider(ColliderDesc.roundCone(1, 1, 0.1));
    expect(() => groundFromRapier(RAPIER, physics, { live: false })).toThrow(/RoundCone.*live/);
  });
});
