import { Color, DirectionalLight, HemisphereLight, Scene, type Camera, type Object3D } from 'three';
import { disposeWorld, groundFromMesh, loadCharacter, loadMannequin } from '../../src/index.ts';
import { update } from '../../src/index.ts';
import { TICK, createCrowd, referenceView, warmUp } from '../../src/measure/crowd.ts';
import { CrowdMesh } from '../../src/three/index.ts';
import { openScreen, type RendererName } from './renderers.ts';

const CHARACTERS = 10_000;
/** Frames in which shaders are compiled and textures grow. */
const SETTLING_FRAMES = 60;
/** Metres from its middle to its edge, of the square in front of the camera in which shadows are cast. */
const SHADOW_REACH = 50;

export interface FrameRequest {
  /** The character's address and its clips', or none for the mannequin. */
  readonly files: readonly string[];
  readonly renderer: RendererName;
  readonly threads: number;
  readonly frames: number;
}

export interface FrameTimes {
  readonly device: string;
  readonly stats: CrowdMesh['stats'];
  /** Milliseconds, for each frame: in `update`, in `render`, and then waiting for the GPU. */
  readonly frames: readonly (readonly [tick: number, render: number, wait: number])[];
  /** The last frame, as a data URL. */
  readonly picture: string;
}

declare global {
  function timeFrames(request: FrameRequest): Promise<FrameTimes>;
}

function lightsFor(camera: Camera): Object3D[] {
  const sun = new DirectionalLight('white', 2.5);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.05;
  sun.target.position.copy(camera.position).setY(0).z += 0.7 * SHADOW_REACH;
  sun.position.set(40, 80, 30).add(sun.target.position);
  const reach = SHADOW_REACH;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  return [sun, sun.target, new HemisphereLight('white', 'gray', 1)];
}

globalThis.timeFrames = async ({ files: [file, ...clips], renderer, threads, frames }) => {
  const character = await (file ? loadCharacter(file, { clips }) : loadMannequin());
  const screen = await openScreen(renderer);
  const scene = new Scene();
  scene.background = new Color('lightblue');
  const world = await createCrowd(character, {
    characters: CHARACTERS,
    crowd: 'game',
    lod: true,
    threads,
    groundOf(level) {
      scene.add(level);
      return groundFromMesh(level);
    },
  });
  const { camera } = referenceView(world, CHARACTERS);
  const crowd = new CrowdMesh(world, character, { renderer: screen.renderer });
  scene.add(crowd, ...lightsFor(camera));
  await crowd.ready;
  warmUp(world);

  const times: [number, number, number][] = [];
  for (let frame = -SETTLING_FRAMES; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    update(world, TICK);
    const ticked = performance.now();
    screen.render(scene, camera);
    const rendered = performance.now();
    await screen.finish();
    if (frame >= 0) times.push([ticked - start, rendered - ticked, performance.now() - rendered]);
  }
  screen.render(scene, camera);
  const picture = screen.canvas.toDataURL();
  const stats = { ...crowd.stats };
  crowd.dispose();
  screen.dispose();
  disposeWorld(world);
  return { device: screen.device, stats, frames: times, picture };
};
