// A large crowd does not fit in the cache. Each system first loads what it will need for a run of
// characters, as those misses overlap, and the ones in the middle of its work would not.
// Every function here is inlined.
import { Body } from '../../components/body.as';
import { FEATURE_GOALS, FEATURE_LAYERS, has } from '../../components/features.as';
import { TRACKS } from '../../components/playback.as';
import { agentAt, coastAt, hotStateAt, lodAt, paletteSourceAt } from '../../components/stores.as';
import { stores, walkerAt } from '../../components/stores.as';
import { isUnplanned } from '../../kernel/gait/lag.as';
import { prefetchFloorsPast } from '../../kernel/ground/floors.as';
import { Grid, Ground } from '../../kernel/ground/records.as';
import { SlotList } from '../../kernel/lod/select.as';
import { itemAt, prefetch, prefetchRecord, touch } from '../../kernel/math/memory.as';
import { neighbourAt } from '../../kernel/steering/neighbour-grid.as';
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
    touch(stores.clipTimes + slot * TRACKS * sizeof<f32>());
  }
  // Then what the blocks point to: layers, and the floors round each root that has yet to move.
  for (let i = 0; i < selected.count; i++) {
    const slot = itemAt<i32>(selected.slots, i);
    const agent = agentAt(slot);
    if (has(agent.features, FEATURE_LAYERS)) prefetchRecord(agent.features.layers);
    if (hotStateAt(slot).movedOn === stores.tick || !agent.floorCache.isOpen) continue;
    const floors = changetype<Ground>(agent.body.ground).floors;
    prefetchFloorsPast(changetype<Grid>(floors), agent.floorCache);
  }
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
    const features = walker.features;
    touch(walker.playback.weights);
    touch(walker.playback.clips);
    touch(walker.playback.times);
    if (has(features, FEATURE_LAYERS)) prefetchRecord(features.layers);
    if (has(features, FEATURE_GOALS)) prefetchRecord(features.goals);
    if (legs.contacts !== walker.ownLegs) prefetch(legs.contacts, legs.corrections);
  }
}
