import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

const executablePath =
  process.env.SUREFOOT_CHROME ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Use with `describe.skipIf(noBrowser)`. */
export const noBrowser = !executablePath;
if (noBrowser) {
  const reason = 'no Chrome or Chromium is on PATH, and SUREFOOT_CHROME is not set';
  if (process.env.SUREFOOT_REQUIRE_BROWSER) throw new Error(`Browser tests cannot run: ${reason}.`);
  console.warn(`Browser tests were skipped: ${reason}.`);
}

export const launchBrowser = (flags = []) =>
  chromium.launch({ executablePath, args: [...QUIET, ...flags] });
