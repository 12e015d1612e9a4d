import { describe, expect, it } from 'vitest';
import { groundFromMesh } from '../../src/index.ts';
import { seededRandom } from '../support/random.ts';
import { box, queriesOn } from './support.ts';

const near = (point) => point.map((value) => expect.closeTo(value, 2));
const among = (...meshes) => queriesOn(groundFromMesh([box([99, 1, 99], [0, -0.5, 0]), ...meshes]));

describe('a cylinder among walls', () => {
  it('slides along one, and is free away from it', async () => {
    const { slide } = await among(box([0.01, 3, 20], [2.005, 1.5, 0]));
    expect(slide([0, 0, 0], [4, 3])).toEqual(near([1.7, 0, 3]));
    expect(slide([1.7, 0, 0], [-4, 3])).toEqual(near([-2.3, 0, 3]));
  });

  it('passes over a step and under a lintel, but not through a narrow gap', async () => {
    const posts = [box([1, 3, 1], [0.75, 1.5, 9]), box([1, 3, 1], [-0.75, 1.5, 9])];
    const { slide } = await among(
      box([9, 0.3, 1], [0, 0.15, 2]),
      box([9, 1, 1], [0, 2.4, 4]),
      ...posts,
    );
    expect(slide([0, 0, 0], [0, 6])).toEqual(near([0, 0, 6]));
    expect(slide([0, 0, 6], [0, 6])[2]).toBeLessThan(8.5);
  });

  it('leaves a wall that it starts in without a jump', async () => {
    const { slide } = await among(box([1, 3, 20], [2.5, 1.5, 0]));
    expect(slide([1.9, 0, 0], [0, 0])).toEqual([1.9, 0, 0]);
    for (const motion of [
      [0.02, 0],
      [0, 0.02],
      [-0.02, 0],
    ]) {
      const [x, , z] = slide([1.9, 0, 0], motion);
      expect(x).toBeLessThan(1.9);
      expect(Math.hypot(x - 1.9, z)).toBeLessThan(0.0201);
    }
  });

  it('never leaves a room with sharp corners, at any speed', async () => {
    const sides = [0, 2.9, 4.6];
    const { slide } = await among(
      ...sides.map((turn) =>
        box([90, 3, 0.001], [2 * Math.sin(turn), 1.5, 2 * Math.cos(turn)], turn),
      ),
    );
    const random = seededRandom(1);
    let [point, travelled] = [[0, 0, 0], 0];
    for (let i = 0; i < 3000; i++) {
      const reach = 10 ** random(-2, 1.5);
      const next = slide(point, [random(-reach, reach), random(-reach, reach)]);
      travelled += Math.hypot(next[0] - point[0], next[2] - point[2]);
      point = next;
      const outmost = Math.max(
        ...sides.map((turn) => point[0] * Math.sin(turn) + point[2] * Math.cos(turn)),
      );
      expect(outmost).toBeLessThan(2 - 0.29);
    }
    expect(travelled).toBeGreaterThan(1000);
  });
});
