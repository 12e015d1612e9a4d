// What the debug view asks of a plan.
import { baseAt, heightAt } from '../feet/swing';
import { add, upward } from '../math/vector';
import { actorAt } from './stores';

/** Writes where a swinging foot will be later in its swing, from the feet's anchor. */
export function swingPoint(slot: i32, side: i32, swing: f32, out: usize): void {
  const actor = actorAt(slot);
  v128.store(out, add(baseAt(actor, side, swing), upward(heightAt(actor, side, swing))));
}
