import { readFile } from 'node:fs/promises';
import { BoxGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { buildMannequin } from '../../src/assets/mannequin/index.ts';
import { glbFile } from '../assets/support/write-gltf.ts';
import { noBrowser } from '../support/browser.ts';
import { openSite } from '../support/site.ts';
import { drop, figure, frames, openApp, playerPosition, walkUntil } from './app-driver.ts';

const SYSTEMS = [
  'input',
  'locomotion',
  'sampling',
  'blending',
  'raycast',
  'ik-solve',
  'smoothing',
  'skinning-upload',
  'debug-draw',
];

function slab(side, height) {
  const mesh = new Mesh(new BoxGeometry(side, 1, side), new MeshStandardMaterial());
  mesh.position.y = height - 0.5;
  return { scene: new Group().add(mesh), animations: [] };
}

describe.skipIf(noBrowser)('the app', () => {
  let site, page;
  beforeAll(async () => void (site = await openSite('index.html')));
  afterAll(() => site?.close());
  afterEach(async () => {
    await page.close();
    expect(page.errors).toEqual([]);
  });

  const notices = (kind) => page.locator(`.notice.${kind} p`).allTextContents();
  const press = (label) => page.getByText(label, { exact: true }).dispatchEvent('click');
  async function exported(label) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(label)]);
    return JSON.parse(await readFile(await download.path(), 'utf8'));
  }

  it('walks the player up the stairs by keys, and measures less slide with planted feet', async () => {
    page = await openApp(site, '?feet=off');
    const heading = await page.evaluate('app.scene.play.camera.placement.heading');
    const slides = [];
    for (const mode of ['off', 'planted']) {
      await page.waitForFunction(
        (mode) => location.search.includes('feet=off') === (mode === 'off'),
        mode,
      );
      const [x, y, z] = await walkUntil(page, 'KeyW', 'z > 6.6');
      // After the reset, the dog comes down the stairs to meet it, and may brush it aside.
      expect(Math.abs(x - z * Math.tan(heading))).toBeLessThan(mode === 'off' ? 0.1 : 0.5);
      expect(y).toBeCloseTo(8 * 0.17, 1);
      slides.push(await figure(page, 'Foot slide'));
      await page.keyboard.press('KeyR');
      await page.keyboard.press('KeyF');
    }
    expect(slides[1]).toBeLessThan(slides[0] / 2);
  });

  it('pauses, steps, flies the free camera, and keeps its state in the URL', async () => {
    page = await openApp(site, '?paused=1&joints=1&speed=fast');
    expect(await notices('error')).toEqual([expect.stringMatching(/^speed=fast was ignored/)]);
    await page.keyboard.down('ArrowUp');
    await frames(page, 3);
    expect(await playerPosition(page)).toEqual([0, 0, 0]);
    await press('Reset');
    for (let step = 0; step < 5; step++) await page.keyboard.press('Period');
    await frames(page, 8);
    await page.keyboard.up('ArrowUp');
    const stepped = await playerPosition(page);
    expect(Math.hypot(...stepped)).toBeGreaterThan(0);
    expect((await exported('Export JSON')).ticks).toBe(5);

    const height = () => page.evaluate('app.stage.camera.position.y');
    const before = await height();
    await page.keyboard.press('KeyC');
    await page.keyboard.down('KeyE');
    await frames(page, 5);
    expect(await height()).toBeGreaterThan(before + 0.2);
    expect(await playerPosition(page)).toEqual(stepped);

    await page.keyboard.press('KeyM');
    const state = Object.fromEntries(new URL(page.url()).searchParams);
    expect(state).toMatchObject({
      scene: 'playground',
      paused: '1',
      joints: '1',
      camera: 'free',
      speed: '0.2',
    });
  });

  it('runs a crowd, counts it, and exports its profile and a trace', async () => {
    page = await openApp(site, '?scene=crowd&count=40&profiler=1&lod=0&threads=1');
    await frames(page, 5);
    expect(await figure(page, 'Simulated')).toBe(40);
    expect(await figure(page, 'IK-solved')).toBe(40);
    expect(await figure(page, 'Drawn')).toBeGreaterThan(5);
    const profile = await exported('Export JSON');
    // The app adds systems of its own.
    const names = profile.systems.map(({ name }) => name);
    expect(names.filter((name) => SYSTEMS.includes(name))).toEqual(SYSTEMS);
    expect(await page.locator('#profiler td:first-child').allTextContents()).toEqual([
      ...names,
      'Whole tick',
      'Drawing, CPU',
      'Drawing, GPU',
    ]);
    expect(profile.drawing.max).toBeGreaterThan(0);
    const { traceEvents } = await exported('Export trace');
    expect(traceEvents.map(({ name }) => name)).toEqual(expect.arrayContaining(SYSTEMS));
  });

  it('takes a character, clips and a level in one drop, and carries on past bad files', async () => {
    page = await openApp(site, '');
    const mannequin = buildMannequin();
    const name = '<img src=x> hero';
    await drop(page, [
      await glbFile('deck.glb', slab(20, 3)),
      await glbFile(`${name}.glb`, { ...mannequin, animations: [] }),
      await glbFile('moves.glb', {
        ...mannequin,
        animations: mannequin.animations.filter((clip) => clip.name === 'wave'),
      }),
    ]);
    await page.getByText(`${name} is now the character`).waitFor({ state: 'attached' });
    expect((await playerPosition(page))[1]).toBeCloseTo(3, 2);

    await drop(page, [
      new File(['<!doctype html>'], 'page.glb'),
      new File([], 'empty.glb'),
      await glbFile('crate.glb', slab(1, 0)),
    ]);
    await page.locator('.notice.error').nth(2).waitFor({ state: 'attached' });
    expect(await notices('error')).toEqual([
      expect.stringMatching(/^page\.glb: .*(HTML|web page)/),
      expect.stringMatching(/^empty\.glb: .*empty/),
      expect.stringMatching(/^crate\.glb: .*no skinned mesh/),
    ]);
    await walkUntil(page, 'ArrowUp', 'z > 0.5');

    await press('Inspect the character');
    const dialog = page.locator('dialog');
    expect(await dialog.locator('h2').textContent()).toBe(name);
    expect(await dialog.textContent()).toMatch(/1\.\d\d m tall.*leftUpperLeg.*walk.*m\/s.*wave/s);
    expect(await page.locator('dialog img, #notices img').count()).toBe(0);
  });

  it('leaves out the parts of a level that are named as not solid', async () => {
    page = await openApp(site, '?ignore=Water');
    const [deck, water] = [slab(20, -3), slab(20, 0.5)];
    water.scene.name = 'Water';
    deck.scene.add(water.scene);
    await drop(page, [await glbFile('deck.glb', deck)]);
    await page.getByText('deck.glb is now the level').waitFor({ state: 'attached' });
    expect((await playerPosition(page))[1]).toBeCloseTo(-3, 2);
  });

  it.each(['surefoot', 'three.js'])('benchmarks %s, and exports the result', async (engine) => {
    page = await openApp(
      site,
      `?scene=benchmark&most=10&seconds=0.1&threads=2&crowd=game&engine=${engine}`,
    );
    await page.locator('.verdict[data-done]').waitFor({ state: 'attached' });
    await page.getByLabel('Shadows').evaluate((box) => box.click());
    const { finished, settings, hardware, steps } = await exported('Export result');
    expect(finished).toBe(true);
    expect(settings).toMatchObject({ engine, character: 'mannequin', shadows: false });
    expect(settings.crowd).toBe(engine === 'surefoot' ? 'game' : 'walk');
    // Ten characters are too few to share out.
    expect(settings).toMatchObject({ threads: 1, threadsAskedFor: 2 });
    expect(hardware.graphics).toMatch(/^WebGL 2, ./);
    expect(steps[0]).toMatchObject({ count: 10, simulated: 10, drawn: 10 });
    expect(steps[0].tick.mean).toBeGreaterThan(0);
    expect(steps[0].systems.map(({ name }) => name)).toEqual(engine === 'surefoot' ? SYSTEMS : []);
  });

  it('marks a benchmark that is exported before its end', async () => {
    page = await openApp(site, '?scene=benchmark&paused=1&threads=2');
    const { finished, steps, settings } = await exported('Export result');
    expect([finished, steps, settings.threads]).toEqual([false, [], null]);
  });
});
