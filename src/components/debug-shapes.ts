import type { Vec3 } from '../math/types.ts';

/** What the debug view shows. Everything is off until it is switched on. */
export interface DebugOptions {
  joints?: boolean;
  bones?: boolean;
  /** The feet's rays, where they hit, and the ground's normal there. */
  rays?: boolean;
  hits?: boolean;
  normals?: boolean;
  /** Where the IK is putting each foot, and any other goal. */
  targets?: boolean;
  /** The ranges of the joints that goals may turn. */
  limits?: boolean;
  /** The centre of mass, and the polygon that the feet support. */
  balance?: boolean;
  /** The outline of each foot that is down, and the heel and ball that it is locked by. */
  contacts?: boolean;
  locks?: boolean;
  /** Where each swinging foot will land, and its path there. */
  footholds?: boolean;
  swings?: boolean;
  footprints?: boolean;
  /** Whom to show; by default the first 100 characters. */
  entities?: readonly number[];
}

/** Shapes to draw, valid until the next tick. */
export interface DebugShapes {
  /** Seven floats each: x, y, z, radius, r, g, b. */
  readonly points: Float32Array;
  /** Nine floats each: x, y, z of each end, then r, g, b. */
  readonly lines: Float32Array;
  /** Add it to every position. */
  readonly origin: Vec3;
}

/** Shapes as they are gathered, in the world's coordinates. */
export class ShapeList {
  origin: Vec3 = [0, 0, 0];
  private readonly points: number[] = [];
  private readonly lines: number[] = [];

  clear(origin: Vec3): void {
    this.origin = origin;
    this.points.length = this.lines.length = 0;
  }

  point(at: Vec3, radius: number, colour: Vec3): void {
    this.points.push(...this.relative(at), radius, ...colour);
  }

  line(from: Vec3, to: Vec3, colour: Vec3): void {
    this.lines.push(...this.relative(from), ...this.relative(to), ...colour);
  }

  read(): DebugShapes {
    const { origin } = this;
    return { points: new Float32Array(this.points), lines: new Float32Array(this.lines), origin };
  }

  private relative([x, y, z]: Vec3): Vec3 {
    return [x - this.origin[0], y - this.origin[1], z - this.origin[2]];
  }
}
