import { onPage } from '../browser.ts';
import type { Request } from './page.ts';
import type { Contest } from './turns.ts';

/** The same timings as in Node. */
export function timeInBrowser(request: Request): Promise<Contest & { version: string }> {
  return onPage({ page: 'bench/figures/page.html', files: request.files }, (page, files) =>
    page.evaluate((asked) => timeCrowds(asked), { ...request, files }),
  );
}
