// Opens a built three.js page whose frames and clock are stepped by hand.
import type { Browser, Page } from 'playwright-core';
import { PNG } from 'pngjs';

/** Runs in the page before its own scripts. Three tells its devtools of each scene and renderer. */
const HARNESS = `
  let [now, waiting, nextId] = [0, new Map(), 1];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(nextId, callback), nextId++);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.observed = [];
  window.__THREE_DEVTOOLS__ = new EventTarget();
  __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => observed.push(detail));
  window.findScene = () => observed.find((each) => each.isScene && each.children.length > 0);
  window.findRenderer = () => observed.findLast((each) => each.isWebGLRenderer);
  window.isLooping = () => waiting.size > 0;
  window.runFrames = (count, seconds) => {
    for (let frame = 0; frame < count; frame++) {
      const due = [...waiting.values()];
      [now, waiting] = [now + 1000 * seconds, new Map()];
      for (const callback of due) callback(now);
    }
    return findRenderer()?.domElement.toDataURL();
  };`;

export interface ExamplePage {
  readonly page: Page;
  readonly errors: string[];
  /** The paths that it fetched. */
  readonly requests: string[];
  /** Gives the last frame's picture. */
  readonly frames: (count: number, seconds?: number) => Promise<PNG>;
}

export async function openExample(browser: Browser, url: string, setUp = ''): Promise<ExamplePage> {
  const page = await browser.newPage({ viewport: { width: 240, height: 160 } });
  const errors: string[] = [];
  const requests: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('request', (request) => requests.push(new URL(request.url()).pathname));
  await page.addInitScript(HARNESS + setUp);
  await page.goto(url);
  await page.waitForFunction('isLooping()', null, { polling: 50, timeout: 90_000 }).catch(() => {
    throw new Error(`${url} never started. ${errors.join(' ')}`);
  });
  const frames = async (count: number, seconds = 1 / 30): Promise<PNG> => {
    const address = await page.evaluate<string>(`runFrames(${count}, ${seconds})`);
    return PNG.sync.read(Buffer.from(address.split(',')[1], 'base64'));
  };
  return { page, errors, requests, frames };
}

/** The share of the pixels that clearly differ between two pictures. */
export function changedShare(a: PNG, b: PNG): number {
  let changed = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    changed += Number([0, 1, 2].some((i) => Math.abs(a.data[at + i] - b.data[at + i]) > 16));
  }
  return changed / (a.width * a.height);
}
