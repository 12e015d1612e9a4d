/** The neighbours and zone edges that one step can slide along. */
export const MOST_LIMITS = 16;
