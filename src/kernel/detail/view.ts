// Whether a sphere shows, and how large. Points are from the eye.
import { recordAt, vectorAt } from '../math/memory';
import { most } from '../math/scalar';
import { add, dot, length, times, xOf, yOf, zOf } from '../math/vector';

/** Pixels to the metre for something that touches the lens. */
export const LARGEST: f32 = 1e6;

/** Six planes whose normals point inwards, four to a vector: rows of x, y, z and offset. */
@unmanaged
export class Volume {
  sideX!: v128;
  sideY!: v128;
  sideZ!: v128;
  sideOffset!: v128;
  endX!: v128;
  endY!: v128;
  endZ!: v128;
  endOffset!: v128;
}

@unmanaged
export class View {
  forward!: v128;
  eyeX!: f64;
  eyeY!: f64;
  eyeZ!: f64;
  /** Pixels to the metre: at a metre's distance, if there is perspective. */
  focus!: f32;
  hasPerspective!: bool;
  /** Of the angle to the picture's corner. */
  cornerCosine!: f32;
  /** The camera's Volume, and then the lights'. With none, everyone has full detail. */
  volumes!: usize;
  volumeCount!: i32;
  /** Cleared while a system of the user's works on poses, as it names joints of the whole rig. */
  mayDropJoints!: bool;
}

// inline
function isOutside(rows: usize, point: v128, radius: f32): bool {
  const x = times(vectorAt(rows, 0), f32x4.splat(xOf(point)));
  const y = times(vectorAt(rows, 1), f32x4.splat(yOf(point)));
  const z = times(vectorAt(rows, 2), f32x4.splat(zOf(point)));
  return v128.any_true(f32x4.lt(add(add(x, y), add(z, vectorAt(rows, 3))), f32x4.splat(-radius)));
}

/** The first volume that a sphere touches, or -1. */
// inline
export function volumeTouched(view: View, point: v128, radius: f32): i32 {
  for (let index = 0; index < view.volumeCount; index++) {
    const sides = changetype<usize>(recordAt<Volume>(view.volumes, index));
    const ends = sides + offsetof<Volume>('endX');
    if (!isOutside(sides, point, radius) && !isOutside(ends, point, radius)) return index;
  }
  return -1;
}

/** The most pixels that a metre spans anywhere in a sphere. */
// inline
export function pixelsPerMetre(view: View, point: v128, radius: f32): f32 {
  if (!view.hasPerspective) return view.focus;
  const distance = length(point);
  if (distance <= radius) return LARGEST;
  // A flat picture stretches what lies towards its edges.
  const cosine = most(dot(point, view.forward) / distance, view.cornerCosine);
  return view.focus / ((distance - radius) * cosine * cosine);
}
