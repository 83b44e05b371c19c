import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../exec/cleanup.ts";
import { changedFiles, exportCommit, git, resolveCommit } from "../../project/git.ts";
import { InputError } from "../../project/input-error.ts";
import { RUNS_FOLDER } from "../../project/walk.ts";

const RUNS = `:(top,exclude,glob)**/${RUNS_FOLDER}/**`;

interface Checkout {
  /** Null outside a repository, and on a detached HEAD. */
  branch: string | null;
  /** Relative to the top of the repository. */
  uncommitted: string[];
}

/** With `paths`, only changes to those count. They are git's pathspecs, relative to the folder. */
export async function checkoutOf(folder: string, paths: string[] = [":/"]): Promise<Checkout> {
  const branch = await currentBranch(folder);
  const uncommitted =
    branch === null ? [] : await changedFiles(folder, ["--untracked-files=normal", "--", ...paths, RUNS]);
  return { branch, uncommitted };
}

export async function currentBranch(folder: string): Promise<string | null> {
  const head = await git(folder, ["symbolic-ref", "--quiet", "--short", "HEAD"]);
  if (head.notFound) throw new InputError("git is not on the PATH, and the migration needs it.");
  return head.fault ? null : head.stdout.trim();
}

/** Gives `read` a temporary copy of the folder as a branch has it. Undefined when there is no such branch. */
export async function withBranch<T>(
  folder: string,
  branch: string,
  read: (copy: string) => Promise<T>,
): Promise<T | undefined> {
  const commit =
    (await resolveCommit(folder, `refs/heads/${branch}`)) ??
    (await resolveCommit(folder, `refs/remotes/origin/${branch}`));
  return commit ? withCommit(folder, commit, read) : undefined;
}

export async function withCommit<T>(
  folder: string,
  commit: string,
  read: (copy: string) => Promise<T>,
): Promise<T | undefined> {
  const [scratch, remove] = scratchFolder("branch");
  try {
    const copy = join(scratch, "code");
    mkdirSync(copy);
    return (await exportCommit(folder, commit, copy, join(scratch, "index"))) ? await read(copy) : undefined;
  } finally {
    remove();
  }
}

/** Those of the files that are not in the commit as they are on disk, ignored ones included. */
export function uncommittedAmong(folder: string, files: string[]): Promise<string[]> {
  return changedFiles(folder, [
    "--untracked-files=all",
    "--ignored",
    "--",
    ...files.map((file) => `:(literal)${file}`),
  ]);
}
