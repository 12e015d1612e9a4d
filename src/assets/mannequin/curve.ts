export type Curve = (time: number) => number;
export type Key = readonly [time: number, value: number];

/**
 * A smooth curve through keys that does not overshoot between them, so that a value held by two
 * keys stays exactly still. It is level at its ends unless given slopes, and constant beyond them.
 */
export function curveThrough(keys: readonly Key[], startSlope = 0, endSlope = 0): Curve {
  const last = keys.length - 1;
  const chord = (i: number): number =>
    (keys[i + 1][1] - keys[i][1]) / (keys[i + 1][0] - keys[i][0]);
  const slopes = keys.map((_, i) => {
    if (i === 0) return startSlope;
    if (i === last) return endSlope;
    const [before, after] = [chord(i - 1), chord(i)];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  return (time) => {
    if (time <= keys[0][0]) return keys[0][1];
    if (time >= keys[last][0]) return keys[last][1];
    let i = 0;
    while (keys[i + 1][0] < time) i++;
    const span = keys[i + 1][0] - keys[i][0];
    const t = (time - keys[i][0]) / span;
    const eased = t * t * (3 - 2 * t);
    const bow = t * (1 - t) * ((1 - t) * slopes[i] - t * slopes[i + 1]);
    return keys[i][1] + eased * (keys[i + 1][1] - keys[i][1]) + span * bow;
  };
}

/** A cosine of period 1 that peaks at `peak`. */
export function cycle(phase: number, peak = 0): number {
  return Math.cos(2 * Math.PI * (phase - peak));
}
