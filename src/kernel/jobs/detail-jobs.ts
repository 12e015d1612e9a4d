// Decides who is posed on this tick, and how well.
import { Actor } from '../actor/actor';
import { chooseFullDetail, chooseLevel, heldError, longestHold } from '../detail/choose';
import { PIXEL_ERROR } from '../detail/constants';
import { LARGEST, pixelsPerMetre, volumeTouched } from '../detail/view';
import { isSet, itemAt, setItem } from '../math/memory';
import { most } from '../math/scalar';
import { vector } from '../math/vector';
import { scratch } from './scratch';
import { actorAt, stores } from './stores';

/** The share of `PIXEL_ERROR` that a tick uses; the camera may yet move before the frame is drawn. */
const AIM: f32 = 0.85;
/** Seconds for which a request stands, as there may be several ticks to a frame. */
const REQUEST_LASTS: f32 = 0.25;

/** Lists in `scratch.due` those of up to `PIECE` slots that need a pose, and gives their number. */
export function chooseDue(list: usize, count: i32): i32 {
  const hasView = stores.view.volumeCount > 0;
  let due = 0;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    // A worker that died may have left it with fewer joints.
    actorAt(slot).kind = actorAt(slot).kind.full;
    if (!hasView) useFullDetail(slot);
    if (!hasView || isDue(actorAt(slot), slot)) setItem<i32>(scratch.due, due++, slot);
  }
  if (!hasView) scratch.drawn += count;
  return due;
}

/** For a pose that is about to be made. */
export function useFullDetail(slot: i32): void {
  chooseFullDetail(actorAt(slot));
}

/** Makes it due on the next tick, seen or not. */
export function noteCut(slot: i32): void {
  actorAt(slot).detail.isCut = true;
}

// inline
function isDue(actor: Actor, slot: i32): bool {
  const detail = actor.detail;
  const dt = stores.dt;
  const size = most(sizeInView(actor, slot), sizeAskedFor(actor, slot));
  if (size === 0 && !detail.isCut) {
    // A plan that nobody follows must not go on hurrying the gait.
    actor.feet.hasPlan = actor.feet.hasGround = false;
    detail.hold = 0;
    setItem<f32>(stores.errors, slot, Infinity);
    return false;
  }

  const allowed: f32 = size > 0 ? (AIM * PIXEL_ERROR) / size : 0;
  detail.age += dt;
  if (!detail.isCut && detail.hold > 0 && detail.age < detail.hold + dt / 2) {
    const error = heldError(actor);
    setItem<f32>(stores.errors, slot, error);
    if (error <= allowed) return false;
  }
  chooseLevel(actor, allowed, longestHold(slot), dt, stores.view.mayDropJoints);
  return true;
}

/** Pixels to the metre, or 0 if neither the camera nor a light sees it. */
// inline
function sizeInView(actor: Actor, slot: i32): f32 {
  const view = stores.view;
  const scale = itemAt<f32>(stores.scale, slot);
  const radius: f32 = actor.kind.detail.radius * scale;
  const middle = vector(
    <f32>(itemAt<f64>(stores.x, slot) - view.eyeX),
    <f32>(itemAt<f64>(stores.y, slot) - view.eyeY) + (actor.kind.height * scale) / 2,
    <f32>(itemAt<f64>(stores.z, slot) - view.eyeZ),
  );
  const volume = volumeTouched(view, middle, radius);
  scratch.drawn += i32(volume === 0);
  // An outside pose, such as a ragdoll's, can be anywhere.
  if (isSet(actor.outside)) return LARGEST;
  return volume < 0 ? 0 : pixelsPerMetre(view, middle, radius);
}

// inline
function sizeAskedFor(actor: Actor, slot: i32): f32 {
  const detail = actor.detail;
  const request = itemAt<f32>(stores.requests, slot);
  detail.askedFor = most(detail.askedFor - stores.dt, 0);
  if (request > 0) {
    setItem<f32>(stores.requests, slot, 0);
    detail.asked = request;
    detail.askedFor = REQUEST_LASTS;
  }
  return detail.askedFor > 0 ? detail.asked : 0;
}
