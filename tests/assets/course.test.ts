import { Box3, Raycaster, Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { buildCourse, buildHills } from '../../src/assets/course/index.ts';
import { seededRandom } from '../support/random.ts';

const DOWN = new Vector3(0, -1, 0);
const floorsAt = (level, x, z) => new Raycaster(new Vector3(x, 50, z), DOWN).intersectObject(level);
const degreesOf = (normal) => (Math.acos(Math.min(normal.y, 1)) * 180) / Math.PI;
const positionsOf = (level) =>
  level.children.map((mesh) => mesh.geometry.attributes.position.array);

function trianglesOf(level) {
  return level.children.flatMap(({ geometry }) => {
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    return Array.from({ length: position.count / 3 }, (_, i) =>
      new Triangle().setFromAttributeAndIndices(position, 3 * i, 3 * i + 1, 3 * i + 2),
    );
  });
}

describe('the course', () => {
  const course = buildCourse();
  const topAt = (x, z) => floorsAt(course, x, z)[0];

  it('is the same every time, and has no degenerate triangle', () => {
    expect(positionsOf(buildCourse())).toEqual(positionsOf(course));
    expect(Math.min(...trianglesOf(course).map((face) => face.getArea()))).toBeGreaterThan(1e-4);
  });

  it('leaves the start and the yard clear, beside a deck 2 m high', () => {
    const random = seededRandom(1);
    for (let i = 0; i < 100; i++) {
      expect(topAt(random(-3, 3), random(-3, 3)).point.y).toBeCloseTo(0, 5);
      expect(topAt(random(8, 18), random(-16, -4)).point.y).toBeCloseTo(0, 5);
      expect(topAt(18.01, random(-16, -4)).point.y).toBeCloseTo(2, 5);
    }
  });

  it.each([
    [4.5, 10],
    [9, 20],
    [13.5, 30],
  ])('has a ramp at x = %d of %d degrees', (x, degrees) => {
    expect(degreesOf(topAt(x, 5).face.normal)).toBeCloseTo(degrees, 3);
  });

  it('has stairs of 17 by 28 cm', () => {
    for (let step = 0; step < 8; step++) {
      for (const into of [0.005, 0.275]) {
        expect(topAt(0, 4 + 0.28 * step + into).point.y).toBeCloseTo(0.17 * (step + 1), 5);
      }
    }
  });

  it('has a bridge to walk over and under', () => {
    const heights = floorsAt(course, -13, -10.2).map((hit) => hit.point.y);
    expect(heights).toEqual([expect.closeTo(2.72), expect.closeTo(0)]);
    const upwards = new Raycaster(new Vector3(-13, 0.1, -10.2), new Vector3(0, 1, 0));
    expect(upwards.intersectObject(course)[0].point.y).toBeCloseTo(2.5);
  });
});

describe('the hills', () => {
  it.each([10, 20, 63.25, 100])('have exactly one floor everywhere in %d m', (size) => {
    const hills = buildHills(size);
    const { min, max } = new Box3().setFromObject(hills);
    expect([-min.x, -min.z, max.x, max.z]).toEqual(Array(4).fill(size / 2));
    expect(floorsAt(hills, 0, 0)[0].point.y).toBeCloseTo(0, 5);
    const random = seededRandom(size);
    for (let i = 0; i < 200; i++) {
      expect(floorsAt(hills, random(min.x, max.x), random(min.z, max.z))).toHaveLength(1);
    }
  });

  it.each([10, 41, 450])('have stairs, but no wall, crack or steep slope in %d m', (size) => {
    const faces = trianglesOf(buildHills(size));
    const openEdges = new Map();
    let [risers, tallest, steepest] = [0, 0, 0];
    for (const face of faces) {
      const corners = [face.a, face.b, face.c];
      const degrees = degreesOf(face.getNormal(new Vector3()));
      if (degrees > 89) {
        const heights = corners.map(({ y }) => y);
        tallest = Math.max(tallest, Math.max(...heights) - Math.min(...heights));
        risers++;
      } else steepest = Math.max(steepest, degrees);
      corners.forEach((from, i) => {
        const to = corners[(i + 1) % 3];
        const key = from.clone().add(to).toArray().join();
        if (!openEdges.delete(key)) openEdges.set(key, [from, to]);
      });
    }
    expect(risers).toBeGreaterThan(size);
    expect(tallest).toBeLessThan(0.171);
    expect(steepest).toBeGreaterThan(3);
    expect(steepest).toBeLessThan(30);
    expect(faces.length).toBeLessThan(100 + 0.7 * size ** 2);
    // Inside the square, an unshared edge can only be where grass meets a terrace's level rim.
    const inside = ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) < size / 2;
    const cracks = [...openEdges.values()].filter(([from, to]) => inside(from) && from.y !== to.y);
    expect(cracks).toEqual([]);
  });

  it('are the same every time', () => {
    expect(positionsOf(buildHills(60))).toEqual(positionsOf(buildHills(60)));
  });

  it.each([9, 451, NaN])('refuse a size of %d', (size) => {
    expect(() => buildHills(size)).toThrow(`from 10 to 450 metres, not ${size}`);
  });
});
