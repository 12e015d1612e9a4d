export {
  carriage,
  isClear,
  keepFloor,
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
export { slideAlongWalls } from './slide';
