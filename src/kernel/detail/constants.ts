/** The camera's volume, and those of up to 15 lights. */
export const MOST_VOLUMES = 16;
/** The pixels by which a palette that is drawn may be off. */
export const PIXEL_ERROR: f32 = 2;
