import PLAIN from '@dimforge/rapier3d';
import COMPAT from '@dimforge/rapier3d-compat';

await COMPAT.init();

export const BUILDS = [
  ['rapier3d', PLAIN],
  ['rapier3d-compat', COMPAT],
];

export const physicsOf = (RAPIER) => new RAPIER.World({ x: 0, y: -9.81, z: 0 });
