import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { toJson } from "../../../data/json.ts";
import { InputError } from "../../../project/input-error.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { savedJson } from "../../../project/saved-json.ts";
import { hashSource } from "../../../project/sources.ts";
import { EXPORT_MARKER, listFiles } from "../../../project/walk.ts";
import { SUPERSEDED } from "../../../runner/files.ts";
import { DEPLOYMENT_FILE } from "./deployment.ts";
import { EXPORT_POINTER, workingFolder } from "./records.ts";

const EXPORTED = /^((terraform|scripts|ai-migration|records)\/|MIGRATION_GUIDE\.md$|deployment\.json$)/;
const CACHE = /(^|\/)\.terraform\//;
/** What applying and the scripts leave. There must be one of each, so these are moved, and never overwritten. */
const STATE = /\.tfstate(\..*)?$|\.tfvars(\.json)?$|\.terraform\.lock\.hcl$|^records\//;

export interface Exported {
  written: string[];
  moved: string[];
  removed: string[];
  /** Edited in the folder, and unchanged in the run. */
  kept: string[];
}

/** Writes nothing if it would lose an edit, or mix two deployments. */
export function exportFiles(runDir: string, folder: string): Exported {
  refuseAnotherDeployment(runDir, folder);
  const before = (savedJson(folder, EXPORT_MARKER) ?? {}) as Record<string, string>;
  const sources = sourcesIn(runDir);
  const generated = [...sources].filter(([file]) => !STATE.test(file));
  const now = Object.fromEntries(generated.map(([file, path]) => [file, hashSource(path)]));
  const there = (file: string) => (existsSync(join(folder, file)) ? hashSource(join(folder, file)) : undefined);

  const differing = [...new Set([...Object.keys(now), ...Object.keys(before)])].filter(
    (file) => EXPORTED.test(file) && !file.includes("..") && there(file) !== now[file],
  );
  const kept = differing.filter((file) => before[file] === now[file]);
  const changed = differing.filter((file) => before[file] !== now[file]);
  const moved = [...sources.keys()].filter((file) => STATE.test(file));
  const clashes = [
    ...changed.filter((file) => there(file) !== undefined && there(file) !== before[file]),
    ...moved.filter((file) => ![undefined, hashSource(sources.get(file) as string)].includes(there(file))),
  ];
  if (clashes.length > 0)
    throw new InputError(
      `${folder} has its own ${clashes.join(", ")}, which the export would overwrite. Nothing was written. Move one of each pair away, export again, and merge them.`,
    );

  const [written, removed] = [changed.filter((file) => file in now), changed.filter((file) => !(file in now))];
  mkdirSync(folder, { recursive: true });
  // First, so that discover never takes what follows for the project's own Terraform.
  writeFileSync(join(folder, EXPORT_MARKER), toJson(before));
  for (const file of [...written, ...moved]) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    copyFileSync(sources.get(file) as string, join(folder, file));
  }
  // Git on Windows would check the scripts out with CRLF, which bash cannot run.
  const attributes = join(folder, "scripts/.gitattributes");
  if (existsSync(dirname(attributes)) && !existsSync(attributes)) writeFileSync(attributes, "* text eol=lf\n");
  for (const file of removed) rmSync(join(folder, file));
  writeFileSync(join(folder, EXPORT_MARKER), toJson(now));
  writeFileSync(join(runDir, EXPORT_POINTER), toJson({ folder: relativePath(runDir, folder) }));
  for (const file of moved) rmSync(sources.get(file) as string);
  return { written, moved, removed, kept };
}

/** The path of each file to export. State that a reset has set aside is taken from its newest copy. */
function sourcesIn(runDir: string): Map<string, string> {
  const files = listFiles(runDir).filter((file) => !CACHE.test(file));
  const isFirst = !existsSync(join(runDir, EXPORT_POINTER));
  const aside = files
    .filter((file) => isFirst && file.startsWith(`${SUPERSEDED}/`))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((path) => [path.split("/").slice(2).join("/"), path] as const)
    .filter(([file]) => /\.tfstate$/.test(file));
  const all = [...aside, ...files.map((file) => [file, file] as const)];
  return new Map(all.filter(([file]) => EXPORTED.test(file)).map(([file, path]) => [file, join(runDir, path)]));
}

function refuseAnotherDeployment(runDir: string, folder: string): void {
  const earlier = workingFolder(runDir);
  if (![runDir, folder].includes(earlier) && existsSync(join(earlier, EXPORT_MARKER)))
    throw new InputError(
      `This run was exported to ${earlier}, which has its state. Export there again, or move that folder to ${folder} first.`,
    );
  const [own, other] = [runDir, folder].map(
    (each) => (savedJson(each, DEPLOYMENT_FILE) as { state_key?: string })?.state_key,
  );
  if (other !== undefined && other !== own)
    throw new InputError(
      `${folder} holds another deployment, whose state is ${other}. Export to a folder of this run's own.`,
    );
}
