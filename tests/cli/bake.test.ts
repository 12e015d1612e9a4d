import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, Box3, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { box } from '../ground/support.ts';
import { corpusFile, noCorpus } from '../support/corpus.ts';
import { scratchFolder, surefoot, writeLevel } from './support.ts';

const file = scratchFolder();
const level = `--level=${file('two floors.glb')}`;

beforeAll(() =>
  writeLevel(file('two floors.glb'), [
    box([20, 1, 20], [0, -0.5, 0]),
    box([20, 0.2, 20], [0, 2.9, 0]),
    box([20, 3, 0.2], [0, 1.4, 6]),
  ]),
);

async function bake(...args) {
  const run = await surefoot('bake', level, '--out', file('walk.glb'), ...args);
  expect(run.status, run.stderr).toBe(0);
  const bytes = new Uint8Array(readFileSync(file('walk.glb')));
  const { issues } = await validateBytes(bytes);
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  return bytes;
}

describe('surefoot bake', () => {
  it.each([
    [300, true],
    [25, false],
  ])('records a hit of %d N·s, and the rest of the walk', async (impulse, falls) => {
    const bytes = await bake('--path=0,0,0 0,0,3', '--fps=30', `--hit=1.5:${impulse},0,0`);
    const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations[0]).play();
    const hips = Array.from({ length: Math.floor(animations[0].duration * 10) }, (_, i) => {
      mixer.setTime(i / 10);
      return scene.getObjectByName('hips').getWorldPosition(new Vector3());
    });
    expect(hips.some(({ y }) => y < 0.35)).toBe(falls);
    expect(hips[17].x - hips[15].x).toBeGreaterThan(falls ? 0.4 : 0.02);
    expect(hips.at(-1).distanceTo(new Vector3(0, 0.95, 3))).toBeLessThan(0.15);
  });

  it('refuses a hit that is not a time and an impulse', async () => {
    const run = await surefoot(
      'bake',
      level,
      '--path=0,0,0 0,0,3',
      '--hit=1,300,0,0',
      '--out',
      file('x.glb'),
    );
    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(/--hit must be a time and an impulse/);
  });

  it.each([
    ['baked', 0],
    ['rapier', 3],
  ])('records a walk on %s ground, on the floor at y = %d', async (ground, y) => {
    const path = `-2,${y},0 1,${y},0 1,${y},3`;
    const bytes = await bake('--path', path, '--fps=30', '--speed=1.2', `--ground=${ground}`);
    const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
    const bounds = () => (scene.updateMatrixWorld(true), new Box3().setFromObject(scene, true));
    expect([bounds().min.y, bounds().max.y]).toEqual([
      expect.closeTo(0, 1),
      expect.closeTo(1.8, 1),
    ]);

    expect(animations).toHaveLength(1);
    const [{ duration }] = animations;
    expect(duration).toBeGreaterThan(6);
    expect(duration).toBeLessThan(9);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations[0]).play();
    for (const [time, x, z] of [
      [0, -2, 0],
      [0.5, -2, 0],
      [duration - 0.9, 1, 3],
    ]) {
      mixer.setTime(time);
      const middle = bounds().getCenter(new Vector3());
      expect(Math.hypot(middle.x - x, middle.z - z)).toBeLessThan(0.25);
      expect(bounds().min.y).toBeCloseTo(y, 1);
    }
  });

  it.skipIf(noCorpus)('writes a valid file of a textured character with rigid parts', async () => {
    const knight = readdirSync(corpusFile(''), { recursive: true }).find((name) =>
      name.endsWith('Knight.glb'),
    );
    const { info } = await validateBytes(await bake(corpusFile(knight), '--path=0,0,0 0,0,1'));
    expect(info).toMatchObject({ hasTextures: true, hasSkins: true, animationCount: 1 });
  });

  it.each([
    [['--path=0,0,0'], /--path needs at least 2 points/],
    [['--path=0,0,0 1,,2'], /--path has "1,,2"/],
    [['--path=0,0,0 50,0,0'], /--path has the point 50,0,0.*two floors\.glb/],
    [['--path=0,0,4 0,0,8', '--fps=20'], /--path cannot be walked.* at 0,0,5\./],
    [['--path=0,0,0 1,0,0', '--fps=fast'], /--fps must be a number/],
    [['--path=0,0,0 1,0,0', 'absent.glb'], /absent\.glb.*no such file/],
    [['--path=0,0,0 1,0,0', '--out', file('two floors.glb')], /also an input/],
    [['--path=0,0,0 1,0,0', '--out', file('no/walk.glb')], /folder does not exist/],
  ])('refuses %j in one line, and leaves the output alone', async (args, message) => {
    writeFileSync(file('walk.glb'), 'earlier work');
    const { status, stdout, stderr } = await surefoot(
      'bake',
      level,
      '--out',
      file('walk.glb'),
      ...args,
    );
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr.split('\n').filter((line) => line && !line.endsWith('%'))).toEqual([
      expect.stringMatching(message),
    ]);
    expect(readFileSync(file('walk.glb'), 'utf8')).toBe('earlier work');
    expect(readdirSync(file()).sort()).toEqual(['two floors.glb', 'walk.glb']);
  });
});
