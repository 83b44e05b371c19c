import { posix } from "node:path";
import Hjson from "hjson";
import { remember } from "../../../../data/lists.ts";
import { valueAt } from "../../../../data/values.ts";
import type { Files } from "./files.ts";
import { type Data, type Manifest, readData, record, word, words } from "./manifests.ts";

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts"];
const SUFFIXES = ["", ...ENDINGS, ...ENDINGS.map((ending) => `/index${ending}`)];

/** A pattern with at most one star, and what it stands for, from the project's root. */
type Alias = [pattern: string, targets: string[]];

export function sourceAt({ sources }: Files, path: string): string | undefined {
  const base = posix.normalize(path).replace(/\/$/, "");
  // TypeScript has `./a.js` stand for `./a.ts`.
  const stems = [base, base.replace(/\.[cm]?jsx?$/, "")];
  for (const stem of stems) {
    const suffix = SUFFIXES.find((one) => sources.has((stem + one).replace(/^\.\//, "")));
    if (suffix !== undefined) return (stem + suffix).replace(/^\.\//, "");
  }
  return undefined;
}

/** Resolves relative paths, tsconfig's aliases, package.json's `imports`, and the packages of the workspace. */
export function nodeResolver(
  files: Files,
  manifests: Manifest[],
): (from: string, specifier: string) => string | undefined {
  const packages = manifests.filter(({ runtime }) => runtime === "node");
  const byName = new Map(packages.map((manifest) => [manifest.name, manifest]));
  const byFolder = new Map(packages.map((manifest) => [manifest.path, manifest]));
  const known = new Map<string, Alias[]>();
  const aliasesIn = (folder: string): Alias[] =>
    remember(known, folder, () => [
      ...["tsconfig.json", "tsconfig.app.json", "jsconfig.json"].flatMap((name) =>
        configAliases(files, posix.join(folder, name), 0),
      ),
      ...mapped(folder, record(byFolder.get(folder)?.data.imports)),
      ...mapped(folder, starred(record(byFolder.get(folder)?.data._moduleAliases))),
      ...(folder === "." ? [] : aliasesIn(posix.dirname(folder))),
      // What nearly every template means by these, for when the alias is in a bundler's config alone.
      ...(byFolder.has(folder) || folder === "."
        ? mapped(folder, { "@/*": ["client/src/*", "src/*", "*"], "@shared/*": "shared/*" })
        : []),
    ]);
  const firstSource = (paths: string[]) => paths.map((path) => sourceAt(files, path)).find(Boolean);
  return (from, specifier) => {
    if (specifier.startsWith("/")) return sourceAt(files, specifier.slice(1));
    if (specifier.startsWith(".")) return sourceAt(files, posix.join(posix.dirname(from), specifier));
    const aliased = firstSource(expand(aliasesIn(posix.dirname(from)), specifier));
    const name = packageOf(specifier);
    const local = byName.get(name);
    if (aliased && aliased !== from) return aliased;
    return local && firstSource(packagePaths(local, `.${specifier.slice(name.length)}`));
  };
}

function packageOf(specifier: string): string {
  return /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;
}

function packagePaths({ path, data }: Manifest, subpath: string): string[] {
  const hasPaths = Object.keys(record(data.exports)).some((key) => key.startsWith("."));
  const exported = expand(mapped(path, hasPaths ? record(data.exports) : { ".": data.exports }), subpath);
  const plain = subpath === "." ? [...words(data.main), "src", "."] : [subpath, `src/${subpath}`];
  const paths = [...exported, ...plain.map((one) => posix.join(path, one))];
  return paths.flatMap((one) => [one, one.replace(/(^|\/)(dist|build|lib)\/(?!.*\/(dist|build)\/)/, "$1src/")]);
}

function configAliases(files: Files, path: string, depth: number): Alias[] {
  const file = depth < 8 ? files.read(path) : undefined;
  if (!file) return [];
  const data = readData(files, file, Hjson.parse);
  const folder = posix.dirname(path);
  const baseUrl = word(valueAt(data, "compilerOptions", "baseUrl"));
  const paths = { ...record(valueAt(data, "compilerOptions", "paths")), ...(baseUrl && { "*": "*" }) };
  const inherited = words(data.extends)
    .slice(0, 3)
    .flatMap((parent) => configAliases(files, posix.join(folder, parent.replace(/(\.json)?$/, ".json")), depth + 1));
  return [...mapped(posix.join(folder, baseUrl ?? "."), paths), ...inherited];
}

function starred(folders: Data): Data {
  return Object.fromEntries(
    Object.entries(folders).flatMap(([name, to]) => [
      [name, to],
      [`${name}/*`, `${to}/*`],
    ]),
  );
}

function mapped(folder: string, table: Data): Alias[] {
  const leaves = (value: unknown, depth = 10): string[] => {
    if (typeof value === "string") return [value];
    return depth === 0 ? [] : Object.values(value ?? {}).flatMap((inner) => leaves(inner, depth - 1));
  };
  return Object.entries(table).map(([pattern, to]) => [pattern, leaves(to).map((one) => posix.join(folder, one))]);
}

function expand(aliases: Alias[], specifier: string): string[] {
  return aliases.flatMap(([pattern, targets]) => {
    const [before = "", after] = pattern.split("*");
    if (after === undefined) return pattern === specifier ? targets : [];
    if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
    return targets.map((target) =>
      target.replace("*", () => specifier.slice(before.length, specifier.length - after.length)),
    );
  });
}
