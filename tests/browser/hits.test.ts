import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { noBrowser } from '../support/browser.ts';
import { openSite } from '../support/site.ts';
import { frames, openApp } from './app-driver.ts';

describe.skipIf(noBrowser)('hits in the app', () => {
  let site, page;
  beforeAll(async () => {
    site = await openSite('index.html');
    page = await openApp(site, '?scene=crowd&count=80&paused=1&threads=1');
    await page.addStyleTag({ content: 'body > :not(#stage) { display: none !important }' });
    await frames(page, 2);
  });
  afterAll(() => site?.close());

  /** Ticks the paused app, and gives those who were knocked down. */
  const fallen = () =>
    page.evaluate(`(() => {
      const entities = [];
      app.scene.onEvent.push(({ type, entity }) => type === 'knocked-down' && entities.push(entity));
      for (let tick = 0; tick < 3; tick++) app.tick(app.scene, 1 / 60);
      app.scene.onEvent.pop();
      return entities;
    })()`);

  it('fells whoever is clicked, but not with Shift or by a drag', async () => {
    // The camera looks at the player's waist.
    const { width, height } = page.viewportSize();
    const [x, y] = [width / 2, height / 2];
    await page.mouse.move(x - 20, y);
    await page.mouse.down();
    await page.mouse.move(x, y);
    await page.mouse.up();
    await frames(page, 2);
    await page.keyboard.down('Shift');
    await page.mouse.click(x, y);
    await page.keyboard.up('Shift');
    expect(await fallen()).toEqual([]);
    await page.mouse.click(x, y);
    expect(await fallen()).toHaveLength(1);
  });

  it('sets off a blast in the crowd', async () => {
    await page.keyboard.press('KeyB');
    expect((await fallen()).length).toBeGreaterThan(5);
    expect(page.errors).toEqual([]);
  });
});
