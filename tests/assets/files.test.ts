import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { Box3, BoxGeometry, Group, Mesh } from 'three';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { LIMITS } from '../../src/assets/limits.ts';
import { loadCharacter, loadLevel, loadMannequin } from '../../src/index.ts';
import { strayFromWalk } from './support/measure.ts';
import { rewrite } from './support/rewrite.ts';
import { toBvh } from './support/write-bvh.ts';
import { toFbx } from './support/write-fbx.ts';
import { floatsAt, glbFile, packGlb, toGltf } from './support/write-gltf.ts';

const folder = mkdtempSync(join(tmpdir(), 'surefoot-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

const plain = await toGltf(rewrite());
const glb = packGlb(plain);
const png = PNG.sync.write(new PNG({ width: 2, height: 2 }));
const floor = () => ({
  scene: new Group().add(new Mesh(new BoxGeometry(400, 10, 400))),
  animations: [],
});

function save(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

function gltfText(bufferUri, imageUri) {
  const json = structuredClone(plain.json);
  json.buffers[0].uri = bufferUri;
  if (imageUri) {
    Object.assign(json, { images: [{ uri: imageUri }], textures: [{ source: 0 }] });
    json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  }
  return JSON.stringify(json);
}

function edited(edit) {
  const copy = structuredClone(plain);
  edit(copy.json, copy);
  return packGlb(copy);
}

describe('sources', () => {
  const padded = Buffer.concat([Buffer.alloc(3), glb]).subarray(3);
  save('걷는 기사.bin', plain.binary);
  it.each([
    ['a name in capitals', () => save('KNIGHT.GLB', glb)],
    ['a file URL with spaces and Hangul', () => pathToFileURL(save('걷는 기사.glb', glb))],
    [
      'a byte-order mark and encoded URIs',
      () => save('a.gltf', `\ufeff${gltfText(encodeURI('걷는 기사.bin'))}`),
    ],
    [
      'a data URI',
      () =>
        save('b.gltf', gltfText(`data:;base64,${Buffer.from(plain.binary).toString('base64')}`)),
    ],
    ['an ArrayBuffer', () => new Uint8Array(glb).buffer],
    ['a view into a larger buffer', () => padded],
    ['a file with the wrong extension', () => new File([glb], 'knight.fbx')],
    [
      'dropped Files',
      () => [
        new File([plain.binary], 'a b.bin'),
        new File([gltfText('parts/a%20b.bin')], 'a.gltf'),
      ],
    ],
  ])('loads %s', async (_, source) => {
    expect(strayFromWalk(await loadCharacter(source()))).toBeLessThan(0.006);
  });

  it('fetches a URL and the files beside it, and names a failure', async () => {
    const served = {
      '/a/hero.gltf': gltfText('hero.bin', 'skin.png'),
      '/a/hero.bin': plain.binary,
      '/a/skin.png': png,
    };
    const server = createServer(({ url }, response) => {
      const body = served[url.split('?')[0]];
      response.writeHead(body ? 200 : 404).end(body);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const base = `http://127.0.0.1:${server.address().port}/a`;
    try {
      const { name, meshes } = await loadCharacter(`${base}/hero.gltf?v=2`);
      expect(name).toBe('hero');
      expect(meshes[0].material.map.userData).toEqual({
        bytes: new Uint8Array(png),
        mimeType: 'image/png',
      });
      await expect(loadCharacter(`${base}/gone.glb`)).rejects.toThrow(
        'gone.glb: the server answered 404.',
      );
    } finally {
      server.close();
    }
  });

  it('makes no request for a .gltf on disk', async () => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('no network'));
    for (const remote of ['https://models.invalid/a', '//models.invalid/a', 'file:///a']) {
      await expect(loadCharacter(save('c.gltf', gltfText(remote)))).rejects.toThrow(
        'may only use files beside it',
      );
    }
    const { warnings } = await loadCharacter(
      save('d.gltf', gltfText('걷는 기사.bin', 'https://models.invalid/a.png')),
    );
    expect(warnings.join()).toContain('a.png');
    expect(fetch).not.toHaveBeenCalled();
  });

  it('only warns of a missing texture', async () => {
    const { warnings, meshes } = await loadCharacter(
      save('e.gltf', gltfText('걷는 기사.bin', 'skin.png')),
    );
    expect(warnings).toContainEqual(expect.stringMatching(/skin\.png.*no such file/));
    expect(meshes[0].material.map).toBeNull();
  });

  it('picks the level from among dropped files, in the units that it is told', async () => {
    const files = [new File([glb], 'hero.glb'), await glbFile('yard.glb', floor())];
    const level = await loadLevel(files, { units: 'cm', up: '+z' });
    expect(level.name).toBe('yard');
    expect(
      new Box3()
        .setFromObject(level)
        .max.toArray()
        .map((v) => +v.toFixed(3)),
    ).toEqual([2, 2, 0.05]);
    expect((await loadCharacter(files)).name).toBe('hero');
  });
});

describe('bad input', () => {
  const keysOf = (json, part) => json.animations[0].samplers[0][part];
  const chain = (length) =>
    Array.from({ length }, (_, i) => (i + 1 < length ? { children: [i + 1] } : {}));
  const fbx = toFbx(rewrite({ clips: ['walk'] }));

  it.each([
    ['the file is empty', () => ''],
    ['cut off at 5000 of', () => glb.subarray(0, 5000)],
    ['JSON is cut off', () => gltfText('a.bin').slice(0, 300)],
    ['cut off or damaged', () => fbx.subarray(0, 5000)],
    ['cut off or damaged', () => toFbx(rewrite({ clips: [] }), { text: true }).subarray(0, 5000)],
    ['a web page', () => '\n<!DOCTYPE html><html>404</html>'],
    ['Git LFS pointer', () => 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n'],
    ['not a glTF, GLB', () => png],
    ['JSON, but not glTF', () => '{"error":"denied"}'],
    ['needs "gone.bin", but there is no such file', () => gltfText('gone.bin')],
    ['no skinned mesh', async () => packGlb(await toGltf(floor()))],
    [
      'own ancestor',
      () =>
        edited(({ nodes }) =>
          nodes.push({ children: [nodes.length + 1] }, { children: [nodes.length] }),
        ),
    ],
    ['own ancestor', () => edited(({ nodes }) => (nodes[0].children = [0]))],
    ['refers to node 999', () => edited(({ skins }) => (skins[0].joints[3] = 999))],
    ['refers to accessor -1', () => edited(({ meshes }) => (meshes[0].primitives[0].indices = -1))],
    [
      'uses vertex',
      () =>
        edited((json, gltf) =>
          floatsAt(gltf, json.meshes[0].primitives[0].indices).fill(-1.1, 0, 1),
        ),
    ],
    ['uses joint', () => edited(({ skins }) => (skins[0].joints.length = 5))],
    [
      'key that is not a number',
      () => edited((json, gltf) => (floatsAt(gltf, keysOf(json, 'output'))[1] = NaN)),
    ],
    [
      'run backwards',
      () => edited((json, gltf) => (floatsAt(gltf, keysOf(json, 'input'))[1] = 99)),
    ],
    [
      'lasts 31,536,000 seconds, and the limit is 600',
      () => edited((json, gltf) => floatsAt(gltf, keysOf(json, 'input')).fill(31_536_000, 2)),
    ],
    [
      'it unpacks to',
      () =>
        edited(({ accessors }) =>
          accessors.push({ componentType: 5126, type: 'MAT4', count: 1e9 }),
        ),
    ],
    [
      'joints, and the limit is 2,048',
      () => edited(({ skins }) => (skins[0].joints = Array(LIMITS.joints + 1).fill(0))),
    ],
    [
      'levels of nested nodes',
      () => JSON.stringify({ asset: { version: '2.0' }, nodes: chain(5000) }),
    ],
  ])('says "%s"', async (cause, content) => {
    const error = await loadCharacter(save('bad file.glb', await content())).catch(
      (thrown) => thrown,
    );
    expect(error.message).toMatch(/^bad file\.glb: [^\n]+\.$/);
    expect(error.message).toContain(cause);
  });

  it('refuses a huge file, mesh or path before reading it', async () => {
    const huge = Object.defineProperty(new File([glb], 'huge.glb'), 'size', {
      value: LIMITS.fileBytes + 1,
    });
    await expect(loadCharacter(huge)).rejects.toThrow('huge.glb: it has 536,870,913 bytes');
    const dense = rewrite({ clips: [] });
    dense.scene.getObjectByName('body').geometry.setIndex(null).attributes.position.count =
      LIMITS.characterVertices + 1;
    await expect(loadCharacter(dense)).rejects.toThrow('2,000,001 vertices');
    await expect(loadCharacter(folder)).rejects.toThrow('it is not a file');
    await expect(loadCharacter(42)).rejects.toThrow('must be a URL');
  });

  const bvh = toBvh(rewrite({ mesh: false, clips: ['walk'] }));
  it.each([
    ['cut off at frame', bvh.slice(0, -3000)],
    ['cut off before its motion', bvh.slice(0, 300)],
    ['its clip lasts', bvh.replace(/Frames: \d+/, 'Frames: 999999999')],
    ['not a number', bvh.replace(/\S+\n$/, 'nan\n')],
    ['hierarchy is incomplete', bvh.replace('}', '')],
  ])('names the clip file when it says "%s"', async (cause, text) => {
    const loading = loadMannequin({ clips: [new File([text], 'walk.bvh')] });
    await expect(loading).rejects.toThrow(new RegExp(`^walk.bvh: .*${cause}`));
  });

  it('refuses a clip file without animation, and a level without a mesh', async () => {
    await expect(loadMannequin({ clips: [await glbFile('yard.glb', floor())] })).rejects.toThrow(
      'yard.glb: it has no animation',
    );
    await expect(loadLevel(new File([bvh], 'walk.bvh'))).rejects.toThrow(
      'walk.bvh: it has no mesh',
    );
  });
});
