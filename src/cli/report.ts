const CLEAR_LINE = '\r\u001b[K';
/** Milliseconds between reports. A log gets few, as it cannot overwrite them. */
const INTERVAL = process.stderr.isTTY ? 100 : 2000;

let lastReport = performance.now();

export function showProgress(task: string, share: number): void {
  if (performance.now() - lastReport < INTERVAL) return;
  lastReport = performance.now();
  const text = `${task}: ${Math.floor(100 * Math.min(share, 1))}%`;
  process.stderr.write(process.stderr.isTTY ? CLEAR_LINE + text : `${text}\n`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** Lines up rows of cells: the first column to the left, and the others to the right. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(padded).join('   ')).join('\n');
}
