import { PerspectiveCamera } from 'three';
import { expect, it } from 'vitest';
import * as surefoot from '../../src/index.ts';
import { stateOf } from '../../src/world/state.ts';
import { terrain } from '../ground/support.ts';
import { seededRandom } from '../support/random.ts';
import { arena, mannequin, positionOf } from './support.ts';

const [CROWD, MINUTES, FPS, REACH] = [500, 10, 10, 24];
const heightAt = (x, z) => 0.8 * Math.sin(x / 4) * Math.cos(z / 5);
/** Metres by which the mesh's facets differ from that curve. */
const FACETS = 0.04;

it(
  'survives ten minutes of hits, spawns, despawns, teleports and zones',
  { timeout: 400_000 },
  async () => {
    const level = { meshes: () => terrain(70, 56, heightAt) };
    const { world, physics, id, events, run } = await arena({
      level,
      fps: FPS,
      capacity: CROWD,
      ragdolls: { max: 2 },
    });
    physics.timestep = 1 / 30;
    // It sees a part of the crowd, so blows land on the seen and the unseen alike.
    const camera = new PerspectiveCamera(20);
    camera.position.set(0, 2, 10);
    camera.updateMatrixWorld();
    surefoot.setView(world, { camera, height: 500 });
    const random = seededRandom(5);
    const place = () => [random(-REACH, REACH), 2, random(-REACH, REACH)];
    const enter = (
      entity = surefoot.spawn(world, mannequin, { position: place(), scale: random(0.8, 1.2) }),
    ) => {
      surefoot.wander(world, entity, { centre: [0, 0, 0], radius: REACH, speed: random(0.8, 3) });
      return entity;
    };
    const ids = [enter(id), ...Array.from({ length: CROWD - 1 }, () => enter())];
    const zones = [];

    function meddle() {
      // Whoever fell last is picked on, so that every command meets a body that is down.
      const fallen = ids.indexOf(events.at(-1)?.entity);
      const index = fallen >= 0 && random() < 0.03 ? fallen : Math.floor(random(0, CROWD));
      const [choice, size] = [random(), random() < 0.05 ? 600 : 40];
      if (choice < 0.7)
        surefoot.hit(world, ids[index], [
          random(-size, size),
          random(-size, size),
          random(-size, size),
        ]);
      else if (choice < 0.83) surefoot.teleport(world, ids[index], place());
      else if (choice < 0.97) {
        surefoot.despawn(world, ids[index]);
        ids[index] = enter();
      } else {
        const [x, , z] = place();
        zones.push(
          surefoot.addZone(world, {
            points: [
              [x, z],
              [x + 5, z],
              [x + 2, z + 5],
            ],
          }),
        );
        if (zones.length > 4) zones.shift()();
      }
    }

    const sizes = Array.from({ length: MINUTES }, () => {
      run(60, meddle);
      const { matrices, offset } = world.components.Palette;
      for (const entity of ids) {
        const { x, y, z } = positionOf(world, entity);
        expect(y).toBeGreaterThan(heightAt(x, z) - FACETS);
        const [hipsX, hipsY, hipsZ] = surefoot.boneMatrix(world, entity, 'hips').slice(12);
        expect(hipsY).toBeGreaterThan(heightAt(hipsX, hipsZ));
        const first = offset[surefoot.slotOf(world, entity)];
        expect(
          matrices
            .subarray(first, first + 12 * mannequin.rig.slotJoints.length)
            .every(Number.isFinite),
        ).toBe(true);
      }
      return {
        bytes: stateOf(world).heap.usedBytes,
        bodies: physics.bodies.len(),
        colliders: physics.colliders.len(),
      };
    });

    expect(events.filter(({ type }) => type === 'got-up').length).toBeGreaterThan(50);
    const [early, late] = [sizes[2], sizes.at(-1)];
    expect([late.bodies, late.colliders]).toEqual([early.bodies, early.colliders]);
    expect(late.bytes / early.bytes).toBeLessThan(1.03);
  },
);
