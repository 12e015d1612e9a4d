// What the debug view asks of a plan.
import { footOf } from '../actor/actor';
import { coveredAt, heightAt, shareLeft } from '../feet/swing-path';
import { all } from '../math/lanes';
import { add, lerp, upward, xOf } from '../math/vector';
import { actorAt } from './stores';

/** Writes where a swinging foot will be later in its swing, from the feet's anchor. */
export function swingPoint(slot: i32, side: i32, swing: f32, out: usize): void {
  const actor = actorAt(slot);
  const foot = footOf(actor, side);
  const base = lerp(
    foot.base,
    foot.target,
    xOf(shareLeft(foot, coveredAt(actor, side, all(swing)))),
  );
  v128.store(out, add(base, upward(xOf(heightAt(actor, side, all(swing))))));
}
