export { probe, probedSurface, standAt } from './current';
export { slideAlongWalls } from './slide';
