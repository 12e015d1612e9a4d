export { buildHills } from './hills.ts';
export { buildCourse } from './playground.ts';
