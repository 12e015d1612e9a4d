export type { Character } from './rig/character.ts';
