export { CrowdMesh, type CrowdMeshOptions, type CrowdStats } from './crowd-mesh.ts';
export { DebugMesh, type DebugMeshOptions } from './debug-mesh.ts';
