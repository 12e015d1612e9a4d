import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

const START = 'scripts/start.mjs';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

describe('npm start', () => {
  it("hands the page a level, and only that file, and passes Vite's options on", async () => {
    const folder = await mkdtemp(join(tmpdir(), 'surefoot '));
    await writeFile(join(folder, '성 1.glb'), 'level');
    await writeFile(join(folder, 'other.glb'), 'other');
    const port = await freePort();
    const options = ['--level', '성 1.glb', '--port', String(port), '--host', '127.0.0.1'];
    const child = spawn(process.execPath, [START, ...options], {
      env: { ...process.env, INIT_CWD: folder },
      stdio: 'ignore',
    });
    onTestFinished(async () => {
      child.kill();
      await rm(folder, { recursive: true });
    });

    const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
    const module = await vi.waitFor(() => get('/src/app/files/files.ts'), {
      timeout: 60_000,
      interval: 300,
    });
    const [url] = /\/@fs\/[^"\\]+%201\.glb/.exec(await module.text());
    expect(await (await get(url)).text()).toBe('level');
    expect((await get(url.replace(/[^/]+$/, 'other.glb'))).status).toBe(403);
  });

  it.each([
    ['--level=nowhere.glb', 'nowhere.glb: there is no such file.'],
    ['--level', '--level: it needs the name of a file.'],
  ])('refuses %s with one message', (option, message) => {
    const { status, stderr } = spawnSync(process.execPath, [START, option], { encoding: 'utf8' });
    expect([status, stderr.trim()]).toEqual([1, message]);
  });
});
