// three's own mixer and skinning, beside the engine's palette.
import { slotOf } from 'surefoot';
import { AnimationMixer, Box3, LoopOnce, Matrix4, Vector3 } from 'three';
import { loadUnanalysed } from '../../src/assets/load-character.ts';

/** The engine's skinned vertices, in character space. */
export function skinnedVertices(world, entity, { meshes }, every = 1) {
  const { matrices, offset } = world.components.Palette;
  const start = offset[slotOf(world, entity)];
  return meshes.flatMap(({ positions, slots, weights }) =>
    Array.from({ length: Math.ceil(positions.length / 3 / every) }, (_, i) => {
      const vertex = i * every;
      const [x, y, z] = positions.subarray(3 * vertex);
      const point = new Vector3();
      for (let k = 4 * vertex; k < 4 * vertex + 4; k++) {
        const row = (index) => {
          const [a, b, c, d] = matrices.subarray(start + 12 * slots[k] + 4 * index);
          return a * x + b * y + c * z + d;
        };
        point.addScaledVector(new Vector3(row(0), row(1), row(2)), weights[k]);
      }
      return point;
    }),
  );
}

export async function loadWithOracle(file) {
  const { character, normalising, model } = await loadUnanalysed(file);
  const toCharacter = new Matrix4().fromArray(normalising);
  const meshes = [];
  model.scene.traverse((node) => node.isMesh && meshes.push(node));

  const verticesNow = () => {
    model.scene.updateMatrixWorld(true);
    return meshes.flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
        mesh
          .getVertexPosition(i, new Vector3())
          .applyMatrix4(mesh.matrixWorld)
          .applyMatrix4(toCharacter),
      ),
    );
  };
  const rest = verticesNow();
  const size = new Box3().setFromPoints(rest).getSize(new Vector3());

  /** Each part of the mix is a clip's index, a time and a weight. */
  const posed = (mix) => {
    const mixer = new AnimationMixer(model.scene);
    for (const [index, time, weight] of mix) {
      const action = mixer.clipAction(model.animations[index]).setLoop(LoopOnce, 1).play();
      Object.assign(action, { time, weight, paused: true, clampWhenFinished: true });
    }
    mixer.update(0);
    // three leaves keys that were stored as bytes a little off unit length.
    model.scene.traverse((node) => node.quaternion.normalize());
    const vertices = verticesNow();
    mixer.stopAllAction();
    return vertices;
  };
  return { character, posed, rest, size: Math.max(size.x, size.y, size.z) };
}

/** The importer may split and reorder meshes, so vertices are paired by where they rest. */
export function pairUp(ours, theirs, size) {
  const keyOf = (point) => point.toArray().map((value) => Math.round((200 * value) / size));
  const cells = new Map();
  theirs.forEach((point, index) => {
    const key = keyOf(point).join();
    (cells.get(key) ?? cells.set(key, []).get(key)).push(index);
  });
  return ours.map((point) => {
    const [x, y, z] = keyOf(point);
    const around = [-1, 0, 1].flatMap((i) =>
      [-1, 0, 1].flatMap((j) =>
        [-1, 0, 1].flatMap((k) => cells.get([x + i, y + j, z + k].join()) ?? []),
      ),
    );
    return around.filter((index) => theirs[index].distanceTo(point) < 1e-4 * size);
  });
}
