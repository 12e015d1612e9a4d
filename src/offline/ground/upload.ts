import { LAYOUT, MISS } from '../../wasm/generated.ts';
import { CACHE_LINE, alignToCacheLine, type Heap } from '../../wasm/heap.ts';
import type { Instance } from '../../wasm/instance.ts';
import type { BakedTriangles, TriangleGrid } from './bake.ts';
import { listGrids, type Grid } from './grid.ts';
import { partsOf, type Ground, type LiveSource } from './ground.ts';

export interface UploadedGround {
  /** For the kernel's `standAt`. */
  readonly address: number;
  /** The memory is freed when every upload of this ground to this instance has been released. */
  release(): void;
}

interface Resident {
  readonly address: number;
  readonly allocations: number[];
  users: number;
}

/** The grounds in one kernel's memory. It also answers the kernel's queries of live ones. */
export class GroundStore {
  private readonly heap: Heap;
  private readonly residents = new Map<Ground, Resident>();
  /** An entry outlasts its ground's release, since a queued event may still name the address. */
  private readonly byAddress = new Map<number, Ground>();
  private readonly live = new Map<number, LiveSource>();

  constructor({ heap, host }: Instance) {
    this.heap = heap;
    host.castLiveRay = (address, x, y, z, reach) => {
      const hit = this.live.get(address)?.castDown([x, y, z], reach);
      heap.write(LAYOUT.Ground, address, { moves: hit?.moves ?? false });
      if (!hit) return MISS;
      heap.write(LAYOUT.Ground, address, { normal: hit.normal, surface: hit.surface });
      return hit.height;
    };
    host.findLiveWall = (address, x, y, z, radius, height) => {
      const wallOffset = this.live.get(address)?.findWall?.({ base: [x, y, z], radius, height });
      heap.write(LAYOUT.Ground, address, { wallOffset });
    };
  }

  at(address: number): Ground | undefined {
    return this.byAddress.get(address);
  }

  /** Puts a ground in the kernel's memory, once however often it is asked for. */
  upload(ground: Ground): UploadedGround {
    const { heap, residents, live } = this;
    const { source } = partsOf(ground);
    const resident = residents.get(ground) ?? store(heap, source);
    residents.set(ground, resident);
    this.byAddress.set(resident.address, ground);
    if ('castDown' in source) live.set(resident.address, source);
    resident.users++;

    let released = false;
    return {
      address: resident.address,
      release() {
        if (released) return;
        released = true;
        if (--resident.users > 0) return;
        residents.delete(ground);
        live.delete(resident.address);
        for (const address of resident.allocations) heap.free(address);
      },
    };
  }
}

function store(heap: Heap, source: BakedTriangles | LiveSource): Resident {
  const allocations: number[] = [];
  const kept = (address: number): number => (allocations.push(address), address);
  const storeGrid = ({ grid, records }: TriangleGrid): number => {
    const { buffer, byteOffset, byteLength } = records;
    const triangles = alignToCacheLine(kept(heap.allocate(byteLength + CACHE_LINE)));
    heap.u8.set(new Uint8Array(buffer, byteOffset, byteLength), triangles);
    return kept(storeGrids(heap, listGrids(grid), triangles));
  };

  const address = kept(heap.create(LAYOUT.Ground, {}));
  if (!('castDown' in source)) {
    const [x, y, z] = source.origin;
    const walls = source.walls.grid.entries.length > 0 ? storeGrid(source.walls) : 0;
    heap.write(LAYOUT.Ground, address, { x, y, z, floors: storeGrid(source.floors), walls });
  }
  return { address, allocations, users: 0 };
}

/** One allocation: the `Grid` records, in the order of `listGrids`, and then their arrays. */
function storeGrids(heap: Heap, grids: readonly Grid[], triangles: number): number {
  const { size } = LAYOUT.Grid;
  const bytes = grids.reduce(
    (sum, { starts, entries }) => sum + size + starts.byteLength + entries.byteLength,
    0,
  );
  const address = heap.allocate(bytes);
  let nextSubgrid = address + size;
  let nextArray = address + grids.length * size;
  const storeArray = (array: Int32Array): number => {
    heap.i32.set(array, nextArray / Int32Array.BYTES_PER_ELEMENT);
    nextArray += array.byteLength;
    return nextArray - array.byteLength;
  };
  grids.forEach(({ shape, starts, entries, subgrids }, index) => {
    heap.write(LAYOUT.Grid, address + index * size, shape);
    heap.write(LAYOUT.Grid, address + index * size, {
      starts: storeArray(starts),
      entries: storeArray(entries),
      triangles,
      subgrids: subgrids.length > 0 ? nextSubgrid : 0,
    });
    nextSubgrid += subgrids.length * size;
  });
  return address;
}
