import type { AnimationClip, Object3D } from 'three';
import type { HumanoidBone } from '../rig/rig.ts';

/** What every loader gives, and what a game that has loaded a file itself already holds. */
export interface Model {
  /** The file's name, without its folder. */
  readonly name: string;
  readonly scene: Object3D;
  readonly animations: readonly AnimationClip[];
  /** What the file says that one of its units is, if it says. */
  readonly metresPerUnit?: number;
  /** The file's own table of body parts. */
  readonly humanoid?: Partial<Record<HumanoidBone, Object3D>>;
  /** Whether the rest pose is only a zero for the keys, which may lie anywhere. */
  readonly motionOnly?: boolean;
  readonly warnings: readonly string[];
}

export function withoutExtension(name: string): string {
  return name.replace(/\.(glb|gltf|fbx|vrma?|bvh)$/i, '');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `work`, and puts a file's name in front of whatever goes wrong. */
export async function blaming<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${name}: ${messageOf(cause).replace(/\.$/, '')}.`, { cause });
  }
}
