import { posix } from "node:path";
import { escapeRegExp } from "../../../data/strings.ts";
import { lockIns } from "../app.ts";
import { editJson, manifestsOf, withoutPackages } from "../patch/manifests.ts";
import { type Draft, Drift, readDraft } from "./draft.ts";

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

interface Lockfile {
  packages?: Record<string, Manifest & { version?: string; dev?: boolean }>;
}

/** The package that a file belongs to. */
export function workspaceOf({ scan }: Draft, file: string) {
  const holders = scan.stack.workspaces.filter(
    ({ path, runtime }) => runtime === "node" && (path === "." || file.startsWith(`${path}/`)),
  );
  const nearest = holders.sort((a, b) => b.path.length - a.path.length)[0];
  if (!nearest) throw new Drift(`${file} belongs to no package.json.`);
  return nearest;
}

export function editManifest<T = Manifest>(draft: Draft, file: string, change: (manifest: T) => void): void {
  const text = readDraft(draft, file);
  if (text !== undefined) draft.written.set(file, editJson(text, change));
}

export function removePackages(draft: Draft, names: string[]): void {
  for (const file of manifestsOf(draft.scan)) {
    const text = readDraft(draft, file);
    if (text) draft.written.set(file, withoutPackages(file, text, names));
  }
}

/** A package of Replit's that is listed, and that no source file and no script names. */
export function removeUnusedPackages(draft: Draft): void {
  const scripts = JSON.stringify(draft.scan.stack.workspaces.map((workspace) => workspace.scripts));
  const unused = lockIns(draft.scan, "replit-packages")
    .map(({ subject }) => subject)
    .filter((name) => name.startsWith("@replit/") && !scripts.includes(name))
    .filter((name) => draft.files.mentioning(new RegExp(escapeRegExp(name))).length === 0);
  removePackages(draft, unused);
}

/** Replit's templates have pg in their lockfile through another package, so listing it needs no download. */
export function addPg(draft: Draft, file: string): void {
  const { path, manifest, dependencies } = workspaceOf(draft, file);
  if (dependencies.includes("pg") || readDraft(draft, manifest)?.includes('"pg"')) return;
  const shared = [
    ["pg", "dependencies"],
    ["@types/pg", "devDependencies"],
  ] as const;
  const [isShared] = shared.map(([name, group]) => shareInWorkspace(draft, file, name, group));
  if (isShared) return;
  let locked: string | undefined;
  const list = (into: Manifest) => {
    into.dependencies = withEntry(into.dependencies, "pg", `^${locked ?? "8.13.1"}`);
  };
  editManifest<Lockfile>(draft, posix.join(path, "package-lock.json"), ({ packages = {} }) => {
    const entry = packages["node_modules/pg"];
    locked = entry?.dev ? undefined : entry?.version;
    if (locked && packages[""]) list(packages[""]);
  });
  editManifest(draft, manifest, list);
  const install = `${draft.scan.stack.package_manager ?? "npm"} install`;
  if (!locked) draft.notes.push(`Run \`${install}\` and commit the lockfile: ${manifest} now lists pg.`);
}

/** Copies the entry that another package of a pnpm workspace has, by lines, since writing the YAML would change all. */
function shareInWorkspace(
  draft: Draft,
  file: string,
  name: string,
  group: "dependencies" | "devDependencies",
): boolean {
  const { path, manifest, dependencies } = workspaceOf(draft, file);
  const lock = readDraft(draft, "pnpm-lock.yaml") ?? "";
  const [entry, range] =
    new RegExp(`^ {6}'?${name}'?:\\s+specifier: '?(.*?)'?\\s+version: .*\\r?\\n`, "m").exec(lock) ?? [];
  const list = new RegExp(`^ {2}${escapeRegExp(path)}:\\r?\\n(?: {4}.*\\r?\\n)*? {4}${group}:\\r?\\n`, "m");
  if (!entry || !range || !list.test(lock) || dependencies.includes(name)) return false;
  draft.written.set(
    "pnpm-lock.yaml",
    lock.replace(list, (heading) => heading + entry),
  );
  editManifest(draft, manifest, (into) => {
    into[group] = withEntry(into[group], name, range);
  });
  return true;
}

function withEntry(list: Record<string, string> | undefined, name: string, range: string): Record<string, string> {
  return Object.fromEntries(Object.entries({ ...list, [name]: range }).sort(([a], [b]) => a.localeCompare(b, "en")));
}
