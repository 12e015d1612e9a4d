// What goals cost in a running world, where every solve goes on from the last.
import { createWorld, disposeWorld, lookAt, reach, spawn, update } from '../../src/index.ts';
import type { Character, IkSolver, ReachOptions, Vec3, World } from '../../src/index.ts';
import { createThreeCrowd } from '../three-crowd.ts';
import { cpuMicroseconds } from './contest.ts';

const TICK = 1 / 60;
const CHARACTERS = 200;
const TICKS = 10;
const ROUNDS = 30;
/** Until goals have faded in and poses have settled. */
const WARM_UP_TICKS = 60;

/** In heights of the character, from its root. */
type Errand = Readonly<Record<string, Vec3>>;
/** Gives one character its goals, and returns what moves them. */
type Giver = (
  world: World,
  entity: number,
  root: Vec3,
  height: number,
) => ((time: number) => void)[];

function reaching(errand: Errand, options: ReachOptions): Giver {
  return (world, entity, root, height) =>
    Object.entries(errand).map(([bone, [x, y, z]]) => {
      const centre: Vec3 = [root[0] + x * height, y * height, z * height];
      const first = 3 * reach(world, entity, bone, centre, options);
      return (time) => {
        const { position } = world.components.IkTarget;
        position[first] = centre[0] + 0.05 * height * Math.cos(2 * time + entity);
        position[first + 1] = centre[1] + 0.05 * height * Math.sin(2 * time + entity);
      };
    });
}

const arm = (solver: IkSolver): Giver => reaching({ rightHand: [-0.13, 0.7, 0.2] }, { solver });
const body = (errand: Errand): Giver => reaching(errand, { solver: 'full-body' });

const CASES: Record<string, Giver> = {
  'no goal': () => [],
  'look-at': (world, entity) => {
    lookAt(world, entity, [CHARACTERS, 1, 50]);
    return [];
  },
  'an arm, two-bone': arm('two-bone'),
  'an arm, CCD': arm('ccd'),
  'an arm, FABRIK': arm('fabrik'),
  'an arm, Jacobian': arm('jacobian'),
  'full body, a hand low': body({ rightHand: [-0.1, 0.2, 0.24] }),
  'full body, a hand out of reach': body({ rightHand: [-0.1, 0.7, 1.2] }),
  'full body, hands, head and hips': body({
    leftHand: [0.13, 0.5, 0.28],
    rightHand: [-0.13, 0.5, 0.28],
    head: [0, 0.68, 0.1],
    hips: [0, 0.4, -0.06],
  }),
};

/** The quickest of several rounds, as other work on the machine only ever adds. */
function timeTicks(tick: () => void): number {
  for (let count = 0; count < WARM_UP_TICKS; count++) tick();
  const round = (): number =>
    cpuMicroseconds(CHARACTERS * TICKS, () => {
      for (let count = 0; count < TICKS; count++) tick();
    });
  return Math.min(...Array.from({ length: ROUNDS }, round));
}

/** Microseconds a character for the whole tick, by case. */
export async function timeWorlds(character: Character): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  for (const [name, give] of Object.entries(CASES)) {
    const world = await createWorld({ capacity: CHARACTERS });
    const movers = Array.from({ length: CHARACTERS }, (_, index) => {
      const position: Vec3 = [2 * index, 0, 0];
      return give(world, spawn(world, character, { position }), position, character.rig.height);
    }).flat();
    let time = 0;
    const tick = (): void => {
      time += TICK;
      for (const move of movers) move(time);
      update(world, TICK);
    };
    times.set(name, timeTicks(tick));
    disposeWorld(world);
  }
  return times;
}

/** Two blended clips and a palette, with no IK. */
export function timeMixer(character: Character): number {
  const tick = createThreeCrowd(character, CHARACTERS, false);
  return timeTicks(() => tick(TICK));
}
