export { carriage, probe, probedSurface, standAt } from './current';
export {
  advancePlatforms,
  isOnPlatform,
  platformCount,
  platformUnder,
  usePlatforms,
} from './platforms';
export { slideAlongWalls } from './slide';
