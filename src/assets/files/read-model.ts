import type { Model } from '../model.ts';
import type { Bytes, InputFile, LoadedModel, OnShare } from './source.ts';

type Reader = (file: InputFile, bytes: Bytes) => Promise<Model>;

/** Told apart by content, as names mislead. Each loader is fetched when first needed. */
const READERS: readonly (readonly [RegExp, () => Promise<Reader>])[] = [
  [/^(glTF|\{)/, async () => (await import('./gltf.ts')).readGltf],
];

const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^$/, 'the file is empty'],
  [/^<(!doctype|html|head|body)/i, 'it is a web page, not a model; check the address'],
  [/^version \S+git-lfs/, 'it is a Git LFS pointer, not the model; run "git lfs pull"'],
  [/^PK/, 'it is a ZIP archive; unpack it first'],
  [/^BLENDER/, 'it is a Blender file; export it as glTF'],
];

export function nameOf(input: InputFile | LoadedModel): string {
  return 'scene' in input ? input.scene.name || 'model' : input.name;
}

export async function readModel(input: InputFile | LoadedModel, onShare?: OnShare): Promise<Model> {
  if ('scene' in input) {
    const { scene, animations = scene.animations } = input;
    return { name: nameOf(input), scene, animations, warnings: [] };
  }
  const bytes = await input.read(onShare);
  const start = new TextDecoder().decode(bytes.subarray(0, 1024)).trimStart();
  const reader = READERS.find(([signature]) => signature.test(start))?.[1];
  if (reader) return (await reader())(input, bytes);
  const mistake = MISTAKES.find(([signature]) => signature.test(start))?.[1];
  throw new Error(mistake ?? 'it is not a glTF, GLB, VRM, FBX or BVH file');
}
