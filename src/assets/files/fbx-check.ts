// Three's loader believes the sizes in an FBX file. These checks come first, to bound its work.
import { unzlibSync } from 'three/examples/jsm/libs/fflate.module.js';
import { checkLimit } from '../limits.ts';
import type { Bytes } from './source.ts';

const VERSION_AT = 23;
const FIRST_RECORD_AT = 27;
const OLDEST = 7000;
const WIDE_OFFSETS_FROM = 7500;
const SCALAR_BYTES: Record<string, number> = { C: 1, Y: 2, F: 4, I: 4, D: 8, L: 8 };
const ELEMENT_BYTES: Record<string, number> = { b: 1, c: 1, f: 4, i: 4, d: 8, l: 8 };
const ARRAY_HEADER_BYTES = 12;
const DAMAGED = 'the file is cut off or damaged';

interface Totals {
  bytes: number;
  keys: number;
}

function checkVersion(version: number): void {
  if (version >= OLDEST) return;
  throw new Error(`it is FBX ${version / 1000}, which is too old; export it as FBX 7 or as glTF`);
}

/** The loader adds a key for each half turn between two values of a curve. */
function countKeys(values: ArrayLike<number>, totals: Totals): void {
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) throw new Error('a clip has a key that is not a number');
    totals.keys += 1 + (i > 0 ? Math.floor(Math.abs(values[i] - values[i - 1]) / 180) : 0);
  }
  checkLimit('keys', totals.keys, 'it needs at least');
}

/** Returns where the property ends. */
function checkProperty(
  bytes: Bytes,
  view: DataView,
  at: number,
  record: string,
  totals: Totals,
): number {
  const type = String.fromCharCode(view.getUint8(at));
  const start = at + 1;
  if (type in SCALAR_BYTES) return start + SCALAR_BYTES[type];
  if (type === 'S' || type === 'R') return start + 4 + view.getUint32(start, true);
  if (!(type in ELEMENT_BYTES)) throw new Error(DAMAGED);

  const [count, packed, packedSize] = [0, 4, 8].map((i) => view.getUint32(start + i, true));
  const size = count * ELEMENT_BYTES[type];
  // Each element becomes a JavaScript number.
  checkLimit('fileBytes', (totals.bytes += 8 * count), 'it unpacks to at least');
  const data = start + ARRAY_HEADER_BYTES;
  const end = data + (packed ? packedSize : size);
  if (record === 'KeyValueFloat' && type === 'f' && end <= bytes.length) {
    const stored = bytes.slice(data, end);
    const { buffer } = packed ? unzlibSync(stored, { out: new Uint8Array(size) }) : stored;
    countKeys(new Float32Array(buffer, 0, count), totals);
  }
  return end;
}

function checkBinary(bytes: Bytes): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(VERSION_AT, true);
  checkVersion(version);
  const word = version >= WIDE_OFFSETS_FROM ? 8 : 4;
  const totals = { bytes: 0, keys: 0 };
  // Records nest, each list of them ending in an empty one, so that one pass visits them all.
  const open: number[] = [];
  for (let at = FIRST_RECORD_AT; ;) {
    while (open.length > 0 && at >= open[open.length - 1]) open.pop();
    const [end, properties] = [view.getUint32(at, true), view.getUint32(at + word, true)];
    const nameAt = at + 3 * word + 1;
    at = nameAt + view.getUint8(nameAt - 1);
    if (end === 0 && open.length === 0) return;
    if (end === 0) continue;
    const name = String.fromCharCode(...bytes.subarray(nameAt, at));
    for (let i = 0; i < properties; i++) at = checkProperty(bytes, view, at, name, totals);
    if (at > end || end > (open.at(-1) ?? bytes.length)) throw new Error(DAMAGED);
    checkLimit('depth', open.push(end), 'it has at least');
  }
}

function checkText(text: string): void {
  checkVersion(Number(/FBXVersion: (\d+)/.exec(text)?.[1] ?? OLDEST));
  if (!/^Connections:\s*\{[^]*^\}/m.test(text.slice(text.lastIndexOf('\nConnections:')))) {
    throw new Error(DAMAGED);
  }
  const totals = { bytes: 0, keys: 0 };
  for (const [, list] of text.matchAll(/KeyValueFloat: [^{\n]*\{\s*a:([^}]*)/g)) {
    countKeys(list.split(',').map(Number), totals);
  }
}

export function checkFbx(bytes: Bytes): void {
  if (new TextDecoder().decode(bytes.subarray(0, 7)) !== 'Kaydara') {
    return checkText(new TextDecoder().decode(bytes));
  }
  try {
    checkBinary(bytes);
  } catch (cause) {
    throw cause instanceof RangeError ? new Error(DAMAGED, { cause }) : cause;
  }
}
