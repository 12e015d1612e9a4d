/** The height that a probe reports when it hits nothing. */
export const MISS: f32 = -1e9;
/** A platform's surfaces are numbered downwards from -1, this many to a platform. */
export const SURFACES_PER_PLATFORM: i32 = 65536;
