/** Square cells over x and z. Those on the border reach outwards for ever. */
@unmanaged
export class Grid {
  minX!: f64;
  minZ!: f64;
  cellsPerMetre!: f64;
  columns!: i32;
  rows!: i32;
  /** For each cell, row by row, where its entries start; then the number of entries. */
  starts!: usize;
  /** Indices into `triangles`. A divided cell has one entry: `~index` of its subgrid. */
  entries!: usize;
  /** `Floor` or `Wall` records. */
  triangles!: usize;
  /** `Grid` records that divide the cells with much detail, or 0. They share `triangles`. */
  subgrids!: usize;
}

/**
 * A triangle seen from above. Its barycentric u and v, and its height, are each linear in x and z.
 * Doubles keep a floor of two vast triangles as exact as a stair. It fills two cache lines, of which
 * a walk from floor to floor needs only the first.
 */
@unmanaged
export class Floor {
  uByX!: f64;
  vByX!: f64;
  uByZ!: f64;
  vByZ!: f64;
  u!: f64;
  v!: f64;
  /** The index of the open floor past the edge at which each coordinate is 0, or -1. */
  pastU!: i32;
  pastV!: i32;
  pastThird!: i32;
  /** No other floor lies over any part of it. */
  isOpen!: bool;
  /** A bit for each edge that is a step, or has no open floor past it: u's, v's and the third's. */
  rims!: u8;
  /** A bit for each corner, at which a coordinate is 1, that it shares with a rim. */
  rimCorners!: u8;

  normal!: v128;
  heightByX!: f64;
  heightByZ!: f64;
  height!: f64;
  surface!: i32;
  /** Fills the second cache line. */
  padding!: v128;
}

/** An upright cylinder of baked ground that is known to hold no wall. */
@unmanaged
export class Clearing {
  /** The middle of its base. */
  x!: f64;
  y!: f64;
  z!: f64;
  radius!: f32;
  height!: f32;
}

/** A triangle too steep to stand on, with its corners in order of height. */
@unmanaged
export class Wall {
  low!: v128;
  middle!: v128;
  high!: v128;
}

@unmanaged
export class Ground {
  /** Live ground's answers: the normal at a hit, and the offset to the nearest wall. */
  normal!: v128;
  wallOffset!: v128;
  /** The point in the world from which the grids and their triangles are measured. */
  x!: f64;
  y!: f64;
  z!: f64;
  /** `Grid` records, or 0: live ground has neither. */
  floors!: usize;
  walls!: usize;
  /** Of live ground's last hit. */
  surface!: i32;
  /** Whether that hit was on a body that the host moves. */
  moves!: bool;
}

/** Baked ground that slides, and turns about +Y. */
@unmanaged
export class Platform {
  /** The direction of its heading. */
  forward!: v128;
  /** What the last tick did to it: the direction of `turn`, and then the way that it went. */
  turned!: v128;
  shift!: v128;
  x!: f64;
  y!: f64;
  z!: f64;
  /** Where the next tick will put it. */
  nextX!: f64;
  nextY!: f64;
  nextZ!: f64;
  nextHeading!: f64;
  heading!: f64;
  turn!: f32;
  /** The cosine of `turn`, less 1, which single precision would round away. */
  shrink!: f32;
  /** No triangle is further from its axis. */
  radius!: f32;
  /** Unset once the platform has been removed. */
  ground!: Ground;
}

/** A no-go zone: an upright prism that no body enters. Coordinates are in the world. */
@unmanaged
export class Zone {
  minX!: f64;
  maxX!: f64;
  minZ!: f64;
  maxZ!: f64;
  bottom!: f64;
  top!: f64;
  /** Two f64 each: x and z. */
  corners!: usize;
  cornerCount!: i32;
}

/** What a world adds to every character's ground. Written by commands. */
@unmanaged
export class Level {
  platforms!: usize;
  platformCount!: i32;
  zones!: usize;
  zoneCount!: i32;
  /** The address of a NavMesh, once routes are enabled. */
  navMesh!: usize;
}
