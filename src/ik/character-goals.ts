// The goals of one character, and the kernel records behind them. Nothing exists until it has one.
import { quat, vec3 } from 'gl-matrix';
import type { Vec3 } from '../math/types.ts';
import type { Character } from '../rig/character.ts';
import { lineage } from '../rig/evaluate.ts';
import { LAYOUT } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import { chainOf, jointNamed } from './chain.ts';
import { checkNumbers, checkReach } from './checks.ts';
import { CharacterGaze, fadeRateOf } from './gaze.ts';
import { groupRequests, type Group, type Request } from './groups.ts';
import { restPoseOf } from './rest-pose.ts';
import type { GoalReport, ReachOptions } from './types.ts';
import { DEFAULT_ITERATIONS, carryOver, uploadLinkage, uploadSupports } from './upload.ts';

const { Goal, GoalSet, Linkage, Spot, Target } = LAYOUT;

/** In the order of the kernel's `GOAL_` constants. */
const STATUSES = ['pending', 'reached', 'stalled', 'out-of-reach'] as const;
const DEFAULT_SOFTNESS = 0.02;
const BODY_ITERATIONS = 3;
/** A moved foot of the full body yields to the held one, and to nothing else. */
const FOOT_PRIORITY = 30;
/** A goal that moves by this share of its chain in one tick has jumped. */
const JUMP_SHARE = 0.5;

// One allocation holds a goal's records.
const GOAL_AT = Target.size;
const POSITION_AT = GOAL_AT + Goal.size;
const POLE_AT = POSITION_AT + Spot.size;
const TARGET_BYTES = POLE_AT + Spot.size;

interface Reach extends Request {
  /** The options that shape its linkage; while they stay the same, only numbers are written. */
  readonly shape: string;
  target: number;
  iterations?: number;
  isReleased: boolean;
}

export class CharacterGoals {
  /** The address of its `GoalSet`. */
  readonly address: number;
  readonly gaze: CharacterGaze;
  private readonly heap: Heap;
  private readonly character: Character;
  /** By effector. */
  private reaches = new Map<number, Reach>();
  private linkages: { group: Group<Reach>; address: number }[] = [];
  private owned: number[] = [];

  constructor(heap: Heap, character: Character) {
    this.heap = heap;
    this.character = character;
    this.address = heap.allocate(GoalSet.size);
    this.gaze = new CharacterGaze(heap, character.rig, this.address);
  }

  get isEmpty(): boolean {
    return this.reaches.size === 0 && !this.gaze.isActive;
  }

  reach(bone: string, position: Vec3, options: ReachOptions): void {
    const { heap } = this;
    const { rig } = this.character;
    const subject = `The goal for "${bone}"`;
    const effector = jointNamed(rig, bone);
    checkNumbers(subject, 'position', position, 3);
    checkReach(subject, options);
    const { solver = 'jacobian', root, bend, limits, jointWeights, orientation, pole } = options;
    const shape = JSON.stringify([solver, root, bend, limits, jointWeights]);
    let reach = this.reaches.get(effector);
    if (reach?.shape !== shape) reach = this.reshape(bone, shape, { ...options, solver });

    const { target } = reach;
    const isFoot = solver === 'full-body' && rig.legs.some((leg) => leg.ankle === effector);
    reach.isReleased = false;
    heap.f64.set(position, (target + POSITION_AT) / 8);
    if (pole) heap.f64.set(pole, (target + POLE_AT) / 8);
    heap.write(Target, target, {
      orientation: orientation && quat.normalize(quat.create(), orientation),
      oriented: orientation !== undefined,
      weight: options.weight ?? 1,
      fadeRate: fadeRateOf(options.fade),
    });
    heap.write(Goal, target + GOAL_AT, {
      poled: pole !== undefined,
      priority: options.priority ?? (isFoot ? FOOT_PRIORITY : 1),
      softness: options.softness ?? DEFAULT_SOFTNESS,
    });
    if (reach.iterations === options.iterations) return;
    reach.iterations = options.iterations;
    this.writeBudgets();
  }

  /** Starts to fade out one bone's goal, or all of them. `sweep` then removes them. */
  release(bone: string | undefined, fade: number | undefined): void {
    const only = bone === undefined ? undefined : jointNamed(this.character.rig, bone);
    for (const [effector, reach] of this.reaches) {
      if (only !== undefined && effector !== only) continue;
      reach.isReleased = true;
      this.heap.write(Target, reach.target, { weight: 0, fadeRate: fadeRateOf(fade) });
    }
  }

  /** Frees whatever has faded out, and returns whether anything is still fading. */
  sweep(): boolean {
    const released = [...this.reaches].filter(([, reach]) => reach.isReleased);
    const over = released.filter(
      ([, { target }]) => this.heap.read(Goal, target + GOAL_AT, 'weight') === 0,
    );
    for (const [effector, { target }] of over) {
      this.reaches.delete(effector);
      this.heap.free(target);
    }
    if (over.length > 0)
      this.rebuild(groupRequests(this.character.rig, [...this.reaches.values()]));
    return this.gaze.sweep() || released.length > over.length;
  }

  /** `scale` is the character's. */
  report(bone: string, scale: number): GoalReport | undefined {
    const reach = this.reaches.get(jointNamed(this.character.rig, bone));
    if (!reach) return undefined;
    const read = (field: keyof typeof Goal.fields): number =>
      this.heap.read(Goal, reach.target + GOAL_AT, field);
    return {
      status: STATUSES[read('status')],
      residual: read('residual') * scale,
      iterations: read('iterations'),
      weight: read('weight'),
    };
  }

  /** The next solve starts from the animated pose. */
  forget(): void {
    for (const { address } of this.linkages) this.heap.write(Linkage, address, { warm: false });
  }

  dispose(): void {
    this.gaze.dispose();
    const targets = Array.from(this.reaches.values(), (reach) => reach.target);
    for (const address of [...this.owned, ...targets, this.address]) this.heap.free(address);
  }

  /** Everything that can be refused is worked out before anything is changed. */
  private reshape(
    bone: string,
    shape: string,
    options: ReachOptions & Pick<Request, 'solver'>,
  ): Reach {
    const { rig } = this.character;
    const { solver } = options;
    const effector = jointNamed(rig, bone);
    if (solver === 'full-body' && !lineage(rig, effector).includes(rig.pelvis)) {
      throw new Error(`Full-body IK needs a character with two legs, and "${bone}" on its body.`);
    }
    const chain = chainOf(rig, bone, options, solver === 'full-body');
    const target = this.reaches.get(effector)?.target ?? 0;
    const reach: Reach = { chain, solver, shape, target, isReleased: false };
    const reaches = new Map(this.reaches).set(effector, reach);
    const groups = groupRequests(rig, [...reaches.values()]);

    reach.target ||= this.heap.allocate(TARGET_BYTES);
    const places = chain.joints.map((joint) => restPoseOf(rig).positions[joint]);
    const length = places.reduce(
      (sum, place, at) => sum + vec3.distance(place, places[at - 1] ?? place),
      0,
    );
    this.heap.write(Target, reach.target, {
      goal: reach.target + GOAL_AT,
      position: reach.target + POSITION_AT,
      pole: reach.target + POLE_AT,
      jump: JUMP_SHARE * length,
    });
    this.reaches = reaches;
    this.rebuild(groups);
    return reach;
  }

  private rebuild(groups: readonly Group<Reach>[]): void {
    const { heap, linkages: previous, owned: stale } = this;
    this.owned = [];
    const own = (address: number): number => this.owned[this.owned.push(address) - 1];
    let supports = 0;
    this.linkages = groups.map((group) => {
      const goals = group.requests.map((reach) =>
        reach ? reach.target + GOAL_AT : own(heap.create(Goal, { pinned: true })),
      );
      const { solver, plan } = group;
      const address = own(
        uploadLinkage(heap, plan, goals, solver === 'full-body' ? 'jacobian' : solver),
      );
      if (solver === 'full-body') supports = own(uploadSupports(heap, this.character, goals));
      for (const reach of group.requests)
        if (reach) heap.write(Target, reach.target, { linkage: address });
      for (const old of previous)
        if (old.group.solver === solver) carryOver(heap, old.address, address);
      return { group, address };
    });
    heap.write(GoalSet, this.address, {
      targets: own(heap.copy(Int32Array.from(this.reaches.values(), (reach) => reach.target))),
      targetCount: this.reaches.size,
      linkages: own(heap.copy(Int32Array.from(this.linkages, (linkage) => linkage.address))),
      linkageCount: groups.length,
      supports,
    });
    for (const address of stale) heap.free(address);
    this.writeBudgets();
  }

  private writeBudgets(): void {
    for (const { group, address } of this.linkages) {
      const usual = group.solver === 'full-body' ? BODY_ITERATIONS : DEFAULT_ITERATIONS;
      const budgets = group.requests.map((reach) => (reach ? (reach.iterations ?? usual) : 0));
      this.heap.write(Linkage, address, { maximumIterations: Math.max(...budgets) });
    }
  }
}
