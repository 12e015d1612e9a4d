import { DataArrayTexture, FloatType } from 'three';
import { MOST_LEVELS } from './detail.ts';

// The texture is one long run of RGBA texels, folded into rows and layers:
//   a header texel for each level: the first record of the main pass, the first record of the
//     shadow pass, and the texels in one record;
//   then a record for each character: [x, y, z, scale * cos(heading)], [r, g, b, scale * sin(heading)],
//     and three rows for each of its level's bones.
export const TEXEL_FLOATS = 4;
export const HEADER_TEXELS = MOST_LEVELS;
export const PLACEMENT_TEXELS = 2;
export const BONE_TEXELS = 3;
export const ROW_SHIFT = 9;
export const ROW_TEXELS = 1 << ROW_SHIFT;

// Layers are the one part of a texture that both renderers can upload alone, and they keep the
// height far below any device's limit.
const LAYERS = 64;

function createTexture(rows: number): DataArrayTexture {
  const data = new Float32Array(ROW_TEXELS * rows * LAYERS * TEXEL_FLOATS);
  const texture = new DataArrayTexture(data, ROW_TEXELS, rows, LAYERS);
  texture.type = FloatType;
  texture.needsUpdate = true;
  return texture;
}

/** The packed palettes of one crowd. It has the shape of a shader uniform. */
export class PaletteTexture {
  /** Replaced when it grows. */
  value = createTexture(1);

  /** Makes room for `texels`, marks them for upload, and returns the floats to fill. */
  reserve(texels: number): Float32Array {
    let rows = this.value.image.height;
    while (rows * ROW_TEXELS * LAYERS < texels) rows *= 2;
    if (rows > this.value.image.height) {
      this.value.dispose();
      this.value = createTexture(rows);
    }
    this.value.clearLayerUpdates();
    for (let layer = 0; layer * rows * ROW_TEXELS < texels; layer++)
      this.value.addLayerUpdate(layer);
    this.value.needsUpdate = true;
    return this.value.image.data as Float32Array;
  }

  /** What the last `reserve` marked, until it is uploaded. */
  get pendingBytes(): number {
    return (this.value.layerUpdates.size * this.value.image.data!.byteLength) / LAYERS;
  }

  dispose(): void {
    this.value.dispose();
  }
}
