import { radiusOf } from '../../components/body.as';
import { FAR } from '../../components/intent.as';
import { Agent, Root } from '../../components/views.as';
import { Level } from '../ground/records.as';
import { offsetTo } from '../math/placement.as';
import { PI, max, min } from '../math/scalar.as';
import { dot, facing, horizontal, length, xOf, zOf } from '../math/vector.as';
import { nextRandom } from './random.as';
import { STALL_LIMIT, resetProgress, seekGoal } from './seek.as';
import { isInAnyZone } from './zones.as';

/** For an adult, in metres from its point: where a wanderer picks the next. */
const ARRIVAL: f32 = 1.5;
/** Points that are tried. Taking the one more nearly ahead makes it curve rather than turn back. */
const CANDIDATES: i32 = 2;
/** Taken from the score of a point in a no-go zone; scores are cosines. */
const ZONE_PENALTY: f32 = 2;

// inline
export function wander(agent: Agent, level: Level, dt: f32): void {
  const intent = agent.intent;
  if (!intent.needsGoal) {
    // Its goal is never near, so it aims afresh only along with a neighbour query.
    intent.isUnchanged = agent.avoidance.untilQuery > dt;
    if (intent.isUnchanged) return;
    const distance = seekGoal(agent.body, intent, agent.avoidance.sinceQuery);
    const isThere = distance < min(ARRIVAL * agent.body.size, intent.wanderRadius / 3);
    if (!isThere && intent.stallTime < STALL_LIMIT) return;
  }
  pickGoal(agent, level);
}

function pickGoal(root: Root, level: Level): void {
  const body = root.body;
  const intent = root.intent;
  let best: f32 = -FAR;
  for (let i = 0; i < CANDIDATES; i++) {
    const direction = facing(2 * PI * nextRandom(intent));
    const radius: f32 = intent.wanderRadius * sqrt<f32>(nextRandom(intent));
    const x = intent.wanderX + <f64>(xOf(direction) * radius);
    const z = intent.wanderZ + <f64>(zOf(direction) * radius);
    const offset = horizontal(offsetTo(body, x, 0, z));
    const ahead: f32 = dot(offset, body.forward) / max(length(offset), 1e-3);
    // One that has stalled turns back.
    let score: f32 = intent.stallTime < STALL_LIMIT ? ahead : -ahead;
    if (isInAnyZone(level, root, offset, radiusOf(body))) score -= ZONE_PENALTY;
    if (score < best) continue;
    best = score;
    intent.goalX = x;
    intent.goalZ = z;
  }
  resetProgress(intent);
  seekGoal(body, intent, 0);
}
