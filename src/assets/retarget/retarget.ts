// Plays one humanoid's clips on another. Joints copy turns in character space, which makes bone
// axes irrelevant; then each leg is bent so that its foot follows the source's path, to scale.
import { Box3, Quaternion, Vector3 } from 'three';
import type { Clip } from '../../rig/clip.ts';
import { samplePose } from '../../rig/evaluate.ts';
import type { Leg } from '../../rig/rig.ts';
import type { Figure } from '../figure.ts';
import { legLengthOf, legsOf } from '../humanoid/bones.ts';
import { footVertices } from '../humanoid/stand.ts';
import { bakeTracks, bakingTimes, between, createPoser, matricesOf, midpoint } from '../posing.ts';
import { pointsOf, positionOf, rotationOf, swing, X, Y, Z, type Channel } from '../posing.ts';
import { linkJoints } from './links.ts';

type Turns = Map<number, Quaternion>;

/** A figure's legs at rest. */
interface Build {
  readonly points: readonly Vector3[];
  readonly legs: readonly Leg[];
  readonly legLength: number;
  /** Between the hip joints. */
  readonly centre: Vector3;
  readonly ankleHeight: number;
  /** From each ankle to the point that the foot rolls over as the heel lifts, where known. */
  readonly pivots: readonly (Vector3 | undefined)[];
}

function buildOf(figure: Figure): Build {
  const points = pointsOf(figure, figure.rest);
  const legs = legsOf(figure.humanoid);
  const pivots = legs.map(({ ankle, toe }, side) => {
    if (toe >= 0) return between(points[ankle], points[toe]).setX(0);
    const foot = new Box3().setFromPoints(footVertices(figure, figure.humanoid, figure.rest)[side]);
    if (foot.isEmpty()) return undefined;
    return between(points[ankle], new Vector3(0, foot.min.y, foot.max.z)).setX(0);
  });
  return {
    points,
    legs,
    pivots,
    legLength: legLengthOf(figure.humanoid, points),
    centre: midpoint(points[legs[0].hip], points[legs[1].hip]),
    ankleHeight: (points[legs[0].ankle].y + points[legs[1].ankle].y) / 2,
  };
}

/** How far an ankle must move for a foot of another length to roll over the same spot. */
function rollOffset(footTurn: Quaternion, pivotGap: Vector3): Vector3 {
  const across = X.clone().applyQuaternion(footTurn);
  const heading = Math.atan2(-across.z, across.x);
  const ahead = Z.clone().applyQuaternion(footTurn);
  const pitch = Math.asin(Math.min(1, Math.max(0, -ahead.y)));
  const offset = pivotGap.clone().applyAxisAngle(X, pitch).sub(pivotGap);
  // A foot on its side has no heading to speak of, and rolls over nothing.
  return offset.applyAxisAngle(Y, heading).multiplyScalar(1 - across.y ** 2);
}

/** Turns a thigh and a shin so that the ankle lies at `reach` from the hip. */
function bendLeg(points: readonly Vector3[], leg: Leg, turns: Turns, reach: Vector3): void {
  const [thighTurn, shinTurn] = [turns.get(leg.hip)!, turns.get(leg.knee)!];
  const thigh = between(points[leg.hip], points[leg.knee]).applyQuaternion(thighTurn);
  const shin = between(points[leg.knee], points[leg.ankle]).applyQuaternion(shinTurn);
  const [upper, lower] = [thigh.length(), shin.length()];
  const axis = thigh.clone().add(shin);
  const distance = Math.min(Math.max(reach.length(), Math.abs(upper - lower), 1e-6), upper + lower);
  // The kneecap's own direction settles a leg that is straight.
  const kneecap = Z.clone()
    .applyQuaternion(thighTurn)
    .multiplyScalar(0.02 * upper);
  const outward = kneecap.add(thigh).projectOnPlane(axis).applyQuaternion(swing(axis, reach));
  const along = (distance ** 2 + upper ** 2 - lower ** 2) / (2 * distance);
  outward.setLength(Math.sqrt(Math.max(0, upper ** 2 - along ** 2)));
  const knee = reach.clone().setLength(along).add(outward);
  thighTurn.premultiply(swing(thigh, knee));
  shinTurn.premultiply(swing(shin, between(knee, reach.clone().setLength(distance))));
}

export function createRetargeter(source: Figure, target: Figure): (clip: Clip) => Clip {
  const [from, to] = [buildOf(source), buildOf(target)];
  const scale = to.legLength / from.legLength;
  const links = linkJoints(source, target);
  const undoRest = matricesOf(source, source.rest).map((matrix) => matrix.invert());
  const pose = createPoser(target, target.rest);
  const hips = target.humanoid.hips!;
  const channels: Channel[] = links.map(({ to: joint }) => ({ joint, path: 'rotation' }));
  channels.push({ joint: hips, path: 'translation' });

  const carry = (sourcePose: Float32Array): Float32Array => {
    const matrices = matricesOf(source, sourcePose);
    const turns: Turns = new Map();
    for (const { from: joint, to: own, alignment } of links) {
      turns.set(
        own,
        rotationOf(matrices[joint].clone().multiply(undoRest[joint])).multiply(alignment),
      );
    }
    const hipsTurn = turns.get(hips)!;
    const sourceHips = from.legs.map(({ hip }) => positionOf(matrices[hip]));
    const sourceCentre = midpoint(sourceHips[0], sourceHips[1]);
    const upright = Math.max(0, Y.clone().applyQuaternion(hipsTurn).y);

    to.legs.forEach((leg, side) => {
      const reach = between(sourceHips[side], positionOf(matrices[from.legs[side].ankle]));
      reach.multiplyScalar(scale);
      // Wider hips rise and fall more as they sway, which must not lift a foot off the floor.
      const hipHeight = between(to.centre, to.points[leg.hip]).applyQuaternion(hipsTurn).y;
      reach.y -= upright * (hipHeight - scale * (sourceHips[side].y - sourceCentre.y));
      const [theirs, own] = [from.pivots[side], to.pivots[side]];
      if (theirs && own) {
        reach.add(rollOffset(turns.get(leg.ankle)!, theirs.clone().multiplyScalar(scale).sub(own)));
      }
      bendLeg(to.points, leg, turns, reach);
    });

    const centre = between(from.centre, sourceCentre).multiplyScalar(scale).add(to.centre);
    centre.y = to.ankleHeight + scale * (sourceCentre.y - from.ankleHeight);
    const lever = between(to.centre, to.points[hips]).applyQuaternion(hipsTurn);
    return pose(turns, { joint: hips, by: between(to.points[hips], centre.add(lever)) });
  };

  return (clip) => ({
    ...clip,
    tracks: bakeTracks(bakingTimes(clip), channels, (time) =>
      carry(samplePose(source, clip, time)),
    ),
  });
}
