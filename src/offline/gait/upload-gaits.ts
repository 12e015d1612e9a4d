// What the kernel knows of one gait or idle: its loop, and each foot's step.
import { vec3 } from 'gl-matrix';
import type { Character } from '../../rig/character.ts';
import type { Gait } from '../../rig/gait.ts';
import { loopOf } from '../../rig/loop.ts';
import { restPoseOf } from '../../rig/rest-pose.ts';
import type { Allocations } from '../../wasm/allocations.ts';
import { FAR, LAYOUT, PLANNED_REACH, SWING_SAMPLES, TRAILING_PHASE } from '../../wasm/generated.ts';
import type { Fields } from '../../wasm/heap.ts';
import { legLength } from '../legs/leg-measures.ts';
import {
  isBiped,
  legIndicesOf,
  measuredOffsetOf,
  partnerOf,
  plainOffsetOf,
} from '../legs/leg-plan.ts';
import { cyclic, MAX_STANCE } from './analyse-gait.ts';
import type { Entry, Pace } from './gait-sets.ts';
import { reversedStep } from './reversed-step.ts';
import type { FootSample, FootTracer } from './sample-feet.ts';

/** The fields of one GaitShape. */
export type Row = Fields<typeof LAYOUT.GaitShape> & Record<'clip' | 'start' | 'period', number>;
type StepFields = Fields<typeof LAYOUT.StepShape>;

/** A stride may always be this many times the clip's own. */
const STRIDE_MARGIN = 1.03;
/** Sideways it may be no more than this, or the legs would splay or cross. */
const SIDESTEP_MARGIN = 1.25;
/** Fractions of the cycle: a walk always has a foot down, and a run's stance is long enough to see. */
const MIN_DUTY = { walk: 0.57, run: 0.16 };
const MAX_DUTY = { walk: 0.62, run: 0.57 };
/** The same for a creature, whose clips are believed further. */
const CREATURE_DUTY = { walk: [0.45, 0.75], run: [0.14, 0.57] };
/** In leg lengths: how far the body passes over a planted foot, unless the clip goes further. */
const LONGEST_STANCE = 1;
/** The fraction of a swing, at each end, over which the foot gets going and stops. */
const SWING_EASE = 0.1;
/** In leg lengths: how far the body goes meanwhile, at most, or the foot would be left behind. */
const MAX_EASE = 0.4;
/** The most speed that the foot gains over that time, as a multiple of its mean. */
const MAX_EASED_PACE = 1.6;
/** Metres a second squared. A giant's foot, which is faster, takes longer to get going. */
const MAX_FOOT_ACCELERATION = 250;
const HIP_SAMPLES = 12;

export function idleRow(
  memory: Allocations,
  character: Character,
  tracer: FootTracer | undefined,
  clip: number,
): Row {
  const steps = legIndicesOf(character).map((leg) =>
    standingStep(memory, character, tracer, clip, leg),
  );
  const fields = loopFields(character, tracer, clip);
  return { ...fields, playRate: 1, steps: memory.createEach(LAYOUT.StepShape, steps) };
}

/** A gait played forwards, and in reverse. One that could not be measured has the steps of `idle`. */
export function gaitRows(
  memory: Allocations,
  character: Character,
  tracer: FootTracer | undefined,
  { clip, pace, speed, direction, gait }: Entry,
  idle: Row,
): [Row, Row] {
  const loop = { ...idle, ...loopFields(character, tracer, clip) };
  const row = { ...loop, speed, direction, flight: pace === 'run', maxStride: FAR };
  const reversal = { playRate: -1, direction: direction + Math.PI };
  if (!gait || !tracer) return [row, { ...row, ...reversal }];
  const steps = legIndicesOf(character).map((leg) =>
    movingStep(memory, character, tracer, gait, leg, pace),
  );
  const [first, second] = gait.steps.map(({ contacts }) => contacts.strike);
  const forwards = {
    ...row,
    strike: first,
    asymmetry: isBiped(character) ? cyclic(second - first) - plainOffsetOf(1) : 0,
    maxStride: maxStrideOf(tracer, gait, steps),
  };
  const reversed = steps.map((step) => reversedStep(memory, step, steps[0]));
  // In reverse, a foot lands where it would have left.
  const strike = cyclic(first + Number(steps[0].duty));
  return [
    { ...forwards, steps: memory.createEach(LAYOUT.StepShape, steps) },
    { ...forwards, ...reversal, strike, steps: memory.createEach(LAYOUT.StepShape, reversed) },
  ];
}

function loopFields({ clips }: Character, tracer: FootTracer | undefined, clip: number): Row {
  const { start, end } = clip < 0 ? { start: 0, end: 1 } : loopOf(clips[clip]);
  const times = Array.from(
    { length: HIP_SAMPLES },
    (_, i) => start + ((end - start) * i) / HIP_SAMPLES,
  );
  const hips = tracer?.trace(clips[clip], times).flat() ?? [];
  const hipHeight = hips.reduce((total, { hip }) => total + hip[1] / hips.length, 0);
  return { clip, start, period: end > start ? end - start : 1, hipHeight };
}

/** Metres a cycle. */
function maxStrideOf(tracer: FootTracer, gait: Gait, steps: readonly StepFields[]): number {
  const stride = gait.speed * gait.period;
  const plain =
    (LONGEST_STANCE * tracer.legLength) / Math.max(...steps.map(({ duty }) => Number(duty)));
  const ahead = Math.max(STRIDE_MARGIN * stride, plain);
  const aside = Math.min(ahead, SIDESTEP_MARGIN * stride);
  return ahead + (aside - ahead) * Math.sin(gait.direction) ** 2;
}

/** The ankle from the footprint, as if the footprint pointed straight ahead. */
function ankleOver({ ankle, base, heading }: FootSample): vec3 {
  const offset = vec3.subtract(vec3.create(), ankle, base);
  return vec3.rotateY(offset, offset, [0, 0, 0], -heading);
}

function standingStep(
  memory: Allocations,
  { clips }: Character,
  tracer: FootTracer | undefined,
  clip: number,
  leg: number,
): StepFields {
  const still = memory.copy(new Float32Array(SWING_SAMPLES));
  const timing = {
    phaseOffset: plainOffsetOf(leg),
    duty: MIN_DUTY.walk,
    progress: still,
    lift: still,
  };
  if (!tracer) return timing;
  const [foot] = tracer.trace(clips[clip], [0])[leg];
  const extension = vec3.distance(foot.hip, foot.ankle);
  return {
    ...timing,
    footprint: [...foot.base, foot.heading],
    leadingHip: foot.hip,
    leadingAnkle: ankleOver(foot),
    trailingHip: foot.hip,
    trailingAnkle: ankleOver(foot),
    slack: Math.max(0, extension - PLANNED_REACH * tracer.legLength),
  };
}

function movingStep(
  memory: Allocations,
  character: Character,
  tracer: FootTracer,
  gait: Gait,
  leg: number,
  pace: Pace,
): StepFields {
  const [{ clips }, biped] = [character, isBiped(character)];
  const step = gait.steps[leg];
  const { strike, leave } = step.contacts;
  const strikes = [strike, cyclic(gait.steps[partnerOf(leg)].contacts.strike + TRAILING_PHASE)];
  const times = strikes.map((phase) => gait.start + phase * gait.period);
  const [leading, trailing] = tracer.trace(clips[gait.clip], times)[leg];
  const [rest] = tracer.trace(undefined, [0])[leg];
  const measured = cyclic(leave - strike);
  // Both feet take the longer stance, or a slip in one side of a clip would become a limp.
  const longest = Math.max(
    ...[step, gait.steps[partnerOf(leg)]].map(({ contacts }) =>
      cyclic(contacts.leave - contacts.strike),
    ),
  );
  const legsInStride = (gait.speed * gait.period) / tracer.legLength;
  const shortest = Math.min(MIN_DUTY[pace], pace === 'run' ? MAX_STANCE / legsInStride : 1);
  const duty = tracer.isHumanoid
    ? Math.min(Math.max(longest, shortest), MAX_DUTY[pace])
    : creatureDuty(character, gait, leg, pace, pace === 'run' && !biped ? measured : longest);
  // A longer stance has its middle further back, so that a biped's foot still lands where the clip's does.
  const [x, y, z] = step.centre;
  const skipped = (duty - measured) / (1 - measured);
  const later = biped ? ((duty - measured) * gait.speed * gait.period) / 2 : 0;
  return {
    footprint: [
      x - later * Math.sin(gait.direction),
      y,
      z - later * Math.cos(gait.direction),
      rest.heading + step.turn,
    ],
    leadingHip: leading.hip,
    leadingAnkle: ankleOver(leading),
    trailingHip: trailing.hip,
    trailingAnkle: ankleOver(trailing),
    phaseOffset: biped ? plainOffsetOf(leg) : measuredOffsetOf(gait, leg),
    duty,
    progress: memory.copy(
      easedProgress(
        smoothed(tailOf(step.progress, skipped)),
        Math.min(swingEase(gait, duty), MAX_EASE / legsInStride),
      ),
    ),
    lift: memory.copy(grounded(smoothed(tailOf(step.lift, skipped)))),
  };
}

/** A gallop's feet differ on purpose, but none may stay down for longer than its leg can reach. */
function creatureDuty(
  { rig }: Character,
  gait: Gait,
  leg: number,
  pace: Pace,
  own: number,
): number {
  const reach = MAX_STANCE * legLength(rig.legs[leg], restPoseOf(rig).matrices);
  const [least, most] = CREATURE_DUTY[pace];
  if (pace === 'walk' && rig.legs.length === 2) return Math.min(Math.max(own, MIN_DUTY.walk), most);
  return Math.min(Math.max(Math.min(own, reach / (gait.speed * gait.period)), least), most);
}

/** The table from a fraction of the way in, so that it keeps time with the clip. */
function tailOf(table: Float32Array, from: number): Float32Array {
  const last = table.length - 1;
  return table.map((_, i) => {
    const at = Math.max(0, from * last + (1 - from) * i);
    const before = Math.min(Math.floor(at), last - 1);
    return table[before] + (table[before + 1] - table[before]) * (at - before);
  });
}

/** The corners of the clip's keys would be jolts at any other stride. */
function smoothed(table: Float32Array): Float32Array {
  const isEnd = (i: number): boolean => i === 0 || i === table.length - 1;
  return table.map((value, i) =>
    isEnd(i) ? value : (table[i - 1] + 2 * value + table[i + 1]) / 4,
  );
}

function grounded(lift: Float32Array): Float32Array {
  return lift.map((height, i) => Math.max(0, height - lift[0] * (1 - i / (lift.length - 1))));
}

function swingEase({ speed, period }: Gait, duty: number): number {
  const meanSpeed = speed / (1 - duty);
  const seconds = (MAX_EASED_PACE * meanSpeed) / MAX_FOOT_ACCELERATION;
  return Math.max(SWING_EASE, seconds / ((1 - duty) * period));
}

/** The clip's progress, made never to go back, and to start and end at rest. */
function easedProgress(progress: Float32Array, ease: number): Float32Array {
  const last = progress.length - 1;
  const mean = Math.max(progress[last] - progress[0], 0.1) / last;
  let total = 0;
  const eased = progress.map((_, i) => {
    if (i === 0) return 0;
    const fromEnd = Math.min(i - 0.5, last - i + 0.5) / last;
    const pace = Math.max(progress[i] - progress[i - 1], 0.1 / last);
    const ramp = fromEnd / ease;
    return (total += Math.min(pace * Math.min(1, ramp), ramp * MAX_EASED_PACE * mean));
  });
  return eased.map((covered) => covered / total);
}
