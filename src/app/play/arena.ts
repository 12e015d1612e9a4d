import { createWorld, groundFromMesh, readCounts, type Character, type World } from 'surefoot';
import { CrowdMesh } from 'surefoot/three';
import type { Object3D, Vector3 } from 'three';
import type { Scene } from '../shell/scene.ts';
import { disposeMeshes, withGrid } from '../stage/grid.ts';
import { Terrain } from './terrain.ts';

/** A level, drawn and in a Rapier world. */
export interface Grounds {
  readonly scene: Scene;
  readonly level: Object3D;
  /** False when the level is the visitor's own. */
  readonly builtIn: boolean;
  readonly terrain: Terrain;
  /** A place to stand. */
  readonly start: Vector3;
}

/** A world on a level, drawn. */
export interface Arena extends Grounds {
  readonly world: World;
  readonly crowd: CrowdMesh;
}

export interface ArenaOptions {
  readonly capacity: number;
  /** Whether distant characters are posed and drawn more cheaply. */
  readonly lod: boolean;
}

/** A strong tint would spoil such a character's own colours. */
export function isTextured({ meshes }: Character): boolean {
  return meshes.some(({ material }) => 'map' in material && material.map);
}

/** Uses the visitor's level, or else builds one. */
export function layGrounds(scene: Scene, buildLevel: () => Object3D): Grounds {
  const brought = scene.content.level;
  // A copy, so that the scene that is still running keeps its level.
  const level = brought?.clone() ?? withGrid(buildLevel(), scene.shell.stage.smooth);
  scene.root.add(level);
  scene.onEnd(() => disposeMeshes(level));
  const terrain = new Terrain(level);
  scene.onEnd(() => terrain.physics.free());
  const start = terrain.findStart();
  if (!start)
    throw new Error(
      `${level.name}: it has no floor with room to stand on. Is it in metres, with +Y up?`,
    );
  return { scene, level, builtIn: !brought, terrain, start };
}

export async function createArena(
  grounds: Grounds,
  { capacity, lod }: ArenaOptions,
): Promise<Arena> {
  const { scene, level } = grounds;
  const world = await createWorld({ capacity, ground: groundFromMesh(level) });
  scene.world = world;
  const { renderer } = scene.shell.stage;
  const pixelError = lod ? undefined : 0;
  const crowd = scene.show(new CrowdMesh(world, scene.content.character, { renderer, pixelError }));
  await crowd.ready;
  scene.counts = () => ({ ...readCounts(world), drawn: crowd.stats.drawn });
  return { ...grounds, world, crowd };
}
