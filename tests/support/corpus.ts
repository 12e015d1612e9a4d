import { join } from 'node:path';

const root = process.env.SUREFOOT_CORPUS;

/** Use with `describe.skipIf(noCorpus)`, so that such tests are reported as skipped. */
export const noCorpus = !root;
export const corpusFile = (path: string) => join(root ?? '', path);
export const QUATERNIUS = corpusFile('quaternius-ual/AnimationLibrary_Godot_Standard.gltf');
