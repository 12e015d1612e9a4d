import { createWorld, groundFromMesh, loadCharacter, moveTo, spawn, update } from 'surefoot';
import { CrowdMesh } from 'surefoot/three';
import type { Object3D, Scene } from 'three';

export async function addGuard(scene: Scene, level: Object3D): Promise<(dt: number) => void> {
  const world = await createWorld({ capacity: 10_000, ground: groundFromMesh(level) });
  const knight = await loadCharacter('knight.glb', { clips: ['walk.fbx', 'run.fbx'] });
  scene.add(new CrowdMesh(world, knight));

  const guard = spawn(world, knight, { position: [0, 0, 0] });
  moveTo(world, guard, [4, 0, 9]);
  return (dt) => update(world, dt); // call it once a frame
}
