// Decides who is posed on this tick, and how well.
import { Actor } from '../actor/actor';
import { Kind } from '../actor/kind';
import { chooseFullDetail, chooseLevel, longestHold } from '../detail/choose';
import { PIXEL_ERROR } from '../detail/constants';
import { expectedError, heldError, noteChanges } from '../detail/hold';
import { Detail } from '../detail/records';
import { LARGEST, pixelsPerMetre, volumeTouched } from '../detail/view';
import { fetchEarly, itemAt, setItem } from '../math/memory';
import { most } from '../math/scalar';
import { vector } from '../math/vector';
import { catchUp, noteStride } from './root-jobs';
import { scratch } from './scratch';
import { actorAt, detailAt, pulseAt, stores } from './stores';

/** The share of `PIXEL_ERROR` that a tick uses; the camera may yet move before the frame is drawn. */
const AIM: f32 = 0.85;
/** Seconds for which a request stands, as there may be several ticks to a frame. */
const REQUEST_LASTS: f32 = 0.25;

/** Lists in `scratch.due` those of up to `PIECE` slots that need a pose, and gives their number. */
export function chooseDue(list: usize, count: i32): i32 {
  const hasView = stores.view.volumeCount > 0;
  const due = hasView ? listDue(list, count) : listAll(list, count);
  for (let i = 0; i < due; i++) {
    const actor = actorAt(itemAt<i32>(scratch.due, i));
    fetchEarly(changetype<usize>(actor), changetype<usize>(actor.corrections));
  }
  for (let i = 0; i < due; i++) {
    const slot = itemAt<i32>(scratch.due, i);
    const actor = actorAt(slot);
    // A worker that died may have left it with fewer joints.
    actor.kind = actor.pulse.kind;
    catchUp(actor);
    if (!hasView) chooseFullDetail(actor);
    else chooseLevel(actor, longestHold(slot), stores.dt, stores.view.mayDropJoints);
    // It stays due until its pose is done, in case this worker dies too.
    actor.detail.isCut = true;
  }
  return due;
}

/** For a pose that is about to be made. */
export function useFullDetail(slot: i32): void {
  catchUp(actorAt(slot));
  chooseFullDetail(actorAt(slot));
}

/** Makes it due on the next tick, seen or not. */
export function noteCut(slot: i32): void {
  detailAt(slot).isCut = true;
}

/** Once its palette is written, and its kind is the full one again. */
// inline
export function notePosed(actor: Actor): void {
  actor.detail.isCut = false;
  setItem<f32>(stores.errors, actor.slot, expectedError(actor.detail));
  if (actor.pulse.gliding === 0) return;
  // The feet have had their say in the cadence.
  noteStride(actor);
  noteChanges(actor);
  actor.detail.changed += actor.detail.drift * stores.dt;
}

// inline
function listAll(list: usize, count: i32): i32 {
  for (let i = 0; i < count; i++) setItem<i32>(scratch.due, i, itemAt<i32>(list, i));
  scratch.drawn += count;
  return count;
}

function listDue(list: usize, count: i32): i32 {
  const listed = scratch.due;
  let due = 0;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    setItem<i32>(listed, due, slot);
    due += i32(isDue(detailAt(slot), slot));
  }
  return due;
}

/** Leaves in its Detail the error that it is allowed. */
// inline
function isDue(detail: Detail, slot: i32): bool {
  const dt = stores.dt;
  const pulse = pulseAt(slot);
  const scale = itemAt<f32>(stores.scale, slot);
  let size = most(sizeInView(pulse.kind, slot, scale), sizeAskedFor(detail, slot));
  if (detail.isAnywhere) size = LARGEST;
  if (pulse.gliding === 0) noteChanges(actorAt(slot));
  if (size === 0 && !detail.isCut) {
    if (itemAt<f32>(stores.errors, slot) < Infinity) cull(actorAt(slot));
    return false;
  }

  const allowed: f32 = size > 0 ? (AIM * PIXEL_ERROR) / size : 0;
  detail.allowed = allowed;
  detail.age += dt;
  const error = heldError(detail, pulse, scale);
  setItem<f32>(stores.errors, slot, error);
  detail.changed += detail.drift * dt;
  const isHeld = i32(detail.hold > 0) & i32(detail.age < detail.hold + dt / 2);
  return !(isHeld & i32(error <= allowed) & i32(!detail.isCut));
}

// inline
function cull(actor: Actor): void {
  // A plan that nobody follows must not go on hurrying the gait.
  actor.feet.hasPlan = actor.feet.hasGround = false;
  actor.detail.hold = 0;
  setItem<f32>(stores.errors, actor.slot, Infinity);
}

/** Pixels to the metre, or 0 if neither the camera nor a light sees it. */
// inline
function sizeInView(kind: Kind, slot: i32, scale: f32): f32 {
  const view = stores.view;
  const radius: f32 = kind.detail.radius * scale;
  const middle = vector(
    <f32>(itemAt<f64>(stores.x, slot) - view.eyeX),
    <f32>(itemAt<f64>(stores.y, slot) - view.eyeY) + (kind.height * scale) / 2,
    <f32>(itemAt<f64>(stores.z, slot) - view.eyeZ),
  );
  const volume = volumeTouched(view, middle, radius);
  scratch.drawn += i32(volume === 0);
  return volume < 0 ? 0 : pixelsPerMetre(view, middle, radius);
}

// inline
function sizeAskedFor(detail: Detail, slot: i32): f32 {
  const request = itemAt<f32>(stores.requests, slot);
  detail.askedFor = most(detail.askedFor - stores.dt, 0);
  if (request > 0) {
    setItem<f32>(stores.requests, slot, 0);
    detail.asked = request;
    detail.askedFor = REQUEST_LASTS;
  }
  return detail.askedFor > 0 ? detail.asked : 0;
}
