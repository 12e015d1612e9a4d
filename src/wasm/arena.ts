const ALIGNMENT = 16;

interface Gap {
  start: number;
  end: number;
}

/** Hands out byte ranges, lowest first, and joins them up again when they are freed. */
export class Arena {
  /** Everything from here up is free. */
  top: number;
  private readonly gaps: Gap[] = [];
  private readonly sizes = new Map<number, number>();

  constructor(base: number) {
    this.top = aligned(base);
  }

  take(bytes: number): number {
    const size = aligned(Math.max(bytes, 1));
    const index = this.gaps.findIndex((gap) => gap.end - gap.start >= size);
    const start = index < 0 ? this.top : this.gaps[index].start;
    if (index < 0) this.top += size;
    else if ((this.gaps[index].start += size) === this.gaps[index].end) this.gaps.splice(index, 1);
    this.sizes.set(start, size);
    return start;
  }

  release(start: number): void {
    const size = this.sizes.get(start);
    if (size === undefined) throw new Error(`Nothing is allocated at address ${start}.`);
    this.sizes.delete(start);

    const freed = { start, end: start + size };
    let index = this.gaps.findLastIndex((gap) => gap.start < start) + 1;
    if (this.gaps[index]?.start === freed.end) freed.end = this.gaps.splice(index, 1)[0].end;
    if (this.gaps[index - 1]?.end === start) freed.start = this.gaps.splice(--index, 1)[0].start;
    if (freed.end === this.top) this.top = freed.start;
    else this.gaps.splice(index, 0, freed);
  }
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}
