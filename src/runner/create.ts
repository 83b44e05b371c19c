import { readdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { RUNS_FOLDER, STATUS_FILE } from "../project/walk.ts";
import { writeAll, writeError } from "./commit.ts";
import { toJson } from "./json.ts";
import { makeRunFolder, type Whereabouts } from "./locate.ts";
import type { Target } from "./run.ts";
import { withPhases } from "./status.ts";
import type { Workflow } from "./workflow.ts";

/** Starts a run, with its first phase open. `discard` takes away all that was made, for a run that came to nothing. */
export function createRun(where: Whereabouts, workflow: Workflow): { target: Target; discard(): void } {
  let folder: ReturnType<typeof makeRunFolder>;
  try {
    folder = makeRunFolder(where, workflow.name);
  } catch (error) {
    const failed = error as NodeJS.ErrnoException;
    throw failed.code ? writeError(failed, where.run ?? RUNS_FOLDER) : error;
  }
  const { place, made } = folder;
  const before = readdirSync(place.dir);
  const discard = () => {
    const ours = made
      ? [made]
      : readdirSync(place.dir)
          .filter((name) => !before.includes(name))
          .map((name) => `${place.dir}/${name}`);
    for (const path of ours) rmSync(path, { recursive: true, force: true });
  };
  const opened = Object.fromEntries(workflow.phases.slice(0, 1).map(({ name }) => [name, "in_progress" as const]));
  const status = withPhases({ migration_id: basename(place.dir), phases: {} }, workflow, opened);
  const files: [string, string][] = [
    [".gitignore", "# Delete this file to commit the run.\n*\n"],
    [".gitattributes", "# Receipts hash these files byte for byte.\n* -text\n"],
    [STATUS_FILE, toJson(status)],
  ];
  try {
    writeAll(place, new Map(files.filter(([name]) => !before.includes(name))), []);
  } catch (error) {
    discard();
    throw error;
  }
  return { target: { ...place, workflow }, discard };
}
