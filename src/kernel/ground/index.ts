export {
  carriage,
  isClear,
  isNearPlatform,
  keepFloor,
  layPatch,
  probe,
  probedSurface,
  recallFloor,
  standAt,
} from './current';
export {
  advancePlatforms,
  isOnPlatform,
  platformCount,
  platformUnder,
  usePlatforms,
} from './platforms';
export { Patch, moveOnPatch } from './patch';
export { slideAlongWalls } from './slide';
