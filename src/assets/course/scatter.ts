/** A number in [0, 1) that looks random but depends only on three integers. */
export function scatter(i: number, j: number, salt: number): number {
  let bits = Math.imul(i, 0x2c1b3c6d) ^ Math.imul(j, 0x297a2d39) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
