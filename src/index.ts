export type { Character } from './rig/character.ts';
export { groundFromMesh } from './assets/ground-from-mesh.ts';
export { groundFromHeight } from './ground/ground-from-height.ts';
export type { Ground } from './ground/ground.ts';
