// What reaches the GPU, by a copy of the texture that takes only the layers that a renderer would.
import { DirectionalLight, Scene } from 'three';
import { describe, expect, it } from 'vitest';
import { loadCharacter, loadMannequin, update } from '../../src/index.ts';
import { TICK, createCrowd, referenceView } from '../../src/measure/crowd.ts';
import { detailOf } from '../../src/three/detail.ts';
import { CrowdMesh } from '../../src/three/index.ts';
import { stateOf } from '../../src/world/state.ts';
import { QUATERNIUS, noCorpus } from '../support/corpus.ts';

/** Metres from its middle to its edge, of the square in front of the camera in which shadows are cast. */
const SHADOW_REACH = 50;

async function createStage(character, characters, crowd) {
  const world = await createCrowd(character, { characters, crowd, lod: true });
  const { camera } = referenceView(world, characters);
  const sun = new DirectionalLight();
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.target.position.copy(camera.position).setY(0).z += 0.7 * SHADOW_REACH;
  sun.position.set(40, 80, 30).add(sun.target.position);
  const reach = SHADOW_REACH;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  const mesh = new CrowdMesh(world, character);
  const scene = new Scene().add(mesh, sun, sun.target);
  await mesh.ready;
  const renderer = {
    isWebGLRenderer: true,
    properties: {},
    shadowMap: { enabled: true },
    getDrawingBufferSize: (size) => size.set(1920, 1080),
    getRenderTarget: () => null,
  };
  const gpu = { texture: undefined, floats: new Float32Array(0) };
  /** Gives the bytes that it uploads. */
  const draw = (uploads = true) => {
    scene.updateMatrixWorld();
    mesh.update(camera);
    for (const part of mesh.children) {
      part.onBeforeShadow(renderer, part, camera, sun.shadow.camera);
      part.onAfterShadow();
    }
    for (const part of mesh.children) part.onBeforeRender(renderer, scene, camera);
    const texture = mesh.children[0].owner.binding.value;
    const { data, depth } = texture.image;
    if (!uploads) return 0;
    if (texture !== gpu.texture)
      Object.assign(gpu, { texture, floats: new Float32Array(data.length) });
    const each = data.length / depth;
    for (const layer of texture.layerUpdates)
      gpu.floats.set(data.subarray(layer * each, (layer + 1) * each), layer * each);
    const bytes = 4 * each * texture.layerUpdates.size;
    texture.clearLayerUpdates();
    return bytes;
  };
  return { world, camera, mesh, renderer, gpu, draw };
}

/** Reads the main pass's records as the shaders do. Gives how many have bones that are not their character's. */
function countWrong({ world, mesh, gpu: { floats } }, levels) {
  const { Transform, Palette } = world.components;
  const { position: origin } = mesh.children[0];
  const keyOf = (x, z) => `${Math.fround(x)} ${Math.fround(z)}`;
  const slots = new Map(
    Array.from(Transform.x, (x, slot) => [keyOf(x - origin.x, Transform.z[slot] - origin.z), slot]),
  );
  let wrong = 0;
  for (const { level, geometry } of mesh.children) {
    const [first, , stride] = floats.subarray(4 * level);
    for (let instance = 0; instance < geometry.instanceCount; instance++) {
      const record = 4 * (first + instance * stride);
      const own = Palette.offset[slots.get(keyOf(floats[record], floats[record + 2]))];
      const differs = (slot, bone) =>
        Palette.matrices
          .subarray(own + 12 * slot, own + 12 * slot + 12)
          .some((value, i) => value !== floats[4 * floats[record + 8] + 12 * bone + i]);
      if (levels[level].slots.some(differs)) wrong++;
    }
  }
  return wrong;
}

describe('a crowd with a view', () => {
  it('has every palette on the GPU, though the camera moves, frames are dropped and the context is lost', async () => {
    const mannequin = await loadMannequin();
    const stage = await createStage(mannequin, 400, 'game');
    const { world, camera, mesh, renderer, gpu, draw } = stage;
    const detail = detailOf(mannequin);
    const levels = [detail.full, ...(await detail.simpler())];
    Object.assign(stateOf(world).viewing.view, { camera });
    const bytes = [];
    for (let frame = 0; frame < 150; frame++) {
      camera.position.z = -40 - 180 * Math.min(frame / 40, 1, (150 - frame) / 30);
      camera.updateMatrixWorld();
      update(world, TICK);
      if (frame === 80) {
        renderer.properties = {};
        gpu.floats.fill(0);
      }
      const isDropped = frame % 11 === 5;
      bytes.push(draw(!isDropped));
      if (!isDropped && frame % 4 === 0) expect(countWrong(stage, levels)).toBe(0);
    }
    expect(mesh.stats.drawn).toBe(400);
    expect(bytes[79]).toBeLessThan(0.6 * bytes[80]);
  });

  it.skipIf(noCorpus).each(['walk', 'game'])(
    'uploads at most 3 MB a frame in the reference view, with shadows, from 10 KB a character: %s',
    async (crowd) => {
      const { world, mesh, draw } = await createStage(
        await loadCharacter(QUATERNIUS),
        10_000,
        crowd,
      );
      for (let tick = 0; tick < 100; tick++) update(world, TICK);
      expect(stateOf(world).heap.usedBytes).toBeLessThan(10_000 * 10_000);
      const bytes = Array.from({ length: 120 }, () => (update(world, TICK), draw()));
      expect(mesh.stats).toMatchObject({ uploadedBytes: bytes.at(-1) });
      expect(Math.min(mesh.stats.drawn / 5000, mesh.stats.casting / 1000)).toBeGreaterThan(1);
      expect(Math.max(...bytes.slice(20))).toBeLessThan(3e6);
    },
  );
});
