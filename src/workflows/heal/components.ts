import { posix } from "node:path";
import { groupBy, remember } from "../../data/lists.ts";
import type { CodeMap } from "../../generated/heal/code-map.ts";
import type { Component } from "../../generated/heal/healing-plan.ts";
import { matcher } from "../../project/matcher.ts";

/** Holds the frictions of files that no component names. */
export const UNASSIGNED = "unassigned";

/** How `left_out` marks a program that the scan cannot read. It must be healed or left like any other. */
export const OTHER_LANGUAGE = "other_language";

/** The programs that there were at the scan. Jobs and screens are mapped, and are no programs. */
export function programsIn(map: CodeMap | undefined): string[] {
  const unread = map?.left_out.filter(({ as }) => as === OTHER_LANGUAGE) ?? [];
  const read = map?.files.filter(({ language }) => language !== "jcl" && language !== "bms") ?? [];
  return [...read, ...unread].map(({ path }) => path);
}

/**
 * The old code of these components. In one with no program that the scan knows, that is its scripts and the files that
 * it names one by one, so that no language is a way round the checks.
 */
export function oldCodeOf(chosen: Component[], components: Component[], map: CodeMap | undefined): string[] {
  const owner = ownerIn(components);
  const programs = groupBy(programsIn(map), owner);
  const others = map?.left_out.filter(({ as }) => as === "script" || as === "other") ?? [];
  const unknown = ({ name, paths }: Component) =>
    others.flatMap(({ path, as }) => (owner(path) === name && (as === "script" || paths.includes(path)) ? path : []));
  return chosen.flatMap((component) => programs.get(component.name) ?? unknown(component));
}

/** A file belongs to the first component that names it, as old code or else as new. */
export function ownerIn(components: Component[]): (file: string) => string {
  const claims = [
    ...components.map(({ name, paths }) => ({ name, holds: matcher(paths) })),
    ...components.map(({ name, replacement = [], adapter = [] }) => ({
      name,
      holds: matcher([...replacement, ...adapter]),
    })),
  ];
  const known = new Map<string, string>();
  return (file) => remember(known, file, () => claims.find(({ holds }) => holds(file))?.name ?? UNASSIGNED);
}

export function inScope(components: Component[]): Component[] {
  return components.filter(({ left_because }) => left_because === undefined);
}

/** A first guess: one for each folder at the level where the programs part ways. */
export function guessComponents(programs: string[]): Component[] {
  if (programs.length === 0) return [{ name: "main", paths: ["**"], critical_paths: [] }];
  let shared = posix.dirname(programs[0] ?? "");
  while (shared !== "." && !programs.every((file) => file.startsWith(`${shared}/`))) shared = posix.dirname(shared);
  const prefix = shared === "." ? "" : `${shared}/`;
  const folderOf = (file: string) => /^[^/]+(?=\/)/.exec(file.slice(prefix.length))?.[0];
  const nameOf = (file: string) =>
    (folderOf(file) ?? (prefix ? posix.basename(shared) : "main")).replace(/^\W|[^\w.-]/g, "_").slice(0, 100);
  return [...groupBy(programs, nameOf)].map(([name, files]) => ({
    name,
    paths: [...new Set(files.map((file) => prefix + (folderOf(file) ?? `*${posix.extname(file)}`)))],
    critical_paths: [],
  }));
}
