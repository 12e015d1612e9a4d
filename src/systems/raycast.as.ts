// raycast: finds where each foot goes. It plans the footsteps of planted feet, warps the stride of
// far ones, and probes the ground under reactive ones.
// Reads:  Contact, Gait, GaitFade, Motion, Terrain, Intent, Features, Action, Drive, Lod, the chunk's
//         leg batches, the ground
// Writes: Feet, Foot, ActionFoot and the Action's planner fields, the Body's anchor, the ray logs
import { tilts } from '../components/character-type.as';
import { FEATURE_ACTION, has } from '../components/features.as';
import { releaseFeet } from '../components/feet.as';
import { agentAt, lodAt, stores, walkerAt } from '../components/stores.as';
import { planActionFeet } from '../kernel/footing/action-feet.as';
import { followRoot, queryFromAnchor } from '../kernel/footing/anchor.as';
import { weighFootModes } from '../kernel/footing/modes.as';
import { planFeet } from '../kernel/footing/plan-feet.as';
import { FootRays, RayLog } from '../kernel/footing/rays.as';
import { followGround } from '../kernel/footing/reactive.as';
import { warpFeet } from '../kernel/footing/stride-warp.as';
import { followSlope, resetSlope } from '../kernel/footing/support-plane.as';
import { liftTail } from '../kernel/footing/tail.as';
import { startFromFloor } from '../kernel/ground/query.as';
import { itemAt } from '../kernel/math/memory.as';
import { characterAt, thread } from './support/thread.as';

export function raycast(): void {
  const planner = thread.planner;
  for (let i = 0; i < thread.characterCount; i++) {
    const legs = characterAt(i).legs;
    const slot = characterAt(i).slot;
    const walker = walkerAt(slot);
    const feet = walker.feet;
    if (!legs.isActive) {
      releaseFeet(feet);
      continue;
    }
    weighFootModes(walker, legs.elapsed);
    followRoot(walker, legs.elapsed);
    aimRays(planner.rays, slot, characterAt(i).owner);
    if (tilts(walker.body.type) && !feet.hasPlan && !feet.hasGround && !feet.hasSkippedTicks)
      resetSlope(walker);
    if (feet.planted === 0) feet.hasPlan = false;
    else if (lodAt(slot).isWarped) warpFeet(walker, legs);
    else if (has(walker.features, FEATURE_ACTION))
      planActionFeet(walker, legs, planner, legs.elapsed);
    else planFeet(walker, legs, planner, legs.elapsed);
    if (feet.reactive === 0) feet.hasGround = false;
    else followGround(walker, legs, planner.rays, legs.elapsed);
    if (tilts(walker.body.type)) {
      followSlope(walker, legs.elapsed);
      if (walker.body.type.tailLength > 0 && feet.planted > 0)
        liftTail(walker, planner.rays, legs.elapsed);
    }
    legs.hasGround = true;
  }
}

// inline
function aimRays(rays: FootRays, slot: i32, owner: i32): void {
  const agent = agentAt(slot);
  queryFromAnchor(rays, agent.body);
  if (agent.body.footGround === agent.body.ground) startFromFloor(rays, agent.floorCache);
  rays.log = changetype<RayLog>(stores.rayLogs ? itemAt<usize>(stores.rayLogs, owner) : 0);
  rays.isLogStale = true;
}
