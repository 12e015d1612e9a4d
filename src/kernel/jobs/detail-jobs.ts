// Decides who is posed on this tick.
import { volumeTouched } from '../detail/view';
import { itemAt, setItem } from '../math/memory';
import { vector } from '../math/vector';
import { actorAt, scratch, stores } from './stores';

/** Lists in `scratch.due` those of up to `PIECE` slots that need a pose, and gives their number. */
export function chooseDue(list: usize, count: i32): i32 {
  const view = stores.view;
  if (view.volumeCount === 0) {
    memory.copy(scratch.due, list, count * sizeof<i32>());
    scratch.drawn += count;
    return count;
  }
  let due = 0;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const radius: f32 = actorAt(slot).kind.height * itemAt<f32>(stores.scale, slot);
    const middle = vector(
      <f32>(itemAt<f64>(stores.x, slot) - view.eyeX),
      <f32>(itemAt<f64>(stores.y, slot) - view.eyeY) + radius / 2,
      <f32>(itemAt<f64>(stores.z, slot) - view.eyeZ),
    );
    scratch.drawn += i32(volumeTouched(view, middle, radius) === 0);
    setItem<i32>(scratch.due, due++, slot);
  }
  return due;
}
