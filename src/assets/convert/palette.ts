// Fits every skin and rigid part into one palette, with as few slots as their bind poses allow.
import { Matrix4 } from 'three';
import { MATRIX_STRIDE, type Rig } from '../../rig/rig.ts';
import { allFinite } from './attributes.ts';

/** A joint, and the matrix from a mesh's own space to that joint's. */
export interface Binding {
  readonly joint: number;
  readonly inverseBind: Matrix4;
}

export interface Palette {
  /** Each joint's transform at rest. */
  readonly rest: readonly Matrix4[];
  /** The joints' own slots come first, and are empty until a mesh claims them. */
  readonly slots: (Binding | undefined)[];
}

export function createPalette(rest: readonly Matrix4[]): Palette {
  return { rest, slots: rest.map(() => undefined) };
}

function invertible(matrix: Matrix4): boolean {
  const size = matrix.getMaxScaleOnAxis();
  return size > 1e-12 && Math.abs(matrix.determinant()) > 1e-9 * size ** 3;
}

/** Whether two matrices move the points of a mesh of this size to the same places. */
function alike(a: Matrix4, b: Matrix4, size: number): boolean {
  const tolerance = 2e-5 * a.getMaxScaleOnAxis();
  return a.elements.every(
    (value, i) => Math.abs(value - b.elements[i]) <= tolerance * (i < 12 ? 1 : size),
  );
}

/** The matrix from a mesh's own space to the shared one, in which claimed slots fit it too. */
function toSharedSpace({ slots, rest }: Palette, bindings: readonly Binding[]): Matrix4 {
  const usable = bindings.filter(({ inverseBind }) => invertible(inverseBind));
  const { joint, inverseBind } = usable.find((b) => slots[b.joint]) ?? usable[0] ?? bindings[0];
  const bind = slots[joint]?.inverseBind.clone().invert() ?? rest[joint].clone();
  return invertible(bind.multiply(inverseBind)) ? bind : new Matrix4();
}

/** Gives each binding a slot. The mesh's vertices must then be moved by `toShared`. */
export function claimSlots(
  palette: Palette,
  bindings: readonly Binding[],
  meshSize: number,
): { slots: number[]; toShared: Matrix4 } {
  if (!bindings.every(({ inverseBind }) => allFinite(inverseBind.elements.map(Math.fround)))) {
    throw new Error('a bind matrix is not a number');
  }
  const toShared = toSharedSpace(palette, bindings);
  const fromShared = toShared.clone().invert();
  const size = meshSize * toShared.getMaxScaleOnAxis();
  const slots = bindings.map((binding) => {
    const { joint } = binding;
    const inverseBind = binding.inverseBind.clone().multiply(fromShared);
    if (invertible(inverseBind)) palette.slots[joint] ??= { joint, inverseBind };
    const slot = palette.slots.findIndex(
      (claimed) => claimed?.joint === joint && alike(inverseBind, claimed.inverseBind, size),
    );
    return slot >= 0 ? slot : palette.slots.push({ joint, inverseBind }) - 1;
  });
  return { slots, toShared };
}

/** A joint that no mesh uses is bound where it rests. */
export function finishPalette({ slots, rest }: Palette): Pick<Rig, 'slotJoints' | 'inverseBinds'> {
  const inverseBinds = new Float32Array(slots.length * MATRIX_STRIDE);
  const slotJoints = Int32Array.from(slots, (binding, slot) => {
    const matrix =
      binding?.inverseBind ??
      (invertible(rest[slot]) ? rest[slot].clone().invert() : new Matrix4());
    matrix.toArray(inverseBinds, slot * MATRIX_STRIDE);
    return binding?.joint ?? slot;
  });
  return { slotJoints, inverseBinds };
}
