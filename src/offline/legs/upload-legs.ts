import { mat4, quat, vec3 } from 'gl-matrix';
import { minBy } from '../../math/min-by.ts';
import { uploadLegLinkage } from '../ik/legs.ts';
import type { Vec3 } from '../../math/types.ts';
import { uploadRun } from '../skeleton/upload-skeleton.ts';
import type { Character } from '../../rig/character.ts';
import { lineage, modelMatrices, samplePose } from '../../rig/evaluate.ts';
import type { Sole, SoleSkin, SoleVertex } from '../../rig/gait.ts';
import { chestOf, isHumanoid, type Leg, type Rig } from '../../rig/rig.ts';
import type { Allocations } from '../../wasm/allocations.ts';
import { HULL_POINTS, LAYOUT, SKIN_POINTS } from '../../wasm/generated.ts';
import type { Fields } from '../../wasm/heap.ts';
import { HEEL_ROLL, TIP_ROLL } from './find-soles.ts';
import { originOf, skinnedLeg } from './leg-measures.ts';
import { heightAt, leversOf, passesFor, type Levers } from './sole-hulls.ts';
import { spineOf } from './spine.ts';

/** The sine of a bend that shows beyond doubt which way a knee goes. */
const CLEAR_BEND = 0.35;
const HINGE_SAMPLES = 8;
/** The share of a heel's roll that is made against the shin; the shin tips forward by the rest. */
const ROLL_AGAINST_SHIN = 0.6;

/** The fields of a Rig that describe its legs. */
export function uploadLegs(memory: Allocations, character: Character): Fields<typeof LAYOUT.Rig> {
  const { rig, clips, locomotion } = character;
  const rest = modelMatrices(rig, rig.rest);
  const walk = clips[locomotion.walk];
  const walking = Array.from({ length: walk ? HINGE_SAMPLES : 0 }, (_, i) =>
    modelMatrices(rig, samplePose(rig, walk, (walk.duration * i) / HINGE_SAMPLES)),
  );
  const legs = rig.legs.map((leg, side) => skinnedLeg(leg, locomotion.soles[side]));
  const hinges = legs.map((leg) => hingeOf(leg, rest, walking));
  const limbs = legs.map((leg, side) => ({
    hinge: hinges[side],
    linkage: uploadLegLinkage(memory, rig, leg, hinges[side]),
    toHip: uploadRun(memory, rig, rig.pelvis, leg.hip),
    toKnee: uploadRun(memory, rig, leg.hip, leg.knee),
    toHock: leg.hock === undefined ? 0 : uploadRun(memory, rig, leg.knee, leg.hock),
    toAnkle: uploadRun(memory, rig, leg.hock ?? leg.knee, leg.ankle),
    toToe: leg.toe < 0 ? 0 : uploadRun(memory, rig, leg.ankle, leg.toe),
  }));
  const soles = legs.map((leg, side) => soleShape(memory, rig, leg, locomotion.soles[side], rest));
  const spine = spineOf(rig);
  const chest = chestOf(rig) ?? -1;
  const hasChest = isHumanoid(rig) && lineage(rig, chest).slice(0, -1).includes(rig.pelvis);
  return {
    legCount: limbs.length,
    waist: isHumanoid(rig) ? waistOf(rig) : -1,
    toChest: hasChest ? uploadRun(memory, rig, rig.pelvis, chest) : 0,
    spine: memory.createEach(LAYOUT.SpineJoint, spine),
    spineCount: spine.length,
    toPelvis: uploadRun(memory, rig, -1, rig.pelvis),
    limbs: memory.createEach(LAYOUT.LimbShape, limbs),
    soles: memory.createEach(LAYOUT.SoleShape, soles),
  };
}

function waistOf(rig: Rig): number {
  const { head = -1 } = rig.humanoid;
  const waist = lineage(rig, head).find((joint) => rig.parents[joint] === rig.pelvis) ?? -1;
  return rig.legs.some(({ hip }) => lineage(rig, hip).includes(waist)) ? -1 : waist;
}

function inverseRotationOf(matrix: mat4): quat {
  const rotation = quat.create();
  mat4.decompose(rotation, vec3.create(), vec3.create(), matrix);
  return quat.invert(rotation, quat.normalize(rotation, rotation));
}

/** From the pose in which the knee bends most, since a straight leg has no plane. */
function hingeOf(leg: Leg, rest: mat4[], others: mat4[][]): vec3 {
  let best = { axis: vec3.fromValues(CLEAR_BEND, 0, 0), knee: rest[leg.knee] };
  for (const model of [rest, ...others]) {
    const bone = (from: number, to: number): vec3 => {
      const along = vec3.subtract(vec3.create(), originOf(model[to]), originOf(model[from]));
      return vec3.normalize(along, along);
    };
    const axis = vec3.cross(vec3.create(), bone(leg.hip, leg.knee), bone(leg.knee, leg.ankle));
    if (vec3.length(axis) > vec3.length(best.axis)) best = { axis, knee: model[leg.knee] };
  }
  const hinge = vec3.transformQuat(vec3.create(), best.axis, inverseRotationOf(best.knee));
  return vec3.normalize(hinge, hinge);
}

function soleShape(
  memory: Allocations,
  rig: Rig,
  leg: Leg,
  sole: Sole,
  rest: mat4[],
): Fields<typeof LAYOUT.SoleShape> {
  const ankle = originOf(rest[leg.ankle]);
  const from = (origin: vec3, point: vec3): vec3 => vec3.subtract(vec3.create(), point, origin);
  const [x, , z] = vec3.normalize(vec3.create(), from(sole.heel, sole.tip));
  const middle = vec3.lerp(vec3.create(), sole.heel, sole.tip, 0.5);
  const ahead = (point: Vec3): number => (point[0] - middle[0]) * x + (point[2] - middle[2]) * z;
  const centred = (point: Vec3): Vec3 => [
    middle[0] + x * ahead(point),
    point[1],
    middle[2] + z * ahead(point),
  ];
  // The foot rolls on the skin that touches, and skin that the shin holds back rolls less far.
  const touching = minBy(sole.footHull, (point) => heightAt(point, HEEL_ROLL));
  const [heelX, heelY, heelZ] = vec3.lerp(
    vec3.create(),
    touching,
    ankle,
    ROLL_AGAINST_SHIN * sole.heelGive,
  );
  const heel = centred([heelX, heelY, heelZ]);
  const tip = centred(sole.toeCircle.centre);
  const ball =
    leg.toe < 0
      ? centred(minBy(sole.footHull, (point) => heightAt(point, TIP_ROLL)))
      : originOf(rest[leg.toe]);
  // The last point is repeated to fill a hull.
  const filled = <Point>(points: readonly Point[], count: number): Point[] =>
    Array.from({ length: count }, (_, i) => points[Math.min(i, points.length - 1)]);
  const hull = (origin: Vec3, points: readonly Vec3[]): number =>
    memory.copy(
      Float32Array.from(filled(points, HULL_POINTS).flatMap((point) => [...from(origin, point)])),
    );
  const shin = rig.parents[leg.ankle];
  const levers = (vertex: SoleVertex): Levers => leversOf(vertex, { ankle, ball });
  const skinVertex = (vertex: SoleVertex, less?: Levers): Fields<typeof LAYOUT.SkinVertex> => {
    const parts = levers(vertex).map((lever, bone) => (less ? from(less[bone], lever) : lever));
    // Slip is measured from the knee, and would be confused with the bending of a joint between.
    const slipWeight = shin === leg.knee ? vertex.shinWeight : 0;
    return { shin: parts[0], foot: parts[1], toe: parts[2], slipWeight };
  };
  const skinOf = ({ hull: vertices, tip: last }: SoleSkin): Fields<typeof LAYOUT.SoleShape> => {
    const rigid = levers({ ...last, shinWeight: 0, toeWeight: Number(leg.toe >= 0) });
    const records = filled(vertices, SKIN_POINTS).map((vertex) => skinVertex(vertex));
    return {
      inverseShinRest: inverseRotationOf(rest[shin]),
      shin: from(originOf(rest[leg.knee]), ankle),
      skinHull: memory.createEach(LAYOUT.SkinVertex, records),
      skinPasses: passesFor(vertices, ankle, originOf(rest[leg.knee])),
      tipGive: memory.create(LAYOUT.SkinVertex, skinVertex(last, rigid)),
    };
  };
  return {
    inverseAnkleRest: inverseRotationOf(rest[leg.ankle]),
    inverseToeRest: inverseRotationOf(rest[leg.toe < 0 ? leg.ankle : leg.toe]),
    heel: [...from(ankle, heel), -ahead(heel)],
    ball: from(ankle, ball),
    tip: [...from(ball, tip), -ahead(tip)],
    left: [z, 0, -x],
    footHull: hull(ankle, sole.footHull),
    toeHull: sole.toeHull.length > 0 ? hull(ball, sole.toeHull) : 0,
    tipRadius: sole.toeCircle.radius,
    ...(sole.skin && skinOf(sole.skin)),
  };
}
