/** The first address that the kernel's own static data leaves free. */
export function heapBase(): usize {
  return __heap_base;
}

export { advancePlatforms, probedSurface, standAt, usePlatforms } from './ground/index';
export { probeFromOrigin, slideFromOrigin } from './ground/queries';
export { HULL_POINTS, SWING_SAMPLES } from './feet/constants';
export { solveGoalsOn, solvePose, useIkWorkspace } from './ik/index';
