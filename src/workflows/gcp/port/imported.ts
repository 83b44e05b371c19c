import { posix } from "node:path";
import Hjson from "hjson";
import { importsIn, submodule } from "../../../code/imports.ts";
import { nodeResolver } from "../../../code/javascript/resolve.ts";
import { pythonResolver } from "../../../code/python/resolve.ts";
import type { CodeSource, SourceResolver } from "../../../code/source.ts";
import { InputError } from "../../../project/input-error.ts";
import { matcher } from "../../../project/matcher.ts";
import { readSource } from "../../../project/own-files.ts";

export type OwnSource = CodeSource & { file: string };

export function sourceResolver(folder: string, files: string[], sources: OwnSource[]): SourceResolver<OwnSource> {
  const [present, byFile] = [new Set(files), new Map(sources.map((source) => [source.file, source]))];
  const readConfig = (file: string) => (present.has(file) ? configIn(folder, file) : undefined);
  const manifests = files.filter((file) => posix.basename(file) === "package.json");
  const inNode = nodeResolver({
    isScript: (path) => byFile.has(path),
    readConfig,
    onLimit(message, file) {
      throw new InputError(message, { file });
    },
    packages: new Map(manifests.map((file) => [posix.dirname(file), readConfig(file)])),
  });
  const inPython = pythonResolver(new Set(sources.filter(({ python }) => python).map(({ file }) => file)));
  return ({ file, python }, from) => byFile.get((python ? inPython : inNode)(file, from) ?? "");
}

/** A test of whether a file is in these paths, or is imported from there, as a shared library is. */
export function reachedFrom(
  paths: string[] | undefined,
  sources: OwnSource[],
  resolve: SourceResolver<OwnSource>,
  isOthers: (file: string) => boolean = () => false,
): (file: string) => boolean {
  const isNamed = matcher(paths);
  const isOwn = (file: string) => isNamed(file) && (!isOthers(file) || paths?.includes(file) === true);
  const reached = new Set(sources.filter(({ file }) => isOwn(file)));
  // A set's loop also visits what is added during it.
  for (const source of reached.size < sources.length ? reached : [])
    for (const { from, bindings } of importsIn(source.tree())) {
      const submodules = source.python ? bindings.map(({ imported }) => submodule(from, imported)) : [];
      for (const next of [from, ...submodules].flatMap((module) => resolve(source, module) ?? [])) reached.add(next);
    }
  const imported = new Set([...reached].map(({ file }) => file));
  return (file) => imported.has(file) || isOwn(file);
}

export function configIn(folder: string, file: string): unknown {
  const read = readSource(folder, file);
  try {
    return "text" in read ? Hjson.parse(read.text) : undefined;
  } catch {
    // The build will say what is wrong with it.
    return undefined;
  }
}
