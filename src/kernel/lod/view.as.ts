// Whether spheres show, and how large, four at a time. Points are in metres from the eye.
import { stores } from '../../components/stores.as';
import { atLeast, isOver, max, min, safeDivide, select, splat, square } from '../math/lanes.as';
import { itemAt, recordAt } from '../math/memory.as';
import { TINY } from '../math/scalar.as';
import { SoaVector, dot, length, soa, splatVector } from '../math/soa-vector.as';
import { scatter } from '../math/transpose.as';
import { add, divide, subtract, times, xOf, yOf, zOf } from '../math/vector.as';
import { VOLUME_PLANES } from './constants.as';

/** Pixels to the metre for something that touches the lens. */
export const LARGEST: f32 = 1e6;

/** A plane's normal, which points inwards, and its offset. */
@unmanaged
export class Plane {
  x!: f32;
  y!: f32;
  z!: f32;
  offset!: f32;
}

/** The camera and the lights, written before each tick's pose systems. */
@unmanaged
export class View {
  forward!: v128;
  /** In the world. */
  eyeX!: f64;
  eyeY!: f64;
  eyeZ!: f64;
  /** Pixels to the metre: at a metre's distance, if there is perspective. */
  focalLength!: f32;
  hasPerspective!: bool;
  /** False unless the pose systems are the built-in ones, and all of them. */
  sharesPalettes!: bool;
  /** Of the angle to the picture's corner. */
  cornerCosine!: f32;
  /** `VOLUME_PLANES` Planes for the camera, and then for each light. With none, LOD is off. */
  volumes!: usize;
  volumeCount!: i32;
}

/** A mask of the spheres that touch one volume. */
// inline
export function touchesVolume(view: View, volume: i32, centre: SoaVector, radius: v128): v128 {
  let depth = splat(Infinity);
  for (let index = 0; index < VOLUME_PLANES; index++) {
    const plane = recordAt<Plane>(view.volumes, volume * VOLUME_PLANES + index);
    const normal = soa(splat(plane.x), splat(plane.y), splat(plane.z));
    depth = min(depth, add(dot(normal, centre), splat(plane.offset)));
  }
  return f32x4.ge(depth, f32x4.neg(radius));
}

/** A mask of the spheres that would touch one volume if they went on and on in a direction. */
// inline
export function sweepsInto(
  view: View,
  volume: i32,
  centre: SoaVector,
  radius: v128,
  direction: v128,
): v128 {
  let entry = splat(0);
  let exit = splat(Infinity);
  for (let index = 0; index < VOLUME_PLANES; index++) {
    const plane = recordAt<Plane>(view.volumes, volume * VOLUME_PLANES + index);
    const normal = soa(splat(plane.x), splat(plane.y), splat(plane.z));
    const depth = add(add(dot(normal, centre), splat(plane.offset)), radius);
    const rate: f32 =
      plane.x * xOf(direction) + plane.y * yOf(direction) + plane.z * zOf(direction);
    const crossing = divide(depth, -copysign<f32>(abs<f32>(rate) + TINY, rate));
    if (copysign<f32>(1, rate) > 0) entry = max(entry, crossing);
    else exit = min(exit, crossing);
  }
  return f32x4.le(entry, exit);
}

/** The most pixels that a metre spans anywhere in each sphere. */
// inline
export function pixelsPerMetre(view: View, centre: SoaVector, radius: v128): v128 {
  if (!view.hasPerspective) return splat(view.focalLength);
  const distance = length(centre);
  const nearest = subtract(distance, radius);
  // A flat picture stretches what lies towards its edges.
  const cosine = atLeast(
    safeDivide(dot(centre, splatVector(view.forward)), distance),
    view.cornerCosine,
  );
  const size = safeDivide(splat(view.focalLength), times(nearest, square(cosine)));
  return select(isOver(nearest, 0), size, splat(LARGEST));
}

/** The roots of four slots. */
// inline
export function fromEye(view: View, a: i32, b: i32, c: i32, d: i32): SoaVector {
  return soa(
    offsetsOf(stores.x, a, b, c, d, view.eyeX),
    offsetsOf(stores.y, a, b, c, d, view.eyeY),
    offsetsOf(stores.z, a, b, c, d, view.eyeZ),
  );
}

// inline
function offsetsOf(array: usize, a: i32, b: i32, c: i32, d: i32, from: f64): v128 {
  const first = f64x2.sub(f64x2(itemAt<f64>(array, a), itemAt<f64>(array, b)), f64x2.splat(from));
  const last = f64x2.sub(f64x2(itemAt<f64>(array, c), itemAt<f64>(array, d)), f64x2.splat(from));
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(last), 0, 2);
}

// inline
export function floatsOf(array: usize, a: i32, b: i32, c: i32, d: i32): v128 {
  return f32x4(
    itemAt<f32>(array, a),
    itemAt<f32>(array, b),
    itemAt<f32>(array, c),
    itemAt<f32>(array, d),
  );
}

// inline
export function setFloats(array: usize, a: i32, b: i32, c: i32, d: i32, values: v128): void {
  scatter(array + 4 * a, array + 4 * b, array + 4 * c, array + 4 * d, values);
}
