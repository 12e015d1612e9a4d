import { Object3D, type Camera, type Scene } from 'three';

/** An object that fits itself to each camera before the renderer collects its children. */
export abstract class ViewDependent extends Object3D {
  constructor() {
    super();
    // Both renderers give that call, and no earlier one, to whatever looks like a LOD.
    Object.assign(this, {
      isLOD: true,
      autoUpdate: true,
      update: (camera: Camera) => {
        if (!this.inNestedShadowPass()) this.fitTo(camera);
      },
    });
  }

  /** @internal */
  protected abstract fitTo(camera: Camera): void;

  /** @internal */
  protected root(): Object3D {
    let root = this.parent ?? this;
    while (root.parent) root = root.parent;
    return root;
  }

  /**
   * WebGPURenderer draws each shadow as a render of its own, inside the main one.
   * @internal
   */
  protected inNestedShadowPass(): boolean {
    const override = (this.root() as Partial<Scene>).overrideMaterial;
    return Boolean(override && 'isShadowPassMaterial' in override && override.isShadowPassMaterial);
  }
}
