/** A seeded source of numbers in [low, high). */
export function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (low = 0, high = 1) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return low + (((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * (high - low);
  };
}
