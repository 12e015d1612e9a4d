// The further parts of Rapier that ragdolls use, as its builds and versions have them in common.
import type { RapierCollider, Xyz, Xyzw } from './types.ts';

export interface DollBody {
  translation(): Xyz;
  rotation(): Xyzw;
  linvel(): Xyz;
  sleep(): void;
  setEnabled(enabled: boolean): void;
  setTranslation(to: Xyz, wakes: boolean): void;
  setRotation(to: Xyzw, wakes: boolean): void;
  setLinvel(to: Xyz, wakes: boolean): void;
  setAngvel(to: Xyz, wakes: boolean): void;
  setAngularDamping(factor: number): void;
  setSoftCcdPrediction(distance: number): void;
  setAdditionalMassProperties(
    mass: number,
    centre: Xyz,
    inertia: Xyz,
    frame: Xyzw,
    wakes: boolean,
  ): void;
}

export interface DollCollider extends RapierCollider {
  setDensity(density: number): void;
  setFriction(friction: number): void;
  setCollisionGroups(groups: number): void;
  setRadius(radius: number): void;
  setHalfHeight(halfHeight: number): void;
  setTranslationWrtParent(to: Xyz): void;
  setRotationWrtParent(to: Xyzw): void;
}

export interface DollJoint {
  readonly handle: number;
}

/** A Rapier `World`. */
export interface RagdollPhysics {
  /** Ball joints have limits only through `raw`. */
  readonly impulseJoints: {
    readonly raw: {
      jointSetLimits(handle: number, axis: number, low: number, high: number): void;
      jointConfigureMotorPosition(
        handle: number,
        axis: number,
        angle: number,
        stiffness: number,
        damping: number,
      ): void;
    };
  };
  createRigidBody(description: object): DollBody;
  removeRigidBody(body: object): void;
  createCollider(description: object, parent?: object): DollCollider;
  createImpulseJoint(data: object, first: object, second: object, wakes: boolean): DollJoint;
  removeImpulseJoint(joint: object, wakes: boolean): void;
}

/** `@dimforge/rapier3d`, or `@dimforge/rapier3d-compat` after its `init()`; 0.19 or later. */
export interface RagdollRapier {
  readonly RigidBodyDesc: { dynamic(): object; kinematicVelocityBased(): object };
  readonly ColliderDesc: { capsule(halfHeight: number, radius: number): object };
  readonly JointData: {
    spherical(first: Xyz, second: Xyz): object;
    revolute(first: Xyz, second: Xyz, axis: Xyz): object;
  };
}
