import type { RapierCollider, RapierModule } from './types.ts';

/** Which colliders count. Sensors, and capsules that move (characters, as a rule), never do. */
export interface ColliderFilter<Collider = RapierCollider> {
  /** Rapier's collision groups: memberships in the upper 16 bits, the filter in the lower 16. */
  groups?: number;
  /** Return false to leave a collider out. */
  filter?(collider: Collider): boolean;
}

/** The colliders that the adapter makes for characters, on which nobody stands. */
export const characterColliders = new WeakSet<RapierCollider>();

export function shapeNameOf(rapier: RapierModule, collider: RapierCollider): string {
  return rapier.ShapeType[collider.shapeType()];
}

export function isFixed(collider: RapierCollider): boolean {
  return collider.parent()?.isFixed() ?? true;
}

export function acceptorOf(
  rapier: RapierModule,
  options: ColliderFilter,
): (collider: RapierCollider) => boolean {
  const { groups } = options;
  return (collider) =>
    !characterColliders.has(collider) &&
    !collider.isSensor() &&
    collider.isEnabled() &&
    (isFixed(collider) || shapeNameOf(rapier, collider) !== 'Capsule') &&
    (groups === undefined || groupsMeet(groups, collider.collisionGroups())) &&
    (options.filter?.(collider) ?? true);
}

function groupsMeet(a: number, b: number): boolean {
  return ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;
}
