/** Pale and nearly neutral, because a character's tint multiplies them. */
export const COLOURS = {
  skin: 0xe9d3bd,
  hair: 0x4a403c,
  eye: 0x2b2a30,
  lips: 0xa87566,
  shirt: 0xf4f4f2,
  hem: 0xb9b9bb,
  trousers: 0x667085,
  shoe: 0x30343d,
  sole: 0xf4f4f2,
} as const;
