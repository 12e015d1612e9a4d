import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { noBrowser } from '../support/browser.ts';
import { openSite, WEBGPU_FLAGS } from '../support/site.ts';

describe.skipIf(noBrowser)('drawing', () => {
  let site, page;
  beforeAll(async () => {
    site = await openSite('tests/browser/pages/drawing.html', WEBGPU_FLAGS);
    page = await site.open();
    await page.waitForFunction(() => window.cases);
  });
  afterAll(() => site?.close());
  afterEach(() => expect(page.errors.splice(0)).toEqual([]));

  const run = (name, ...values) =>
    page.evaluate(([name, values]) => window.cases[name](...values), [name, values]);

  function expectSamePicture({ shown, wrong }, allowed = 0) {
    expect(shown).toBeGreaterThan(100);
    expect(wrong).toBeLessThanOrEqual(allowed * shown);
  }

  describe.each(['webgl', 'webgpu'])('under %s', (kind) => {
    it.each(['directional', 'point'])(
      'matches ordinary SkinnedMeshes and their shadows in a %s light',
      async (light) => {
        expectSamePicture(await run('lit', kind, light), 0.01);
      },
    );

    it('takes a custom material, follows changes to it, and leaves it fit for other meshes', async () => {
      expectSamePicture(await run('ownMaterial', kind), 0.01);
    });

    it('draws a body thrown to the edge of the view', async () => {
      expectSamePicture(await run('thrownBody', kind));
    });

    it("culls character by character, 200 m from the mesh's origin", async () => {
      const result = await run('farFromMeshOrigin', kind);
      expectSamePicture(result);
      expect(result).toMatchObject({ drawn: 2, casting: 2 });
    });

    it.each(['directional', 'point'])(
      'keeps the shadow that a %s light casts from off screen',
      async (light) => {
        const result = await run('shadowFromOffScreen', kind, light);
        expectSamePicture(result);
        expect(result).toMatchObject({ drawn: 0, casting: 1 });
      },
    );

    it('draws the same picture 10 km out', async () => {
      expectSamePicture(await run('tenKilometresOut', kind), 0.02);
    });

    it('uploads only those in view, and needs no more draws for hundreds', async () => {
      const { few, many, culledBytes, ...pictures } = await run('growingTexture', kind);
      expectSamePicture(pictures);
      expect(many.calls).toBe(few.calls);
      expect(culledBytes).toBe(few.bytes);
      expect(many.bytes).toBeGreaterThan(50 * few.bytes);
    });

    it('keeps every simpler mesh within two pixels of the full one', async () => {
      const views = await run('levelsOfDetail', kind);
      for (const { gap } of views) expect(gap).toBeLessThan(2);
      expect(views.at(-1).triangles).toBeLessThan(views[0].triangles / 3);
    });

    it('draws joints as red spheres, and bones as strips of constant width', async () => {
      const { joints, red, near, far, off } = await run('debugMarks', kind);
      expect(joints).toBeGreaterThan(40);
      expect(red).toBe(joints);
      // At twice the distance they are half as long; were they half as wide too, the ratio would be 4.
      expect(near / far).toBeGreaterThan(1.7);
      expect(near / far).toBeLessThan(2.5);
      expect(off).toBe(0);
    });

    it('frees its geometries and textures', async () => {
      const { before, during, after } = await run('disposal', kind);
      expect(during[0]).toBeGreaterThan(before[0]);
      expect(after).toEqual(before);
    });
  });

  it('skins a ShaderMaterial that knows nothing of skinning', async () => {
    expectSamePicture(await run('bareShader', 'webgl'));
  });

  it('draws the same picture after the WebGL context is lost and restored', async () => {
    expectSamePicture(await run('lostContext', 'webgl'));
  });
});
