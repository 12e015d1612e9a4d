// Jump threading. The compiler gives `a && b` a value, which V8 sets in a register, often spills, and
// then tests again. As a condition it needs no value: each part can jump to where that would lead.
import { is, rewrite } from './wasm-text.mjs';

/** Takes and gives one function's tree. */
export function threadJumps(func) {
  let labels = 0;
  const newLabel = () => `$jump${labels++}`;

  /** Statements that run one of two lists, of which the first must end in a jump. */
  function branch(condition, whenTrue, whenFalse) {
    const [yes, no] = [newLabel(), newLabel()];
    return [['block', no, ['block', yes, ...jump(condition, yes, no)], ...whenTrue], ...whenFalse];
  }

  /** Statements that jump to one of two labels. */
  function jump(condition, yes, no) {
    if (is(condition, 'i32.const')) return [['br', condition[1] === '0' ? no : yes]];
    if (is(condition, 'i32.eqz')) return jump(condition[1], no, yes);
    if (!is(condition, 'if'))
      return [
        ['br_if', yes, condition],
        ['br', no],
      ];
    const [test, ...arms] = condition.slice(2);
    const [whenTrue, whenFalse] = arms.map((arm) => [
      ...arm.slice(1, -1),
      ...jump(arm.at(-1), yes, no),
    ]);
    return branch(test, whenTrue, whenFalse);
  }

  function threadIf(node) {
    const result = is(node[1], 'result') ? [node[1]] : [];
    const [condition, then, otherwise = []] = node.slice(1 + result.length);
    if (!isCompound(condition)) return node;
    const end = newLabel();
    const body = ['block', ...result, ...then.slice(1)];
    const whenTrue = result.length > 0 ? [['br', end, body]] : [body, ['br', end]];
    return ['block', end, ...result, ...branch(condition, whenTrue, otherwise.slice(1))];
  }

  return rewrite(func, (node) => {
    if (is(node, 'if')) return threadIf(node);
    if (!is(node, 'br_if') || node.length > 3 || !isCompound(node[2])) return node;
    const onwards = newLabel();
    return ['block', onwards, ...jump(node[2], node[1], onwards)];
  });
}

function isCompound(condition) {
  return is(condition, 'i32.eqz') ? isCompound(condition[1]) : is(condition, 'if');
}
