// Characters only set bits while they run, perhaps on several threads. This puts them in order.
import { FOOTFALL_SIGNALS } from '../../components/signals.as';
import { hotStateAt, stores, walkerAt } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { appendIf, itemAt, prefetch, recordAt, setItem } from '../../kernel/math/memory.as';
import { VECTOR_BYTES } from '../../kernel/math/memory.as';
import { length, xOf, yOf, zOf } from '../../kernel/math/vector.as';

@unmanaged
export class Footfall {
  normal!: v128;
  /** In the world. */
  x!: f64;
  y!: f64;
  z!: f64;
  entity!: i32;
  leg!: i32;
  ground!: usize;
  surface!: i32;
  /** The character's, in metres a second. */
  speed!: f32;
  tick!: u32;
}

@unmanaged
export class EventQueue {
  /** A ring of Footfalls; when nobody drains it, the newest replace the oldest. */
  footfalls!: usize;
  capacity!: i32;
  first!: i32;
  count!: i32;
  /** Pairs of i32 for the rarer events: a slot, and its signals. */
  others!: usize;
  /** Scratch: an i32 for each slot, and one more. */
  signalled!: usize;
}

/** Clears the Signals of the `count` slots at `list`. Gives the number of pairs in `others`. */
export function collectSignals(address: usize, list: usize, count: i32): i32 {
  const queue = changetype<EventQueue>(address);
  const signalled = queue.signalled;
  let found = 0;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    found = appendIf(signalled, found, slot, i32(hotStateAt(slot).hasSignals));
  }
  for (let i = 0; i < found; i++) {
    const walker = walkerAt(itemAt<i32>(signalled, i));
    prefetch(changetype<usize>(walker.body), changetype<usize>(walker.motion) + VECTOR_BYTES);
    prefetch(changetype<usize>(walker.legRecords), walker.ownContactsEnd);
  }
  let pairs = 0;
  for (let i = 0; i < found; i++) {
    const slot = itemAt<i32>(signalled, i);
    const walker = walkerAt(slot);
    const bits = walker.signals.bits;
    hotStateAt(slot).hasSignals = false;
    walker.signals.bits = 0;
    for (let legs = bits & FOOTFALL_SIGNALS; legs !== 0; legs &= legs - 1)
      queueFootfall(queue, walker, ctz<i32>(legs));
    if (!(bits & ~FOOTFALL_SIGNALS)) continue;
    setItem<i32>(queue.others, 2 * pairs, slot);
    setItem<i32>(queue.others, 2 * pairs++ + 1, bits);
  }
  return pairs;
}

// inline
function queueFootfall(queue: EventQueue, walker: Walker, leg: i32): void {
  const body = walker.body;
  const contact = walker.contact(leg);
  const event = recordAt<Footfall>(queue.footfalls, (queue.first + queue.count) % queue.capacity);
  if (queue.count < queue.capacity) queue.count++;
  else queue.first = (queue.first + 1) % queue.capacity;
  event.x = body.x + <f64>xOf(contact.point);
  event.y = body.y + <f64>yOf(contact.point);
  event.z = body.z + <f64>zOf(contact.point);
  event.normal = contact.normal;
  event.entity = body.entity;
  event.leg = leg;
  event.ground = body.footGround;
  event.surface = contact.surface;
  event.speed = length(walker.motion.velocity);
  event.tick = stores.tick;
}
