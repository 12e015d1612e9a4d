import { BufferGeometry, Vector3 } from 'three';
import type { Range } from './solids.ts';

/** A paved rectangle with stairs on all four sides, so that it has no wall to get stuck at. */
export interface Terrace {
  readonly x: Range;
  readonly z: Range;
  /** The height of its rim. */
  readonly level: number;
  /** The most risers it may have; a small terrace has fewer. */
  readonly risers: number;
  /** Negative for a sunken court. */
  readonly rise: number;
  readonly tread: number;
}

/** Metres of level paving round the stairs, and at least as much either side of the middle. */
const MARGIN = 0.6;

/** One surface with nothing buried under it: a ray from above and one from below agree. */
export function terraceGeometry(terraces: readonly Terrace[]): BufferGeometry {
  const corners: Vector3[] = [];
  const quad = (a: Vector3, b: Vector3, c: Vector3, d: Vector3): void => {
    corners.push(a, b, c, a, c, d);
  };
  for (const { x, z, level, risers, rise, tread } of terraces) {
    const ring = (inset: number, steps: number): Vector3[] => {
      const y = level + steps * rise;
      return [
        new Vector3(x[0] + inset, y, z[0] + inset),
        new Vector3(x[0] + inset, y, z[1] - inset),
        new Vector3(x[1] - inset, y, z[1] - inset),
        new Vector3(x[1] - inset, y, z[0] + inset),
      ];
    };
    const room = Math.min(x[1] - x[0], z[1] - z[0]) / 2 - 2 * MARGIN;
    const rings = [ring(0, 0)];
    for (let step = 0; step < risers && step * tread <= room; step++) {
      rings.push(ring(MARGIN + step * tread, step), ring(MARGIN + step * tread, step + 1));
    }
    const [a, b, c, d] = rings.reduce((outer, inner) => {
      outer.forEach((corner, i) => quad(corner, outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]));
      return inner;
    });
    quad(a, b, c, d);
  }
  const geometry = new BufferGeometry().setFromPoints(corners);
  geometry.computeVertexNormals();
  return geometry;
}
