import type { Vec3 } from '../math/types.ts';
import { LAYOUT, ORDER_GO } from '../wasm/generated.ts';
import type { Member, WorldState } from './state.ts';

/** Goals within the same square of this many metres count as one. */
const SAME_GOAL = 0.25;
/** The golden ratio spreads any run of entities evenly over the lanes. */
const LANE_STEP = 0.618034;

/** A point of a path; the kernel's `Waypoint` describes the gate. */
export interface Waypoint {
  readonly point: Vec3;
  readonly gate?: Vec3;
}

/** Finds the way through the points of each `moveTo`, once routes are enabled. */
export interface Router {
  request(entity: number, member: Member, stops: readonly Vec3[]): void;
  /** A character's signals, whenever it has any but footfalls. */
  notice(entity: number, signals: number): void;
}

/** Gives the order to go, which `setPath` then fills in. */
export function startGoing(state: WorldState, member: Member, goal: Vec3, speed: number): void {
  const key = goal.reduce((hash, metres) => {
    const mixed = Math.imul(hash ^ Math.round(metres / SAME_GOAL), 0x2c1b3c6d);
    return mixed ^ (mixed >>> 15);
  }, 0x68e31da4);
  state.heap.write(LAYOUT.Intent, state.stores.blockOf(member.slot).intent, {
    order: ORDER_GO,
    askedSpeed: speed,
    goalKey: key || 1,
    lane: (member.slot * LANE_STEP) % 1,
    isRouted: state.router !== undefined,
    hasArrived: false,
    leastLeft: Infinity,
    stalls: 0,
  });
}

/** With no points, it stands and waits for some. */
export function setPath(state: WorldState, member: Member, waypoints: readonly Waypoint[]): void {
  const { heap, stores } = state;
  const { size } = LAYOUT.Waypoint;
  const path = heap.allocate(size * Math.max(waypoints.length, 1));
  let remaining = 0;
  for (let i = waypoints.length - 1; i >= 0; i--) {
    const { point, gate } = waypoints[i];
    const [x, y, z] = point;
    const next = waypoints[i + 1]?.point ?? point;
    remaining += Math.hypot(next[0] - x, next[2] - z);
    heap.write(LAYOUT.Waypoint, path + i * size, { x, y, z, gate, remaining });
  }
  dropPath(state, member);
  member.path = path;
  heap.write(LAYOUT.Intent, stores.blockOf(member.slot).intent, {
    path,
    pathCount: waypoints.length,
    pathIndex: 0,
    needsGoal: true,
  });
}

/** For one that no longer has the order to go. */
export function dropPath({ heap }: WorldState, member: Member): void {
  if (member.path) heap.free(member.path);
  member.path = 0;
}
