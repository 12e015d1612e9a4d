// Arrays are bare addresses. These functions do the address arithmetic.
// Every function here is inlined.

export const VECTOR_BYTES: i32 = 16;
const CACHE_LINE_BYTES: i32 = 64;

/** Records are padded to whole vectors, as in the generated layouts. */
export function strideOf<T>(): usize {
  return (offsetof<T>() + 15) & ~15;
}

export function recordAt<T>(array: usize, index: i32): T {
  return changetype<T>(array + <usize>index * strideOf<T>());
}

/** Avoids `memory.copy`, a call out of the kernel that costs more than copying a small record. */
export function copyRecord<T>(to: T, from: T): void {
  for (let row = 0; row < <i32>strideOf<T>() / VECTOR_BYTES; row++) {
    setVector(changetype<usize>(to), row, vectorAt(changetype<usize>(from), row));
  }
}

/** Loads one cache line. Touching many pages first lets the look-ups of their addresses overlap. */
export function touch(address: usize): void {
  load<i32>(address);
}

/** Loads a range into the cache. The loads are independent, so their cache misses overlap. */
export function prefetch(from: usize, to: usize): void {
  for (let at = from; at < to; at += CACHE_LINE_BYTES) touch(at);
}

/** Of one or two cache lines. */
export function prefetchRecord<T>(record: T): void {
  touch(changetype<usize>(record));
  if (offsetof<T>() > <usize>CACHE_LINE_BYTES) touch(changetype<usize>(record) + offsetof<T>() - 4);
}

/**
 * Like `prefetch`, for memory that is about to be overwritten. It stores zeros, since a store that misses
 * the cache does not stall the processor.
 */
export function prefetchForWrite(from: usize, to: usize): void {
  for (let at = from; at < to; at += CACHE_LINE_BYTES) store<u8>(at, 0);
}

/** The record that lies `count` records of its own type after `first`. */
export function after<T, Next>(first: T, count: i32): Next {
  return changetype<Next>(changetype<usize>(first) + <usize>count * strideOf<T>());
}

export function isSet<T>(record: T): bool {
  return changetype<usize>(record) !== 0;
}

export function itemAt<T>(array: usize, index: i32): T {
  return load<T>(array + <usize>index * sizeof<T>());
}

export function setItem<T>(array: usize, index: i32, value: T): void {
  store<T>(array + <usize>index * sizeof<T>(), value);
}

export function vectorAt(array: usize, index: i32): v128 {
  return v128.load(array + <usize>(index * VECTOR_BYTES));
}

export function setVector(array: usize, index: i32, value: v128): void {
  v128.store(array + <usize>(index * VECTOR_BYTES), value);
}

/** Adds an i32 to a list without a branch, which nothing could predict. It needs room for one more. Gives the new count. */
export function appendIf(list: usize, count: i32, item: i32, bit: i32): i32 {
  setItem<i32>(list, count, item);
  return count + i32(bit !== 0);
}
