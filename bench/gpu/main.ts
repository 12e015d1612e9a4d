// npm run bench:gpu -- [CHARACTER [CLIPS...]]
// Times whole frames of a game's crowd in Chromium, and leaves a picture of each in .build/gpu.
import { mkdirSync, writeFileSync } from 'node:fs';
import { readArguments } from '../../src/cli/command.ts';
import { onPage } from '../browser.ts';
import { usualFiles } from '../character.ts';
import { count, markdownTable } from '../markdown.ts';
import type { FrameTimes } from './page.ts';

const FRAMES = 300;
const PICTURES = '.build/gpu';
/** Without a display, Chromium draws in software unless it is told otherwise. */
const FLAGS = ['--enable-gpu', '--ignore-gpu-blocklist', '--enable-unsafe-webgpu'];
const LINUX_FLAGS = ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface'];

const median = (values: readonly number[]): string =>
  values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(1);

function columnsOf({ frames }: FrameTimes): string[] {
  const parts = [0, 1, 2].map((part) => median(frames.map((frame) => frame[part])));
  return [...parts, median(frames.map(([tick, render, wait]) => tick + render + wait))];
}

const files = usualFiles(readArguments({}, process.argv.slice(2)).files);
const flags = process.platform === 'linux' ? [...FLAGS, ...LINUX_FLAGS] : FLAGS;
const rows = [['Renderer', 'Threads', 'Tick', 'Render', 'Wait', 'Frame']];
mkdirSync(PICTURES, { recursive: true });
for (const renderer of ['WebGL', 'WebGPU'] as const) {
  for (const threads of [1, 2, 4]) {
    const result = await onPage({ page: 'bench/gpu/page.html', files, flags }, (page, addresses) =>
      page.evaluate((asked) => timeFrames(asked), {
        files: addresses,
        renderer,
        threads,
        frames: FRAMES,
      }),
    );
    rows.push([renderer, String(threads), ...columnsOf(result)]);
    if (threads > 1) continue;
    const { device, version, stats, picture } = result;
    writeFileSync(`${PICTURES}/${renderer}.png`, picture.split(',')[1], 'base64');
    console.log(
      `${renderer} in Chromium ${version} on ${device}: ${count(stats.drawn)} drawn, ` +
        `${count(stats.casting)} casting, ${count(stats.triangles)} triangles, ${count(stats.uploadedBytes)} bytes uploaded`,
    );
  }
}
console.log(`\n${markdownTable(rows)}`);
