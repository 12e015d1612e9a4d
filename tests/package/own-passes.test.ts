import binaryen from 'assemblyscript/binaryen';
import { expect, test } from 'vitest';
import { runOwnPasses } from '../../scripts/own-passes.mjs';
import { seededRandom } from '../support/random.ts';

const FEATURES = binaryen.Features.SIMD128;
const RESERVED = 2 ** 31;
const [FIRST, SECOND] = [RESERVED + 64, RESERVED + 128].map((at) => `(i32.const ${at | 0})`);
const [A, B, OUT] = [0, 16, 32].map((at) => `(i32.const ${at})`);

function assemble(functions) {
  const module = binaryen.parseText(`(module (import "env" "memory" (memory 1)) ${functions})`);
  module.setFeatures(FEATURES);
  binaryen.setDebugInfo(true);
  expect(module.validate()).toBeTruthy();
  return module.emitBinary();
}

/** Temporaries that are reused in a loop, reached by two spellings, and shared between functions. */
const sums = (first, second, secondField) => `
  (func $powers (export "powers") (param $count i32)
    (v128.store ${first} (v128.load ${A}))
    (v128.store offset=16 ${first} (v128.load ${B}))
    (v128.store ${second} (v128.load ${B}))
    (loop $again
      (v128.store ${first} (f32x4.mul (v128.load ${first}) (v128.load ${second})))
      (v128.store ${secondField} (f32x4.add (v128.load offset=16 ${first}) (v128.load ${first})))
      (br_if $again (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (v128.store ${OUT} (v128.load ${first}))
    (v128.store offset=16 ${OUT} (v128.load offset=16 ${first})))
  (func $negate (export "negate")
    (v128.store ${first} (v128.xor (v128.load ${A}) (i32x4.splat (i32.const ${RESERVED | 0}))))
    (v128.store offset=32 ${OUT} (v128.load ${first})))`;

const withTemporaries = sums(FIRST, SECOND, `(i32.const ${(RESERVED + 64 + 16) | 0})`);
const withMemory = sums('(i32.const 1024)', '(i32.const 1088)', '(i32.const 1040)');

async function results(binary, inputs, count) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const { exports } = (await WebAssembly.instantiate(binary, { env: { memory } })).instance;
  const floats = new Float32Array(memory.buffer);
  floats.set(inputs);
  exports.powers(count);
  exports.negate();
  return [...floats.subarray(8, 20)];
}

test('temporaries in locals give what they give in real memory', async () => {
  const [before, inMemory] = [withTemporaries, withMemory].map(assemble);
  const after = runOwnPasses(before, FEATURES);
  const random = seededRandom(1);
  for (let count = 1; count <= 5; count++) {
    const inputs = Array.from({ length: 8 }, () => Math.fround(random(-2, 2)));
    const expected = await results(inMemory, inputs, count);
    expect(expected[0]).toBeCloseTo(inputs[0] * inputs[4] ** count, 4);
    expect(await results(after, inputs, count)).toEqual(expected);
  }
  await expect(results(before, [], 1)).rejects.toThrow(/out of bounds/);
});

test('only the accesses to real memory are left', () => {
  const after = runOwnPasses(assemble(withTemporaries), FEATURES);
  const text = binaryen.readBinaryWithFeatures(after, FEATURES).emitText();
  const accesses = [...text.matchAll(/v128\.(?:load|store)[^(]*\(i32\.const (-?\d+)\)/g)];
  expect(new Set(accesses.map(([, address]) => Number(address)))).toEqual(
    new Set([0, 16, 32, 48, 64]),
  );
  // The sign bit has the value of the first reserved address, and must survive.
  expect(text.match(/i32\.const -\d+/g)).toEqual([`i32.const ${RESERVED | 0}`]);
});

test.each([
  [
    'is chosen by a branch',
    `(func $misuse (param $which i32) (result v128)
      (v128.load (select ${FIRST} ${SECOND} (local.get $which))))`,
  ],
  [
    'is given to a function that is not inlined',
    `(func $read (param $vector i32) (result v128) (v128.load (local.get $vector)))
     (func $misuse (result v128) (call $read ${FIRST}))`,
  ],
])('a temporary that %s is refused, with the name of the function', (_, functions) => {
  expect(() => runOwnPasses(assemble(functions), FEATURES)).toThrow(
    /chosen by a branch, or given to a function that is not inlined, in \(func \$misuse/,
  );
});

test('each vector constant becomes one global, and gives the same results', async () => {
  const [ramp, zero] = ['1 2 3 4', '0 0 0 0'].map((lanes) => `(v128.const f32x4 ${lanes})`);
  const before = assemble(`
    (func (export "powers") (param i32)
      (v128.store ${OUT} (f32x4.mul (v128.load ${A}) ${ramp}))
      (v128.store offset=16 ${OUT} (f32x4.pmax (v128.load ${B}) ${zero})))
    (func (export "negate") (v128.store offset=32 ${OUT} (f32x4.sub ${ramp} (v128.load ${A}))))`);
  const after = runOwnPasses(before, FEATURES);
  const inputs = [2, -3, 5, 7, -1, 1, -2, 2];
  expect(await results(after, inputs, 0)).toEqual(await results(before, inputs, 0));
  const text = binaryen.readBinaryWithFeatures(after, FEATURES).emitText();
  expect(text.match(/\(global \$/g)).toHaveLength(1);
  expect(text.match(/global\.get/g)).toHaveLength(2);
});

test('threaded jumps take the same branches, and evaluate the same operands in the same order', async () => {
  const random = seededRandom(2);
  const note = (mark) => `(global.set $trace
    (i32.add (i32.mul (global.get $trace) (i32.const 31)) (i32.const ${mark})))`;
  const condition = (depth) => {
    const bit = 1 << Math.floor(random(0, 5));
    if (depth === 0) return `(i32.and (call $noted (i32.const ${bit})) (local.get $bits))`;
    const [a, b] = [condition(depth - 1), condition(Math.floor(random(0, depth)))];
    return [
      `(if (result i32) ${a} (then ${note(3)} ${b}) (else (i32.const 0)))`,
      `(if (result i32) ${a} (then (i32.const 1)) (else ${b}))`,
      `(i32.eqz ${a})`,
    ][Math.floor(random(0, 3))];
  };
  const names = Array.from({ length: 20 }, (_, i) => `case${i}`);
  const cases = names.map(
    (name) => `(func (export "${name}") (param $bits i32) (result i32)
      (if ${condition(3)} (then ${note(5)}) (else ${note(6)}))
      (block $skip (br_if $skip ${condition(3)}) ${note(7)})
      (i32.add (if (result i32) ${condition(3)} (then (i32.const 1)) (else (i32.const 2)))
        (global.get $trace)))`,
  );
  const before = assemble(`(global $trace (mut i32) (i32.const 0))
    (func $noted (param $bit i32) (result i32) ${note(0).replace('i32.const 0', 'local.get $bit')} (local.get $bit))
    ${cases.join('\n')}`);
  const after = runOwnPasses(before, FEATURES);
  const traces = async (binary) => {
    const env = { memory: new WebAssembly.Memory({ initial: 1 }) };
    const { exports } = (await WebAssembly.instantiate(binary, { env })).instance;
    return names.flatMap((name) => Array.from({ length: 32 }, (_, bits) => exports[name](bits)));
  };
  expect(await traces(after)).toEqual(await traces(before));
  const ifAsCondition = /\((if|br_if \S+)(\s+\(result i32\))?\s+\(if\b/;
  expect(binaryen.readBinaryWithFeatures(before, FEATURES).emitText()).toMatch(ifAsCondition);
  expect(binaryen.readBinaryWithFeatures(after, FEATURES).emitText()).not.toMatch(ifAsCondition);
});
