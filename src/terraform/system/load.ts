import { posix } from "node:path";
import { remember } from "../../data/lists.ts";
import { InputError } from "../../project/input-error.ts";
import { constantScope } from "../evaluate/scope.ts";
import { loadTree, type Module } from "../modules/tree.ts";
import { projectPath } from "../paths.ts";
import { isUnit, readUnit, type Unit } from "../terragrunt/unit.ts";
import type { ReadOptions, Root, SystemOptions } from "../types.ts";
import { type Backend, declaredBackend } from "./backend.ts";

export interface LoadedRoot {
  dir: string;
  /** What its addresses start with. Empty when it is the only root. */
  prefix: string;
  options: ReadOptions;
  tree: Module;
  unit: Unit | undefined;
  backend: Backend;
}

export interface System {
  /** Those whose resources count. */
  roots: LoadedRoot[];
  /** The project's other roots. One is loaded only if its outputs are needed. */
  others: Root[];
  rootAt(dir: string): LoadedRoot;
  files: Set<string>;
}

export function loadSystem({ roots: given, otherRoots = [], ...shared }: SystemOptions): System {
  const dirs = given.map((dir) => projectPath(shared.project, dir));
  const prefixes = prefixesOf(dirs);
  const ownerOf = (file: string) =>
    dirs
      .filter((dir) => dirs.length === 1 || dir === "." || projectPath(shared.project, file).startsWith(`${dir}/`))
      .sort((a, b) => b.length - a.length)[0];
  const stray = shared.stateFiles.find((file) => ownerOf(file) === undefined);
  if (stray)
    throw new InputError("With several roots, a state belongs to the root whose folder holds it. Move it there.", {
      file: stray,
      remedy: "step discover --state ''",
    });
  const files = new Set<string>();
  const loaded = new Map<string, LoadedRoot>();
  const load = (dir: string): LoadedRoot => {
    const options: ReadOptions = {
      ...shared,
      root: dir,
      varFiles: shared.varFiles.filter((file) => (ownerOf(file) ?? dir) === dir),
      stateFiles: shared.stateFiles.filter((file) => ownerOf(file) === dir),
    };
    const unit = isUnit(options, dir) ? readUnit(options) : undefined;
    const tree = loadTree(options, files, unit?.source);
    const backend = unit?.backend ?? declaredBackend(tree.definition.backend, constantScope(options), dir);
    return { dir, prefix: prefixes.get(dir) ?? `root:${dir}.`, options, tree, unit, backend };
  };
  const rootAt = (dir: string) => remember(loaded, dir, () => load(dir));
  const system = { roots: dirs.map(rootAt), others: otherRoots, rootAt, files };
  const checked = new Set<string>();
  for (const { dir } of system.roots) checkDependencies(system, [dir], checked);
  return system;
}

/** Each root is addressed as a module, named by its path below the folder that they share. */
export function prefixesOf(dirs: string[]): Map<string, string> {
  if (dirs.length === 1) return new Map(dirs.map((dir) => [dir, ""]));
  let shared = posix.dirname(dirs[0] ?? ".");
  while (shared !== "." && !dirs.every((dir) => dir.startsWith(`${shared}/`))) shared = posix.dirname(shared);
  const taken = new Set<string>();
  return new Map(
    dirs.map((dir) => {
      const path = shared === "." ? dir : dir.slice(shared.length + 1);
      let name = path === "." ? "root" : path.replace(/[^\p{L}\p{N}_-]+/gu, "_").replace(/^(?=[\d-])/, "_");
      while (taken.has(name)) name += "_";
      taken.add(name);
      return [dir, `module.${name}.`];
    }),
  );
}

function checkDependencies(system: System, chain: string[], checked: Set<string>): void {
  const { dir, unit, options } = system.rootAt(chain.at(-1) as string);
  if (checked.has(dir)) return;
  for (const dependency of unit?.dependencies ?? []) {
    const next = [...chain, dependency.dir];
    if (chain.includes(dependency.dir)) {
      const cycle = next.slice(chain.indexOf(dependency.dir)).join(" -> ");
      throw new InputError(`The Terragrunt units depend on each other in a cycle: ${cycle}.`, dependency);
    }
    if (isUnit(options, dependency.dir)) checkDependencies(system, next, checked);
  }
  checked.add(dir);
}
