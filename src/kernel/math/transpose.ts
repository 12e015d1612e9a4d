// Every function here is inlined.

/** One lane of each of four vectors. Calls for the other lanes of the same four share its shuffles. */
export function across(a: v128, b: v128, c: v128, d: v128, lane: i32): v128 {
  const ab = lane < 2 ? v128.shuffle<f32>(a, b, 0, 4, 1, 5) : v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cd = lane < 2 ? v128.shuffle<f32>(c, d, 0, 4, 1, 5) : v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  return lane & 1 ? v128.shuffle<f64>(ab, cd, 1, 3) : v128.shuffle<f64>(ab, cd, 0, 2);
}
