import { join, posix } from "node:path";
import type { Node, Tree } from "web-tree-sitter";
import { InputError } from "../../../project/input-error.ts";
import { grammarOf, parserFor, parseSource, UNPARSED } from "../../../project/syntax.ts";
import { isFile } from "../../../project/walk.ts";
import { readSource, type Source } from "../gen1/document.ts";
import { partsOf } from "./syntax.ts";

const MAX_MODULES = 2_000;
const MAX_MODULE_MB = 2;

const EXTENSIONS = [".ts", ".tsx", ".mts", ".js", ".mjs"];
const SCRIPT = /\.m?[jt]sx?$/;

export interface Module extends Source {
  program: Node;
  units: Unit[];
  /** The units that have a name. */
  declared: Map<string, Unit>;
  /** The module that each relative specifier leads to. */
  imported: Map<string, Module>;
  /** The imports of a script that is not there. */
  lostImports: Node[];
}

/** The value of a top-level declaration, or any other top-level statement. */
export interface Unit {
  module: Module;
  node: Node;
  names: string[];
}

/** Gives `read` the entry and all that it imports. A file that nothing imports is not deployed, so it does not count. */
export async function withModules<T>(
  root: string,
  entry: string,
  read: (modules: [Module, ...Module[]]) => T,
): Promise<T> {
  const trees: Tree[] = [];
  const modules = new Map<string, Module>();
  const open = async (file: string): Promise<Module> => {
    if (modules.size === MAX_MODULES)
      throw new InputError(`It imports over ${MAX_MODULES} files, which is the limit.`, { file: entry });
    const source = readSource(root, file, MAX_MODULE_MB);
    const tree = parseSource(await parserFor(grammarOf(file) ?? "typescript"), source.text);
    if (!tree) throw new InputError(UNPARSED, { file });
    trees.push(tree);
    const module = moduleOf(source, tree.rootNode);
    modules.set(file, module);
    return module;
  };
  try {
    const backend = await open(entry);
    for (const module of modules.values()) {
      for (const statement of partsOf(module.program)) {
        const specifier = specifierOf(statement);
        if (!specifier?.startsWith(".") || /^(import|export) type /.test(statement.text)) continue;
        const path = posix.join(posix.dirname(module.file), specifier);
        // amplify_outputs.json is written by the deployment.
        if (path.startsWith("../") || path.endsWith(".json")) continue;
        const file = scriptAt(root, path);
        if (file) module.imported.set(specifier, modules.get(file) ?? (await open(file)));
        else if (!isThere(root, path)) module.lostImports.push(statement);
      }
    }
    return read([backend, ...[...modules.values()].slice(1)]);
  } finally {
    for (const tree of trees) tree.delete();
  }
}

export function specifierOf(statement: Node): string | undefined {
  return statement.childForFieldName("source")?.text.slice(1, -1);
}

/** TypeScript takes `./a.js` for a.ts, and `./a` for that or a/index.ts. */
function scriptAt(root: string, path: string): string | undefined {
  const stem = path.replace(SCRIPT, "");
  return [stem, `${stem}/index`]
    .flatMap((name) => EXTENSIONS.map((extension) => name + extension))
    .find((file) => isFile(join(root, file)));
}

/** As something other than a module that is read, such as a file of types. */
function isThere(root: string, path: string): boolean {
  return [path, `${path.replace(SCRIPT, "")}.d.ts`, `${path}.cjs`, `${path}.json`].some((file) =>
    isFile(join(root, file)),
  );
}

function moduleOf(source: Source, program: Node): Module {
  const module: Module = { ...source, program, units: [], declared: new Map(), imported: new Map(), lostImports: [] };
  module.units = partsOf(program).flatMap((statement) => unitsOf(statement).map((unit) => ({ module, ...unit })));
  for (const unit of module.units) for (const name of unit.names) module.declared.set(name, unit);
  return module;
}

function unitsOf(statement: Node): Omit<Unit, "module">[] {
  if (statement.type === "import_statement") return [];
  const isExport = statement.type === "export_statement";
  const node = isExport
    ? (statement.childForFieldName("declaration") ?? statement.childForFieldName("value"))
    : statement;
  if (!node) return [];
  const asDefault = isExport && statement.children.some(({ type }) => type === "default") ? ["default"] : [];
  if (/^(function|class|enum)_declaration$/.test(node.type))
    return [{ node, names: [node.childForFieldName("name")?.text ?? "", ...asDefault] }];
  if (!/^(lexical|variable)_declaration$/.test(node.type)) return [{ node, names: asDefault }];
  return partsOf(node).flatMap((declarator) => {
    const value = declarator.childForFieldName("value");
    return value ? { node: value, names: namesBoundBy(declarator) } : [];
  });
}

export function namesBoundBy(declarator: Node): string[] {
  const pattern = declarator.childForFieldName("name");
  return (pattern?.descendantsOfType(["identifier", "shorthand_property_identifier_pattern"]) ?? []).map(
    ({ text }) => text,
  );
}
