// What has happened to a character since it was posed, summed up in its Lod as an error.
import { legLengthOf } from '../../components/body.as';
import { FEATURE_DRIVE, FEATURE_STRAFE, has } from '../../components/features.as';
import { Lod } from '../../components/lod.as';
import { lodAt, sharedPoseAt, stores } from '../../components/stores.as';
import { Motion } from '../../components/motion.as';
import { Root, Walker } from '../../components/views.as';
import { NO_STAIRS } from '../footing/constants.as';
import { levelRemaining, movingRemaining, weightRate } from '../gait/advance.as';
import { showsLifts } from '../gait/contacts.as';
import { HEAD_SPEED } from '../ik/gaze.as';
import { wrapAngle } from '../math/scalar.as';
import { add, clampLength, distance, length, scale, subtract, times } from '../math/vector.as';
import { unrotateYaw, vector, xOf, yOf, zOf, zero } from '../math/vector.as';
import { TURN_LEVER } from './constants.as';
import { TWIST_LEVER, isLooking, layersSpeed, leanLever, lookLevers } from './levers.as';
import { lookOf, lookSpeed } from './levers.as';
import { isPredictable } from './pose-speed.as';

/** Metres a second of reuse: a change of gait that moves it less is counted at once. */
const SMALL_CHANGE: f32 = 0.2;
/** Metres a second: a smaller change is rounding. */
const NO_SHOVE: f32 = 1e-3;

/** A number that changes when a foot's lifting shows, and when the character starts or stops stepping. */
// inline
function stepStamp(walker: Walker): i32 {
  let lifts = 0;
  for (let leg = 0; leg < walker.legCount && showsLifts(walker); leg++)
    lifts += walker.contact(leg).liftCount;
  return 2 * lifts + i32(walker.gait.isStepping);
}

/** Metres a second that shoves and obstacles add to the speed that its stride is scaled to. */
// inline
export function speedFromShoves(motion: Motion): f32 {
  return length(motion.velocity) - motion.speed;
}

/** LOD compares `HotState.speed`, which leaves out shoves, with the speed at the pose. Shifting that makes a shove count. */
// inline
export function noteShove(slot: i32, change: f32): void {
  if (abs<f32>(change) < NO_SHOVE) return;
  lodAt(slot).speed -= change;
  sharedPoseAt(slot).speed -= change;
}

/** Notes what the pose is about to be made from. */
// inline
export function markPoseInputs(walker: Walker, lod: Lod): void {
  lod.speed = walker.motion.speed;
  lod.turnRate = walker.motion.turnRate;
  walker.lastPose.lean = walker.gait.lean;
  walker.lastPose.moving = walker.gait.moving;
  walker.lastPose.level = walker.gait.level;
  walker.lastPose.stepStamp = stepStamp(walker);
  lod.addedError = lod.addedErrorRate = 0;
  const last = walker.lastPose;
  last.heading = walker.body.heading;
  last.twist = walker.motion.twist;
  last.stairs = walker.terrain.stairs;
  last.velocity = unrotateYaw(walker.motion.velocity, walker.body.forward);
  last.offset = offsetOf(walker);
  if (!isLooking(walker)) return;
  // A head takes time to come round, and is posed on every tick until it has.
  const turn = subtract(turnOf(lookOf(walker)), last.look);
  last.look = add(last.look, clampLength(turn, HEAD_SPEED * <f32>(stores.time - last.time)));
}

// inline
function offsetOf(root: Root): v128 {
  return has(root.features, FEATURE_DRIVE)
    ? unrotateYaw(root.features.drive.offset, root.body.forward)
    : zero();
}

// inline
function turnOf(look: v128): v128 {
  return scale(vector(xOf(look), yOf(look), 0), zOf(look));
}

/** Metres that one who need not go the way that it faces is off the course that its pose was made for. */
function offCourse(walker: Walker, lod: Lod, age: f32): f32 {
  const body = walker.body;
  const last = walker.lastPose;
  const velocity = unrotateYaw(walker.motion.velocity, body.forward);
  const twist: f32 = walker.motion.twist - last.twist;
  const turned = wrapAngle(body.heading - last.heading - lod.turnRate * age);
  return (
    distance(velocity, last.velocity) * age +
    distance(offsetOf(walker), last.offset) +
    TURN_LEVER * legLengthOf(body) * abs<f32>(turned) +
    TWIST_LEVER * body.type.height * body.scale * abs<f32>(twist)
  );
}

/** Sets `Lod.addedError` and its rate, so that later ticks need not read the other components. */
export function measureChanges(walker: Walker): void {
  const body = walker.body;
  const lod = lodAt(body.slot);
  if (lod.reuseTime === 0) return;
  const last = walker.lastPose;
  const gait = walker.gait;
  const idleGap: f32 = body.type.lod.idleGap * body.scale;
  const gaitGap: f32 = body.type.lod.gaitGap * body.scale;
  const lever: f32 = leanLever(walker) * body.scale;
  const age = <f32>(stores.time - last.time);
  let speed: f32 = layersSpeed(walker) * body.scale;
  let soFar: f32 =
    speed * age +
    lever * distance(gait.lean, last.lean) +
    idleGap * abs<f32>(gait.moving - last.moving) +
    gaitGap * abs<f32>(gait.level - last.level);
  if (has(walker.features, FEATURE_DRIVE | FEATURE_STRAFE)) soFar += offCourse(walker, lod, age);
  if (isLooking(walker)) {
    const look = lookOf(walker);
    soFar += body.scale * length(times(subtract(turnOf(look), last.look), lookLevers(body.type)));
    speed += body.scale * lookSpeed(walker, look);
  }

  const movingToGo = movingRemaining(walker);
  const levelToGo = levelRemaining(walker);
  const toCome: f32 = idleGap * movingToGo + gaitGap * levelToGo;
  const isSmall = toCome < SMALL_CHANGE * lod.reuseTime;
  const meetsStairs = lod.isWarped && walker.terrain.stairs > last.stairs + NO_STAIRS;
  const isValid = !meetsStairs && isPredictable(walker) && stepStamp(walker) === last.stepStamp;
  lod.addedError = isValid ? soFar + (isSmall ? toCome : 0) : Infinity;
  lod.addedErrorRate = isSmall
    ? 0
    : idleGap * weightRate(movingToGo) + gaitGap * weightRate(levelToGo) * f32(levelToGo > 0);
  lod.addedErrorRate += speed + lever * length(gait.leanRate);
}
