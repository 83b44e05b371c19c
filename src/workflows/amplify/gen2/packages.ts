import { isBuiltin } from "node:module";
import { dirname, join, posix, resolve } from "node:path";
import { type AstNode, type ImportNode, nodesOfKind, stringValue, templateText } from "../../../code/ast.ts";
import { resolveRelative } from "../../../code/javascript/resolve.ts";
import { grammarOf } from "../../../code/languages.ts";
import { parseCode } from "../../../code/parse.ts";
import { escapeRegExp } from "../../../data/strings.ts";
import { entriesAt } from "../../../data/values.ts";
import { isFile, readFolder } from "../../../project/walk.ts";
import { readDocument, readTextSource, type Source } from "../gen1/document.ts";

/** What git ignored on the Gen1 branch stays on disk across a checkout, and is no part of the Gen2 code. */
export const GEN1_LEFTOVERS = [
  "backend/",
  "#current-cloud-backend/",
  ".config/",
  "logs/",
  "mock-data/",
  "team-provider-info.json",
];

export interface HandlerFile extends Source {
  nodes: AstNode[];
}

/** A handler, and then the project's files that are bundled with it. */
export async function handlerFiles(root: string, entry: string): Promise<HandlerFile[]> {
  const isScript = (path: string) =>
    !path.startsWith("../") && grammarOf(path) !== undefined && isFile(join(root, path));
  const paths = new Set([entry]);
  const files: HandlerFile[] = [];
  for (const file of paths) {
    const { text } = readTextSource(root, file);
    const { nodes } = await parseCode(file, text);
    files.push({ file, text, nodes });
    for (const { from } of nodesOfKind(nodes, "import")) {
      const specifier = templateText(from, "*");
      const targets = specifier.includes("*") ? siblingsLike(root, file, specifier) : [specifier];
      for (const target of targets.filter((path) => path.startsWith("."))) {
        const found = resolveRelative(isScript, file, target);
        if (found) paths.add(found);
      }
    }
  }
  return files;
}

/** What `require(`./${name}`)` may mean. The function's definition is beside it, and is no part of it. */
function siblingsLike(root: string, file: string, specifier: string): string[] {
  const pattern = new RegExp(`^${specifier.split("*").map(escapeRegExp).join(".*")}$`);
  return readFolder(root, posix.dirname(file))
    .map(({ name }) => `./${name}`)
    .filter((path) => pattern.test(path) && /\.[cm]?js$/.test(path));
}

/** The package that a specifier names. Undefined for a path, an alias or a part of Node. */
export function packageNamed(specifier: string): string | undefined {
  return isBuiltin(specifier) ? undefined : /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier)?.[0];
}

/** The imports that the bundler follows. TypeScript drops one whose names are only used as types. */
export function bundledImports({ file, nodes }: HandlerFile): ImportNode[] {
  const values = new Set(nodesOfKind(nodes, "name").map(({ name }) => name));
  const isDropped = ({ bindings, exports }: ImportNode) =>
    /\.[cm]?ts$/.test(file) && !exports && bindings.length > 0 && !bindings.some(({ local }) => values.has(local));
  return nodesOfKind(nodes, "import").filter((node) => !isDropped(node));
}

export function packagesImportedBy(source: HandlerFile): { name: string; at: number }[] {
  return bundledImports(source).flatMap(({ from, at }) => {
    const name = packageNamed(stringValue(from) ?? "");
    return name ? { name, at } : [];
  });
}

/** The version range of each package that a package.json in this folder, or above it in the project, lists. */
export async function declaredPackages(root: string, folder: string): Promise<Map<string, string>> {
  const above = folder === "." ? [] : await declaredPackages(root, posix.dirname(folder));
  const file = posix.join(folder, "package.json");
  const manifest = isFile(join(root, file)) ? (await readDocument(root, file)).data : undefined;
  const own = ["devDependencies", "optionalDependencies", "dependencies"].flatMap((key) => entriesAt(manifest, key));
  return new Map([...above, ...own.map(([name, range]): [string, string] => [name, String(range)])]);
}

/** The folder in which Node would find the package. */
export function installedIn(folder: string, name: string): string | undefined {
  const path = resolve(folder, "node_modules", name);
  if (isFile(join(path, "package.json"))) return path;
  return dirname(resolve(folder)) === resolve(folder) ? undefined : installedIn(dirname(resolve(folder)), name);
}
