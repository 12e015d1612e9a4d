// A large crowd does not fit in the cache. Each system first loads what it will need for a run of
// characters, as those misses overlap, and the ones in the middle of its work would not.
// Every function here is inlined.
import { Action } from '../../components/action.as';
import { Body } from '../../components/body.as';
import { FEATURE_ACTION, FEATURE_GOALS, FEATURE_LAYERS, has } from '../../components/features.as';
import { TRACKS } from '../../components/playback.as';
import { agentAt, coastAt, hotStateAt, lodAt, paletteSourceAt } from '../../components/stores.as';
import { sharedPoseAt, stores, walkerAt } from '../../components/stores.as';
import { isUnplanned } from '../../kernel/gait/lag.as';
import { prefetchFloorsPast } from '../../kernel/ground/floors.as';
import { Grid, Ground } from '../../kernel/ground/records.as';
import { SlotList } from '../../kernel/lod/select.as';
import { appendIf, itemAt, prefetch, prefetchRecord, touch } from '../../kernel/math/memory.as';
import { boundsOf, neighbourAt } from '../../kernel/steering/neighbour-grid.as';
import { thread } from './thread.as';

export function prefetchForOrders(selected: SlotList): void {
  for (let i = 0; i < selected.count; i++) {
    const slot = itemAt<i32>(selected.slots, i);
    const agent = agentAt(slot);
    prefetch(agent.start, changetype<usize>(agent.floorCache));
    prefetchRecord(coastAt(slot));
    prefetchRecord(neighbourAt(thread.grid, slot));
  }
}

/** Its NeighbourBounds are loaded for the neighbours who check their steps against it. */
export function prefetchForCoasting(slot: i32): void {
  prefetchRecord(coastAt(slot));
  prefetchRecord(boundsOf(thread.grid, slot));
  touch(stores.clipTimes + slot * TRACKS * sizeof<f32>());
}

export function prefetchForSteps(selected: SlotList): void {
  for (let i = 0; i < selected.count; i++) {
    const slot = itemAt<i32>(selected.slots, i);
    const walker = walkerAt(slot);
    const coast = coastAt(slot);
    const needsGait = !isUnplanned(slot) || coast.gaitLag + stores.dt >= coast.untilContact;
    const end = needsGait ? walker.ownContactsEnd : changetype<usize>(walker.playback);
    prefetch(walker.start, end);
    prefetchRecord(coast);
    prefetchRecord(lodAt(slot));
    prefetchRecord(sharedPoseAt(slot));
    touch(stores.clipTimes + slot * TRACKS * sizeof<f32>());
  }
  // Then the floors round each root that has yet to move.
  for (let i = 0; i < selected.count; i++) {
    const slot = itemAt<i32>(selected.slots, i);
    const agent = agentAt(slot);
    if (hotStateAt(slot).movedOn === stores.tick || !agent.floorCache.isOpen) continue;
    const floors = changetype<Ground>(agent.body.ground).floors;
    prefetchFloorsPast(changetype<Grid>(floors), agent.floorCache);
  }
  prefetchFeatures(selected.slots, selected.count);
}

/** `list` holds `count` slots, one i32 each. */
export function prefetchForClips(list: usize, count: i32): void {
  for (let i = 0; i < count; i++) {
    const walker = walkerAt(itemAt<i32>(list, i));
    touch(changetype<usize>(walker.body) + offsetof<Body>('type'));
    prefetchRecord(walker.playback);
  }
  for (let i = 0; i < count; i++) {
    const playback = walkerAt(itemAt<i32>(list, i)).playback;
    touch(playback.clips);
    touch(playback.weights);
    touch(playback.speeds);
    touch(playback.loops);
    prefetchRecord(playback.cues);
  }
}

/** `list` holds `count` slots, one i32 each. */
export function prefetchForPoses(list: usize, count: i32): void {
  for (let i = 0; i < count; i++) touch(walkerAt(itemAt<i32>(list, i)).start);
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const walker = walkerAt(slot);
    const end = paletteSourceAt(slot).isSharing ? walker.ownContactsEnd : walker.ownFeetEnd;
    prefetch(walker.start, end);
    prefetchRecord(coastAt(slot));
  }
  // Then what the blocks point to.
  for (let i = 0; i < count; i++) {
    const walker = walkerAt(itemAt<i32>(list, i));
    const legs = walker.legRecords;
    touch(walker.playback.weights);
    touch(walker.playback.clips);
    touch(walker.playback.times);
    touch(walker.playback.loops);
    if (legs.contacts !== walker.ownLegs) prefetch(legs.contacts, legs.corrections);
  }
  prefetchFeatures(list, count);
}

/** The optional records, and then what they point to, for `count` slots. It overwrites `selected.others`. */
function prefetchFeatures(list: usize, count: i32): void {
  const owners = thread.selected.others;
  let found = 0;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const hasAny = has(agentAt(slot).features, FEATURE_ACTION | FEATURE_GOALS | FEATURE_LAYERS);
    found = appendIf(owners, found, slot, i32(hasAny));
  }
  // To load a record that is unset or stale does no harm, and costs less than a branch.
  for (let i = 0; i < found; i++) {
    const walker = walkerAt(itemAt<i32>(owners, i));
    const action = changetype<usize>(walker.features.action);
    prefetch(action, action + offsetof<Action>());
    prefetchRecord(walker.features.layers);
    prefetchRecord(walker.features.goals);
    prefetchRecord(walker.playback.cues);
    touch(action ? walker.playback.weights : 0);
    touch(action ? walker.playback.speeds : 0);
    touch(action ? walker.playback.clips : 0);
    touch(action ? walker.playback.loops : 0);
  }
  for (let i = 0; i < found; i++) {
    const features = agentAt(itemAt<i32>(owners, i)).features;
    if (has(features, FEATURE_ACTION)) touch(features.action.feet);
    if (has(features, FEATURE_LAYERS)) prefetchRecord(features.layers.cues);
    if (has(features, FEATURE_GOALS)) {
      prefetchRecord(features.goals.watched);
      prefetchRecord(features.goals.gaze);
    }
  }
}
