import { curveThrough, cycle, type Key } from './curve.ts';
import { planted, type Arm, type Leg, type Motion, type Pose } from './pose.ts';

/** A quantity that swings about its mean, and the phase at which it is greatest. */
type Swing = readonly [mean: number, amplitude: number, peak: number];

/** Phases are shares of the cycle, from the left heel's strike. */
interface GaitStyle {
  readonly name: string;
  readonly speed: number;
  readonly period: number;
  /** The left footprint at the strike. */
  readonly footprint: readonly [x: number, z: number, turnOut: number];
  /** The foot's pitch from strike to toe-off, and its rate of change at toe-off. */
  readonly roll: readonly Key[];
  readonly pushOff: number;
  /** The ankle's way through the air. */
  readonly swing: readonly (readonly [phase: number, y: number, z: number, pitch: number])[];
  /** The share of the ground's speed that the foot has matched when it strikes. */
  readonly retraction: number;
  /** Swings twice a cycle. */
  readonly height: Swing;
  readonly sway: Swing;
  readonly hipTurn: Swing;
  readonly hipDrop: Swing;
  readonly shoulderTurn: Swing;
  readonly lean: number;
  readonly arm: { forwards: Swing; outwards: Swing; turnOut: Swing; elbow: Swing };
}

const WALK: GaitStyle = {
  name: 'walk',
  speed: 1.3,
  period: 64 / 60,
  footprint: [0.075, 0.315, 5],
  roll: [
    [0, -20],
    [0.11, 0],
    [0.3, 0],
    [0.42, 9],
    [0.5, 24],
    [38 / 64, 66],
  ],
  pushOff: 400,
  swing: [
    [0.66, 0.232, -0.335, 68],
    [0.75, 0.196, -0.115, 33],
    [0.84, 0.128, 0.13, 2],
    [0.93, 0.116, 0.305, -17],
  ],
  retraction: 0.7,
  height: [0.958, 0.0145, 0.27],
  sway: [0, 0.02, 0.3],
  hipTurn: [0, -6, 0],
  hipDrop: [0, 3.5, 0.15],
  shoulderTurn: [0, 5, 0.02],
  lean: 3,
  arm: {
    forwards: [-4, 17, 0.52],
    outwards: [9.5, 1, 0],
    turnOut: [-6, 4, 0],
    elbow: [22, 11, 0.57],
  },
};

const RUN: GaitStyle = {
  name: 'run',
  speed: 3.8,
  period: 42 / 60,
  footprint: [0.06, 0.29, 4],
  roll: [
    [0, -11],
    [1 / 21, 0],
    [0.14, 0],
    [0.22, 17],
    [2 / 7, 50],
  ],
  pushOff: 560,
  swing: [
    [0.39, 0.33, -0.52, 92],
    [0.52, 0.47, -0.39, 108],
    [0.66, 0.41, -0.09, 68],
    [0.8, 0.25, 0.23, 14],
    [0.92, 0.15, 0.325, -11],
  ],
  retraction: 0.55,
  height: [0.925, 0.032, 0.385],
  sway: [0, 0.01, 0.17],
  hipTurn: [0, -7, 0.87],
  hipDrop: [0, 4, 0.12],
  shoulderTurn: [0, 13, 0.87],
  lean: 11,
  arm: {
    forwards: [-10, 36, 0.37],
    outwards: [13, 3, 0.87],
    turnOut: [-16, 8, 0.87],
    elbow: [95, 14, 0.4],
  },
};

/** The left leg through one cycle: carried back by the ground, then swung to the next strike. */
function legPath(style: GaitStyle): (phase: number) => Leg {
  const [x, z, turnOut] = style.footprint;
  const [leave] = style.roll[style.roll.length - 1];
  const roll = curveThrough(style.roll, -style.roll[0][1] / style.roll[1][0], style.pushOff);
  const stance = (phase: number): Leg =>
    planted(x, z - style.speed * style.period * phase, turnOut, roll(phase));

  const step = 1e-4;
  const [start, justBefore, end, justAfter] = [leave, leave - step, 0, step].map(stance);
  const join = (part: number, keys: Key[], endShare = 0): ((phase: number) => number) =>
    curveThrough(
      [[leave, start[part]], ...keys, [1, end[part]]],
      (start[part] - justBefore[part]) / step,
      (endShare * (justAfter[part] - end[part])) / step,
    );
  const through = (column: number): Key[] => style.swing.map((key) => [key[0], key[column]]);
  const middle = (leave + 1) / 2;
  const swing = [
    // The swinging foot passes a little wide of the standing one.
    join(0, [[middle, x + 0.018]]),
    join(1, through(1), 1),
    join(2, through(2), style.retraction),
    join(3, through(3), 1),
    join(4, []),
    // The toes stay bent until they are clear of the floor.
    curveThrough([
      [leave, start[5]],
      [leave + 0.025, start[5] + 10],
      [middle, 0],
    ]),
  ];
  return (phase) =>
    phase <= leave ? stance(phase) : (swing.map((curve) => curve(phase)) as unknown as Leg);
}

function swingAt([mean, amplitude, peak]: Swing, phase: number, beats = 1): number {
  return mean + amplitude * cycle(phase * beats, peak * beats);
}

function gaitMotion(style: GaitStyle): Motion {
  const legAt = legPath(style);
  const armAt = (phase: number): Arm => [
    swingAt(style.arm.forwards, phase),
    swingAt(style.arm.outwards, phase),
    swingAt(style.arm.turnOut, phase),
    swingAt(style.arm.elbow, phase),
    10,
  ];
  const poseAt = (time: number): Pose => {
    const phase = (time / style.period) % 1;
    const opposite = (phase + 0.5) % 1;
    const hipTurn = swingAt(style.hipTurn, phase);
    const hipDrop = swingAt(style.hipDrop, phase);
    const shoulderTurn = swingAt(style.shoulderTurn, phase);
    const height = swingAt(style.height, phase, 2);
    // The trunk gives a little as the weight comes down; the head stays level and looks ahead.
    const give = 40 * (style.height[0] - height);
    return {
      hips: [swingAt(style.sway, phase), height, 0],
      pelvis: [style.lean * 0.7, hipTurn, hipDrop],
      spine: [style.lean * 0.3 + give, shoulderTurn - hipTurn, -1.25 * hipDrop],
      head: [-0.7 * style.lean - give, -0.9 * shoulderTurn, 0.25 * hipDrop],
      leftLeg: legAt(phase),
      rightLeg: legAt(opposite),
      leftArm: armAt(phase),
      rightArm: armAt(opposite),
    };
  };
  return { name: style.name, duration: style.period, keysPerSecond: 60, poseAt };
}

export function gaitMotions(): Motion[] {
  return [WALK, RUN].map(gaitMotion);
}
