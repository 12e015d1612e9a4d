// WebAssembly's folded text as a tree: a node is an array of its operator and its operands.

/** Gives the first node of the text. */
export function parse(text) {
  const open = [[]];
  for (const [token] of text.matchAll(/[()]|[^\s()]+/g)) {
    if (token === '(') open.push([]);
    else if (token !== ')') open.at(-1).push(token);
    else if (open.length > 1) open.at(-2).push(open.pop());
  }
  return open[0][0];
}

export const print = (node) => (Array.isArray(node) ? `(${node.map(print).join(' ')})` : node);

export const is = (node, operator) => Array.isArray(node) && node[0] === operator;

/** Replaces every node, each before its operands. */
export function rewrite(node, replace) {
  return Array.isArray(node) ? replace(node).map((part) => rewrite(part, replace)) : node;
}
