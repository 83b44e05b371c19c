import { runProgram } from "../../exec/program.ts";
import { InputError } from "../../project/input-error.ts";
import { RUNS_FOLDER } from "../../project/walk.ts";

const TIMEOUT_SECONDS = 120;
const RUNS = `:(top,exclude,glob)**/${RUNS_FOLDER}/**`;

interface Checkout {
  /** Null outside a repository, and on a detached HEAD. */
  branch: string | null;
  /** Relative to the top of the repository. */
  uncommitted: string[];
}

/** With `paths`, only changes to those count. They are git's pathspecs, relative to the folder. */
export async function checkoutOf(folder: string, paths: string[] = [":/"]): Promise<Checkout> {
  const head = await git(folder, ["symbolic-ref", "--quiet", "--short", "HEAD"]);
  if (head.notFound) throw new InputError("git is not on the PATH, and the migration needs it.");
  if (head.fault) return { branch: null, uncommitted: [] };
  const uncommitted = await changes(folder, ["--untracked-files=normal", "--", ...paths, RUNS]);
  return { branch: head.stdout.trim(), uncommitted };
}

/** Those of the files that are not in the commit as they are on disk, ignored ones included. */
export function uncommittedAmong(folder: string, files: string[]): Promise<string[]> {
  return changes(folder, ["--untracked-files=all", "--ignored", "--", ...files.map((file) => `:(literal)${file}`)]);
}

async function changes(folder: string, args: string[]): Promise<string[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--ignore-submodules=all"];
  const status = await git(folder, [...(await withoutFilters(folder)), "status", ...flags, ...args]);
  if (status.fault) throw new InputError(`git status ${status.fault}. Run it yourself to see why.`);
  return status.stdout
    .split("\0")
    .flatMap((entry) => entry.slice(3) || [])
    .sort();
}

/** A repository's own settings can name programs for git to run. None of them is run. */
function git(folder: string, args: string[]) {
  const settings = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "-c", "protocol.allow=never"];
  return runProgram(["git", "--no-optional-locks", "--no-pager", ...settings, ...args], folder, TIMEOUT_SECONDS);
}

/** `status` passes files through their filters. The user's own, such as LFS, stay on. */
async function withoutFilters(folder: string): Promise<string[]> {
  const { stdout, fault } = await git(folder, ["config", "--list", "--show-scope", "--name-only"]);
  const keys = stdout.split("\n").flatMap((line) => /^(?:local|worktree)\t(filter\..*)$/s.exec(line)?.[1] ?? []);
  if (fault || keys.some((key) => key.includes("=")))
    throw new InputError("The repository's filters cannot be switched off, so git status was not run.");
  return keys.flatMap((key) => ["-c", `${key}=`]);
}
