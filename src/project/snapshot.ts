import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { create, extract } from "tar";
import { distinct, sumOf } from "../data/lists.ts";
import { changedFiles, git, resolveCommit } from "./git.ts";
import { gitIgnored } from "./git-ignored.ts";
import { InputError } from "./input-error.ts";
import { listOwnFiles } from "./own-files.ts";
import { relativePath } from "./relative-path.ts";
import { isFile, RUNS_FOLDER } from "./walk.ts";

const MAX_ARCHIVE_MB = 500;
export const ENV_FILE = /^(\.env(rc|[._-].*)?|.+\.env)$/i;
const ENV_TEMPLATE = /\.(example|sample|template|dist)$/i;

/** A project's code at one moment: a commit, an archive, or a commit with an archive of what git ignores. */
export interface Snapshot {
  commit?: string;
  archive?: Buffer;
}

/**
 * The commit, if the tree is clean, and otherwise an archive of the project's own files. `needed` are archived even if
 * git ignores them, as Replit's templates do .replit. No .env file is.
 */
export async function takeSnapshot(project: string, runDir: string, needed: string[]): Promise<Snapshot> {
  const commit = await cleanCommit(project, runDir);
  const { files = [], leftOut = [] } = commit ? {} : listOwnFiles(project);
  const bundles = leftOut.filter(({ as }) => as === "minified").map(({ path }) => path);
  const kept = distinct([...files, ...bundles, ...(commit ? gitIgnored(project, needed) : needed)]).filter(
    (file) => isFile(join(project, file)) && (!ENV_FILE.test(basename(file)) || ENV_TEMPLATE.test(file)),
  );
  return { commit, archive: commit && kept.length === 0 ? undefined : await archiveOf(project, kept) };
}

export function unpackArchive(file: string, destination: string): Promise<void> {
  return extract({ file, cwd: destination, preserveOwner: false });
}

async function cleanCommit(project: string, runDir: string): Promise<string | undefined> {
  const commit = await resolveCommit(project, "HEAD");
  // A project that the repository ignores as a whole has no changes, and is in no commit either.
  if (!commit || (await git(project, ["rev-parse", "--verify", `${commit}:./`])).fault) return undefined;
  const run = relativePath(project, runDir);
  const runs = [`:(exclude,glob)**/${RUNS_FOLDER}/**`, ...(run.startsWith("..") ? [] : [`:(exclude,literal)${run}`])];
  const changed = await changedFiles(project, ["--untracked-files=normal", "--", ".", ...runs]);
  // A commit names its submodules' commits, and does not hold their files.
  return changed.length === 0 && !existsSync(join(project, ".gitmodules")) ? commit : undefined;
}

/** One file, so that the project's own test runner, compiler and searches do not find a second copy of its code. */
function archiveOf(project: string, kept: string[]): Promise<Buffer> {
  if (sumOf(kept, (file) => statSync(join(project, file)).size) > MAX_ARCHIVE_MB * 1e6)
    throw new InputError(
      `The project's files are over the limit of ${MAX_ARCHIVE_MB} MB for a copy of the original code. Commit them, or git-ignore the data.`,
    );
  // tar takes a name that starts with @ for an archive to include, and refuses an empty list.
  const options = { cwd: project, gzip: true, portable: true, noMtime: true, follow: true, noDirRecurse: true };
  return buffer(create(options, [".", ...kept.map((file) => `./${file}`)]));
}
