// Orders. Each replaces the one before.
import type { Vec3 } from '../math/types.ts';
import { FEET_OFF, FEET_PLANTED, FEET_REACTIVE, LAYOUT } from '../wasm/generated.ts';
import { ORDER_GO, ORDER_STAND, ORDER_STEER, ORDER_WANDER } from '../wasm/generated.ts';
import type { Fields } from '../wasm/heap.ts';
import { checkChoice, checkFinite, checkPositive, checkVector } from './checks.ts';
import { dropPath, setPath, startGoing } from './path.ts';
import { memberOf, stateOf, type Member, type World, type WorldState } from './state.ts';

/**
 * `planted` locks each foot to a foothold chosen in advance. `reactive` fits the clip's own feet to
 * the ground under them. `off` leaves the clip alone.
 */
export type FeetMode = 'planted' | 'reactive' | 'off';

export const FEET_MODES = { planted: FEET_PLANTED, reactive: FEET_REACTIVE, off: FEET_OFF };

/** Settings for `moveTo`. */
export interface MoveOptions {
  /** Metres a second on level ground. The default is the character's walk. */
  readonly speed?: number;
  /** Points to go through first, in order. */
  readonly via?: readonly Vec3[];
}

/** The circle that `wander` keeps to, and its pace. */
export interface WanderOptions {
  readonly centre: Vec3;
  readonly radius: number;
  /** Metres a second on level ground. The default is the character's walk. */
  readonly speed?: number;
}

/** Keys or a stick. */
export interface Steering {
  /** From -1 to 1, as seen from the camera. */
  readonly forward: number;
  readonly right: number;
  readonly run?: boolean;
  /** The heading that the camera looks along; 0 by default. */
  readonly cameraHeading?: number;
}

function order(state: WorldState, member: Member, fields: Fields<typeof LAYOUT.Intent>): void {
  if (fields.order !== undefined) dropPath(state, member);
  state.heap.write(LAYOUT.Intent, state.stores.blockOf(member.slot).intent, fields);
}

/** Sends a character to a point. It raises `arrived` when it stops there, or else `unreachable`. */
export function moveTo(world: World, entity: number, point: Vec3, options: MoveOptions = {}): void {
  const state = stateOf(world);
  const member = memberOf(state, entity);
  const { speed, via = [] } = options;
  checkVector('The point to move to', point);
  for (const each of via) checkVector('Each point in via', each);
  checkPositive('speed', speed ?? 1);

  const stops = [...via, point].map(([x, y, z]): Vec3 => [x, y, z]);
  const waypoints = stops.map((stop) => ({ point: stop }));
  if (state.router) state.router.request(entity, member, stops);
  else setPath(state, member, waypoints);
  startGoing(state, member, point, speed ?? 0);
}

/** Keeps a character walking from one seeded point in a circle to the next. */
export function wander(world: World, entity: number, options: WanderOptions): void {
  const state = stateOf(world);
  const member = memberOf(state, entity);
  const { centre, radius, speed } = options ?? {};
  checkVector('centre', centre);
  checkPositive('radius', radius);
  checkPositive('speed', speed ?? 1);
  order(state, member, {
    order: ORDER_WANDER,
    askedSpeed: speed ?? 0,
    wanderX: centre[0],
    wanderZ: centre[2],
    wanderRadius: radius,
    needsGoal: true,
  });
}

/** Drives a character as a player, until the next call. With both axes at 0 it slows to a stop. */
export function steer(world: World, entity: number, steering: Steering): void {
  const state = stateOf(world);
  const member = memberOf(state, entity);
  const { forward, right, run = false, cameraHeading = 0 } = steering;
  checkFinite('forward', forward);
  checkFinite('right', right);
  checkFinite('cameraHeading', cameraHeading);
  order(state, member, {
    order: ORDER_STEER,
    stickForward: forward,
    stickRight: right,
    stickRuns: run,
    stickView: cameraHeading,
  });
}

/** Stands a character somewhere else at once. A `moveTo` that was under way is dropped. */
export function teleport(world: World, entity: number, position: Vec3, heading?: number): void {
  const state = stateOf(world);
  const member = memberOf(state, entity);
  checkVector('position', position);
  checkFinite('heading', heading ?? 0);
  const { intent } = state.stores.blockOf(member.slot);
  member.standUp?.();
  const wasGoing = state.heap.read(LAYOUT.Intent, intent, 'order') === ORDER_GO;
  order(state, member, {
    order: wasGoing ? ORDER_STAND : undefined,
    needsGoal: true,
    hasArrived: false,
    isEscaping: false,
  });
  place(state, member, position, heading ?? state.stores.Transform.heading[member.slot]);
}

/** Puts the root on the ground, at rest, with no history. */
export function place(state: WorldState, member: Member, position: Vec3, heading: number): void {
  const { heap, kernel, stores } = state;
  const { slot } = member;
  const { Transform } = stores;
  const { motion, stride, steps, feet, corrections } = stores.blockOf(slot);
  [Transform.x[slot], Transform.y[slot], Transform.z[slot]] = position;
  Transform.heading[slot] = Math.atan2(Math.sin(heading), Math.cos(heading));
  heap.u8.fill(0, motion, motion + LAYOUT.Motion.size);
  heap.u8.fill(0, corrections, corrections + 2 * LAYOUT.Correction.size);
  heap.write(LAYOUT.Stride, stride, {
    moving: 0,
    running: 0,
    bob: 1,
    isStepping: false,
    isSettled: true,
  });
  for (const side of [0, 1])
    heap.write(LAYOUT.Step, steps + side * LAYOUT.Step.size, { swing: -1 });
  heap.write(LAYOUT.Feet, feet, { hasCorrections: false, hasPlan: false, hasGround: false });
  kernel.dropToFloor(slot);
  kernel.refreshPlayback(slot);
  state.stale.add(member);
}

/** Changes how a character's feet meet the ground, over a quarter of a second. */
export function setFeet(world: World, entity: number, mode: FeetMode): void {
  const state = stateOf(world);
  const { actor } = state.stores.poseBlockOf(memberOf(state, entity).slot);
  state.heap.write(LAYOUT.Actor, actor, { feetMode: checkChoice('The mode', mode, FEET_MODES) });
}
