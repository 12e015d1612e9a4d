import { BufferAttribute, Texture, type Object3D } from 'three';
import { GLTFLoader, type GLTFParser } from 'three/examples/jsm/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/examples/jsm/loaders/KTX2Loader.js';
import { floatsOf } from '../convert/attributes.ts';
import { messageOf, type Model } from '../model.ts';
import { checkGltf, parentsOf } from './gltf-check.ts';
import { unpackGltf, type GltfJson } from './gltf-json.ts';
import { decodeImage, exposeEncodedImages, warnOfImages, type MissingImages } from './images.ts';
import type { Bytes, InputFile } from './source.ts';

async function readUri(file: InputFile, uri: string): Promise<Bytes> {
  if (!uri.startsWith('data:')) return file.readBeside(uri);
  const text = atob(uri.slice(uri.indexOf(',') + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function labelOf(uri: string | undefined, otherwise: string): string {
  return uri === undefined || uri.startsWith('data:') ? otherwise : uri;
}

/** Has the parser read through `file` alone, so that it fetches nothing by itself. */
function routeReads(
  parser: GLTFParser,
  file: InputFile,
  binary: Bytes | undefined,
  missing: MissingImages,
): void {
  const { buffers = [], images = [] } = parser.json as GltfJson;

  parser.loadBuffer = async (index) => {
    const { uri, byteLength } = buffers[index];
    try {
      const bytes = uri === undefined ? binary : await readUri(file, uri);
      if (!bytes) throw new Error('the file has no binary chunk');
      if (bytes.length < byteLength) {
        throw new Error(`it is cut off at ${bytes.length} of ${byteLength} bytes`);
      }
      return bytes.slice().buffer;
    } catch (cause) {
      const label = labelOf(uri, `buffer ${index}`);
      throw new Error(`it needs "${label}", but ${messageOf(cause)}`, { cause });
    }
  };

  const readImage = async (index: number): Promise<Texture> => {
    const { name, uri, bufferView = -1 } = images[index];
    try {
      const bytes = uri
        ? await readUri(file, uri)
        : new Uint8Array((await parser.getDependency('bufferView', bufferView)) as ArrayBuffer);
      return new Texture(await decodeImage(bytes));
    } catch (error) {
      missing.set(labelOf(uri, name ?? `image ${index}`), messageOf(error));
      throw error;
    }
  };
  const textures: Promise<Texture>[] = [];
  parser.loadImageSource = async (index) => (await (textures[index] ??= readImage(index))).clone();
}

/** The loader normalises the first four weights in place, which loses their share of all eight. */
function keepRawWeights(parser: GLTFParser): void {
  const copies = new Map<object, BufferAttribute>();
  const loadGeometries = parser.loadGeometries.bind(parser);
  parser.loadGeometries = async (primitives) => {
    const geometries = await loadGeometries(primitives);
    for (const geometry of geometries) {
      const weights = geometry.attributes.skinWeight;
      if (!weights || geometry.hasAttribute('weights_0')) continue;
      geometry.setAttribute('weights_0', weights);
      if (!copies.has(weights)) copies.set(weights, new BufferAttribute(floatsOf(weights, 4), 4));
      geometry.setAttribute('skinWeight', copies.get(weights)!);
    }
    return geometries;
  };
}

/** VRM 0 lists its bones, and VRM 1 keys them by name. */
async function vrmBones(parser: GLTFParser): Promise<Model['humanoid']> {
  const { extensions = {}, nodes = [] } = parser.json as GltfJson;
  const table = (extensions.VRMC_vrm ?? extensions.VRMC_vrm_animation)?.humanoid?.humanBones;
  const entries = table
    ? Object.entries(table).map(([bone, entry]) => ({ bone, node: entry?.node }))
    : extensions.VRM?.humanoid?.humanBones;
  if (!Array.isArray(entries)) return undefined;
  const bones: Record<string, Object3D> = {};
  for (const { bone, node } of entries) {
    if (nodes[node]) bones[bone] = (await parser.getDependency('node', node)) as Object3D;
  }
  return bones;
}

/** Leaves one scene, which holds every node that the default one's skins need. */
function keepOneScene(json: GltfJson): void {
  const { nodes = [], scenes = [], skins = [] } = json;
  const parents = parentsOf(json);
  const rootOf = (node: number): number => (parents[node] < 0 ? node : rootOf(parents[node]));
  const roots = new Set((scenes[json.scene ?? 0]?.nodes ?? [...nodes.keys()]).map(rootOf));
  const shown = nodes.filter(({ skin }, node) => skin !== undefined && roots.has(rootOf(node)));
  for (const skin of new Set(shown.map((node) => skins[node.skin!]))) {
    for (const joint of skin.joints) roots.add(rootOf(joint));
  }
  json.scenes = [{ nodes: [...roots] }];
  json.scene = 0;
}

/** Nothing plays morph targets, which are most of an avatar's data and often malformed. */
function dropMorphs({ meshes = [], nodes = [] }: GltfJson): void {
  for (const holder of [...meshes, ...nodes]) delete holder.weights;
  for (const primitive of meshes.flatMap(({ primitives }) => primitives)) delete primitive.targets;
}

export async function readGltf(file: InputFile, bytes: Bytes): Promise<Model> {
  const { json, binary } = unpackGltf(bytes);
  dropMorphs(json);
  checkGltf(json);
  keepOneScene(json);
  const uses = (name: RegExp): boolean => (json.extensionsUsed ?? []).some((it) => name.test(it));
  const missing: MissingImages = new Map();
  const loader = new GLTFLoader().register((parser) => {
    routeReads(parser, file, binary, missing);
    keepRawWeights(parser);
    return { name: 'surefoot' };
  });
  // With a stand-in for their decoder, KTX2 images reach `routeReads` and are left out with a warning.
  loader.setKTX2Loader({} as KTX2Loader);
  if (uses(/_meshopt_/)) {
    loader.setMeshoptDecoder(
      (await import('three/examples/jsm/libs/meshopt_decoder.module.js')).MeshoptDecoder,
    );
  }
  if (uses(/_draco_/))
    loader.setDRACOLoader(await (await import('./draco.ts')).createDracoLoader());
  const { scene, animations, parser } = await loader
    .parseAsync(JSON.stringify(json), '')
    .finally(() => loader.dracoLoader?.dispose());
  exposeEncodedImages(scene);
  const humanoid = await vrmBones(parser);
  return {
    name: file.name,
    scene,
    animations,
    metresPerUnit: 1,
    humanoid,
    warnings: warnOfImages(missing),
  };
}
