import { GLTFExporter } from 'three/examples/jsm/exporters/GLTFExporter.js';
import { unpackGltf } from '../../../src/assets/files/gltf-json.ts';

// The exporter reads its own output through this browser class.
globalThis.FileReader ??= class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
};

/** The JSON and binary of a model, for a test to edit. */
export async function toGltf({ scene, animations }) {
  const glb = await new GLTFExporter().parseAsync(scene, { binary: true, trs: true, animations });
  const { json, binary } = unpackGltf(new Uint8Array(glb));
  return { json, binary: binary.slice() };
}

export function packGlb({ json, binary }) {
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from('glTF'),
    words(2, 28 + padded.length + binary.length, padded.length),
    Buffer.from('JSON'),
    padded,
    words(binary.length),
    Buffer.from('BIN\0'),
    binary,
  ]);
}

export const glbFile = async (name, model, edit = () => {}) => {
  const gltf = await toGltf(model);
  edit(gltf);
  return new File([packGlb(gltf)], name);
};

/** A live view of a float accessor. */
export function floatsAt({ json, binary }, index) {
  const { bufferView, byteOffset = 0 } = json.accessors[index];
  const view = json.bufferViews[bufferView];
  return new Float32Array(
    binary.buffer,
    view.byteOffset + byteOffset,
    (view.byteLength - byteOffset) / 4,
  );
}
