// Measures a character's bounds and how fast its parts move, for LOD.
import { vec3, type mat4 } from 'gl-matrix';
import { WEIGHTS_PER_VERTEX, type Character } from '../../rig/character.ts';
import type { Clip, Track } from '../../rig/clip.ts';
import { lineage, modelMatrices, samplePose, widthOf } from '../../rig/evaluate.ts';
import { loopOf } from '../../rig/loop.ts';
import { MATRIX_STRIDE, type Rig } from '../../rig/rig.ts';
import { LONG_HORIZON, MIDDLE_HORIZON, SHORT_HORIZON } from '../../wasm/generated.ts';
import { extentOf, packPoints, type Extent } from './extent.ts';

/** A vertex belongs to a joint that carries at least this much of it, as its heaviest always does. */
const TELLING_WEIGHT = 0.2;
const POSES_PER_CLIP = 12;
const SAMPLES_PER_SECOND = 30;
/** Even a short clip gets enough samples to catch a quick movement of a foot. */
const MIN_SAMPLES = 48;
/** A longer clip would take too long to survey, and is posed on every tick. */
const MAX_SAMPLES = 600;
const UNBOUNDED = 1e6;
/** Exporters leave steps of rounding error in tracks that are meant to be still. */
const NOISE = 1e-3;

/** For each joint, in its own space: its origin, and the outermost vertices that it carries. */
export type Outline = readonly (readonly vec3[])[];

export interface ClipSurvey extends Extent {
  /** The clip is cut into equal slices, from `start`. */
  readonly start: number;
  readonly slicesPerSecond: number;
  /** A `Speeds` record for each slice. */
  readonly speeds: Float32Array;
  /** Metres a second: of any point, and of any above the legs. */
  readonly topSpeed: number;
  readonly topUpperSpeed: number;
  /** The time of the pose that best stands for the whole clip. */
  readonly centralTime: number;
}

export function outlineOf({ rig, meshes }: Character): Outline {
  const extremes = rig.names.map((): vec3[] => []);
  const point = vec3.create();
  const binds = Array.from(rig.slotJoints, (_, slot) =>
    rig.inverseBinds.subarray(slot * MATRIX_STRIDE),
  );
  for (const { positions, slots, weights } of meshes) {
    weights.forEach((weight, i) => {
      if (weight < TELLING_WEIGHT) return;
      const at = 3 * Math.floor(i / WEIGHTS_PER_VERTEX);
      vec3.set(point, positions[at], positions[at + 1], positions[at + 2]);
      vec3.transformMat4(point, point, binds[slots[i]]);
      const known = extremes[rig.slotJoints[slots[i]]];
      for (let end = 0; end < 6; end++) {
        const beyond = (point[end >> 1] - known[end]?.[end >> 1]) * (end % 2 ? -1 : 1);
        if (!(beyond <= 0)) known[end] = vec3.clone(point);
      }
    });
  }
  return extremes.map((points) => (points.length > 0 ? [vec3.create(), ...points] : []));
}

/** The outline in character space. */
export function placeOutline(outline: Outline, model: readonly mat4[]): vec3[][] {
  return outline.map((points, joint) =>
    points.map((point) => vec3.transformMat4(vec3.create(), point, model[joint])),
  );
}

export function legJoints(rig: Rig): boolean[] {
  return rig.names.map((_, joint) =>
    rig.legs.some(({ knee }) => lineage(rig, joint).includes(knee)),
  );
}

/** Evenly through a clip; the rest pose stands in for a missing one. */
export function samplePoses(rig: Rig, clip: Clip | undefined): Float32Array[] {
  return Array.from({ length: POSES_PER_CLIP }, (_, i) =>
    clip ? samplePose(rig, clip, (clip.duration * i) / POSES_PER_CLIP) : rig.rest,
  );
}

function jumps(track: Track): boolean {
  const { interpolation, values } = track;
  const width = widthOf(track);
  return (
    interpolation === 'STEP' && values.some((lane, i) => Math.abs(lane - values[i % width]) > NOISE)
  );
}

/** In the order of a `Speeds` record: of any point, of any above the legs, and within a foot. */
type Fastest = [whole: number, upper: number, roll: number];

function fastestBetween(
  rig: Rig,
  isInLeg: boolean[],
  from: vec3[][],
  to: vec3[][],
  seconds: number,
): Fastest {
  const velocities = to.map((points, joint) =>
    points.map((point, i) => {
      const moved = vec3.subtract(vec3.create(), point, from[joint][i]);
      return vec3.scale(moved, moved, 1 / seconds);
    }),
  );
  const fastest = (joints: vec3[][], against: vec3 = [0, 0, 0]): number =>
    joints.flat().reduce((max, each) => Math.max(max, vec3.distance(each, against)), 0);
  const rolls = rig.legs.flatMap(({ ankle, toe }) => {
    const foot = [velocities[ankle], velocities[toe] ?? []];
    return foot.flat().map((pivot) => fastest(foot, pivot));
  });
  const upper = velocities.filter((_, joint) => !isInLeg[joint]);
  return [fastest(velocities), fastest(upper), Math.max(0, ...rolls)];
}

/**
 * For each slice and each speed, the greatest over three stretches ahead and over the whole clip.
 */
function speedsAhead(slices: readonly Fastest[], slicesPerSecond: number): Float32Array {
  const counts = [SHORT_HORIZON, MIDDLE_HORIZON, LONG_HORIZON].map((seconds) =>
    Math.min(Math.ceil(seconds * slicesPerSecond) + 1, slices.length),
  );
  const overall = [0, 1, 2].map((part) => Math.max(...slices.map((slice) => slice[part])));
  const greatest = (first: number, length: number, part: number): number =>
    Math.max(...Array.from({ length }, (_, i) => slices[(first + i) % slices.length][part]));
  return Float32Array.from(
    slices.flatMap((slice, first) =>
      slice.flatMap((_, part) => [
        ...counts.map((count) => greatest(first, count, part)),
        overall[part],
      ]),
    ),
  );
}

/** Without a clip, of the rest pose. */
export function surveyClip(rig: Rig, outline: Outline, clip?: Clip): ClipSurvey {
  const { start, end } = clip ? loopOf(clip) : { start: 0, end: 0 };
  const wanted = Math.ceil((end - start) * SAMPLES_PER_SECOND);
  const steps = wanted > 0 ? Math.min(Math.max(wanted, MIN_SAMPLES), MAX_SAMPLES) : 0;
  const interval = (end - start) / Math.max(steps, 1);
  const isInLeg = legJoints(rig);
  const slices: Fastest[] = [];
  const poses: Float32Array[] = [];
  let last: vec3[][] | undefined;
  for (let step = 0; step <= steps; step++) {
    const pose = clip ? samplePose(rig, clip, start + step * interval) : rig.rest;
    const placed = placeOutline(outline, modelMatrices(rig, pose));
    poses.push(packPoints(placed));
    if (last) slices.push(fastestBetween(rig, isInLeg, last, placed, interval));
    last = placed;
  }
  const { central, ...extent } = extentOf(poses, rig.height);
  const measures = { ...extent, start, centralTime: start + central * interval };
  const isUnbounded = wanted > steps || clip?.tracks.some(jumps);
  if (steps === 0 || isUnbounded) {
    const speed = isUnbounded ? UNBOUNDED : 0;
    const speeds = speedsAhead([[speed, speed, speed]], 0);
    return { ...measures, slicesPerSecond: 0, speeds, topSpeed: speed, topUpperSpeed: speed };
  }
  return {
    ...measures,
    slicesPerSecond: 1 / interval,
    speeds: speedsAhead(slices, 1 / interval),
    topSpeed: Math.max(...slices.map(([whole]) => whole)),
    topUpperSpeed: Math.max(...slices.map(([, upper]) => upper)),
  };
}
