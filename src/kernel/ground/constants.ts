/** The height that a probe reports when it hits nothing. */
export const MISS: f32 = -1e9;
