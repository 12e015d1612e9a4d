import { plotSteps } from '../benchmark/plot.ts';
import { largestAt60, nextCount, type Step } from '../benchmark/sweep.ts';
import { ENGINES, measureTrial, setUpTrial, type TrialSettings } from '../benchmark/trial.ts';
import { addSpeedSettings } from '../play/arena.ts';
import { button, downloadJson, element, formatCount, row, table } from '../shell/dom.ts';
import { showError } from '../shell/notices.ts';
import type { Scene } from '../shell/scene.ts';
import { addSetting } from '../shell/settings.ts';

interface Settings extends TrialSettings {
  readonly most: number;
}

function addSettings(scene: Scene): Settings {
  const { gui, shell } = scene;
  const onChange = (): void => shell.restart();
  return {
    engine: addSetting(gui, {
      key: 'engine',
      label: 'Engine',
      initial: 'surefoot',
      choices: ENGINES,
      onChange,
    }).value,
    ...addSpeedSettings(scene),
    most: addSetting(gui, {
      key: 'most',
      label: 'Largest to try',
      initial: 50_000,
      range: [10, 50_000, 1],
      onChange,
    }).value,
    seconds: addSetting(gui, {
      key: 'seconds',
      label: 'Seconds a size',
      initial: 1.5,
      range: [0.1, 10, 0.1],
      onChange,
    }).value,
  };
}

function report(
  { shell: { stage }, content }: Scene,
  settings: Settings,
  steps: readonly Step[],
): object {
  const { width, height } = stage.renderer.domElement;
  return {
    date: new Date().toISOString(),
    settings: {
      ...settings,
      character: content.character.name,
      level: content.level?.name ?? 'hills',
      shadows: stage.sun.castShadow,
      smooth: stage.smooth,
      width,
      height,
    },
    hardware: {
      graphics: stage.backend.description,
      cores: navigator.hardwareConcurrency,
      browser: navigator.userAgent,
      crossOriginIsolated,
    },
    largestAt60: largestAt60(steps),
    steps: steps.toSorted((a, b) => a.count - b.count),
  };
}

function verdict(steps: readonly Step[]): string {
  const largest = largestAt60(steps);
  if (largest === 0) return 'No crowd held 60 frames a second.';
  const all = steps.every(({ simulated }) => simulated <= largest);
  return `${formatCount(largest)} characters hold 60 frames a second${all ? ', the most that were tried' : ''}.`;
}

function tabulate(steps: readonly Step[]): HTMLElement {
  const rows = steps
    .toSorted((a, b) => a.count - b.count)
    .map(({ simulated, drawn, solved, tick, frame }) =>
      row([
        ...[simulated, drawn, solved].map(formatCount),
        tick.mean.toFixed(1),
        frame.mean.toFixed(1),
      ]),
    );
  return table(['Simulated', 'Drawn', 'IK-solved', 'Tick', 'Frame'], rows);
}

export async function setUpBenchmark(scene: Scene): Promise<void> {
  const settings = addSettings(scene);
  const steps: Step[] = [];
  const status = element('p', { className: 'verdict', role: 'status' });
  const results = element('div');
  const actions = element(
    'div',
    { className: 'buttons' },
    button('Export result', () =>
      downloadJson('surefoot-benchmark.json', report(scene, settings, steps)),
    ),
    button('Run again', () => scene.shell.restart()),
  );
  scene.addCard(`Benchmark: ${settings.engine}`, status, results, actions);
  scene.hidesProfiler = true;

  const open = (count: number): Promise<Scene> => {
    status.textContent = `Measuring ${formatCount(count)} characters…`;
    return scene.nest((trial) => setUpTrial(trial, count, settings));
  };
  const sweep = async (trial: Scene, count: number): Promise<void> => {
    steps.push(await measureTrial(trial, count, settings));
    results.replaceChildren(plotSteps(steps), tabulate(steps));
    const next = nextCount(steps, settings.most);
    if (next !== undefined) return sweep(await open(next), next);
    if (largestAt60(steps) > 0) await open(largestAt60(steps));
    status.textContent = verdict(steps);
    status.dataset.done = '';
  };
  const first = nextCount(steps, settings.most)!;
  sweep(await open(first), first).catch(showError);
}
