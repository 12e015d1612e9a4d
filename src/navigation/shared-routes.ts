// Those who follow one character, or are bound for one polygon, share a flow field. The kernel
// reads it for each of them, and asks for a search only where it is empty or stale.
import * as navcat from 'navcat';
import type { Handle } from '../components/handle.ts';
import type { Vec3 } from '../math/types.ts';
import { LAYOUT } from '../wasm/generated.ts';
import { raise } from '../world/events/queue.ts';
import { positionOf } from '../world/place.ts';
import type { WorldState } from '../world/state.ts';
import { giveUp, isGoing, readIntent, setFlowPath, writeIntent } from '../world/upkeep/path.ts';
import { flood } from './flood.ts';
import { FlowField } from './flow-field.ts';
import {
  ensureTiles,
  hasStaleZone,
  isBuilt,
  isForbidden,
  snapBox,
  type RouteMap,
} from './route-map.ts';
import type { Scheduler } from './scheduler.ts';
import type { UploadedMap } from './upload-map.ts';
import type { Work } from './work.ts';

/** This many who are sent to one polygon between two sweeps are worth a field. */
const MIN_SHARERS = 8;
/** Seconds: between sweeps for fields that nobody reads, and between one field's searches. */
const SWEEP_INTERVAL = 1;
const SEARCH_INTERVAL = 0.25;
/** Seconds after which a search is dropped, if its target has gone to another polygon. */
const MAX_STALE_SEARCH = 1;
/** Seconds for which a target may be out of reach, as in a jump, before it is lost. */
const PATIENCE = 1;
/** Rough microseconds: to look at a reader or a polygon, and for each whose order is ended. That spreads a horde's events over ticks. */
const LOOK_UP_COST = 1;
const REFUSAL_COST = 60;

export class SharedRoutes {
  private readonly state: WorldState;
  private readonly map: RouteMap;
  private readonly uploaded: UploadedMap;
  private readonly scheduler: Scheduler;
  /** By the character that is followed, or by navcat's reference to the polygon. */
  private readonly fields = new Map<Handle | navcat.NodeRef, FlowField>();
  private readonly byAddress = new Map<number, FlowField>();
  /** The fields that have been asked for a search. */
  private readonly asked = new Set<FlowField>();
  /** Who has been sent to each polygon since the last sweep. */
  private readonly demand = new Map<navcat.NodeRef, Set<Handle>>();
  private sweptAt = 0;

  constructor(state: WorldState, map: RouteMap, uploaded: UploadedMap, scheduler: Scheduler) {
    this.state = state;
    this.map = map;
    this.uploaded = uploaded;
    this.scheduler = scheduler;
  }

  follow(handle: Handle, target: Handle): void {
    this.join(handle, target, target, positionOf(this.state, target));
  }

  /** Gives a character a field to a point, if enough are bound there. Says whether it has. */
  share(handle: Handle, goal: Vec3): boolean {
    const { map, state } = this;
    const polygon = isBuilt(map, snapBox(map, goal)) ? this.uploaded.polygonAt(goal) : -1;
    if (polygon < 0 || isForbidden(map, state.zones.all, goal)) return false;
    const { ref } = map.mesh.nodes[polygon];
    if (!this.fields.has(ref)) {
      const bound = (this.demand.get(ref) ?? new Set()).add(handle);
      this.demand.set(ref, bound);
      if (bound.size < MIN_SHARERS) return false;
    }
    this.join(handle, ref, goal, goal);
    return true;
  }

  /** For one that has found no fresh step. */
  ask(handle: Handle): void {
    const field = this.byAddress.get(readIntent(this.state, handle, 'field'));
    if (!field) return;
    const polygon = readIntent(this.state, handle, 'polygon');
    if (polygon >= 0) field.wanted.add(polygon);
    else field.strays.add(handle);
    this.asked.add(field);
  }

  /** Call once a tick. */
  schedule(): void {
    const { time } = this.state;
    if (time >= this.sweptAt + SWEEP_INTERVAL) this.sweep();
    if (this.asked.size === 0) return;
    for (const field of this.asked) {
      if (time < field.searchedAt + SEARCH_INTERVAL || this.scheduler.has(field)) continue;
      if (field.wanted.size + field.strays.size > 0)
        this.scheduler.add(field, 1, () => this.serve(field));
      else this.asked.delete(field);
    }
  }

  /** For when tiles have been replaced. Gives those whose goal's polygon has gone. */
  outdate(): Handle[] {
    return [...this.fields].flatMap(([key, field]) => {
      field.makeStale();
      if (typeof key !== 'number' || navcat.isValidNodeRef(this.map.mesh, key)) return [];
      return [...field.readers].filter((handle) => this.reads(handle, field));
    });
  }

  private join(handle: Handle, key: Handle | number, goal: Handle | Vec3, end: Vec3): void {
    const field = this.fields.get(key) ?? new FlowField(this.state.heap, goal);
    this.fields.set(key, field);
    this.byAddress.set(field.address, field);
    field.readers.add(handle);
    field.countReaders();
    this.scheduler.cancel(handle);
    setFlowPath(this.state, handle, field.address, end);
  }

  private reads(handle: Handle, field: FlowField): boolean {
    return isGoing(this.state, handle) && readIntent(this.state, handle, 'field') === field.address;
  }

  private sweep(): void {
    this.sweptAt = this.state.time;
    if (this.demand.size > 0) this.demand.clear();
    if (this.fields.size === 0) return;
    for (const [key, field] of this.fields) {
      field.readers.forEach((handle) => this.reads(handle, field) || field.readers.delete(handle));
      field.countReaders();
      if (field.readers.size > 0) continue;
      this.scheduler.cancel(field);
      this.fields.delete(key);
      this.byAddress.delete(field.address);
      this.asked.delete(field);
      field.free();
    }
  }

  private *serve(field: FlowField): Work {
    const { heap, time } = this.state;
    field.searchedAt = time;
    heap.write(LAYOUT.FlowField, field.address, { isSearching: true });
    yield* this.search(field);
    heap.write(LAYOUT.FlowField, field.address, { isSearching: false });
  }

  private *search(field: FlowField): Work {
    const { map, state, uploaded } = this;
    yield* this.locateStrays(field);
    const goal = this.pointOf(field);
    yield* ensureTiles(map, snapBox(map, goal));
    const root = uploaded.polygonAt(goal);
    const asked = [...field.wanted];
    // One who was pushed off the map for a moment asks too, though its polygon has a step.
    const wanted = new Set(
      asked.filter((polygon) => map.mesh.nodes[polygon].allocated && !field.hasStep(polygon, root)),
    );
    if (root >= 0 && wanted.size > 0) {
      const record = (polygon: number, next: number): void => field.setStep(polygon, next, root);
      for (const cost of flood(map, { goal, root, wanted, record })) {
        yield cost;
        const isOld = state.time > field.searchedAt + MAX_STALE_SEARCH;
        if (isOld && uploaded.polygonAt(this.pointOf(field)) !== root) return;
      }
    }
    for (const polygon of asked) field.wanted.delete(polygon);
    yield asked.length * LOOK_UP_COST;
    if (wanted.size > 0 && !hasStaleZone(map, state.zones.all)) yield* this.refuse(field, wanted);
  }

  /** One that is still off the map, as on a platform, goes in a straight line. */
  private *locateStrays(field: FlowField): Work {
    const { map, state } = this;
    for (const handle of Array.from(field.strays)) {
      yield LOOK_UP_COST;
      if (this.reads(handle, field) && this.polygonOf(handle) < 0)
        yield* ensureTiles(map, snapBox(map, positionOf(state, handle)));
      const polygon = this.reads(handle, field) ? this.polygonOf(handle) : -1;
      if (polygon >= 0) field.wanted.add(polygon);
      field.strays.delete(handle);
    }
  }

  /** Tells those who are on polygons from which there is no way. */
  private *refuse(field: FlowField, cutOff: ReadonlySet<number>): Work {
    const { state } = this;
    for (const handle of Array.from(field.readers)) {
      yield LOOK_UP_COST;
      if (!this.reads(handle, field)) continue;
      const lastRead = readIntent(state, handle, 'polygon');
      if ((lastRead >= 0 && !cutOff.has(lastRead)) || !cutOff.has(this.polygonOf(handle))) continue;
      if (handle.following) this.loseTarget(handle, handle.following, field);
      else {
        giveUp(state, handle);
        yield REFUSAL_COST;
      }
    }
  }

  private polygonOf(handle: Handle): number {
    return this.uploaded.polygonAt(positionOf(this.state, handle), this.map.agent.height / 2);
  }

  private loseTarget(handle: Handle, target: Handle, field: FlowField): void {
    const { state } = this;
    if (readIntent(state, handle, 'hasLostTarget') || readIntent(state, handle, 'hasCaughtUp'))
      return;
    if (state.time > field.lastFailure + PATIENCE) field.firstFailure = state.time;
    field.lastFailure = state.time;
    if (state.time < field.firstFailure + PATIENCE) return;
    writeIntent(state, handle, { hasLostTarget: true });
    raise(state, { type: 'lost-target', entity: handle.entity, target: target.entity });
  }

  private pointOf({ goal }: FlowField): Vec3 {
    return 'slot' in goal ? positionOf(this.state, goal) : goal;
  }
}
