import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  MathUtils,
  type Object3D,
} from 'three';
import { scatter } from './scatter.ts';
import { levelMesh, type Range } from './solids.ts';
import { terraceGeometry, type Terrace } from './terraces.ts';

const SMALLEST = 10;
const LARGEST = 450;
/** Metres between the grass's vertices. Terraces fill whole cells, so that no crack opens. */
const CELL = 2;
/** The land is divided into square plots, most of which hold a terrace. */
const PLOT = 24;
/** Puts the origin on the rim of the first terrace. */
const PLOT_SHIFT_Z = 4;
/** Metres over which a hill levels out towards a terrace; it ends inside the plot. */
const BANK = 6;
const VALLEY = new Color(0x6f9c62);
const SUMMIT = new Color(0xb4c284);

function waves(x: number, z: number): number {
  return (
    2 * Math.sin(0.047 * x + 0.021 * z + 0.6) * Math.cos(0.052 * z - 0.017 * x - 0.9) +
    0.65 * Math.sin(0.13 * x - 0.06 * z + 2) +
    0.35 * Math.sin(0.08 * x + 0.19 * z) +
    0.12 * Math.sin(0.41 * x + 1) * Math.sin(0.37 * z)
  );
}

function hillHeight(x: number, z: number): number {
  return waves(x, z) - waves(0, PLOT_SHIFT_Z);
}

/** The terrace of a plot, cut down to lie within `limit` of the origin on both axes. */
function planTerrace(column: number, row: number, limit: number): Terrace | undefined {
  const first = column === 0 && row === 0;
  const chance = (salt: number): number => (first ? 0.25 : scatter(column, row, salt));
  const extent = (centre: number, salt: number): Range => [
    Math.max(centre - (chance(salt) < 0.5 ? 4 : 6), -limit),
    Math.min(centre + (chance(salt + 1) < 0.5 ? 4 : 6), limit),
  ];
  const [centreX, centreZ] = [column * PLOT, row * PLOT + PLOT_SHIFT_Z];
  const [x, z] = [extent(centreX, 0), extent(centreZ, 2)];
  if (chance(4) > 0.85 || Math.min(x[1] - x[0], z[1] - z[0]) < 2 * CELL) return undefined;
  const [rise, tread] = chance(5) < 0.6 ? [0.17, 0.3] : [0.14, 0.42];
  return {
    x,
    z,
    level: hillHeight(centreX, centreZ),
    risers: 5 + Math.floor(6 * chance(6)),
    rise: chance(7) < 0.7 ? rise : -rise,
    tread,
  };
}

function distanceTo({ x: [west, east], z: [south, north] }: Terrace, x: number, z: number): number {
  return Math.hypot(Math.max(west - x, 0, x - east), Math.max(south - z, 0, z - north));
}

/** Vertices lie where the `lines` on x cross those on z. Cells under a terrace are left out. */
function grassGeometry(
  lines: readonly number[],
  terraceNear: (x: number, z: number) => Terrace | undefined,
): BufferGeometry {
  const positions: number[] = [];
  const colours: number[] = [];
  const indices: number[] = [];
  const colour = new Color();
  lines.forEach((z, row) => {
    lines.forEach((x, column) => {
      const terrace = terraceNear(x, z);
      const near = terrace ? Math.max(1 - distanceTo(terrace, x, z) / BANK, 0) : 0;
      const y = MathUtils.lerp(hillHeight(x, z), terrace?.level ?? 0, near);
      positions.push(x, y, z);
      colour.lerpColors(VALLEY, SUMMIT, MathUtils.smoothstep(y, -5.5, 2));
      colours.push(colour.r, colour.g, colour.b);

      if (row === 0 || column === 0) return;
      const [middleX, middleZ] = [(x + lines[column - 1]) / 2, (z + lines[row - 1]) / 2];
      if (terrace && distanceTo(terrace, middleX, middleZ) === 0) return;
      const here = row * lines.length + column;
      const behind = here - lines.length;
      indices.push(behind - 1, here - 1, here, behind - 1, here, behind);
    });
  });
  const geometry = new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colours, 3));
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * A level for crowds: a square of rolling hills with stepped terraces, `size` metres (10 to 450)
 * a side and centred on the origin, where the ground is at y = 0. Every point of it has exactly
 * one floor, and there are no walls.
 */
export function buildHills(size: number): Object3D {
  if (!(size >= SMALLEST && size <= LARGEST)) {
    throw new RangeError(
      `The hills' size must be from ${SMALLEST} to ${LARGEST} metres, not ${size}.`,
    );
  }
  const half = size / 2;
  // The outermost cells take up the remainder, and are never slivers.
  const cells = Math.floor((half - 0.5) / CELL);
  const inner = Array.from({ length: 2 * cells + 1 }, (_, i) => (i - cells) * CELL);

  const plots = new Map<string, Terrace | undefined>();
  const terraceNear = (x: number, z: number): Terrace | undefined => {
    const [column, row] = [Math.round(x / PLOT), Math.round((z - PLOT_SHIFT_Z) / PLOT)];
    const key = `${column} ${row}`;
    if (!plots.has(key)) plots.set(key, planTerrace(column, row, cells * CELL));
    return plots.get(key);
  };
  const grass = grassGeometry([-half, ...inner, half], terraceNear);
  const terraces = [...plots.values()].filter((terrace) => terrace !== undefined);

  const hills = new Group().add(
    levelMesh('grass', grass, 0xffffff),
    levelMesh('terraces', terraceGeometry(terraces), 0xd9c7a8),
  );
  hills.name = 'hills';
  return hills;
}
