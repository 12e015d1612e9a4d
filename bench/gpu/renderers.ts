// Either renderer, behind the few calls that timing a frame takes.
import { WebGLRenderer, type Camera, type Scene } from 'three';
import { WebGPURenderer } from 'three/webgpu';

export const WIDTH = 1920;
export const HEIGHT = 1080;

export type RendererName = 'WebGL' | 'WebGPU';

export interface Screen {
  readonly canvas: HTMLCanvasElement;
  /** The GPU, as the browser names it. */
  readonly device: string;
  /** For a CrowdMesh's option of that name. */
  readonly renderer?: WebGPURenderer;
  render(scene: Scene, camera: Camera): void;
  /** Settles once the GPU has drawn all that it was given. */
  finish(): Promise<unknown>;
  dispose(): void;
}

interface WebGpuBackend {
  readonly device?: {
    readonly adapterInfo: { readonly vendor: string; readonly architecture: string };
    readonly queue: { onSubmittedWorkDone(): Promise<unknown> };
  };
}

function openWebGl(): Screen {
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const gl = renderer.getContext();
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const pixel = new Uint8Array(4);
  return {
    canvas: renderer.domElement,
    device: String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)),
    render: (scene, camera) => renderer.render(scene, camera),
    // A browser's `gl.finish` does not wait.
    finish: async () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel),
    dispose: () => renderer.dispose(),
  };
}

async function openWebGpu(): Promise<Screen> {
  const renderer = await new WebGPURenderer({ antialias: true }).init();
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const { device } = renderer.backend as WebGpuBackend;
  if (!device) throw new Error('This browser has no WebGPU.');
  return {
    canvas: renderer.domElement,
    device: `${device.adapterInfo.vendor} ${device.adapterInfo.architecture}`,
    renderer,
    render: (scene, camera) => renderer.render(scene, camera),
    finish: () => device.queue.onSubmittedWorkDone(),
    dispose: () => renderer.dispose(),
  };
}

export async function openScreen(name: RendererName): Promise<Screen> {
  return name === 'WebGL' ? openWebGl() : openWebGpu();
}
