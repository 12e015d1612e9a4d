import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** The first `width` numbers of some or all elements, whether interleaved, quantised or plain. */
export function floatsOf(attribute: Attribute, width: number, only?: Uint32Array): Float32Array {
  const count = only?.length ?? attribute.count;
  const floats = new Float32Array(count * width);
  const lanes = Math.min(width, attribute.itemSize);
  for (let element = 0; element < count; element++) {
    for (let lane = 0; lane < lanes; lane++) {
      floats[element * width + lane] = attribute.getComponent(only?.[element] ?? element, lane);
    }
  }
  return floats;
}

export function allFinite(values: ArrayLike<number>): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

/** Throws unless every corner of every triangle is a vertex with a finite position. */
export function checkGeometry(name: string, geometry: BufferGeometry): void {
  const { position } = geometry.attributes;
  if (!allFinite(position.array) && !allFinite(floatsOf(position, 3))) {
    throw new Error(`the mesh "${name}" has a vertex whose position is not a number`);
  }
  for (const index of geometry.index?.array ?? []) {
    if (!Number.isInteger(index) || index < 0 || index >= position.count) {
      throw new Error(`the mesh "${name}" uses vertex ${index}, but has ${position.count}`);
    }
  }
}
