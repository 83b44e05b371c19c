import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { relativePath } from "../project/relative-path.ts";
import { RUNS_FOLDER, STATUS_FILE } from "../project/walk.ts";
import { shellWord } from "../report/text.ts";
import { openDisk } from "./disk.ts";
import { UsageError } from "./failure.ts";
import type { Place } from "./run.ts";
import { parseStatus } from "./status.ts";
import { isHalfCommitted } from "./write.ts";

export interface RunQuery {
  cwd: string;
  /** As typed. */
  run?: string;
  project?: string;
  /** A workflow folder, which later commands must name again. */
  workflowFolder?: string;
}

/** The one run that is meant. With none, the place has the folder for all runs as its `dir`, and no status file. */
export function locate(where: RunQuery, isWanted: (workflow: string | undefined) => boolean): Place {
  if (where.run !== undefined) return placeOf(where, resolve(where.cwd, where.run));
  if (where.project === undefined && existsSync(join(where.cwd, STATUS_FILE))) return placeOf(where, where.cwd);
  const project = projectFolder(where);
  const runs = runsIn(project).filter((dir) => {
    const { status } = parseStatus(openDisk(dir, project).entry(STATUS_FILE));
    return !status || isWanted(status.workflow);
  });
  if (runs.length > 1) {
    const flags = runs.map((dir) => `--run ${shellWord(relativePath(where.cwd, dir))}`).join(", ");
    throw new UsageError(`There are ${runs.length} runs in this project. Say which: ${flags}.`);
  }
  return placeOf(where, runs[0] ?? join(project, RUNS_FOLDER));
}

/** Where a new run goes. With `another`, past the runs that the project has. */
export function newPlace(where: RunQuery, workflow: string, another: boolean): Place {
  const project = projectFolder(where);
  let dir = where.run === undefined ? undefined : resolve(where.cwd, where.run);
  for (let number = 1; dir === undefined; number++) {
    const candidate = join(project, RUNS_FOLDER, `${workflow}-${String(number).padStart(3, "0")}`);
    if (!another || !existsSync(join(candidate, STATUS_FILE))) dir = candidate;
  }
  if (another && existsSync(join(dir, STATUS_FILE))) throw new UsageError(`${where.run} already holds a run.`);
  const place = placeOf(where, dir, where.run === undefined && runsIn(project).some((other) => other !== dir));
  if (`${place.project}${sep}`.startsWith(`${dir}${sep}`))
    throw new UsageError("A run needs a folder of its own, not one that holds the project.");
  return place;
}

export function projectFolder({ cwd, project = "." }: RunQuery): string {
  const stats = statSync(resolve(cwd, project), { throwIfNoEntry: false });
  if (!stats?.isDirectory())
    throw new UsageError(`The project ${project} ${stats ? "is not a folder" : "does not exist"}.`);
  return resolve(cwd, project);
}

function runsIn(project: string): string[] {
  const folder = join(project, RUNS_FOLDER);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name))
    .filter((dir) => existsSync(join(dir, STATUS_FILE)) || isHalfCommitted(dir));
}

function placeOf(where: RunQuery, dir: string, oneOfSeveral = false): Place {
  // A link can arrive in a clone. Whoever wants a run elsewhere says so.
  const link =
    where.run === undefined &&
    dir !== where.cwd &&
    [dir, ...(basename(dir) === RUNS_FOLDER ? [] : [dirname(dir)])].find(isLink);
  if (link)
    throw new UsageError(
      `${relativePath(where.cwd, link)} is a link, and is not followed. Name the run's folder with --run.`,
    );
  const holder = basename(dirname(dir)) === RUNS_FOLDER ? dirname(dirname(dir)) : undefined;
  const project = where.project === undefined && holder ? holder : projectFolder(where);
  const flags = Object.entries({
    run: oneOfSeveral ? relativePath(where.cwd, dir) : where.run,
    project: project === where.cwd ? undefined : where.project,
    workflow: where.workflowFolder,
  }).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, shellWord(value)]));
  return {
    dir,
    project,
    projectAssumed: where.project === undefined && !holder,
    command: (args) => ["phasegate", args, ...flags].join(" "),
  };
}

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}
