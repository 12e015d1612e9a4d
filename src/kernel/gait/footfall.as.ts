// A foot's landing, and the point, normal and surface that its `footfall` event reports.
import { SIGNAL_FOOTFALL } from '../../components/signals.as';
import { agentAt } from '../../components/stores.as';
import { Walker } from '../../components/views.as';
import { isMiss, probe } from '../ground/probe.as';
import { GroundQuery, moveQuery, startFromFloor } from '../ground/query.as';
import { offsetTo } from '../math/placement.as';
import { max } from '../math/scalar.as';
import { add, addScaled, wOf, withW, withY, yOf } from '../math/vector.as';
import { hipsForward } from './orientation.as';
import { homeOf, placeHome } from './table.as';

/** Cycles a second; the gait has no cadence while a clip takes the steps. */
const MIN_CADENCE: f32 = 0.3;

/** Ends a swing, and signals the footfall. It came down `late` cycles ago. */
export function landFoot(walker: Walker, ground: GroundQuery, leg: i32, late: f32): void {
  const body = walker.body;
  const contact = walker.contact(leg);
  contact.swing = -1;
  if (!body.type.hasLegs || !walker.motion.isGrounded) return;
  walker.signals.bits |= SIGNAL_FOOTFALL << leg;
  const foot = walker.foot(leg);
  if (!walker.feet.hasPlan || foot.liftCount !== contact.liftCount)
    return estimateFootfall(walker, ground, leg, late);
  contact.point = add(offsetTo(body, body.anchorX, body.anchorY, body.anchorZ), foot.target);
  contact.normal = foot.targetNormal;
  contact.surface = foot.targetSurface;
}

/** For a foot with no planned foothold, as when it is out of view. */
// inline
function estimateFootfall(walker: Walker, ground: GroundQuery, leg: i32, late: f32): void {
  const body = walker.body;
  const contact = walker.contact(leg);
  const home = placeHome(body, homeOf(walker, leg, walker.gait.moving), hipsForward(walker));
  const point = addScaled(
    home,
    walker.motion.velocity,
    (contact.duty / 2 - late) / max(walker.gait.cadence, MIN_CADENCE),
  );
  moveQuery(ground, body.footGround, body.x, body.y, body.z);
  if (body.footGround === body.ground) startFromFloor(ground, agentAt(body.slot).floorCache);
  const hit = probe(ground, withY(point, yOf(point) + body.size / 2), body.size);
  contact.point = withY(point, isMiss(hit) ? 0 : wOf(hit));
  contact.normal = withW(hit, 0);
  contact.surface = isMiss(hit) ? -1 : ground.surface;
}
