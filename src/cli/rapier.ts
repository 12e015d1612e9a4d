// Node cannot import this package as it is, so scripts/bundle-rapier.mjs builds it into this file.
export { default as RAPIER } from '@dimforge/rapier3d';
