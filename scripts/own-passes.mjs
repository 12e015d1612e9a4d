// The passes that follow the compiler's. They rewrite the module as text, a function at a time.
import binaryen from 'assemblyscript/binaryen';
import { keepInLocals } from './keep-in-locals.mjs';
import { poolConstants } from './pool-constants.mjs';

const TIDYING = ['simplify-locals', 'vacuum', 'coalesce-locals', 'reorder-locals', 'vacuum'];

export function runOwnPasses(binary, features) {
  const before = binaryen.readBinaryWithFeatures(binary, features);
  const parts = before.emitText().split(/^(?= \(func )/m);
  const after = binaryen.parseText(poolConstants(parts.map(keepInLocals)).join(''));
  after.setFeatures(features);
  binaryen.setDebugInfo(true);
  after.runPasses(TIDYING);
  return after.emitBinary();
}
