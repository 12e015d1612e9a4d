import { DataArrayTexture, FloatType } from 'three';
import { TEXEL_BYTES, TEXEL_FLOATS } from './record-layout.ts';

// The run of texels that record-layout.ts describes is folded into rows and layers.
export const ROW_SHIFT = 7;
export const ROW_TEXELS = 1 << ROW_SHIFT;

// Layers are the one part of a texture that both renderers can upload alone. Every device has this many.
const LAYERS = 256;

const sumOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value);

/** The textures that a crowd's next draw reads. It has the shape of a shader uniform. */
export interface PaletteBinding {
  value: DataArrayTexture | null;
  /** Last frame's, for motion vectors. */
  previous: DataArrayTexture | null;
}

export function createTexture(rows: number, columns = ROW_TEXELS): DataArrayTexture {
  const data = new Float32Array(columns * rows * LAYERS * TEXEL_FLOATS);
  const texture = new DataArrayTexture(data, columns, rows, LAYERS);
  texture.type = FloatType;
  texture.needsUpdate = true;
  return texture;
}

/** A run of texels, of which only the parts that have been written are uploaded. */
export class PaletteTexture {
  /** Replaced when its size changes. */
  value = this.create(1);
  /** False once a renderer has uploaded all of it, as older WebGPURenderers always do. */
  uploadsLayers = true;
  private readonly written = new Set<number>();

  /** Of the layers that have been written to since `beginFrame`. */
  get writtenBytes(): number {
    return this.written.size * this.layerTexels * TEXEL_BYTES;
  }

  get layerTexels(): number {
    return this.value.image.height * ROW_TEXELS;
  }

  /**
   * Makes it just large enough to give each part whole layers, as a shared layer would be uploaded for
   * both. Gives each part's texels, whose contents are undefined. The first takes those that are left over.
   */
  resize(parts: readonly number[]): number[] {
    const rows = Math.ceil(sumOf(parts) / ((LAYERS - parts.length) * ROW_TEXELS));
    if (rows !== this.value.image.height) {
      this.value.dispose();
      this.value = this.create(rows);
    }
    const { layerTexels } = this;
    const others = parts.slice(1).map((texels) => Math.ceil(texels / layerTexels) * layerTexels);
    return [LAYERS * layerTexels - sumOf(others), ...others];
  }

  /** Layers that were written but never drawn with stay marked, as later frames rely on them. */
  beginFrame(): void {
    this.written.clear();
    this.value.needsUpdate = true;
  }

  /** Copies `count` texels from an address in `memory`. */
  write(texel: number, memory: Float32Array, address: number, count: number): void {
    if (count === 0) return;
    const { value, layerTexels } = this;
    const floats = memory.subarray(address / 4, address / 4 + count * TEXEL_FLOATS);
    (value.image.data as Float32Array).set(floats, texel * TEXEL_FLOATS);
    for (
      let layer = Math.floor(texel / layerTexels);
      layer * layerTexels < texel + count;
      layer++
    ) {
      value.addLayerUpdate(layer);
      this.written.add(layer);
    }
  }

  dispose(): void {
    this.value.dispose();
  }

  private create(rows: number): DataArrayTexture {
    const texture = createTexture(rows);
    // A renderer that uploads by layers clears the marks.
    texture.onUpdate = () => (this.uploadsLayers &&= texture.layerUpdates.size === 0);
    return texture;
  }
}
