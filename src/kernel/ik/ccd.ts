// Cyclic coordinate descent: each joint in turn, from the tip, points the effector at the goal.
import { rotate, unrotate } from '../math/quaternion';
import { add, lerp, subtract } from '../math/vector';
import { Linkage, goalAt } from './linkage';
import { firstMoving, placeFrom, serves } from './links';
import { aim, twistTowards } from './two-bone';
import { Link, linkAt } from './workspace';

const SWING_LANES: i32 = 0b0110;

// inline
function isSwungToLimit(link: Link): bool {
  const atEnd = v128.or(f32x4.eq(link.angles, link.low), f32x4.eq(link.angles, link.high));
  return !link.member.hinge && (i32x4.bitmask(atEnd) & SWING_LANES) !== 0;
}

export function sweepCcd(linkage: Linkage): void {
  for (let goalIndex = 0; goalIndex < linkage.goalCount; goalIndex++) {
    const goal = goalAt(linkage, goalIndex);
    // The joints above have not moved yet, so only the tip needs following during a sweep.
    let tip = linkAt(goal.effector).position;
    for (let index = goal.effector - 1; index >= goal.root; index--) {
      const link = linkAt(index);
      if (!serves(link, goalIndex)) continue;
      const shared = link.member.goalMask !== 1 << goalIndex;
      const share = link.member.mobility * (shared ? goal.weight : 1);
      const held = unrotate(link.frame, subtract(tip, link.position));
      const target = lerp(tip, goal.position, share);
      aim(link, tip, target, true);
      if (isSwungToLimit(link)) {
        twistTowards(link, rotate(link.frame, held), subtract(target, link.position));
      }
      tip = add(link.position, rotate(link.frame, held));
    }
    placeFrom(linkage, firstMoving);
  }
}
