// A tick of those who glide, four at a time.
import { Kind } from '../actor/kind';
import { Pulse } from '../actor/records';
import { moveOnPatch } from '../ground/index';
import { LANES, all, sine, where } from '../math/lanes';
import { itemAt, recordAt, setItem, strideOf } from '../math/memory';
import { PI } from '../math/scalar';
import { across } from '../math/transpose';
import { add, addScaled, scale, subtract, times, xOf, yOf, zOf, zero } from '../math/vector';
import { advanceLoops, useLoopsOf } from '../movement/gait-clips';
import { Glide, isStepDue } from '../movement/glide';
import {
  isHovering,
  nextHoverRates,
  nextSpeeds,
  nextTurnRates,
  wrapAngles,
} from '../movement/steering';
import { TRACKS } from '../pose/constants';
import { scratch } from './scratch';
import { glideAt, pulseAt, stores } from './stores';

/** Lists in `scratch.due` those of up to `PIECE` slots that need more, and gives their number. */
export function moveGliders(list: usize, count: i32): i32 {
  const listed = scratch.due;
  const dt = stores.dt;
  const tick = stores.tick;
  // The gliders fill the same list from its other end.
  let due = 0;
  let first = count;
  for (let i = 0; i < count; i++) {
    const slot = itemAt<i32>(list, i);
    const glides = i32(pulseAt(slot).gliding > dt) & i32(pulseAt(slot).movedOn !== tick);
    setItem<i32>(listed, due, slot);
    setItem<i32>(listed, first - 1, slot);
    due += 1 - glides;
    first -= glides;
  }
  useLoopsOf(changetype<Kind>(0));
  for (; first < count; first += LANES) {
    const a = itemAt<i32>(listed, first);
    const b = itemAt<i32>(listed, min<i32>(first + 1, count - 1));
    const c = itemAt<i32>(listed, min<i32>(first + 2, count - 1));
    const d = itemAt<i32>(listed, min<i32>(first + 3, count - 1));
    steerFour(a, b, c, d, dt);
    for (let lane = 0, lanes = min<i32>(LANES, count - first); lane < lanes; lane++) {
      const slot = itemAt<i32>(listed, first + lane);
      setItem<i32>(listed, due, slot);
      due += i32(!takeGlide(slot, recordAt<GlideStep>(scratch.glideSteps, lane), dt));
    }
  }
  return due;
}

/** What a tick would make of one glide. */
@unmanaged
export class GlideStep {
  /** The four that start at a Pulse's `gliding`, and at a Glide's `hover`. */
  pulse!: v128;
  hover!: v128;
  /** The metres that its legs take it, and in place of y, the change in its hover. */
  way!: v128;
}

// inline
function pulseRow(slot: i32): v128 {
  return v128.load(changetype<usize>(pulseAt(slot)), offsetof<Pulse>('gliding'));
}

// inline
function hoverRow(slot: i32): v128 {
  return v128.load(changetype<usize>(glideAt(slot)), offsetof<Glide>('hover'));
}

// inline
function aimRow(slot: i32): v128 {
  return v128.load(changetype<usize>(glideAt(slot)), offsetof<Glide>('aimHeading'));
}

/** Gives each of the four GlideSteps its own lane of these, in the field at `offset`. */
// inline
function handOut(offset: usize, a: v128, b: v128, c: v128, d: v128): void {
  const field = scratch.glideSteps + offset;
  v128.store(field, across(a, b, c, d, 0));
  v128.store(field + strideOf<GlideStep>(), across(a, b, c, d, 1));
  v128.store(field + 2 * strideOf<GlideStep>(), across(a, b, c, d, 2));
  v128.store(field + 3 * strideOf<GlideStep>(), across(a, b, c, d, 3));
}

// inline
function steerFour(a: i32, b: i32, c: i32, d: i32, dt: f32): void {
  const pa = pulseRow(a),
    pb = pulseRow(b),
    pc = pulseRow(c),
    pd = pulseRow(d);
  const aa = aimRow(a),
    ab = aimRow(b),
    ac = aimRow(c),
    ad = aimRow(d);
  const ha = hoverRow(a),
    hb = hoverRow(b),
    hc = hoverRow(c),
    hd = hoverRow(d);
  const error = wrapAngles(subtract(across(aa, ab, ac, ad, 0), across(pa, pb, pc, pd, 1)));
  const turnRate = nextTurnRates(across(pa, pb, pc, pd, 2), error, across(pa, pb, pc, pd, 3), dt);
  const heading = wrapAngles(add(across(pa, pb, pc, pd, 1), scale(turnRate, dt)));
  const speed = nextSpeeds(across(pa, pb, pc, pd, 3), across(aa, ab, ac, ad, 1), error, dt);
  const gliding = subtract(across(pa, pb, pc, pd, 0), all(dt));
  handOut(offsetof<GlideStep>('pulse'), gliding, heading, turnRate, speed);

  const before = across(ha, hb, hc, hd, 0);
  const climb = times(across(aa, ab, ac, ad, 2), speed);
  const rate = nextHoverRates(before, across(ha, hb, hc, hd, 1), climb, dt);
  const isLive = isHovering(add(before, scale(rate, dt)), rate);
  const hover = where(isLive, add(before, scale(rate, dt)));
  const elapsed = add(across(ha, hb, hc, hd, 2), all(dt));
  const lag = add(across(ha, hb, hc, hd, 3), all(dt));
  handOut(offsetof<GlideStep>('hover'), hover, where(isLive, rate), elapsed, lag);

  const x = times(sine(heading), scale(speed, dt));
  const z = times(sine(add(heading, all(PI / 2))), scale(speed, dt));
  handOut(offsetof<GlideStep>('way'), x, subtract(hover, before), z, zero());
}

/**
 * Whether it has had no command, and no write to its Transform, since it last decided or glided.
 */
// inline
export function isUntouched(slot: i32): bool {
  const glide = glideAt(slot);
  // Bits are compared, as that takes no branches.
  const x = itemAt<i64>(stores.x, slot) ^ reinterpret<i64>(glide.x);
  const y = itemAt<i64>(stores.y, slot) ^ reinterpret<i64>(glide.y);
  const z = itemAt<i64>(stores.z, slot) ^ reinterpret<i64>(glide.z);
  const heading = itemAt<i32>(stores.heading, slot) ^ reinterpret<i32>(pulseAt(slot).heading);
  const scale = itemAt<i32>(stores.scale, slot) ^ reinterpret<i32>(glide.scale);
  return (x | y | z | i64(heading | scale)) === 0;
}

/** False if it needs more: it was moved by someone else, would leave its patch, or takes a step. */
// inline
function takeGlide(slot: i32, step: GlideStep, dt: f32): bool {
  const arrays = stores;
  const glide = glideAt(slot);
  const pulse = pulseAt(slot);
  if (arrays.mayBeTouched && !isUntouched(slot)) return false;
  const way = addScaled(step.way, glide.shove, dt);
  const rise = moveOnPatch(glide, way);
  if (isNaN(rise)) return false;

  pulse.movedOn = arrays.tick;
  v128.store(changetype<usize>(pulse), step.pulse, offsetof<Pulse>('gliding'));
  v128.store(changetype<usize>(glide), step.hover, offsetof<Glide>('hover'));
  setItem<f64>(arrays.x, slot, (glide.x += <f64>xOf(way)));
  setItem<f64>(arrays.y, slot, (glide.y += <f64>(rise + yOf(way))));
  setItem<f64>(arrays.z, slot, (glide.z += <f64>zOf(way)));
  setItem<f32>(arrays.heading, slot, pulse.heading);
  advanceLoops(arrays.clipTimes + slot * TRACKS * sizeof<f32>(), pulse.kind, glide.cadence, dt);
  return !isStepDue(glide, dt);
}
