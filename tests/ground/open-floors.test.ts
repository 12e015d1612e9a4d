import { expect, it } from 'vitest';
import { buildGrid } from '../../src/offline/ground/build-grid.ts';
import { findNextFloors } from '../../src/offline/ground/next-floors.ts';
import { findOpenFloors } from '../../src/offline/ground/open-floors.ts';
import { findRimCorners, findRims } from '../../src/offline/ground/rims.ts';
import { STAGED_STRIDE, stageTriangles } from '../../src/offline/ground/staging.ts';
import { surfaceFromCorners } from '../../src/offline/ground/surface.ts';
import { finish } from '../../src/offline/ground/task.ts';

function sorted(corners) {
  const { floors } = finish(stageTriangles([surfaceFromCorners({}, corners)]));
  return [floors, finish(buildGrid(floors, 0.1))] as const;
}

/** Two level triangles, which meet along the diagonal from the lowest x and z to the highest. */
const square = (x, y, z, size) =>
  [
    [0, 0, 1, 0, 1, 1],
    [0, 0, 0, 1, 1, 1],
  ].flatMap((at) => [0, 2, 4].flatMap((i) => [x + size * at[i], y, z + size * at[i + 1]]));

it.each([
  ['steps that only meet', square(10, 0.2, 0, 10), [1, 1, 1, 1]],
  ['a slab over one half', square(7, 0.1, 1, 1), [0, 1, 1, 1]],
  ['a cellar under one half', square(7, -3, 1, 1), [1, 1, 0, 0]],
  ['a rug that is level with it', square(1, 0, 7, 1), [1, 0, 0, 0]],
])('finds the floors with nothing over them, given %s', (_, other, expected) => {
  const corners = Float64Array.from([...square(0, 0, 0, 10), ...other]);
  expect([...finish(findOpenFloors(...sorted(corners)))]).toEqual(expected);
});

it('finds the open floor past each edge, up a step too', () => {
  const corners = Float64Array.from([...square(0, 0, 0, 10), ...square(10, 0.2, 0, 10)]);
  const nextOf = (isOpen) => [
    ...finish(findNextFloors(...sorted(corners), Uint8Array.from(isOpen))),
  ];
  expect(nextOf([1, 1, 1, 1])).toEqual([3, 1, -1, -1, 0, -1, -1, 3, -1, -1, 2, 0]);
  expect(nextOf([1, 0, 1, 1])).toEqual([3, -1, -1, -1, -1, -1, -1, 3, -1, -1, 2, 0]);
});

it('marks every corner that lies on a step or on the outer edge, and no other', () => {
  // Six by six squares, of which the middle four are raised.
  const corners = Array.from({ length: 36 }, (_, i) => {
    const [x, z] = [i % 6, Math.floor(i / 6)];
    return square(x, [x, z].every((at) => at === 2 || at === 3) ? 0.2 : 0, z, 1);
  });
  const [floors, grid] = sorted(Float64Array.from(corners.flat()));
  const next = finish(findNextFloors(floors, grid, new Uint8Array(72).fill(1)));
  const marks = finish(findRimCorners(floors, next, finish(findRims(floors, next))));
  const expected = Array.from(marks, (_, floor) =>
    [0, 1, 2].reduce((bits, corner) => {
      // Staged corners are measured from the level's middle.
      const [x, , z] = floors.subarray(floor * STAGED_STRIDE + 3 * corner);
      const ring = Math.max(Math.abs(x), Math.abs(z));
      return ring === 1 || ring === 3 ? bits | (1 << corner) : bits;
    }, 0),
  );
  expect([...marks]).toEqual(expected);
  expect(expected.filter((bits) => bits === 1 || bits === 2 || bits === 4).length).toBeGreaterThan(
    8,
  );
});
