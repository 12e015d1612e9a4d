// Culling and level of detail are plain arithmetic, so they are tested without a GPU.
import {
  createWorld,
  disposeWorld,
  loadCharacter,
  loadMannequin,
  slotOf,
  spawn,
  update,
} from 'surefoot';
import { CrowdMesh } from 'surefoot/three';
import { OrthographicCamera, PerspectiveCamera, Scene } from 'three';
import { describe, expect, it } from 'vitest';
import { noCorpus, QUATERNIUS } from '../support/corpus.ts';

const renderer = {
  isWebGLRenderer: true,
  shadowMap: { enabled: false },
  getDrawingBufferSize: (size) => size.set(1920, 1080),
  getRenderTarget: () => null,
};

/** Makes the calls that a renderer would, and gives the instances of each draw. */
function render(crowd, camera) {
  crowd.parent.updateMatrixWorld();
  camera.updateMatrixWorld();
  crowd.update(camera);
  return crowd.children
    .filter(({ visible }) => visible)
    .map((mesh) => {
      mesh.onBeforeRender(renderer);
      return mesh.geometry.instanceCount;
    });
}

async function crowdAt(character, positions, options?) {
  const world = await createWorld({ capacity: positions.length });
  for (const position of positions) spawn(world, character, { position, feet: 'off' });
  update(world, 1 / 60);
  const crowd = new CrowdMesh(world, character, options);
  new Scene().add(crowd);
  await crowd.ready;
  return crowd;
}

const wideCamera = () => new PerspectiveCamera(50, 16 / 9, 0.1, 1000);

describe('CrowdMesh', async () => {
  const mannequin = await loadMannequin();

  it('does not flicker between levels at the distance where they change', async () => {
    const crowd = await crowdAt(mannequin, [[0, 0, 0]]);
    const camera = wideCamera();
    const levelAt = (distance) => {
      camera.position.set(0, 1, distance);
      return render(crowd, camera).indexOf(1);
    };
    let changes = 0;
    for (let distance = 2, level = levelAt(distance); distance < 300; distance *= 1.01) {
      if (levelAt(distance) === level) continue;
      expect(levelAt(distance)).toBe(++level);
      expect(levelAt(0.95 * distance)).toBe(level);
      changes++;
    }
    expect(changes).toBeGreaterThan(4);
    expect(levelAt(2)).toBe(0);
  });

  it("follows its own transform, and an orthographic camera's zoom", async () => {
    const crowd = await crowdAt(mannequin, [
      [0, 0, 0],
      [100, 0, 0],
      [101, 0, 0],
    ]);
    const camera = new OrthographicCamera(-3, 3, 3, -3, -10, 10);
    crowd.position.x = -100;
    render(crowd, camera);
    const near = { ...crowd.stats };
    expect(near.drawn).toBe(2);
    camera.zoom = 0.05;
    camera.updateProjectionMatrix();
    render(crowd, camera);
    expect(crowd.stats.triangles).toBeLessThan(near.triangles / 4);
  });

  it('poses a character that has had no tick yet, and draws nothing of a disposed world', async () => {
    const world = await createWorld();
    const entity = spawn(world, mannequin, { position: [0, 0, -5] });
    const crowd = new CrowdMesh(world, mannequin, { pixelError: 0 });
    new Scene().add(crowd);
    expect(render(crowd, wideCamera())).toEqual([1]);
    const { matrices, offset } = world.components.Palette;
    const first = offset[slotOf(world, entity)];
    expect(Math.hypot(...matrices.subarray(first, first + 3))).toBeCloseTo(1);
    disposeWorld(world);
    expect(render(crowd, wideCamera())).toEqual([]);
  });

  it('refuses a pixelError that is no number of pixels', async () => {
    for (const pixelError of [-1, NaN]) {
      await expect(crowdAt(mannequin, [[0, 0, 0]], { pixelError })).rejects.toThrow(/pixelError/);
    }
  });

  it.skipIf(noCorpus)('keeps the reference view under 8 million triangles and 8 MB', async () => {
    const positions = Array.from({ length: 10_000 }, (_, i) => [
      2 * (i % 100) - 99,
      0,
      2 * Math.floor(i / 100) + 1,
    ]);
    const crowd = await crowdAt(await loadCharacter(QUATERNIUS), positions);
    const camera = wideCamera();
    camera.position.set(0, 12, 0);
    camera.lookAt(0, 0, 100);
    render(crowd, camera);
    expect(crowd.stats.drawn).toBeGreaterThan(5000);
    expect(crowd.stats.triangles).toBeLessThan(8e6);
    expect(crowd.stats.uploadedBytes).toBeLessThan(8e6);
  });
});
