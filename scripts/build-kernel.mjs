// Compiles the *.as.ts files to WebAssembly and writes src/wasm/generated.ts: the binary, its
// exports' types, and the layout of every record, so that TypeScript never repeats an offset.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE = 'src';
const ENTRY = 'src/exports.as.ts';
const OUTPUT = 'src/wasm/generated.ts';
const RECORD_ALIGNMENT = 16;
const MAXIMUM_PAGES = 32_768;
/** The compiler's flag on a declaration. */
const EXPORTED = 2;
/** The compiler's own data starts here, which leaves room for the Stores at `STORES_ADDRESS`. */
const MEMORY_BASE = 2048;
const FLAGS = `-O3 --noAssert --runtime stub --enable simd --importMemory --noExportMemory
  --initialMemory 1 --maximumMemory ${MAXIMUM_PAGES} --use abort= --bindings raw --debug
  --memoryBase ${MEMORY_BASE} --disableWarning 112`;
const PASSES = ['own-passes', 'keep-in-locals', 'pool-constants', 'thread-jumps', 'wasm-text'];

function sourceStamp() {
  const hash = createHash('sha256').update(readFileSync(import.meta.filename));
  for (const pass of PASSES) hash.update(readFileSync(join(import.meta.dirname, `${pass}.mjs`)));
  const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.as.ts')).toSorted()) {
    hash.update(file).update(readFileSync(join(SOURCE, file)));
  }
  return `// Generated from ${SOURCE} (${hash.digest('hex').slice(0, 16)}). Do not edit.`;
}

/** A decorator on a function is not TypeScript, so the source asks for inlining in a comment. */
function withInlining(text) {
  // On a field, `!` would cost a check on every read, and trap on a record that is not set.
  const marked = text.replaceAll(/\/\/ inline\r?\n/g, '@inline\n').replaceAll('!: ', ': ');
  return text.includes('// Every function here is inlined.')
    ? marked.replaceAll(/^(export )?function /gm, '@inline $&')
    : marked;
}

function layoutsOf(program) {
  const layouts = {};
  for (const type of program.instancesByName.values()) {
    const isRecord = type.nextMemoryOffset > 0 && !type.internalName.startsWith('~lib');
    if (!isRecord) continue;
    if (type.name in layouts) throw new Error(`Two records are named ${type.name}.`);
    const fields = {};
    for (const [name, member] of type.members) {
      const field = member.instance;
      if (!field?.isField) continue;
      const kind = field.type.isReference ? 'usize' : field.type.toString();
      fields[name] = { offset: field.memoryOffset, type: kind === 'usize' ? 'u32' : kind };
    }
    const size = Math.ceil(type.nextMemoryOffset / RECORD_ALIGNMENT) * RECORD_ALIGNMENT;
    layouts[type.name] = { size, fields };
  }
  return layouts;
}

/** Each exported constant that is a plain number. */
function constantsOf(program) {
  const constants = {};
  for (const element of program.elementsByName.values()) {
    const value = Number(element.initializerNode?.range.toString());
    const isOwn = element.internalName.startsWith(`${SOURCE}/`);
    if (!isOwn || !element.is(EXPORTED) || !Number.isFinite(value)) continue;
    if (element.name in constants) throw new Error(`Two constants are named ${element.name}.`);
    constants[element.name] = value;
  }
  return constants;
}

async function compile() {
  const { default: asc } = await import('assemblyscript/asc');
  const { runOwnPasses } = await import('./own-passes.mjs');
  const files = {};
  const facts = {};
  const { error } = await asc.main([ENTRY, '--outFile', 'kernel.wasm', ...FLAGS.split(/\s+/)], {
    stderr: process.stderr,
    readFile(name, base) {
      const path = join(base, name);
      return existsSync(path) ? withInlining(readFileSync(path, 'utf8')) : null;
    },
    writeFile: (name, contents) => void (files[name] = contents),
    transforms: [
      class {
        afterCompile(module) {
          facts.features = module.getFeatures();
          facts.layouts = layoutsOf(this.program);
          facts.constants = constantsOf(this.program);
        }
      },
    ],
  });
  if (error) {
    console.error(`The kernel did not compile: ${error.message}`);
    process.exit(1);
  }
  const binary = runOwnPasses(files['kernel.wasm'], facts.features);
  return { ...facts, binary, declarations: files['kernel.d.ts'] };
}

const stamp = sourceStamp();
if (!existsSync(OUTPUT) || !readFileSync(OUTPUT, 'utf8').startsWith(stamp)) {
  const { layouts, constants, binary, declarations } = await compile();
  const signatures = [...declarations.matchAll(/export function (\w+)(\(.*\)): (\w+);/g)];
  const lines = [
    stamp,
    'export interface Kernel {',
    ...signatures.map(([, name, inputs, output]) => `  ${name}: ${inputs} => ${output};`),
    '}',
    `export const LAYOUT = ${JSON.stringify(layouts, null, 1)} as const;`,
    ...Object.entries(constants).map(([name, value]) => `export const ${name} = ${value};`),
    `export const MAXIMUM_PAGES = ${MAXIMUM_PAGES};`,
    `export const BINARY: string = '${Buffer.from(binary).toString('base64')}';`,
  ];
  writeFileSync(OUTPUT, `${lines.join('\n')}\n`);
}
