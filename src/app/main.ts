import { loadMannequin } from 'surefoot';
import { Files } from './files/files.ts';
import { App } from './shell/app.ts';
import { showError } from './shell/notices.ts';
import { addSetting, readUrl } from './shell/settings.ts';
import { createBackend, drawsInSoftware, RENDERERS } from './stage/renderers.ts';
import { Stage } from './stage/stage.ts';

async function start(): Promise<App> {
  const renderer = {
    key: 'renderer',
    label: 'Renderer',
    initial: 'webgl',
    choices: RENDERERS,
  } as const;
  const smoothing = { key: 'smooth', label: 'Smooth edges', initial: !drawsInSoftware() };
  const smooth = readUrl(smoothing);
  const [backend, character] = await Promise.all([
    createBackend(readUrl(renderer), smooth),
    loadMannequin(),
  ]);
  const stage = new Stage(backend, smooth);
  const app = new App(stage, { character });

  const files = new Files(app);
  const drawing = app.gui.addFolder('Drawing').close();
  const onChange = (): void => location.reload();
  addSetting(drawing, { ...renderer, onChange });
  addSetting(drawing, { ...smoothing, onChange });
  const apply = (on: boolean): void => void (stage.sun.castShadow = on);
  addSetting(drawing, { key: 'shadows', label: 'Shadows', initial: true, apply });
  if (!(await files.openGiven())) await app.open();
  return app;
}

addEventListener('unhandledrejection', ({ reason }) => showError(reason));

/** For the console and for tests: `(await import('/src/app/main.ts')).app`. */
export const app = start();
