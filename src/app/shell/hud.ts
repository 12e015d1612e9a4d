import { CLOCK_HINTS } from './clock.ts';
import { byId, element, formatCount } from './dom.ts';
import type { Scene } from './scene.ts';

export function showTabs(
  titles: ReadonlyMap<string, string>,
  current: string,
  open: (name: string) => void,
): void {
  const tabs = [...titles].map(([name, title]) => {
    const tab = element('a', { href: `?scene=${name}` }, title);
    if (name === current) tab.ariaCurrent = 'page';
    // Following the link would lose the files that were dropped.
    tab.onclick = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      open(name);
    };
    return tab;
  });
  byId('scenes').replaceChildren(...tabs);
}

export function showHints(scene: Scene): void {
  const hints = [...scene.hints, ...CLOCK_HINTS].map(([keys, action]) =>
    element('li', {}, element('kbd', {}, keys), action),
  );
  byId('hints').replaceChildren(...hints);
}

export function showFigures(scene: Scene, framesPerSecond: number): void {
  const counts = scene.counts?.();
  const counted = counts
    ? { Simulated: counts.simulated, Drawn: counts.drawn, 'IK-solved': counts.solved }
    : {};
  const figures = [
    ...Object.entries(counted).map(([label, count]) => [label, formatCount(count)]),
    ['Frames/s', framesPerSecond.toFixed(framesPerSecond < 10 ? 1 : 0)],
    ...[...scene.figures].map(([label, read]) => [label, read()]),
  ];
  byId('figures').replaceChildren(
    ...figures.map(([label, text]) =>
      element('div', {}, element('dt', {}, label), element('dd', {}, text)),
    ),
  );
}
