import { loadMannequin } from 'surefoot';
import { Files } from './files/files.ts';
import { App } from './shell/app.ts';
import { showError } from './shell/notices.ts';
import { addSetting, readUrl } from './shell/settings.ts';
import { createBackend, RENDERERS } from './stage/renderers.ts';
import { Stage } from './stage/stage.ts';

async function start(): Promise<App> {
  const renderer = {
    key: 'renderer',
    label: 'Renderer',
    initial: 'webgl',
    choices: RENDERERS,
  } as const;
  const [backend, character] = await Promise.all([
    createBackend(readUrl(renderer)),
    loadMannequin(),
  ]);
  const stage = new Stage(backend);
  const app = new App(stage, { character });

  const files = new Files(app);
  const drawing = app.gui.addFolder('Drawing').close();
  addSetting(drawing, { ...renderer, onChange: () => location.reload() });
  const apply = (on: boolean): void => void (stage.sun.castShadow = on);
  addSetting(drawing, { key: 'shadows', label: 'Shadows', initial: true, apply });
  if (!(await files.openGiven())) await app.open();
  return app;
}

addEventListener('unhandledrejection', ({ reason }) => showError(reason));

/** For the console and for tests: `(await import('/src/app/main.ts')).app`. */
export const app = start();
