import type { Object3D } from 'three';
import { checkGeometry } from './convert/attributes.ts';
import { isMesh, listNodes, spelledName } from './convert/nodes.ts';
import { nameOf, readModel } from './files/read-model.ts';
import { openSource, type ModelSource } from './files/source.ts';
import { checkLimit } from './limits.ts';
import { blaming } from './model.ts';

/** Loads a level, to draw and to pass to `groundFromMesh`. */
export async function loadLevel(source: ModelSource): Promise<Object3D> {
  const [input] = openSource(source);
  return blaming(nameOf(input), async () => {
    const { scene } = await readModel(input);
    const meshes = listNodes(scene).filter(isMesh);
    if (meshes.length === 0) throw new Error('it has no mesh to walk on');
    const counts = meshes.map(({ geometry }) => geometry.attributes.position.count);
    checkLimit(
      'levelVertices',
      counts.reduce((sum, count) => sum + count),
    );
    for (const mesh of meshes) checkGeometry(spelledName(mesh), mesh.geometry);
    scene.updateMatrixWorld(true);
    return scene;
  });
}
