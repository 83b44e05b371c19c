import { posix } from "node:path";
import Hjson from "hjson";
import { importsIn, submodule } from "../../../code/imports.ts";
import { nodeResolver } from "../../../code/javascript/resolve.ts";
import { MAX_MODULE_NAME } from "../../../code/python/imports.ts";
import { pythonResolver } from "../../../code/python/resolve.ts";
import { append, remember } from "../../../data/lists.ts";
import type { FileLine } from "../../../project/location.ts";
import type { AppFiles, SourceFile } from "./files.ts";
import { type PackageManifest, readData } from "./manifests.ts";

const NODE_IMPORT = /\b(?:from|import|require)\s{0,9}\(?\s{0,40}["'`]([^"'`\s]{1,200})["'`]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]{1,300})[ \t]+import[ \t]*(\([^()]*|.*)|import[ \t]+(.*))/gm;

interface Import extends FileLine {
  /** In Python, `from a import b` gives both `a` and `a.b`. */
  specifier: string;
}

export interface Imports {
  /** The project's own file that a specifier means. */
  resolve(from: SourceFile, specifier: string): string | undefined;
  /** Imports of outside packages. Files are parsed only as far as the result is read. */
  of(pattern: RegExp): Generator<Import>;
  first(pattern: RegExp): Import | undefined;
  /** These files, and all that they import. */
  reach(paths: string[]): Set<string>;
}

/** A pattern picks the files that may import a thing, and their syntax trees say whether they do. */
export function indexImports(files: AppFiles, manifests: PackageManifest[]): Imports {
  const resolvers = {
    node: nodeResolver({
      isScript: files.isSource,
      onLimit: (message, file) => files.warn("too-deep", message, { file }),
      readConfig(path) {
        const file = files.read(path);
        return file && readData(files, file, Hjson.parse);
      },
      packages: new Map(manifests.filter(({ runtime }) => runtime === "node").map(({ path, data }) => [path, data])),
    }),
    python: pythonResolver(new Set([...files.sources.values()].filter(({ python }) => python).map(({ path }) => path))),
  };
  const resolved = new Map<string, string | undefined>();
  const resolve = ({ path, python }: SourceFile, specifier: string) => {
    const key = `${python ? path : posix.dirname(path) + posix.extname(path)}\0${specifier}`;
    return remember(resolved, key, () => resolvers[python ? "python" : "node"](path, specifier));
  };
  const candidates = new Map<string, SourceFile[]>();
  for (const source of files.sources.values())
    for (const specifier of new Set(likelyImports(source))) append(candidates, specifier, source);
  const parsed = new Map<SourceFile, Import[]>();
  const importsOf = (source: SourceFile) => remember(parsed, source, () => realImports(source, files));
  function* of(pattern: RegExp): Generator<Import, undefined> {
    const sources = [...candidates].flatMap(([specifier, importers]) => (pattern.test(specifier) ? importers : []));
    for (const source of new Set(sources))
      yield* importsOf(source).filter(({ specifier }) => pattern.test(specifier) && !resolve(source, specifier));
  }
  const reach = (paths: string[]) => {
    const reached = new Set(paths);
    for (const path of reached) {
      const source = files.sources.get(path);
      for (const { specifier } of source ? importsOf(source) : []) {
        const target = source && resolve(source, specifier);
        if (target) reached.add(target);
      }
    }
    return reached;
  };
  return { resolve, of, first: (pattern) => of(pattern).next().value, reach };
}

function likelyImports({ text, python }: SourceFile): string[] {
  if (!python) return Array.from(text.matchAll(NODE_IMPORT), ([, specifier = ""]) => specifier.replace(/^node:/, ""));
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, names = "", whole = ""]) =>
    from ? [from, ...(names.match(/\w+/g) ?? []).map((name) => submodule(from, name))] : (whole.match(/[\w.]+/g) ?? []),
  );
}

function realImports(source: SourceFile, { warn }: AppFiles): Import[] {
  return importsIn(source.tree()).flatMap(({ from, bindings, at }) => {
    if (source.python && from.length >= MAX_MODULE_NAME)
      warn(
        "too-large",
        `A module's name of ${MAX_MODULE_NAME} characters or more is not followed.`,
        source.locationAt(at),
      );
    const names = source.python ? bindings.filter(({ imported }) => imported !== "*") : [];
    const specifiers = [from.replace(/^node:/, ""), ...names.map(({ imported }) => submodule(from, imported))];
    return specifiers.map((specifier) => ({ specifier, ...source.locationAt(at) }));
  });
}
