import {
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  type Intersection,
  type Object3D,
  type Raycaster,
} from 'three';
import { DragControls } from 'three/addons/controls/DragControls.js';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Scene } from '../shell/scene.ts';
import { disposeMeshes } from '../stage/grid.ts';

const COLOURS = { idle: 0xffffff, held: 0xe8386d };
/** A share of the character's height. */
const RADIUS = 0.024;
/** In radii. */
const GRIP = 2.5;

/** A ball that the visitor can drag. It is seen through everything. */
export class Handle extends Mesh<SphereGeometry, MeshBasicMaterial> {
  onDrag?: () => void;
  onDoubleClick?: () => void;

  constructor(name: string, geometry: SphereGeometry) {
    super(geometry, new MeshBasicMaterial({ transparent: true, opacity: 0.75, depthTest: false }));
    this.name = name;
    this.renderOrder = 10;
    this.setHeld(false);
  }

  /** A near miss picks it too, as it is small; one that is hidden cannot be picked. */
  override raycast({ ray }: Raycaster, hits: Intersection[]): void {
    const miss = ray.distanceToPoint(this.position);
    if (!this.parent?.visible || miss > GRIP * this.geometry.parameters.radius) return;
    // Hits are sorted by distance, and the ball nearest to the pointer should win.
    hits.push({ distance: miss, point: this.position.clone(), object: this });
  }

  /** Whether it is a goal at present. */
  setHeld(held: boolean): void {
    this.material.color.set(held ? COLOURS.held : COLOURS.idle);
  }
}

/** The pointer drags a handle if it is on one, and otherwise turns the camera. */
export class Handles {
  readonly orbit: OrbitControls;
  private readonly drag: DragControls;
  private readonly geometry: SphereGeometry;

  constructor(scene: Scene) {
    const { camera, renderer } = scene.shell.stage;
    const canvas = renderer.domElement;
    this.geometry = new SphereGeometry(RADIUS * scene.content.character.height);
    // Made first, so that it hears a press before the camera's controls do.
    this.drag = new DragControls([], camera, canvas);
    this.orbit = new OrbitControls(camera, canvas);
    this.orbit.maxPolarAngle = Math.PI / 2;

    let pressed: Object3D | undefined;
    canvas.addEventListener('pointerdown', () => (pressed = undefined), {
      signal: scene.signal,
      capture: true,
    });
    this.drag.addEventListener('dragstart', ({ object }) => {
      pressed = object;
      this.orbit.enabled = false;
    });
    this.drag.addEventListener('dragend', () => (this.orbit.enabled = true));
    this.drag.addEventListener('drag', ({ object }) => {
      object.position.y = Math.max(object.position.y, 0);
      (object as Handle).onDrag?.();
    });
    canvas.addEventListener('dblclick', () => (pressed as Handle | undefined)?.onDoubleClick?.(), {
      signal: scene.signal,
    });
    scene.onEnd(() => {
      for (const handle of this.drag.objects) disposeMeshes(handle);
      this.drag.dispose();
      this.orbit.dispose();
    });
  }

  add(name: string, parent: Object3D): Handle {
    const handle = new Handle(name, this.geometry);
    parent.add(handle);
    this.drag.objects.push(handle);
    return handle;
  }
}
