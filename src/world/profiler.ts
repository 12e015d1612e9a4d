/** The ticks that are remembered: a minute's worth at 60 a second. */
const HISTORY = 3600;

/** Milliseconds a tick. */
export interface Timing {
  readonly mean: number;
  readonly median: number;
  readonly p95: number;
  readonly max: number;
  readonly last: number;
}

/** Milliseconds on each of the latest ticks. */
export class Series {
  /** What this tick has taken so far. */
  pending = 0;
  private readonly values = new Float64Array(HISTORY);

  commit(tick: number): void {
    this.values[tick % HISTORY] = this.pending;
    this.pending = 0;
  }

  /** The oldest first. */
  latest(ticks: number, span = HISTORY): Float64Array {
    const count = Math.min(ticks, span, HISTORY);
    return Float64Array.from(
      { length: count },
      (_, i) => this.values[(ticks - count + i) % HISTORY],
    );
  }

  timing(ticks: number, span?: number): Timing {
    const values = this.latest(ticks, span);
    const last = values.at(-1) ?? 0;
    values.sort();
    const quantile = (share: number): number => values[Math.ceil(share * values.length) - 1] ?? 0;
    const mean = values.reduce((total, value) => total + value, 0) / Math.max(values.length, 1);
    return { mean, median: quantile(0.5), p95: quantile(0.95), max: quantile(1), last };
  }
}

/** Charges the time since the last charge to whichever system has just run. */
export class Profiler {
  isOn = false;
  ticks = 0;
  /** When each tick began, and how long it took. */
  starts?: Series;
  total?: Series;
  private readonly series = new Map<string, Series>();
  private readonly clock = new Float64Array(1);

  start(): void {
    this.isOn = true;
    this.ticks = 0;
    this.starts = new Series();
    this.total = new Series();
    this.series.clear();
  }

  seriesOf(name: string): Series {
    let series = this.series.get(name);
    if (!series) this.series.set(name, (series = new Series()));
    return series;
  }

  beginTick(): void {
    if (this.isOn && this.starts) this.starts.pending = this.clock[0] = performance.now();
  }

  charge(name: string): void {
    if (!this.isOn) return;
    const now = performance.now();
    this.seriesOf(name).pending += now - this.clock[0];
    this.clock[0] = now;
  }

  endTick(): void {
    if (!this.isOn || !this.starts || !this.total || this.starts.pending === 0) return;
    this.total.pending = performance.now() - this.starts.pending;
    for (const series of [this.starts, this.total, ...this.series.values()])
      series.commit(this.ticks);
    this.ticks++;
  }
}
