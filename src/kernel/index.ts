/** The first address that the kernel's own static data leaves free. */
export function heapBase(): usize {
  return __heap_base;
}

export { advancePlatforms, probedSurface, standAt, usePlatforms } from './ground/index';
export { probeFromOrigin, slideFromOrigin } from './ground/queries';
export { ikWorkspaceBytes, solveLeg, solvePose, useIkWorkspace } from './ik/index';
export { chooseDue, noteCut } from './jobs/detail-jobs';
export { bodyHeight, bodyRadius, tallestStep } from './jobs/body-size';
export { collectEvents } from './jobs/events';
export { swingPoint } from './jobs/inspect';
export { openChunk, runBlending, runIkSolve, runRaycast, runSampling } from './jobs/pose-jobs';
export { closeChunk, runSkinningUpload, runSmoothing } from './jobs/pose-jobs';
export { dropToFloor, indexNeighbours, refreshPlayback } from './jobs/root-jobs';
export { runInput, runLocomotion } from './jobs/root-jobs';
export { attach } from './jobs/stores';
export { publishGlobals, runPiece } from './jobs/worker-jobs';
export { paletteScratchBytes } from './pose/palette';
export { CHUNK } from './jobs/constants';
export { advanceFlinch } from './hits/flinch';
export { keepOutOfZones } from './jobs/fall-jobs';
