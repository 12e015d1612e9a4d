import { existsSync, readFileSync } from 'node:fs';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { box } from '../ground/support.ts';
import { scratchFolder, surefoot, writeLevel } from './support.ts';

const file = scratchFolder();
beforeAll(() => writeLevel(file('floor.glb'), [box([12, 1, 12], [0, -0.5, 0])]));

const bake = (out, zone) =>
  surefoot(
    'bake',
    '--level',
    file('floor.glb'),
    '--path=0,0,-3 0,0,3',
    '--fps=20',
    '--out',
    out,
    '--no-go',
    zone,
  );

describe('surefoot bake --no-go', () => {
  it('goes round the zone and finishes', async () => {
    const { status, stderr } = await bake(file('round.glb'), '-2,-1 1,-1 1,1 -2,1');
    expect(status, stderr).toBe(0);
    const bytes = new Uint8Array(readFileSync(file('round.glb')));
    const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations[0]).play();
    const hips = new Vector3();
    for (let time = 0; time < animations[0].duration; time += 0.05) {
      mixer.setTime(time);
      scene.getObjectByName('hips')!.getWorldPosition(hips);
      expect(Math.abs(hips.z) > 1.1 || hips.x > 1.1).toBe(true);
    }
    expect(Math.hypot(hips.x, hips.z - 3)).toBeLessThan(0.1);
  });

  it.each([
    ['-9,0 9,0 9,1 -9,1', 'the --no-go zone'],
    ['0,0 1,1', '--no-go needs at least 3 points'],
  ])('refuses "%s", and writes nothing', async (zone, message) => {
    const { status, stderr } = await bake(file('none.glb'), zone);
    expect([status !== 0, existsSync(file('none.glb'))]).toEqual([true, false]);
    expect(stderr).toContain(message);
  });
});
