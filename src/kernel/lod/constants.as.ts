/** The camera's frustum, and those of up to 15 lights. */
export const MAX_VOLUMES = 16;
export const VOLUME_PLANES = 6;
/** The pixels by which a palette that is drawn may be off. */
export const PIXEL_ERROR: f32 = 2;
/** Seconds of a clip over which its top speeds are known in advance. */
export const SHORT_HORIZON: f32 = 0.04;
export const MIDDLE_HORIZON: f32 = 0.08;
export const LONG_HORIZON: f32 = 0.15;
/** The most frames that a gait's loop of shared palettes is cut into. */
export const MAX_GAIT_FRAMES: f32 = 32;
/** In leg lengths: how far a radian of the body's turn moves a knee or a foot. */
export const TURN_LEVER: f32 = 0.9;
/** Metres that each metre a second of new speed moves anything in a warped stride, by its length and the lean. */
export const SPEED_LEVER: f32 = 0.25;
