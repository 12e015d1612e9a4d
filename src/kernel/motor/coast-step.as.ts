// One tick of four coasting roots. It is worked out for all four, and then committed one by one.
// Every function here is inlined.
import { Coast, shoveOf } from '../../components/coast.as';
import { HotState } from '../../components/hot-state.as';
import { agentAt, coastAt, hotStateAt, stores } from '../../components/stores.as';
import { moveOnPatch } from '../ground/patch.as';
import { sine, splat } from '../math/lanes.as';
import { setItem, strideOf } from '../math/memory.as';
import { PI } from '../math/scalar.as';
import { fieldOf, storeTransposed } from '../math/transpose.as';
import { add, addScaled, scale, subtract, times, xOf, yOf, zOf, zero } from '../math/vector.as';
import { upward } from '../math/vector.as';
import { NeighbourGrid } from '../steering/neighbour-grid.as';
import { stepsTooNear } from '../steering/query-timing.as';
import { crossCrease, isUntouched } from './coast.as';
import { courseOf, limitsOf, nextCourse, nextStepOffset } from './dynamics.as';

/** Scratch: what a tick would make of one coasting root. */
@unmanaged
export class CoastStep {
  /** The four floats that start at `HotState.coastTime`, and at `Coast.stepOffset`. */
  hot!: v128;
  coast!: v128;
  /** Metres that its legs take it. The y is the change in its step offset. */
  displacement!: v128;
}

export function hotField(a: i32, b: i32, c: i32, d: i32, offset: usize): v128 {
  return fieldOf<HotState>(hotStateAt(a), hotStateAt(b), hotStateAt(c), hotStateAt(d), offset);
}

function coastField(a: i32, b: i32, c: i32, d: i32, offset: usize): v128 {
  return fieldOf<Coast>(coastAt(a), coastAt(b), coastAt(c), coastAt(d), offset);
}

/** Writes a CoastStep at `out` for each of four slots. */
export function stepCoasting(out: usize, a: i32, b: i32, c: i32, d: i32, dt: f32): void {
  // All is read before anything is stored, so that the fields can share their loads.
  const coastTime = hotField(a, b, c, d, offsetof<HotState>('coastTime'));
  const last = courseOf(
    hotField(a, b, c, d, offsetof<HotState>('heading')),
    hotField(a, b, c, d, offsetof<HotState>('turnRate')),
    hotField(a, b, c, d, offsetof<HotState>('speed')),
  );
  const desiredHeading = coastField(a, b, c, d, offsetof<Coast>('desiredHeading'));
  const desiredSpeed = coastField(a, b, c, d, offsetof<Coast>('desiredSpeed'));
  const limits = limitsOf(
    coastField(a, b, c, d, offsetof<Coast>('acceleration')),
    coastField(a, b, c, d, offsetof<Coast>('maxTurnRate')),
  );
  const stepGrade = coastField(a, b, c, d, offsetof<Coast>('stepGrade'));
  const lastOffset = coastField(a, b, c, d, offsetof<Coast>('stepOffset'));
  const lastRate = coastField(a, b, c, d, offsetof<Coast>('stepOffsetRate'));
  const elapsed = add(coastField(a, b, c, d, offsetof<Coast>('elapsed')), splat(dt));
  const lag = add(coastField(a, b, c, d, offsetof<Coast>('gaitLag')), splat(dt));

  const stride = strideOf<CoastStep>();
  const course = nextCourse(last, desiredHeading, desiredSpeed, limits, dt);
  const timeLeft = subtract(coastTime, splat(dt));
  storeTransposed(
    out + offsetof<CoastStep>('hot'),
    stride,
    timeLeft,
    course.heading,
    course.turnRate,
    course.speed,
  );
  const step = nextStepOffset(lastOffset, lastRate, times(stepGrade, course.speed), dt);
  storeTransposed(out + offsetof<CoastStep>('coast'), stride, step.offset, step.rate, elapsed, lag);
  const x = times(sine(course.heading), scale(course.speed, dt));
  const z = times(sine(add(course.heading, splat(PI / 2))), scale(course.speed, dt));
  const y = subtract(step.offset, lastOffset);
  storeTransposed(out + offsetof<CoastStep>('displacement'), stride, x, y, z, zero());
}

/** False, with nothing changed, if someone else has moved it, or it would near a neighbour or leave its patch. */
export function commitCoastStep(grid: NeighbourGrid, slot: i32, step: CoastStep, dt: f32): bool {
  const arrays = stores;
  const coast = coastAt(slot);
  const hot = hotStateAt(slot);
  if (arrays.mayHaveMoved && !isUntouched(slot)) return false;
  const displacement = addScaled(step.displacement, shoveOf(coast), dt);
  if (stepsTooNear(grid, slot, displacement)) return false;
  const rise = moveOnPatch(coast, displacement);
  if (isNaN(rise)) return false;
  hot.movedOn = arrays.tick;
  v128.store(changetype<usize>(hot), step.hot, offsetof<HotState>('coastTime'));
  v128.store(changetype<usize>(coast), step.coast, offsetof<Coast>('stepOffset'));
  setItem<f64>(arrays.x, slot, (coast.x += <f64>xOf(displacement)));
  setItem<f64>(arrays.y, slot, (coast.y += <f64>(rise + yOf(displacement))));
  setItem<f64>(arrays.z, slot, (coast.z += <f64>zOf(displacement)));
  setItem<f32>(arrays.heading, slot, hot.heading);
  return true;
}

/** For one whose step was refused. Writes it again at `out`, for the next floor, if that was why and it can coast on. */
export function prepareCrossing(grid: NeighbourGrid, slot: i32, out: usize, dt: f32): bool {
  const coast = coastAt(slot);
  const step = changetype<CoastStep>(out);
  if (!isUntouched(slot)) return false;
  stepCoasting(out, slot, slot, slot, slot, dt);
  const displacement = addScaled(step.displacement, shoveOf(coast), dt);
  if (stepsTooNear(grid, slot, displacement)) return false;
  const gap = crossCrease(agentAt(slot), coast, displacement);
  step.displacement = add(step.displacement, upward(gap));
  return !isNaN(gap);
}
