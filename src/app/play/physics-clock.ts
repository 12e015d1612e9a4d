import type RAPIER from '@dimforge/rapier3d';

/** Steps a physics world at its own fixed rate, whatever the frame rate is. */
export class PhysicsClock {
  /** Each is given the time that the step will reach. */
  readonly beforeStep: ((time: number) => void)[] = [];
  /** Seconds since the scene began, as of this frame. */
  time = 0;
  private stepped = 0;
  private readonly physics: RAPIER.World;

  constructor(physics: RAPIER.World) {
    this.physics = physics;
  }

  /** Where this frame lies between the last two steps, from 0 to 1. */
  get share(): number {
    return 1 - (this.stepped - this.time) / this.physics.timestep;
  }

  advance(dt: number): void {
    this.time += dt;
    while (this.stepped < this.time) {
      this.stepped += this.physics.timestep;
      for (const prepare of this.beforeStep) prepare(this.stepped);
      this.physics.step();
    }
  }
}
