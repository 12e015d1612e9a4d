// Courses are one side-on outline, drawn out sideways, so that the exact clearance is easy to know.
import { groundFromMesh } from 'surefoot';
import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { seededRandom } from '../support/random.ts';

export const LIMITS = {
  flat: { skate: 15, sink: 8, air: 2, rock: 8, legJolt: 3.5, hipJolt: 0.5 },
  slope: { skate: 15, sink: 10, air: 3, rock: 10, legJolt: 4.5, hipJolt: 0.7 },
  stairs: { skate: 25, sink: 15, air: 3, legJolt: 5, hipJolt: 0.8 },
};

/** Each piece is a run and a rise; a riser has no run. */
export const level = (run) => [[run, 0]];
export const slope = (run, degrees) => [[run, run * Math.tan((degrees * Math.PI) / 180)]];
export const flight = (steps, rise = 0.17, tread = 0.28) =>
  Array.from({ length: steps }, () => [
    [0, rise],
    [tread, 0],
  ]).flat();

/** The outline starts at `origin` and runs along `heading`; the path crosses it at `slant`. */
export function courseOf(
  pieces,
  { heading = 0, slant = 0, origin = [0, 0, 0], speed, halfWidth = 30 } = {},
) {
  const outline = [[-3, 0]];
  for (const [run, rise] of [[3, 0], ...pieces, [3, 0]]) {
    outline.push([outline.at(-1)[0] + run, outline.at(-1)[1] + rise]);
  }
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const local = (along, y, aside) => [along * sin + aside * cos, y, along * cos - aside * sin];
  const corners = outline.slice(1).flatMap((to, i) => {
    const [a, b] = [-halfWidth, halfWidth].map((aside) => local(...outline[i], aside));
    const [c, d] = [-halfWidth, halfWidth].map((aside) => local(...to, aside));
    return [a, c, b, b, c, d].flat();
  });
  const mesh = new Mesh(new BufferGeometry());
  mesh.geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners), 3));
  mesh.position.fromArray(origin);

  const heightAt = (along) => {
    const next = Math.max(
      1,
      outline.findIndex(([at]) => at > along),
    );
    const [[from, low], [to, high]] = [outline[next - 1], outline[next]];
    return low + ((high - low) * (along - from)) / (to - from);
  };
  const pointAt = (along, aside = 0) =>
    local(along, heightAt(along), aside).map((value, axis) => value + origin[axis]);
  const clearance = (point) => {
    const along = (point[0] - origin[0]) * sin + (point[2] - origin[2]) * cos;
    const y = point[1] - origin[1];
    if (y >= heightAt(along)) return y - heightAt(along);
    const depths = outline.slice(1).map(([to, high], i) => {
      const [from, low] = outline[i];
      const [run, rise] = [to - from, high - low];
      const share = ((along - from) * run + (y - low) * rise) / (run * run + rise * rise);
      const nearest = Math.min(Math.max(share, 0), 1);
      return Math.hypot(along - from - nearest * run, y - low - nearest * rise);
    });
    return -Math.min(...depths);
  };
  const length = outline.at(-2)[0];
  const path = [pointAt(0), pointAt(length, length * Math.tan(slant))];
  return { mesh, ground: groundFromMesh(mesh), clearance, pointAt, path, speed };
}

export const RAMP = [...level(2), ...slope(3, 20), ...level(1.5), ...slope(3, -20), ...level(2)];
export const STAIRS = [...level(2), ...flight(6), ...level(1.5), ...flight(6, -0.17), ...level(2)];

/** Slopes to 30 degrees, or uneven steps to 22 cm and kerbs, any way round and far from the origin. */
export function randomCourse(seed, kind) {
  const random = seededRandom(seed);
  const way = () => (random() < 0.5 ? -1 : 1);
  const piece = () => {
    if (kind === 'slope') return slope(random(1.5, 3.5), way() * random(8, 30));
    if (random() < 0.25) return flight(1, way() * random(0.05, 0.2), 0.3);
    const [up, isEven] = [way(), random() < 0.5];
    const step = () => flight(1, up * random(0.1, 0.22), random(0.27, 0.42));
    const first = step();
    return Array.from({ length: Math.floor(random(3, 8)) }, () => (isEven ? first : step())).flat();
  };
  const pieces = [0, 1, 2].flatMap(() => [...level(random(0.8, 2.2)), ...piece()]);
  return courseOf([...pieces, ...level(1.5)], {
    heading: random(-Math.PI, Math.PI),
    slant: random() < 0.5 ? 0 : random(-0.8, 0.8),
    origin: [random(-1000, 1000), random(-50, 50), random(-1000, 1000)],
    speed: random(0.5, 1.8),
  });
}
