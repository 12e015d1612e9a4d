import { legLengthOf } from '../../components/body.as';
import { agentAt } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { Grid, Ground } from '../ground/records.as';
import { isNearRim } from '../ground/rims.as';
import { isSet } from '../math/memory.as';
import { addScaled, scale } from '../math/vector.as';
import { halfLengthOf } from './levers.as';

/** In leg lengths: how far from the root's line a foot may be, and the seconds of travel by which it may be ahead or behind. */
const FOOT_ROOM: f32 = 0.35;
const STRIDE_TIME: f32 = 0.3;

/** The root's scan looks only ahead, and a foot may come down on a step beside it or behind. */
// inline
export function isNearStep(walker: Walker): bool {
  const body = walker.body;
  const floor = agentAt(body.slot).floorCache;
  const ground = changetype<Ground>(body.ground);
  if (!isSet(ground) || !floor.isOpen || floor.rimCorners === 0) return false;
  const stride = addScaled(
    scale(body.forward, halfLengthOf(body.type) * body.scale),
    walker.motion.velocity,
    STRIDE_TIME,
  );
  return isNearRim(
    changetype<Grid>(ground.floors),
    floor,
    body.x - ground.x,
    body.z - ground.z,
    stride,
    FOOT_ROOM * legLengthOf(body),
  );
}
