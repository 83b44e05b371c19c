import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { toJson } from "../data/json.ts";
import { STATUS_FILE } from "../project/walk.ts";
import { locked } from "./commit.ts";
import { openDisk } from "./disk.ts";
import { Refusal, UsageError } from "./failure.ts";
import { GIT_ATTRIBUTES } from "./files.ts";
import { openRun, type Run, type Target } from "./run.ts";
import { withPhases } from "./status.ts";
import { writeAll, writeError } from "./write.ts";

/**
 * Starts a run and does the work in it, under one lock. If another process has just started it, that one is used.
 * When the work throws and `isWorthKeeping` says no, all that was made is taken away again.
 */
export async function inNewRun<T>(
  target: Target,
  work: (run: Run) => Promise<T>,
  isWorthKeeping = () => false,
): Promise<T> {
  const { dir } = target;
  const made = makeFolder(target);
  return locked(target, async () => {
    const before = readdirSync(dir).filter((name) => name !== ".lock");
    if (before.includes(STATUS_FILE)) return work(openRun(target));
    try {
      const files = new Map([[STATUS_FILE, firstStatus(target)]]);
      // Ignoring everything would hide whatever else the folder holds.
      if (before.length === 0) files.set(".gitignore", "# To commit the run: phasegate track\n*\n");
      if (!before.includes(".gitattributes")) files.set(".gitattributes", GIT_ATTRIBUTES);
      writeAll(target, files, []);
      return await work(openRun(target));
    } catch (error) {
      if (isWorthKeeping()) throw error;
      const ours = readdirSync(dir).filter((name) => !before.includes(name));
      for (const path of made ? [made] : ours.map((name) => join(dir, name)))
        rmSync(path, { recursive: true, force: true });
      if (error instanceof Refusal) error.discarded = true;
      throw error;
    }
  });
}

/** Sets a damaged status file aside for a new one. Artifacts and choices stay, and every gate must be passed again. */
export function replaceStatus(target: Target): Promise<string | undefined> {
  return locked(target, async () => writeAll(target, new Map([[STATUS_FILE, firstStatus(target)]]), [STATUS_FILE]));
}

/** Gives the outermost folder that was not there before. */
function makeFolder({ dir, workflow }: Target): string | undefined {
  const sources = workflow.phases.flatMap((phase) => phase.sources);
  const [source] = existsSync(dir) ? openDisk(dir, dir).matchSources(sources) : [];
  // A run folder is left out of every scan, so one among the sources would hide them.
  if (source) throw new UsageError(`A run needs a folder of its own, and ${basename(dir)} holds ${source}.`);
  try {
    return mkdirSync(dir, { recursive: true });
  } catch (error) {
    throw writeError(error as NodeJS.ErrnoException, dir);
  }
}

function firstStatus({ dir, workflow }: Target): string {
  const opened = Object.fromEntries(workflow.phases.slice(0, 1).map(({ name }) => [name, "in_progress" as const]));
  return toJson(withPhases({ migration_id: basename(dir), phases: {} }, workflow, opened));
}
