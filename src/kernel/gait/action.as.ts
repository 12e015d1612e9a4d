// Shares the feet between the gait and a clip. Whichever has them fills in the same Contacts.
import { Action, isGait } from '../../components/action.as';
import { ClipStep } from '../../components/clip-motion.as';
import { isDown } from '../../components/contact.as';
import {
  DOWN,
  FEATURE_ACTION,
  FEATURE_CLIP_FEET,
  FEATURE_ROOT_MOTION,
} from '../../components/features.as';
import { has } from '../../components/features.as';
import { Root, Walker } from '../../components/views.as';
import { GroundQuery } from '../ground/query.as';
import { isSet } from '../math/memory.as';
import { fract, max, moveTowards } from '../math/scalar.as';
import { distance, dot, length, normalize, rotateYaw, scale, withW, zero } from '../math/vector.as';
import { travelOver } from '../playback/clip-keys.as';
import { readLead } from '../playback/lead.as';
import { dropTargets } from './advance.as';
import { advanceClipContacts, releaseStep, takeContacts } from './clip-contacts.as';
import { alignLegs, setPhase } from './contacts.as';
import { followSpeed, syncGaitToClip } from './played-gait.as';

/** For an adult, in metres a second, and in radians a second: from which a standing clip is walked. */
const WALKING: f32 = 0.2;
const TURNING: f32 = 0.5;
/** A factor on those while the gait has the feet, and on the limits below while they slip. */
const WALKING_ON: f32 = 0.25;
const SLIPPING_ON: f32 = 0.85;
/** Feet keep up with a root that is off the clip's velocity by this fraction, and an adult's metres a second. */
const MAX_MISMATCH: f32 = 0.5;
const SHUFFLE: f32 = 0.55;
/** A gait's stride can be scaled by these factors, and go this far aside for each metre ahead. */
const MIN_STRIDE: f32 = 0.1;
const MAX_STRIDE: f32 = 1.35;
const MAX_ASIDE: f32 = 1;
/** Metres that an adult can climb in one cycle of a gait. */
const MAX_CLIMB: f32 = 1.2;
/** Seconds. */
const SLIP_FADE: f32 = 0.2;
const ACTING_FADE: f32 = 0.1;
/** Cycles a second for an adult who stands, at which the gait finishes a clip's step. */
const SETTLING_CADENCE: f32 = 1;
/** Seconds over which a clip's velocity is measured. */
const MOMENT: f32 = 0.03;

/** After the clips and the gait have advanced. */
export function advanceAction(walker: Walker, ground: GroundQuery, dt: f32): void {
  const features = walker.features;
  const action = features.action;
  readLead(features, walker.playback, dt);
  const leads = clipLeads(walker, action);
  if (leads !== has(features, FEATURE_CLIP_FEET)) {
    features.mask ^= FEATURE_CLIP_FEET;
    action.cuts++;
    if (leads) takeContacts(walker);
    else returnContacts(walker);
  }
  if (leads) advanceClipContacts(walker, action, ground, dt);
  action.isYielding = false;
  if (isGait(action)) {
    const follows = action.followsSpeed && action.clip === action.played;
    const cadence: f32 = follows
      ? followSpeed(walker, action, leads, dt)
      : action.rate / action.clip.period;
    if (leads) syncGaitToClip(walker, action, cadence);
  } else if (leads) walker.gait.isStepping = false;
  // Half planted looks worse than either, so it is one or the other.
  action.slip = moveTowards(action.slip, f32(leads && isSlipping(walker, action)), dt / SLIP_FADE);
  weighClips(walker, action, leads, dt);
  if (isOver(walker, action)) features.mask &= ~FEATURE_ACTION;
}

/** For a character that has been put somewhere else. */
export function resetAction(walker: Walker): void {
  const action = walker.features.action;
  for (let leg = 0; leg < walker.legCount; leg++)
    walker.contact(leg).step = changetype<ClipStep>(0);
  action.momentum = zero();
  action.hasMark = action.hasSupport = false;
  action.cuts++;
}

function clipLeads(walker: Walker, action: Action): bool {
  const clip = action.clip;
  if (!isSet(clip) || !walker.body.type.hasLegs || has(walker.features, DOWN)) return false;
  // An action takes the feet as it starts. A gait waits, in step, until it outweighs the rest.
  const isTarget = clip === action.played && action.track === walker.playback.target;
  if (action.weight <= 0.5 && (!isTarget || action.followsSpeed)) return false;
  return !clip.isStanding || action.isStarting || !isWalking(walker);
}

function isWalking(root: Root): bool {
  const motion = root.motion;
  const factor: f32 = has(root.features, FEATURE_CLIP_FEET) ? 1 : WALKING_ON;
  const speed: f32 = has(root.features, FEATURE_ROOT_MOTION)
    ? distance(motion.velocity, root.features.action.momentum)
    : length(motion.velocity) + motion.desiredSpeed;
  return speed > factor * WALKING * root.body.size || abs<f32>(motion.turnRate) > factor * TURNING;
}

/** The gait goes on from the swing that is furthest along. */
function returnContacts(walker: Walker): void {
  const gait = walker.gait;
  let first = 0;
  for (let leg = 0; leg < walker.legCount; leg++) {
    releaseStep(walker.contact(leg));
    if (walker.contact(leg).swing > walker.contact(first).swing) first = leg;
  }
  gait.isSettled = false;
  const contact = walker.contact(first);
  gait.isStepping = !isDown(contact);
  if (!gait.isStepping) return;
  alignLegs(walker);
  const phase: f32 = contact.duty + contact.swing * (1 - contact.duty);
  setPhase(walker, fract(phase - contact.phaseOffset));
  if (gait.moving === 0)
    gait.naturalCadence = gait.cadence = SETTLING_CADENCE / sqrt<f32>(walker.body.size);
  dropTargets(gait);
  // Any other foot that the gait would have down by now comes down at once.
  for (let leg = 0; leg < walker.legCount; leg++) {
    const other = walker.contact(leg);
    if (leg !== first && other.phase < other.duty) other.swing = -1;
  }
}

function isSlipping(walker: Walker, action: Action): bool {
  const body = walker.body;
  const clip = action.clip;
  const velocity = walker.motion.velocity;
  const hasRootMotion = has(walker.features, FEATURE_ROOT_MOTION);
  if (!hasRootMotion) {
    const travel = withW(travelOver(clip, action.time, action.rate * MOMENT), 0);
    action.velocity = rotateYaw(scale(travel, body.scale / MOMENT), body.forward);
  }
  const margin: f32 = action.slip > 0.5 ? SLIPPING_ON : 1;
  const own = length(action.velocity);
  if (!isGait(action)) {
    return (
      distance(velocity, action.velocity) >
      margin * (MAX_MISMATCH * own + SHUFFLE * sqrt<f32>(body.size))
    );
  }
  const speed = length(velocity);
  const ahead = dot(velocity, normalize(action.velocity));
  const aside = sqrt<f32>(max(speed * speed - ahead * ahead, 0));
  const climb: f32 = speed * walker.terrain.steepness * clip.period;
  return (
    (margin * ahead < MIN_STRIDE * own && !action.isFollowing) ||
    ahead > margin * MAX_STRIDE * own ||
    aside > margin * MAX_ASIDE * ahead + MIN_STRIDE * own ||
    climb > margin * MAX_CLIMB * body.size * action.rate
  );
}

// inline
function weighClips(walker: Walker, action: Action, leads: bool, dt: f32): void {
  const feet = walker.feet;
  feet.played = max(1 - walker.playback.locomotion, action.weight);
  const acting: f32 = leads && !isGait(action) ? feet.played : 0;
  feet.acting = dt > 0 ? moveTowards(feet.acting, acting, dt / ACTING_FADE) : acting;
}

// inline
function isOver(walker: Walker, action: Action): bool {
  const isOffPlan = action.hasOffsets && walker.feet.hasPlan;
  return (
    !isSet(action.clip) &&
    !isSet(action.played) &&
    !isOffPlan &&
    action.slip + action.offFeet + walker.feet.played + walker.feet.acting === 0
  );
}
