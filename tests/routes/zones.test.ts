import RAPIER from '@dimforge/rapier3d';
import { addPlatform, addZone, buildCourse, groundFromMesh, jump, movePlatform } from 'surefoot';
import { moveTo, setMover, spawn, steer, update, wander } from 'surefoot';
import { addLevelColliders, moverFromRapier } from 'surefoot/rapier';
import { Line3, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { stateOf } from '../../src/world/state.ts';
import { seededRandom } from '../support/random.ts';
import { TOUCHING, boxes, mannequin, positionOf, rectangle } from './support.ts';
import { rootWorld, run, runToEnd } from './support.ts';

/** The distance from a point to an outline, by three's own geometry. */
function clearance(points, [x, , z]: number[]) {
  const at = new Vector3(x, 0, z);
  const corners = points.map(([x, z]) => new Vector3(x, 0, z));
  const edges = corners.map((corner, i) => new Line3(corner, corners.at(i - 1)));
  return Math.min(
    ...edges.map((edge) => edge.closestPointToPoint(at, true, new Vector3()).distanceTo(at)),
  );
}

function isInside(points, [x, , z]: number[]) {
  const angles = points.map((point) => Math.atan2(point[0] - x, point[1] - z));
  const turns = angles.map((angle, i) => angle - angles.at(i - 1));
  return Math.abs(turns.reduce((sum, t) => sum + Math.atan2(Math.sin(t), Math.cos(t)), 0)) > 3;
}

const star = (random, corners, x = 0) =>
  Array.from({ length: corners }, (_, i): [number, number] => {
    const [angle, reach] = [(2 * Math.PI * i) / corners, random(0.5, 4)];
    return [x + reach * Math.sin(angle), reach * Math.cos(angle)];
  });

describe('a no-go zone', () => {
  it.each([0, 1, 2, 3, 4, 5])(
    'keeps a pressing crowd out at any speed and dt (seed %d)',
    async (seed) => {
      const random = seededRandom(seed);
      const x = seed === 5 ? 10_000 : 0;
      const points = star(random, [3, 5, 8, 13, 60, 7][seed], x);
      const world = await rootWorld(seed % 2 ? undefined : boxes([1, 1.3, -9, 9]));
      addZone(world, { points });
      const ids = Array.from({ length: 24 }, (_, i) => {
        const heading = (i * Math.PI) / 12;
        const position = [x - 6 * Math.sin(heading), 0, -6 * Math.cos(heading)] as const;
        const speed = [1.3, 5, 40][i % 3];
        const id = spawn(world, mannequin, { position, heading, walkSpeed: speed });
        if (i % 4 === 0) steer(world, id, { forward: 1, right: 0, cameraHeading: heading });
        else if (i % 4 === 1) wander(world, id, { centre: [x, 0, 0], radius: 5 });
        else moveTo(world, id, [x, 0, 0]);
        return id;
      });
      let least = Infinity;
      for (let tick = 0; tick < 200; tick++) {
        update(world, [0.004, 1 / 60, 0.1, 120][Math.floor(random(0, 4))]);
        for (const position of ids.map((id) => positionOf(world, id))) {
          least = Math.min(least, isInside(points, position) ? -1 : clearance(points, position));
        }
      }
      expect(least).toBeCloseTo(TOUCHING / 2, 2);
    },
  );

  it('is not tunnelled through when it is a millimetre thick', async () => {
    const world = await rootWorld();
    addZone(world, { points: rectangle(-1e4, 1e4, 500, 500.001) });
    const id = spawn(world, mannequin, { walkSpeed: 300 });
    steer(world, id, { forward: 1, right: 0 });
    run(world, 20, 0.1);
    expect(positionOf(world, id)[2]).toBeCloseTo(500 - TOUCHING / 2, 2);
  });

  it.each(['baked', 'physical'])(
    'lets a %s player slide along its edge, until it is removed',
    async (kind) => {
      const level = boxes();
      const world = await rootWorld(level);
      const remove = addZone(world, { points: rectangle(-20, 20, 1, 3) });
      const id = spawn(world, mannequin);
      if (kind === 'physical') {
        const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
        addLevelColliders(RAPIER, physics, level);
        setMover(world, id, moverFromRapier(RAPIER, physics));
      }
      steer(world, id, { forward: 1, right: 0, cameraHeading: Math.PI / 4, run: true });
      let furthest = 0;
      for (let tick = 0; tick < 120; tick++) {
        if (kind === 'physical' && tick % 40 === 20) jump(world, id);
        update(world, 1 / 30);
        furthest = Math.max(furthest, positionOf(world, id)[2]);
      }
      expect(furthest).toBeCloseTo(1 - TOUCHING / 2, 3);
      expect(positionOf(world, id)[0]).toBeGreaterThan(6);
      remove();
      remove();
      run(world, 2);
      expect(positionOf(world, id)[2]).toBeGreaterThan(3);
    },
  );

  it('holds back one that a platform carries', async () => {
    const world = await rootWorld();
    const platform = addPlatform(world, groundFromMesh(boxes()), [0, 0.2, 0]);
    addZone(world, { points: rectangle(1, 3, -5, 5) });
    const id = spawn(world, mannequin, { position: [0, 0.2, 0] });
    for (let tick = 0; tick < 60; tick++) {
      movePlatform(world, platform, [tick / 30, 0.2, 0]);
      update(world, 1 / 30);
    }
    expect(positionOf(world, id)[0]).toBeCloseTo(1 - TOUCHING / 2, 2);
  });

  it('is walked out of, away from a wall and from another zone', async () => {
    const world = await rootWorld(boxes([-9, 9, 0.8, 1]));
    const id = spawn(world, mannequin);
    const zones = [rectangle(-1.5, 4, -3, 1), rectangle(-5, -1, -4, 1)];
    for (const points of zones) addZone(world, { points });
    let last = positionOf(world, id);
    for (let tick = 0; tick < 400; tick++) {
      update(world, 1 / 60);
      const now = positionOf(world, id);
      expect(Math.hypot(now[0] - last[0], now[2] - last[2])).toBeLessThan(2 / 60);
      expect(isInside(zones[1], (last = now))).toBe(false);
    }
    expect(isInside(zones[0], last)).toBe(false);
    expect(clearance(zones[0], last)).toBeGreaterThan(TOUCHING / 2);
    expect(clearance(zones[0], last)).toBeLessThan(1);
  });

  it('holds only between its heights, and is not climbed into', async () => {
    const world = await rootWorld(buildCourse());
    addZone(world, { points: rectangle(-16, -11, -13, -8), bottom: 2.5 });
    addZone(world, { points: rectangle(-2, 2, 2, 12), bottom: 2.6 });
    const trips = [
      [-13, 0, -6, -13, -15],
      [-16.6, 2.72, -10.5, -10.5, -10.5],
      [0, 0, 0, 0, 7.5],
    ];
    const ids = trips.map(([x, y, z, toX, toZ]) => {
      const id = spawn(world, mannequin, { position: [x, y, z] });
      moveTo(world, id, [toX, y, toZ]);
      return id;
    });
    const { arrived, unreachable } = runToEnd(world, ids, 30);
    expect([arrived, unreachable]).toEqual([ids.slice(0, 1), ids.slice(1)]);
    expect(positionOf(world, ids[2])[1]).toBeCloseTo(0.68, 1);
  });

  it('names what is wrong with it', async () => {
    const world = await rootWorld();
    const points = rectangle(0, 1, 0, 1);
    expect(() => addZone(world, { points: points.slice(2) })).toThrow('three or more');
    expect(() => addZone(world, { points: [...points, [1, NaN]] })).toThrow('finite');
    expect(() => addZone(world, { points, bottom: 2, top: 1 })).toThrow('bottom');
    expect(stateOf(world).zones.all).toEqual([]);
  });
});
