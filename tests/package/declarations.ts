// Lists what an entry point exports, from the compiler's declarations, with the types that those use.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseSync } from 'vite';

const COMMENTS = /^ *\/\*[^]*?\*\/\n/gm;
const PRIVATE_MEMBERS = /^ *private .*\n/gm;

function readModule(file) {
  const text = readFileSync(file, 'utf8');
  const links = new Map();
  const declarations = new Map();
  const exported = [];
  for (const node of parseSync(file, text).program.body) {
    if (node.type === 'ExportAllDeclaration') throw new Error(`${file} must name its exports.`);
    const source = node.source?.value;
    const from = source?.startsWith('.') && resolve(dirname(file), source.replace(/ts$/, 'd.ts'));
    for (const { local, imported = local, exported: outer } of node.specifiers ?? []) {
      if (outer) exported.push(outer.name);
      if (from) links.set((outer ?? local).name, { file: from, name: imported.name });
    }
    const declaration = node.declaration ?? node;
    for (const { id } of declaration.declarations ?? [declaration]) {
      if (!id) continue;
      if (node.declaration) exported.push(id.name);
      // Overloads share a name.
      declarations.set(id.name, [...(declarations.get(id.name) ?? []), declaration]);
    }
  }
  return { text, links, declarations, exported };
}

function find(file, name) {
  const { text, links, declarations } = readModule(file);
  const link = links.get(name);
  if (link) return find(link.file, link.name);
  const nodes = declarations.get(name);
  if (!nodes) return undefined;
  const code = nodes.map(({ start, end }) => text.slice(start, end)).join('\n');
  const bare = code
    .replace(COMMENTS, '')
    .replace(PRIVATE_MEMBERS, '')
    .replace(/^declare /gm, '');
  return { file, name, nodes, code: bare };
}

/** The names of the types and values that a syntax tree refers to. */
function mentions(node) {
  if (typeof node !== 'object' || node === null) return [];
  const heir = node.type === 'TSInterfaceHeritage' || node.type === 'TSClassImplements';
  const { typeName, exprName, superClass, expression } = node;
  const named = typeName ?? exprName ?? superClass ?? (heir ? expression : undefined);
  return [...(named?.name ? [named.name] : []), ...Object.values(node).flatMap(mentions)];
}

/** `entries` maps each entry point's name to its declaration file. */
export function describeApi(entries) {
  const seen = new Map();
  const keyOf = ({ file, name }) => `${file}#${name}`;
  const section = (title, found) => {
    const sorted = found.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
    return [`// ${title}`, ...sorted.map(({ code }) => code)].join('\n');
  };
  const sections = Object.entries(entries).map(([title, file]) => {
    const found = readModule(file).exported.map((name) => ({ ...find(file, name), as: name }));
    for (const each of found) {
      if (each.as !== each.name) each.code += ` // as ${each.as}`;
      seen.set(keyOf(each), each);
    }
    return section(title, found);
  });

  const exportCount = seen.size;
  // A Map's loop goes on to whatever is added to it.
  for (const { file, nodes } of seen.values()) {
    for (const name of new Set(mentions(nodes))) {
      const found = find(file, name);
      if (found && !seen.has(keyOf(found))) seen.set(keyOf(found), found);
    }
  }
  const reached = section('Not exported, but used above', [...seen.values()].slice(exportCount));
  return `${[...sections, reached].join('\n\n')}\n`;
}
