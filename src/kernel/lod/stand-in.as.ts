// A shared palette is made by the usual pose systems, from a stand-in: a copy of the character that
// first needs it, with the key's rounded inputs, on a plane of its own.
import { Contact } from '../../components/contact.as';
import { Drive } from '../../components/drive.as';
import { FEATURE_ACTION, FEATURE_CLIP_FEET, FEATURE_DRIVE } from '../../components/features.as';
import { FEATURE_LAYERS, has } from '../../components/features.as';
import { FEET_OFF } from '../../components/feet.as';
import { FAR } from '../../components/intent.as';
import { IDLE_TRACK, SLOW_TRACK, TRACKS, clipOn } from '../../components/playback.as';
import { agentAt, walkerAt } from '../../components/stores.as';
import { Walker, legRecordBytes, placeLegRecords } from '../../components/views.as';
import { Layer } from '../animation/layers.as';
import { setPhase } from '../gait/contacts.as';
import { setLevel, travelDirection } from '../gait/table.as';
import { writeGaitTracks } from '../gait/tracks.as';
import { Floor, Ground } from '../ground/records.as';
import { Gaze } from '../ik/gaze.as';
import { GoalSet, WorldPoint } from '../ik/targets.as';
import { copyRecord, setItem } from '../math/memory.as';
import { setHeading } from '../math/placement.as';
import { cosine, mix, sine } from '../math/scalar.as';
import { addScaled, dot, facing, horizontal, normalize, scale, wOf } from '../math/vector.as';
import { withY, xOf, yOf, zOf } from '../math/vector.as';
import { headOf, isLooking } from './levers.as';
import { PoseKey } from './pose-key.as';

/** Scratch: a spare slot, and its own copies of all that a block points to. */
@unmanaged
export class StandIn {
  slot!: i32;
  /** Room for the records of `MAX_LEGS` legs. */
  legs!: usize;
  /** `TRACKS` clips, times and weights. */
  tracks!: usize;
  layer!: Layer;
  goals!: GoalSet;
  gaze!: Gaze;
  watched!: WorldPoint;
  /** Always at rest. */
  drive!: Drive;
  /** One endless floor through the ground's origin, which is far from any platform. */
  ground!: Ground;
  floor!: Floor;
}

const TRACK_BYTES: usize = TRACKS * sizeof<f32>();

/** `frame` is from 0 to 1 through the key's loop. Its feet have yet to be restarted. */
export function prepareStandIn(standIn: StandIn, original: Walker, key: PoseKey, frame: f32): void {
  const walker = copyOf(standIn, original);
  const features = walker.features;
  walker.motion.twist = wOf(key.gait);
  walker.motion.turnRate = yOf(key.lean);
  walker.gait.lean = horizontal(key.lean);
  if (key.track > SLOW_TRACK) showClip(walker, key.track, frame);
  else showGaits(walker, key, frame);
  standOnPlane(standIn, walker, key.slope);
  if (has(features, FEATURE_DRIVE)) features.drive = standIn.drive;
  if (isLooking(walker)) aimLook(standIn, walker, key.look);
  if (!has(features, FEATURE_LAYERS)) return;
  copyRecord<Layer>(standIn.layer, features.layers);
  features.layers = standIn.layer;
  standIn.layer.time = key.layerTime;
}

// inline
function copyOf(standIn: StandIn, original: Walker): Walker {
  const walker = walkerAt(standIn.slot);
  const playback = walker.playback;
  const from = changetype<usize>(original);
  memory.copy(changetype<usize>(walker), from, original.ownLegs - from);
  memory.fill(standIn.legs, 0, legRecordBytes(original.legCount));
  placeLegRecords(walker, standIn.legs);
  for (let leg = 0; leg < original.legCount; leg++)
    copyRecord<Contact>(walker.contact(leg), original.contact(leg));
  walker.body.slot = standIn.slot;
  walker.feet.drop = walker.feet.dropRate = 0;
  playback.clips = copyTracks(standIn.tracks, playback.clips);
  playback.times = copyTracks(standIn.tracks + TRACK_BYTES, playback.times);
  playback.weights = copyTracks(standIn.tracks + 2 * TRACK_BYTES, playback.weights);
  return walker;
}

// inline
function copyTracks(to: usize, from: usize): usize {
  memory.copy(to, from, TRACK_BYTES);
  return to;
}

// inline
function showClip(walker: Walker, track: i32, frame: f32): void {
  const clip = clipOn(walker.playback, track, walker.body.type.fullRig);
  const feet = walker.feet;
  setItem<f32>(walker.playback.times, track, mix(clip.start, clip.end, frame));
  walker.features.mask &= ~(FEATURE_ACTION | FEATURE_CLIP_FEET);
  feet.mode = FEET_OFF;
  feet.ikFade = feet.planted = feet.reactive = 0;
}

// inline
function showGaits(walker: Walker, key: PoseKey, frame: f32): void {
  const gait = walker.gait;
  if (key.track === IDLE_TRACK) {
    const time: f32 = gait.idle.start + gait.idle.period * frame;
    return setItem<f32>(walker.playback.times, IDLE_TRACK, time);
  }
  gait.moving = xOf(key.gait);
  setLevel(walker, yOf(key.gait));
  gait.strideScale = zOf(key.gait);
  // The key leaves out the planner's factor, so the palette must too.
  gait.cadence = gait.naturalCadence;
  gait.posePhase = frame;
  setPhase(walker, frame);
  for (let leg = 0; leg < walker.legCount; leg++) {
    const contact = walker.contact(leg);
    const isUp = gait.isStepping && contact.phase >= contact.duty;
    contact.swing = isUp ? (contact.phase - contact.duty) / (1 - contact.duty) : -1;
  }
  writeGaitTracks(walker);
}

// inline
function standOnPlane(standIn: StandIn, walker: Walker, slope: v128): void {
  const body = walker.body;
  const ground = standIn.ground;
  const terrain = walker.terrain;
  standIn.floor.heightByX = xOf(slope);
  standIn.floor.heightByZ = zOf(slope);
  standIn.floor.normal = walker.motion.floorNormal = normalize(withY(scale(slope, -1), 1));
  body.ground = body.footGround = changetype<usize>(ground);
  body.x = body.anchorX = ground.x;
  body.y = body.anchorY = walker.motion.floor = ground.y;
  body.z = body.anchorZ = ground.z;
  setHeading(body, 0);
  agentAt(standIn.slot).floorCache.isOpen = false;
  terrain.grade = dot(slope, travelDirection(walker, facing(walker.motion.twist)));
  terrain.steepness = abs<f32>(terrain.grade);
  terrain.stairs = 0;
  terrain.clearDistance = FAR;
}

// inline
function aimLook(standIn: StandIn, walker: Walker, look: v128): void {
  const body = walker.body;
  const goals = standIn.goals;
  const direction = withY(scale(facing(xOf(look)), cosine(yOf(look))), sine(yOf(look)));
  const offset = scale(addScaled(headOf(body.type), direction, wOf(look)), body.scale);
  copyRecord<GoalSet>(goals, walker.features.goals);
  copyRecord<Gaze>(standIn.gaze, goals.gaze);
  walker.features.goals = goals;
  goals.gaze = standIn.gaze;
  goals.gazeWeight = standIn.gaze.weight = zOf(look);
  goals.watched = standIn.watched;
  goals.watched.x = body.x + <f64>xOf(offset);
  goals.watched.y = body.y + <f64>yOf(offset);
  goals.watched.z = body.z + <f64>zOf(offset);
}
