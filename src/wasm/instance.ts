import { BINARY, MAXIMUM_PAGES, type Kernel } from './generated.ts';
import { Heap } from './heap.ts';

/** The functions that the kernel declares in its `host.ts` files, by name. */
export type HostFunctions = Record<string, (...values: number[]) => number | boolean | void>;

export interface Instance {
  readonly kernel: Kernel;
  readonly heap: Heap;
  /** Filled in by whoever supplies each function; the kernel looks them up on every call. */
  readonly host: HostFunctions;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Starts the kernel on a new memory. */
export async function createInstance(): Promise<Instance> {
  compiled ??= WebAssembly.compile(Uint8Array.from(atob(BINARY), (byte) => byte.charCodeAt(0)));
  const module = await compiled;
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAXIMUM_PAGES });
  const host: HostFunctions = {};
  const forwarded: HostFunctions = {};
  for (const { module: source, name } of WebAssembly.Module.imports(module)) {
    if (source === 'host') forwarded[name] = (...values) => host[name](...values);
  }
  const { exports } = await WebAssembly.instantiate(module, { env: { memory }, host: forwarded });
  const kernel = exports as unknown as Kernel;
  return { kernel, heap: new Heap(memory, kernel.heapBase()), host };
}
