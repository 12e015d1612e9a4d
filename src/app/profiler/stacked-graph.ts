import { element } from '../shell/dom.ts';
import { roundUp, systemColour } from './colours.ts';

const TICKS = 143;
const BAR = 4;
const HEIGHT = 120;

/** The latest ticks, one bar each, with the systems piled up in their order. */
export class StackedGraph {
  readonly canvas = element('canvas', {
    width: TICKS * BAR,
    height: HEIGHT,
    ariaLabel: 'Time of each tick',
  });
  private ticks: (readonly number[])[] = [];

  clear(): void {
    this.ticks = [];
  }

  add(milliseconds: readonly number[]): void {
    if (this.ticks.push(milliseconds) > TICKS) this.ticks.shift();
    const totals = this.ticks.map((parts) => parts.reduce((sum, part) => sum + part, 0));
    // One slow tick should not flatten all the others.
    const top = roundUp(1.2 * totals.sort((a, b) => a - b)[Math.floor(0.75 * (totals.length - 1))]);
    const context = this.canvas.getContext('2d')!;
    context.clearRect(0, 0, this.canvas.width, HEIGHT);
    const floors = this.ticks.map(() => HEIGHT);
    milliseconds.forEach((_, system) => {
      context.fillStyle = systemColour(system);
      this.ticks.forEach((parts, i) => {
        const height = ((parts[system] ?? 0) / top) * HEIGHT;
        floors[i] -= height;
        context.fillRect((TICKS - this.ticks.length + i) * BAR, floors[i], BAR, height);
      });
    });
    context.fillStyle = '#eef2f7';
    context.font = '20px system-ui, sans-serif';
    context.fillText(`${top} ms`, 8, 24);
  }
}
