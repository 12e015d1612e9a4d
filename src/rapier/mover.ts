import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../math/types.ts';
import type { Mover, MoverBody } from '../movement/mover.ts';
import { acceptorOf, characterColliders, type ColliderFilter } from './filter.ts';
import { push } from './push.ts';
import type { RapierCollider, RapierController, RapierModule, RapierWorld } from './types.ts';

/** Metres that the controller keeps between the body and everything else. */
const GAP = 0.02;
const MOST_SWEEPS = 3;
/** The share of a slide that may be lost unnoticed. */
const LOSS = 0.02;

export interface RapierMoverOptions extends ColliderFilter {
  /** The newtons with which it pushes loose bodies. The default is 500. */
  strength?: number;
}

export interface RapierMover extends Mover {
  /** The character's own collider, from its first tick until the mover is released. */
  readonly collider: RapierCollider | undefined;
}

interface Parts {
  readonly collider: RapierCollider;
  readonly controller: RapierController;
  readonly radius: number;
  readonly height: number;
}

/**
 * A mover for `setMover`, on Rapier's character controller: it slides along walls, stops under
 * ceilings and pushes loose bodies. You step the physics world, at whatever rate you like.
 */
export function moverFromRapier(
  rapier: RapierModule,
  physics: RapierWorld,
  options: RapierMoverOptions = {},
): RapierMover {
  const { strength = 500 } = options;
  if (!(strength >= 0))
    throw new RangeError(`strength must be a number of 0 or more, but is ${strength}.`);
  const accepts = acceptorOf(rapier, options);
  let parts: Parts | undefined;

  function release(): void {
    // A world that has been freed has taken both with it.
    if (parts && physics.colliders) {
      physics.removeCharacterController(parts.controller);
      physics.removeCollider(parts.collider, true);
    }
    parts = undefined;
  }

  function partsFor({ radius, height }: MoverBody): Parts {
    if (parts?.radius === radius && parts.height === height) return parts;
    release();
    const shape = rapier.ColliderDesc.cylinder(
      Math.max(height / 2 - GAP, GAP),
      Math.max(radius - GAP, GAP),
    );
    const collider = physics.createCollider(shape);
    characterColliders.add(collider);
    return { collider, controller: physics.createCharacterController(GAP), radius, height };
  }

  function move(body: MoverBody, [x, y, z]: Vec3, dt: number): Vec3 {
    const { collider, controller } = (parts = partsFor(body));
    const [atX, atY, atZ] = body.centre;
    const centre = { x: atX, y: atY, z: atZ };
    collider.setTranslation(centre);
    if (!collider.isEnabled()) collider.setEnabled(true);
    if (x === 0 && y === 0 && z === 0) return [0, 0, 0];

    // Colliders cannot be asked about while the controller holds them, so they are sorted first.
    const solids = new Set<RapierCollider>();
    const reach = body.height + body.radius + Math.hypot(x, y, z);
    physics.collidersWithAabbIntersectingAabb(centre, { x: reach, y: reach, z: reach }, (other) => {
      if (other && accepts(other)) solids.add(other);
      return true;
    });
    for (const other of solids)
      push(collider, other, { x: x / dt, y: 0, z: z / dt }, strength * dt);

    const moved: [number, number, number] = [0, 0, 0];
    let left: Vec3 = [x, y, z];
    for (let sweeps = 0; sweeps < MOST_SWEEPS; sweeps++) {
      const wanted = { x: left[0], y: left[1], z: left[2] };
      controller.computeColliderMovement(collider, wanted, undefined, undefined, (other) =>
        solids.has(other),
      );
      const step = controller.computedMovement();
      vec3.add(moved, moved, [step.x, step.y, step.z]);
      collider.setTranslation({ x: atX + moved[0], y: atY + moved[1], z: atZ + moved[2] });
      // Now and then a rough normal makes it lose part of a slide, which is tried again.
      const lost = vec3.dot([x, y, z], moved) / vec3.squaredLength(moved) - 1;
      if (!(lost > LOSS)) break;
      left = [moved[0] * lost, moved[1] * lost, moved[2] * lost];
    }
    return moved;
  }

  return {
    move,
    release,
    suspend: () => parts?.collider.setEnabled(false),
    get collider() {
      return parts?.collider;
    },
  };
}
