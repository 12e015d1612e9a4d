const SYSTEMS = [
  '#8fa3bf',
  '#5aa9f2',
  '#56c7b4',
  '#8fd16a',
  '#e9d55c',
  '#f2a65a',
  '#f2766b',
  '#d987d9',
  '#9d8cf2',
];

export const DRAWING_COLOUR = '#eef2f7';

/** By a system's place in the pipeline. */
export function systemColour(index: number): string {
  return SYSTEMS[index] ?? `hsl(${index * 67} 45% 62%)`;
}

/** The next of 1, 2, 5, 10, 20 and so on, for the top of an axis. */
export function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(Math.max(value, 0.01)));
  return decade * ([1, 2, 5].find((step) => step * decade >= value) ?? 10);
}
