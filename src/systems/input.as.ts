// input: turns each order into a heading and a speed, and takes the snapshot that all steer by.
// Reads:  Transform, Intent, Motion, Avoidance, Terrain, Features, the zones, the navmesh
// Writes: Intent, Facing, Signals, the neighbour grid, Avoidance. Ending a coast also brings Body,
//         Motion and Terrain up to date from HotState and Coast.
import { FEATURE_DEAD, has } from '../components/features.as';
import { agentAt, coastAt, hotStateAt, readTransform, stores } from '../components/stores.as';
import { SlotList } from '../kernel/lod/select.as';
import { appendIf, itemAt, setItem } from '../kernel/math/memory.as';
import { minInt } from '../kernel/math/scalar.as';
import { endCoast, isUntouched, rememberTransform } from '../kernel/motor/coast.as';
import { boundsOf, publishNeighbour, publishPosition } from '../kernel/steering/neighbour-grid.as';
import { hideNeighbour, sortNeighbours } from '../kernel/steering/neighbour-grid.as';
import { readOrder } from '../kernel/steering/orders.as';
import { prefetchForOrders } from './support/prefetch.as';
import { SELECTION, thread } from './support/thread.as';

/** `list` holds `count` slots, one i32 each. */
export function input(list: usize, count: i32): void {
  const selected = thread.selected;
  for (let first = 0; first < count; first += SELECTION) {
    skipCoasting(selected, list + first * sizeof<i32>(), minInt(SELECTION, count - first));
    prefetchForOrders(selected);
    for (let i = 0; i < selected.count; i++) {
      const slot = itemAt<i32>(selected.slots, i);
      const agent = agentAt(slot);
      const coast = coastAt(slot);
      const hot = hotStateAt(slot);
      const coasted = endCoast(agent, coast, hot);
      if (itemAt<u8>(thread.grid.alerts, slot)) agent.avoidance.untilQuery = 0;
      setItem<u8>(thread.grid.alerts, slot, 0);
      readTransform(agent.body);
      rememberTransform(agent.body, coast, hot);
      readOrder(agent, thread.motor.ground, stores.dt, coasted);
      publishNeighbour(thread.grid, agent, hot);
      if (has(agent.features, FEATURE_DEAD)) hideNeighbour(thread.grid, slot);
    }
  }
}

/** On the main thread, once `input` has seen everyone. */
export function indexNeighbours(list: usize, count: i32): void {
  sortNeighbours(thread.grid, list, count);
}

/** Publishes everyone's position, and lists those who do not coast through this tick. */
function skipCoasting(out: SlotList, list: usize, count: i32): void {
  const arrays = stores;
  const dt = arrays.dt;
  const grid = thread.grid;
  const slots = out.slots;
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const x = itemAt<f64>(arrays.x, slot);
    publishPosition(
      boundsOf(grid, slot),
      x,
      itemAt<f64>(arrays.y, slot),
      itemAt<f64>(arrays.z, slot),
    );
    const isDue = i32(hotStateAt(slot).coastTime <= dt) | itemAt<u8>(grid.alerts, slot);
    listed = appendIf(slots, listed, slot, isDue | i32(!isUntouched(slot)));
  }
  out.count = listed;
}
