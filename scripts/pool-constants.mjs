// V8 builds a float or a vector constant from integer registers wherever it is used, in two to four
// instructions. A global is one load, which makes a tick about 2% quicker.
const CONSTANT = /\((f32|v128)\.const [^)]*\)/g;
/** One instruction clears a register. */
const ZEROS = ['(f32.const 0)', '(v128.const i32x4 0x00000000 0x00000000 0x00000000 0x00000000)'];

/** Takes and gives a module's text: its head, and then each function. */
export function poolConstants([head, ...functions]) {
  const globals = new Map();
  const pooled = functions.map((source) =>
    source.replaceAll(CONSTANT, (constant, type) => {
      if (ZEROS.includes(constant)) return constant;
      if (!globals.has(constant)) globals.set(constant, { name: `$constant${globals.size}`, type });
      return `(global.get ${globals.get(constant).name})`;
    }),
  );
  const declared = [...globals].map(
    ([value, { name, type }]) => `(global ${name} ${type} ${value})`,
  );
  return [head, ...declared, ...pooled];
}
