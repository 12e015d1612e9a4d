/** x, y and z in metres, +Y up. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** A unit quaternion. */
export type Quat = readonly [x: number, y: number, z: number, w: number];
