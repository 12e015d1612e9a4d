// Has the kernel cull a crowd, pick each character's level of detail, and pack what is left.
import type { Vector3 } from 'three';
import { appearanceFloats } from '../components/appearance.ts';
import type { CharacterType } from '../components/character-type.ts';
import type { Character } from '../rig/character.ts';
import { Allocations } from '../wasm/allocations.ts';
import { DRAW_GROUPS, LAYOUT, MAX_MESH_LEVELS, VOLUME_PLANES } from '../wasm/generated.ts';
import type { Heap } from '../wasm/heap.ts';
import { poseNow, poseStale } from '../world/pose-on-demand.ts';
import { isDisposed, stateOf, type World, type WorldState } from '../world/state.ts';
import type { Lens, Volumes } from './culling.ts';
import type { Level } from './detail.ts';
import type { PackedCrowd } from './packed-crowd.ts';
import { BONE_TEXELS, TEXEL_BYTES, TEXEL_FLOATS } from './record-layout.ts';
import type { Bounds } from './survey.ts';

const { Drawn, InstanceRecord, MeshLevel, MotionRecord, Packing, Plane, Ring, View } = LAYOUT;
const PLANE_FLOATS = Plane.size / Float32Array.BYTES_PER_ELEMENT;
const VOLUME_FLOATS = VOLUME_PLANES * PLANE_FLOATS;
/** Planes without normals have everything on their inner side. */
const EVERYWHERE: Volumes = Array.from({ length: VOLUME_FLOATS }, () => 0);
/** The factor by which a buffer is larger than what has outgrown it. */
const GROWTH = 1.25;

/** What every view of one crowd is packed from. */
export interface CrowdSource {
  readonly world: World;
  readonly character: Character;
  readonly bounds: Bounds;
  /** More may be added. */
  readonly levels: readonly Level[];
  readonly pixelError: number;
}

export interface PackRequest {
  /** What each pass sees, in the crowd's space. Left out, nobody is culled from that pass. */
  readonly main?: Volumes;
  readonly shadow?: Volumes;
  /** The most texels that a shadow map gives a metre, where that is known. */
  readonly shadowSize?: number;
  /** The way that the light goes, if all of it goes one way. */
  readonly rays?: Vector3;
  readonly lens: Lens;
  /** Stands for the GPU context that will draw it. */
  readonly context: object;
  /** Last frame's packing, if a pass wants motion vectors. */
  readonly before?: PackedCrowd;
}

/** Memory whose contents last only through one packing. */
class Buffer {
  address = 0;
  private bytes = 0;

  fit(heap: Heap, bytes: number): number {
    if (bytes <= this.bytes) return this.address;
    this.free(heap);
    this.address = heap.allocate(Math.ceil(GROWTH * bytes));
    this.bytes = Math.ceil(GROWTH * bytes);
    return this.address;
  }

  free(heap: Heap): void {
    if (this.address) heap.free(this.address);
    this.address = this.bytes = 0;
  }
}

export class Packer {
  private readonly source: CrowdSource;
  private readonly volumes = new Buffer();
  private readonly staging = new Buffer();
  private memory?: Allocations;
  /** Of the kernel's Packing. */
  private address = 0;
  /** What its list of slots was copied from. */
  private listed: { type?: CharacterType; revision?: number } = {};

  constructor(source: CrowdSource) {
    this.source = source;
  }

  /** `out.origin` must be set. */
  pack(out: PackedCrowd, request: PackRequest): void {
    const { world, character } = this.source;
    out.counts.fill(0);
    if (isDisposed(world)) return;
    const state = stateOf(world);
    const { heap, kernel, stores } = state;
    poseStale(state);
    const type = state.types.get(character);
    const address = this.prepare(state);
    const field = (name: keyof typeof Packing.fields): number => heap.read(Packing, address, name);

    out.prepare(heap, stores.capacity, type?.paletteCache?.entries ?? 0);
    this.list(heap, type);
    this.describe(heap, out, request);
    if (request.before) heap.u8.fill(0, out.drawn, out.drawn + stores.capacity * Drawn.size);
    kernel.cullCrowd(address);
    for (let i = 0; i < field('staleCount'); i++) poseNow(state, heap.i32[field('stale') / 4 + i]);
    out.counts.set(heap.i32.subarray(field('counts') / 4, field('counts') / 4 + out.counts.length));

    this.makeRoom(state, out, request);
    const texels = kernel.packCrowd(address);
    out.texture.write(0, heap.f32, this.staging.address, texels);
    for (const ring of out.rings) out.flush(heap, ring);
  }

  dispose(): void {
    if (!this.memory) return;
    for (const buffer of [this.volumes, this.staging]) buffer.free(this.memory.heap);
    this.memory.free();
    this.memory = undefined;
    this.listed = {};
  }

  /** Gives the address of the Packing, with every level in it. */
  private prepare({ heap, stores }: WorldState): number {
    const { character, bounds, levels, pixelError } = this.source;
    if (!this.memory) {
      const memory = (this.memory = new Allocations(heap));
      const groups = MAX_MESH_LEVELS * DRAW_GROUPS;
      this.address = memory.create(Packing, {
        boundsCentre: [...bounds.centre, 1],
        boundsSlot: bounds.slot,
        boundsRadius: bounds.radius,
        view: memory.create(View),
        levels: memory.allocate(MAX_MESH_LEVELS * MeshLevel.size),
        pixelError,
        list: memory.allocate(4 * stores.capacity),
        appearanceTexels: appearanceFloats(character) / TEXEL_FLOATS,
        counts: memory.allocate(4 * groups),
        stale: memory.allocate(4 * (stores.capacity + 1)),
        cursors: memory.allocate(4 * groups),
      });
    }
    const { address, memory } = this;
    for (let i = heap.read(Packing, address, 'levelCount'); i < levels.length; i++) {
      const { slots, error } = levels[i];
      const fields = { slots: memory.copy(slots), slotCount: slots.length, error };
      heap.write(MeshLevel, heap.read(Packing, address, 'levels') + i * MeshLevel.size, fields);
      heap.write(Packing, address, { levelCount: i + 1 });
    }
    return address;
  }

  private list(heap: Heap, type: CharacterType | undefined): void {
    if (type === this.listed.type && type?.revision === this.listed.revision) return;
    heap.i32.set(type?.slots ?? [], heap.read(Packing, this.address, 'list') / 4);
    heap.write(Packing, this.address, { count: type?.slots.length ?? 0 });
    this.listed = { type, revision: type?.revision };
  }

  private describe(heap: Heap, out: PackedCrowd, request: PackRequest): void {
    const {
      main = EVERYWHERE,
      shadow = EVERYWHERE,
      shadowSize = Infinity,
      lens,
      before = out,
    } = request;
    const { origin } = out;
    const volumes = this.volumes.fit(heap, 4 * (main.length + shadow.length + 1));
    writePlanes(heap.f32, volumes / 4, main, lens.position);
    writePlanes(heap.f32, volumes / 4 + main.length, shadow, lens.position);
    heap.write(View, heap.read(Packing, this.address, 'view'), {
      forward: lens.forward.toArray(),
      eyeX: lens.position.x,
      eyeY: lens.position.y,
      eyeZ: lens.position.z,
      focalLength: lens.focalLength,
      hasPerspective: lens.hasPerspective,
      cornerCosine: lens.cornerCosine,
      volumes,
      volumeCount: (main.length + shadow.length) / VOLUME_FLOATS,
    });
    heap.write(Packing, this.address, {
      originStep: [
        origin.x - before.origin.x,
        origin.y - before.origin.y,
        origin.z - before.origin.z,
      ],
      originX: origin.x,
      originY: origin.y,
      originZ: origin.z,
      mainVolumes: main.length / VOLUME_FLOATS,
      shadowSize,
      rays: request.rays?.toArray() ?? [0, 0, 0],
      drawn: out.drawn,
      drawnBefore: before.drawn,
      ownRing: out.rings[0],
      sharedRing: out.rings[1],
    });
  }

  /** In the texture and the staging buffer, for the most that this frame can write. */
  private makeRoom(
    { heap, viewing }: WorldState,
    out: PackedCrowd,
    { context }: PackRequest,
  ): void {
    const { character, levels } = this.source;
    const each =
      (InstanceRecord.size + MotionRecord.size) / TEXEL_BYTES +
      1 +
      appearanceFloats(character) / TEXEL_FLOATS;
    const records = MAX_MESH_LEVELS + each * out.counts.reduce((sum, count) => sum + count);
    // A ring leaves up to one palette unused at its end.
    const skipped = BONE_TEXELS * Math.max(...levels.map(({ slots }) => slots.length));
    const [own, shared] = out.rings.map((ring) => heap.read(Ring, ring, 'wanted') + skipped);
    // Without a view, every palette changes on every tick.
    out.reserve(heap, [records, own, shared], viewing.view !== null, context);
    const staging = this.staging.fit(heap, (records + own + shared) * TEXEL_BYTES);
    heap.write(Packing, this.address, { staging });
    heap.write(Ring, out.rings[0], { wanted: own, staging: staging + records * TEXEL_BYTES });
    heap.write(Ring, out.rings[1], {
      wanted: shared,
      staging: staging + (records + own) * TEXEL_BYTES,
    });
  }
}

/** The kernel measures from the eye, where single precision is enough. */
function writePlanes(out: Float32Array, at: number, planes: Volumes, eye: Vector3): void {
  out.set(planes, at);
  for (let i = 0; i < planes.length; i += PLANE_FLOATS) {
    out[at + i + 3] =
      planes[i + 3] + planes[i] * eye.x + planes[i + 1] * eye.y + planes[i + 2] * eye.z;
  }
}
