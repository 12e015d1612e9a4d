export type { Character } from './rig/character.ts';
export { groundFromMesh } from './assets/ground-from-mesh.ts';
export { groundFromHeight } from './ground/ground-from-height.ts';
export type { Ground } from './ground/ground.ts';
export type { ModelSource } from './assets/files/source.ts';
export { loadCharacter, loadMannequin, type CharacterOptions } from './assets/load-character.ts';
export { loadLevel, type LevelOptions } from './assets/load-level.ts';
export { inspectCharacter, type CharacterReport } from './assets/inspect-character.ts';
export { buildCourse, buildHills } from './assets/course/index.ts';
