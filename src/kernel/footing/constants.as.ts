/** The fraction of its length that a leg is planned to reach. */
export const PLANNED_REACH: f32 = 0.975;
/** Cycles after one foot lands at which its partner's leg is at its longest. */
export const TRAILING_PHASE: f32 = 0.06;
/** The fraction of the way after which a foothold is kept, whatever happens. */
export const COMMITTED: f32 = 0.72;
/** `Terrain.stairs` under which the ground counts as free of steps. */
export const NO_STAIRS: f32 = 0.02;
/** `Terrain.stairs` from which a foot may be a whole step off the root's floor. */
export const ONE_STEP: f32 = 0.25;
/** A leg that reaches far out is taken to keep this fraction of its length squared upright. */
export const MIN_UPRIGHT: f32 = 0.3;
/** A character smaller than this climbs as if it were this size, since stairs do not shrink. */
export const MIN_CLIMBING_SIZE: f32 = 0.85;
/** Seconds: a back curves by as many radians as its body turns in the first, and lags by the second. */
export const CURVE_TIME: f32 = 0.35;
export const CURVE_LAG: f32 = 0.15;
