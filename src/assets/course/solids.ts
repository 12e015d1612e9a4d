import {
  BufferGeometry,
  Triangle,
  ExtrudeGeometry,
  Mesh,
  MeshStandardMaterial,
  Shape,
  Vector2,
} from 'three';

export type Range = readonly [from: number, to: number];
/** A stretch of a solid's top, seen from the side: how far it goes on, and how far up. */
export type Stretch = readonly [run: number, rise: number];

/** Solids reach under the ground, so that their undersides never coincide with it. */
const FOOTING = -0.1;

export function levelMesh(name: string, geometry: BufferGeometry, color: number): Mesh {
  const vertexColors = geometry.hasAttribute('color');
  const mesh = new Mesh(
    geometry,
    new MeshStandardMaterial({ color, vertexColors, roughness: 0.9 }),
  );
  mesh.name = name;
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Risers with a tread between each two; a negative `rise` goes down. */
export function flight(risers: number, rise: number, tread: number): Stretch[] {
  return Array.from({ length: 2 * risers - 1 }, (_, i) => (i % 2 ? [tread, 0] : [0, rise]));
}

export function slope(degrees: number, rise: number): Stretch {
  return [Math.abs(rise) / Math.tan((degrees * Math.PI) / 180), rise];
}

export interface Placement {
  /** The axis that the top runs along, and where on that axis it starts. */
  readonly along: 'x' | 'z';
  readonly start: number;
  /** Its extent on the other level axis. */
  readonly across: Range;
  /** The height of the underside, for a solid that is off the ground. */
  readonly base?: number;
}

/** The corners of even stairs lie on one line, so their sides get triangles of no area. */
function withoutSlivers({ attributes: { position } }: BufferGeometry): BufferGeometry {
  const faces = Array.from({ length: position.count / 3 }, (_, i) =>
    new Triangle().setFromAttributeAndIndices(position, 3 * i, 3 * i + 1, 3 * i + 2),
  );
  const kept = faces.filter((face) => face.getArea() > 1e-5);
  const geometry = new BufferGeometry().setFromPoints(kept.flatMap(({ a, b, c }) => [a, b, c]));
  geometry.computeVertexNormals();
  return geometry;
}

/** A closed solid whose top starts at its base and follows `top`. */
export function solid(place: Placement, top: readonly Stretch[]): BufferGeometry {
  const { along, start, across, base } = place;
  const cursor = new Vector2(start, base ?? 0);
  const outline = [
    cursor.clone(),
    ...top.map(([run, rise]) => cursor.add({ x: run, y: rise }).clone()),
  ];
  outline.push(new Vector2(cursor.x, base ?? FOOTING));
  if (base === undefined) outline.push(new Vector2(start, FOOTING));
  const depth = across[1] - across[0];
  const geometry = withoutSlivers(
    new ExtrudeGeometry(new Shape(outline), { depth, bevelEnabled: false }),
  );
  return along === 'x'
    ? geometry.translate(0, 0, across[0])
    : geometry.rotateY(-Math.PI / 2).translate(across[1], 0, 0);
}

export function block(x: Range, z: Range, height: number, base?: number): BufferGeometry {
  return solid({ along: 'x', start: x[0], across: z, base }, [
    [0, height],
    [x[1] - x[0], 0],
  ]);
}
