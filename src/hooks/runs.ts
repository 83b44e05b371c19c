import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { distinct } from "../data/lists.ts";
import { readInputText } from "../project/text.ts";
import { RUNS_FOLDER, STATUS_FILE } from "../project/walk.ts";

const MAX_STATUS_MB = 1;

export interface KnownRun {
  dir: string;
  /** Empty when the status file cannot be read. */
  status: { workflow?: unknown; current_phase?: unknown; phases?: Record<string, unknown> };
}

/** The run in `$MIGRATION_DIR`, and those of the nearest project at or above the folder. */
export function runsNear(cwd: string, named: string | undefined): KnownRun[] {
  let project = cwd;
  while (!existsSync(join(project, RUNS_FOLDER)) && dirname(project) !== project) project = dirname(project);
  const folder = join(project, RUNS_FOLDER);
  const inProject = existsSync(folder)
    ? readdirSync(folder)
        .sort()
        .map((name) => join(folder, name))
    : [];
  return distinct([...(named ? [resolve(cwd, named)] : []), ...inProject]).flatMap((dir) => runAt(dir) ?? []);
}

/** A status file with no `format` is AWS's plugin's, whose agent is meant to edit it. */
export function runAt(dir: string): KnownRun | undefined {
  if (!existsSync(join(dir, STATUS_FILE))) return undefined;
  try {
    const status = JSON.parse(readInputText(dir, STATUS_FILE, MAX_STATUS_MB));
    return "format" in status ? { dir, status } : undefined;
  } catch {
    return { dir, status: {} };
  }
}
