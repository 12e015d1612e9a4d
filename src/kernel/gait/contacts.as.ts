// The gait's clock fills in each foot's Contact: when it lifts and when it lands.
import { legAt } from '../../components/character-type.as';
import { isDown } from '../../components/contact.as';
import { FEATURE_ACTION, has } from '../../components/features.as';
import { Gait } from '../../components/gait.as';
import { Walker } from '../../components/views.as';
import { GroundQuery } from '../ground/query.as';
import { TINY, clamp, dampFactor, fract, max, mix } from '../math/scalar.as';
import { dot, leftOf, subtract } from '../math/vector.as';
import { landFoot } from './footfall.as';
import { hipsForward } from './orientation.as';
import { slowStep, stepIn, travelDirection } from './table.as';

/** Radians a second of turn, and for an adult metres of lead, that decide which foot goes first. */
const TURNING: f32 = 0.5;
const LEADING: f32 = 0.05;
/** Under this weight the gaits hardly show, so their clips may jump to the feet's phase. */
const UNSEEN_WEIGHT: f32 = 0.1;
/** Cycles by which rounding may wrap a phase early. */
const WRAP_MARGIN: f32 = 0.02;
/** Seconds in which the clips catch up with the feet. */
const POSE_LAG: f32 = 0.12;
/** For an adult, in metres: how much further behind a foot must be to take its partner's turn. */
const CLEARLY_BEHIND: f32 = 0.2;
/** Cycles before its lift to which the phase then jumps. */
const LIFT_NOTICE: f32 = 0.01;
/** The fraction by which one leg of several may go faster or slower than the gait. */
const SHIFT_RATE: f32 = 0.3;
/** The most of its swing that a leg of several can miss. */
const MISSED_SWING: f32 = 0.45;

/** Whether a foot's lifting ends the reuse of its pose. A coarse one's is foreseen, unless a clip makes it. */
// inline
export function showsLifts(walker: Walker): bool {
  return walker.feet.hasPlan && (!walker.feet.isCoarse || has(walker.features, FEATURE_ACTION));
}

/** Cycles from one phase on to another, from minus a half to a half. */
// inline
function phaseBetween(from: f32, to: f32): f32 {
  return fract(to - from + 0.5) - 0.5;
}

/** The offset that the gaits give a leg. */
// inline
function targetOffsetOf(gait: Gait, leg: i32): f32 {
  const slow = stepIn(gait.slow, leg).phaseOffset;
  return slow + phaseBetween(slow, stepIn(gait.fast, leg).phaseOffset) * gait.blend;
}

/** With all its feet down, the legs can take their places in the cycle at once. */
// inline
export function alignLegs(walker: Walker): void {
  for (let leg = 0; leg < walker.legCount; leg++)
    walker.contact(leg).phaseOffset = targetOffsetOf(walker.gait, leg);
}

/** As one gait gives way to another, each leg's phase runs fast or slow. Gives the cycles that this one gains. */
// inline
function shiftLeg(walker: Walker, leg: i32, cycles: f32): f32 {
  if (walker.body.type.isBiped) return 0;
  const contact = walker.contact(leg);
  const gap = phaseBetween(contact.phaseOffset, targetOffsetOf(walker.gait, leg));
  const shift = clamp(gap, -SHIFT_RATE * cycles, SHIFT_RATE * cycles);
  contact.phaseOffset += shift;
  return shift;
}

// inline
export function setPhase(walker: Walker, phase: f32): void {
  walker.gait.phase = phase;
  for (let leg = 0; leg < walker.legCount; leg++) {
    walker.contact(leg).phase = fract(phase + walker.contact(leg).phaseOffset);
  }
}

/** The gait's phase, not yet wrapped, at which a leg with this duty factor lifts. */
// inline
function liftPhaseOf(walker: Walker, leg: i32, duty: f32): f32 {
  return duty + fract(-walker.contact(leg).phaseOffset);
}

/** The leg that is furthest through its cycle, and so lands next. */
// inline
export function nextToLand(walker: Walker): i32 {
  let next = 0;
  for (let leg = 1; leg < walker.legCount; leg++) {
    next = select<i32>(leg, next, walker.contact(leg).phase > walker.contact(next).phase);
  }
  return next;
}

// inline
function mustStep(walker: Walker, leg: i32): bool {
  return walker.feet.hasPlan && walker.foot(leg).strain > 1;
}

// inline
export function mustAnyStep(walker: Walker): bool {
  for (let leg = 0; leg < walker.legCount; leg++) if (mustStep(walker, leg)) return true;
  return false;
}

// inline
export function areAllDown(walker: Walker): bool {
  for (let leg = 0; leg < walker.legCount; leg++) if (!isDown(walker.contact(leg))) return false;
  return true;
}

/** If any foot has to move, this jumps the phase to where that foot is about to lift. */
export function startStepping(walker: Walker, isMoving: bool): void {
  const gait = walker.gait;
  if (!isMoving && !mustAnyStep(walker)) {
    gait.isSettled = true;
    return;
  }
  alignLegs(walker);
  const leg = firstToStep(walker, isMoving);
  gait.isStepping = true;
  gait.naturalCadence = 0;
  setPhase(walker, fract(liftPhaseOf(walker, leg, slowStep(walker, leg).duty)));
  if (gait.moving < UNSEEN_WEIGHT) gait.posePhase = gait.phase;
}

// inline
function firstToStep(walker: Walker, isMoving: bool): i32 {
  if (!walker.feet.hasPlan) return lastToLand(walker, walker.gait.posePhase);
  if (!isMoving) return mostStrained(walker);
  const leg = lastToLand(walker, walker.gait.posePhase);
  const shape = legAt(walker.body.type, leg);
  // The foot on the side that it is going to goes first, or on the inside of a turn, or else behind.
  const forward = hipsForward(walker);
  const velocity = walker.motion.velocity;
  const aside = dot(velocity, leftOf(forward));
  if (abs<f32>(aside) > abs<f32>(dot(velocity, forward)))
    return aside * shape.side > 0 ? leg : shape.partner;
  const turnRate = walker.motion.turnRate;
  if (abs<f32>(turnRate) > TURNING) return turnRate * shape.side > 0 ? leg : shape.partner;
  const apart = subtract(walker.foot(leg).base, walker.foot(shape.partner).base);
  const lead = dot(apart, travelDirection(walker, forward));
  return lead > LEADING * walker.body.size ? shape.partner : leg;
}

function lastToLand(walker: Walker, phase: f32): i32 {
  let last = 0;
  for (let leg = 1; leg < walker.legCount; leg++) {
    const since = fract(phase + walker.contact(leg).phaseOffset);
    if (since < fract(phase + walker.contact(last).phaseOffset)) last = leg;
  }
  return last;
}

function mostStrained(walker: Walker): i32 {
  let worst = 0;
  for (let leg = 1; leg < walker.legCount; leg++) {
    if (walker.foot(leg).strain >= walker.foot(worst).strain) worst = leg;
  }
  return worst;
}

/** Advances the phase, and lifts and lands the feet. It stops stepping once no foot has to move. */
// inline
export function advanceContacts(
  walker: Walker,
  ground: GroundQuery,
  cycles: f32,
  isMoving: bool,
  dt: f32,
): void {
  const gait = walker.gait;
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    const before = contact.phase;
    const gained: f32 = cycles + shiftLeg(walker, leg, cycles);
    const after: f32 = before + gained;
    // Which foot is down cannot be predicted, so only a lift or a landing takes a branch.
    const isUp = i32(!isDown(contact));
    const lands = isUp & (i32(after >= 1) | i32(before < WRAP_MARGIN));
    const lifts = (1 - isUp) & i32(after >= contact.duty) & i32(after < 1);
    // The duty changes with the gait, so `swing` is advanced by itself, to reach 1 as the foot lands.
    contact.swing += ((1 - contact.swing) * gained * f32(isUp)) / max(1 - before, TINY);
    if (lands) landFoot(walker, ground, leg, fract(after));
    else if (lifts) {
      const mayRest = !isMoving && !mustStep(walker, leg);
      if (mayRest && areAllDown(walker)) {
        gait.isStepping = false;
        continue;
      }
      // Several legs are never all down in a gait, so each stops by itself.
      const isBiped = walker.body.type.isBiped;
      if (mayRest && !isBiped) continue;
      // A leg that lifts very late drops back in the cycle, so that its swing is not rushed.
      const from = max(before, contact.duty);
      const late: f32 = isBiped ? 0 : max(from - mix(contact.duty, 1, MISSED_SWING), 0);
      contact.phaseOffset -= late;
      contact.swing = (after - from) / (1 - from + late);
      contact.liftCount++;
    }
  }
  setPhase(walker, fract(gait.phase + cycles));
  const lag = phaseBetween(gait.posePhase, gait.phase);
  gait.posePhase = fract(gait.posePhase + lag * dampFactor(dt, POSE_LAG));
}

/**
 * A host can reverse in an instant, which no stride is ready for. With all feet down, the one that
 * the body is leaving goes next, even if it has only just landed.
 */
export function liftTrailingFoot(walker: Walker): void {
  if (!walker.gait.isStepping || !walker.feet.hasPlan || !areAllDown(walker)) return;
  const motion = walker.motion;
  const next = nextToLand(walker);
  const partner = legAt(walker.body.type, next).partner;
  const apart = subtract(walker.foot(next).target, walker.foot(partner).target);
  if (dot(apart, motion.velocity) <= CLEARLY_BEHIND * walker.body.size * motion.speed) return;
  // The wait for its turn is cut too, as the body is already past the other foot.
  setPhase(walker, fract(liftPhaseOf(walker, partner, walker.contact(partner).duty) - LIFT_NOTICE));
}
