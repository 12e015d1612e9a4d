import { describe, expect, it, vi } from 'vitest';
import { inspect } from '../../src/cli/inspect.ts';
import { inspectCharacter, loadMannequin } from '../../src/index.ts';

async function printed(values) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await inspect.run([], values);
  const [[text]] = log.mock.calls;
  log.mockRestore();
  return text;
}

describe('inspecting', () => {
  it('gives the height, the legs, and the speed and contacts of each gait', async () => {
    const report = inspectCharacter(await loadMannequin());
    const { walk, run, idle } = Object.fromEntries(report.clips.map((clip) => [clip.role, clip]));
    expect(report.height).toBeCloseTo(1.8, 2);
    expect(report.legs.map(({ side, knee }) => `${side} ${knee}`)).toEqual([
      'left leftLowerLeg',
      'right rightLowerLeg',
    ]);
    expect([idle.gait, walk.gait.flight, run.gait.flight]).toEqual([null, false, true]);
    expect(run.gait.speed).toBeGreaterThan(2 * walk.gait.speed);
    const { left, right } = walk.gait.contacts;
    expect(Math.abs(left.strike - right.strike)).toBeCloseTo(0.5, 1);
  });

  it('passes corrections on to the importer', async () => {
    const report = JSON.parse(await printed({ json: true, units: '0.5', bones: 'head=neck' }));
    expect(report.height).toBeCloseTo(0.9, 2);
    expect(report.bones.head).toBe('neck');
    await expect(inspect.run([], { up: 'north' })).rejects.toThrow('"up" must be');
    await expect(inspect.run([], { bones: 'head' })).rejects.toThrow('--bones must be');
  });

  it('prints a table, or JSON', async () => {
    expect(await printed({})).toMatch(/1\.80 m tall[^]*walk +walk +[\d.]+ +[\d.]+ +forwards/);
    const { clips } = JSON.parse(await printed({ json: true, idle: 'wave' }));
    expect(clips.find(({ role }) => role === 'idle').name).toBe('wave');
  });
});
