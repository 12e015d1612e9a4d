// Draws frames of a clip side by side, with three's own mixer, so that motion can be judged by eye.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build, type Rolldown } from 'vite';
import { launchBrowser } from '../tests/support/browser.ts';
import type { SheetOptions } from './contact-sheet-page.ts';

const HELP = `npx tsx scripts/contact-sheet.ts FILE|mannequin [options]
  --clip NAME      default: the first
  --level FILE     a glTF or GLB; the side view also draws its section under the pelvis
  --from S --to S  default: the whole clip
  --frames N       default: 12
  --columns N      default: 6
  --view NAME      side (default), front or three-quarter, relative to the way it travels
  --focus NAME     body (default), feet or head
  --out FILE.png   default: .build/contact-sheet.png`;

// Every request is answered from disk, so nothing listens here.
const ORIGIN = 'http://localhost';

function oneOf<Choice extends string>(name: string, value: string, choices: Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (!choice) throw new Error(`--${name} must be one of ${choices.join(', ')}, not "${value}".`);
  return choice;
}

function atLeast(name: string, text: string, least: number): number {
  const value = Number(text);
  if (Number.isFinite(value) && value >= least) return value;
  throw new Error(`--${name} must be a number from ${least} up, not "${text}".`);
}

function addressOf(file: string): string {
  if (!existsSync(file)) throw new Error(`${file} does not exist.`);
  return ORIGIN + pathToFileURL(resolve(file)).pathname;
}

async function bundlePage(): Promise<string> {
  const entry = fileURLToPath(new URL('contact-sheet-page.ts', import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, lib: { entry, formats: ['es'] } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

async function renderSheet(options: SheetOptions): Promise<Buffer> {
  const body = await bundlePage();
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.route('**/*', (route) => {
      const { origin, pathname } = new URL(route.request().url());
      if (origin !== ORIGIN) return route.abort();
      if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: '' });
      if (pathname === '/page.js') return route.fulfill({ contentType: 'text/javascript', body });
      const path = fileURLToPath(`file://${pathname}`);
      return route.fulfill(existsSync(path) ? { path } : { status: 404 });
    });
    await page.goto(ORIGIN);
    const picture = await page.evaluate<string>(
      `import('/page.js').then((page) => page.drawSheet(${JSON.stringify(options)}))`,
    );
    return Buffer.from(picture.slice(picture.indexOf(',') + 1), 'base64');
  } finally {
    await browser.close();
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      clip: { type: 'string' },
      level: { type: 'string' },
      from: { type: 'string', default: '0' },
      to: { type: 'string' },
      frames: { type: 'string', default: '12' },
      columns: { type: 'string', default: '6' },
      view: { type: 'string', default: 'side' },
      focus: { type: 'string', default: 'body' },
      out: { type: 'string', default: '.build/contact-sheet.png' },
      help: { type: 'boolean' },
    },
  });
  if (values.help || positionals.length !== 1) return console.log(HELP);
  const picture = await renderSheet({
    character: positionals[0] === 'mannequin' ? undefined : addressOf(positionals[0]),
    level: values.level && addressOf(values.level),
    clip: values.clip,
    from: atLeast('from', values.from, 0),
    to: values.to === undefined ? undefined : atLeast('to', values.to, 0),
    frames: Math.floor(atLeast('frames', values.frames, 1)),
    columns: Math.floor(atLeast('columns', values.columns, 1)),
    view: oneOf('view', values.view, ['side', 'front', 'three-quarter']),
    focus: oneOf('focus', values.focus, ['body', 'feet', 'head']),
  });
  mkdirSync(dirname(values.out), { recursive: true });
  writeFileSync(values.out, picture);
  console.log(values.out);
}

main().catch((error: Error) => {
  console.error(error.message.split('\n')[0].replace('page.evaluate: Error: ', ''));
  process.exitCode = 1;
});
