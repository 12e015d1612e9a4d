// AssemblyScript has no records that are passed by value, so each SoA vector that the kernel makes
// (src/kernel/math/soa-vector.as.ts) is given an address of its own, beyond any memory. Once inlining
// has made those addresses constants, this turns their loads and stores into locals.
const ACCESS = /\(v128\.(load|store)(?: offset=(\d+))?\s+\(i32\.const (-\d+)\)/g;
/** The first megabyte past 2 GB, as signed numbers. */
const ADDRESS = /\(i32\.const -214[67]\d{6}\)/g;
const SIGN_BIT = '(i32.const -2147483648)';

/** Takes and gives one function's text. */
export function keepInLocals(source) {
  const locals = new Set();
  const text = source.replaceAll(ACCESS, (_, access, offset = '0', address) => {
    const local = `$soa${Number(address) + 2 ** 31 + Number(offset)}`;
    locals.add(`(local ${local} v128)`);
    return `(local.${access === 'load' ? 'get' : 'set'} ${local}`;
  });
  const [header] = text.split('\n', 1);
  if (text.match(ADDRESS)?.some((address) => address !== SIGN_BIT)) {
    throw new Error(
      `An SoA value is chosen by a branch, or given to a function that is not inlined, in${header}`,
    );
  }
  return [header, ...locals, text.slice(header.length)].join('\n');
}
