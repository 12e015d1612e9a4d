/** The neighbours and zone edges that one step can slide along. */
export const MOST_LIMITS = 16;
/** Seconds for which a character backs out of a nook before it asks for a route again. */
export const BACKING: f32 = 1.5;
