import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, noBrowser } from '../support/browser.ts';
import { corpusFile, noCorpus } from '../support/corpus.ts';
import { rewrite } from './support/rewrite.ts';
import { toFbx } from './support/write-fbx.ts';

describe.skipIf(noBrowser)('importing in a browser', () => {
  let [server, browser, page] = [];
  const requested = [];

  beforeAll(async () => {
    server = await createServer({
      logLevel: 'error',
      cacheDir: '.build/vite-assets',
      server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
      optimizeDeps: { entries: ['src/index.ts'] },
    });
    await server.listen();
    browser = await launchBrowser();
    page = await browser.newPage();
    page.on('request', (request) => requested.push(request.url()));
    await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(`${server.resolvedUrls.local[0]}blank`);
    await page.addScriptTag({
      type: 'module',
      content: "import * as all from '/src/index.ts'; window.surefoot = all;",
    });
    await page.waitForFunction(() => window.surefoot, undefined, { timeout: 90_000 });
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  const drop = (files) =>
    page.evaluate(
      async (entries) => {
        const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
        const dropped = entries.map(([name, text]) => new File([bytesOf(text)], name));
        const { rig, meshes } = await window.surefoot.loadCharacter(dropped);
        return { legs: rig.legs.length, textureWidth: meshes[0].material.map?.image.width };
      },
      Object.entries(files).map(([name, bytes]) => [name, bytes.toString('base64')]),
    );

  it('decodes the textures of an FBX, and fetches no other loader', async () => {
    const model = rewrite({ clips: [] });
    const png = PNG.sync.write(new PNG({ width: 8, height: 8 }));
    expect(await drop({ 'a.fbx': toFbx(model, { texture: png }) })).toEqual({
      legs: 2,
      textureWidth: 8,
    });
    const targa = Buffer.concat([
      Buffer.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 24, 0),
      Buffer.alloc(9),
    ]);
    expect(
      (await drop({ 'b.fbx': toFbx(model, { texture: true }), 'skin.png': targa })).textureWidth,
    ).toBe(3);
    expect(requested.join()).toContain('FBXLoader');
    expect(requested.join()).not.toMatch(/GLTFLoader|BVHLoader|draco|meshopt/i);
  });

  it.skipIf(noCorpus)('decodes Draco and meshopt with no set-up, from its own origin', async () => {
    const read = (folder, ...names) =>
      Object.fromEntries(
        names.map((name) => [name, readFileSync(corpusFile(`${folder}/${name}`))]),
      );
    const parts = ['CesiumMan.gltf', 'CesiumMan_data.bin', 'CesiumMan_img0.jpg'];
    expect(await drop(read('khronos/CesiumMan/glTF-Draco', ...parts))).toEqual({
      legs: 2,
      textureWidth: 1024,
    });
    expect((await drop(read('derived', 'RiggedFigure-meshopt.glb'))).legs).toBe(2);
    expect(requested.filter((url) => !url.includes(server.resolvedUrls.local[0]))).toEqual([]);
  });
});
