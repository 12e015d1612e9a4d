// The passes that follow the compiler's. They rewrite the module as text, a function at a time.
import binaryen from 'assemblyscript/binaryen';
import { keepInLocals } from './keep-in-locals.mjs';
import { poolConstants } from './pool-constants.mjs';
import { threadJumps } from './thread-jumps.mjs';
import { parse, print } from './wasm-text.mjs';

/** Binaryen's. The first three move a view's offset, such as that of `walker.gait`, into each load. */
const TIDYING = `ssa-nomerge optimize-added-constants-propagate simplify-locals
  optimize-added-constants vacuum coalesce-locals reorder-locals vacuum`.split(/\s+/);

export function runOwnPasses(binary, features) {
  const before = binaryen.readBinaryWithFeatures(binary, features);
  const [head, ...functions] = before.emitText().split(/^(?= \(func )/m);
  const rewritten = functions.map((source) => print(threadJumps(parse(keepInLocals(source)))));
  const after = binaryen.parseText(`${poolConstants([head, ...rewritten]).join('\n')})`);
  after.setFeatures(features);
  binaryen.setDebugInfo(true);
  binaryen.setLowMemoryUnused(true);
  after.runPasses(TIDYING);
  return after.emitBinary();
}
