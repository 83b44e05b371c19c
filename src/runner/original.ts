import { cpSync, mkdirSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { textAt } from "../data/values.ts";
import { scratchFolder } from "../exec/cleanup.ts";
import { exportCommit, resolveCommit } from "../project/git.ts";
import { type Snapshot, takeSnapshot, unpackArchive } from "../project/snapshot.ts";
import { hashSource } from "../project/sources.ts";
import { isFile } from "../project/walk.ts";
import { UsageError } from "./failure.ts";
import { ORIGINAL_ARCHIVE, ORIGINAL_FILE } from "./files.ts";
import { keepsOriginalLate, originalPhase } from "./graph.ts";
import { parseJson } from "./json.ts";
import { receiptOf, successors } from "./phases.ts";
import { sourceDrift } from "./receipts.ts";
import type { Run } from "./run.ts";

const opened = new WeakMap<Run["status"], Promise<string | undefined>>();

/** A folder with the code as it was before the run changed it. One that is unpacked lasts until the command ends. */
export function openOriginal(run: Run): Promise<string | undefined> {
  const folder = opened.get(run.status) ?? locate(run);
  opened.set(run.status, folder);
  return folder;
}

/** The original, and the files in which it is not the code that the first phase passed. */
export async function compareOriginal(run: Run): Promise<{ folder?: string; absent: string[]; different: string[] }> {
  const folder = await openOriginal(run);
  const hashes = folder
    ? passedSources(run).map(([file, hash]) => [file, hash, hashSource(join(folder, file))] as const)
    : [];
  const outside = folder === run.project ? [] : recordedSources(run).filter(([file]) => leadsOut(file));
  return {
    folder,
    absent: [...hashes.filter(([, , now]) => now === null), ...outside].map(([file]) => file),
    different: hashes.filter(([, hash, now]) => now !== null && now !== hash).map(([file]) => file),
  };
}

/** The original for a run that has kept none: what `--old` names, or the project while its sources are unchanged. */
export async function recoverOriginal(run: Run): Promise<Snapshot | undefined> {
  const { folder, different } = await compareOriginal(run);
  if (!folder || different.length > 0) return undefined;
  return run.old && "revision" in run.old
    ? { commit: await commitOf(run, run.old.revision) }
    : takeSnapshot(
        folder,
        run.dir,
        passedSources(run).map(([file]) => file),
      );
}

/** As `openOriginal`, but the code that was kept stays the original while the first phase is being redone. */
export async function openKeptOriginal(run: Run): Promise<string | undefined> {
  if (run.old && "folder" in run.old) return run.old.folder;
  const isKept = run.old !== undefined || run.disk.entry(ORIGINAL_FILE).hash !== null;
  return isKept ? unpack(run) : openOriginal(run);
}

async function locate(run: Run): Promise<string | undefined> {
  const phase = originalPhase(run.workflow);
  const receipt = phase && receiptOf(run, phase);
  if (!phase || ((!receipt || keepsOriginalLate(run.workflow)) && successors(run, phase).length === 0))
    return run.project;
  if (run.old && "folder" in run.old) return run.old.folder;
  const unpacked = await unpack(run);
  if (unpacked) return unpacked;
  return receipt && sourceDrift(run, phase, receipt).length === 0 ? run.project : undefined;
}

async function unpack(run: Run): Promise<string | undefined> {
  const saved = textAt(parseJson(ORIGINAL_FILE, run.disk.entry(ORIGINAL_FILE)).value, "commit");
  const revision = run.old && "revision" in run.old ? run.old.revision : undefined;
  const commit = revision ? await commitOf(run, revision) : saved && (await resolveCommit(run.project, saved));
  const archive = join(run.dir, ORIGINAL_ARCHIVE);
  // Beside a commit, the archive holds only what git ignores.
  if (!commit && (saved || !isFile(archive))) return undefined;

  const [scratch, remove] = scratchFolder("original");
  run.defer?.(remove);
  const folder = join(scratch, "code", basename(run.project));
  mkdirSync(folder, { recursive: true });
  if (commit && !(await exportCommit(run.project, commit, folder, join(scratch, "index")))) return undefined;
  try {
    if (!revision && isFile(archive)) await unpackArchive(archive, folder);
  } catch {
    return undefined;
  }
  // A .env file is never kept, and a clone has no archive. What the phase read of those is taken from the project.
  for (const [file, hash] of passedSources(run))
    if (!isFile(join(folder, file)) && hashSource(join(run.project, file)) === hash)
      cpSync(join(run.project, file), join(folder, file), { dereference: true });
  return folder;
}

async function commitOf(run: Run, revision: string): Promise<string> {
  const commit = await resolveCommit(run.project, revision);
  if (!commit)
    throw new UsageError(`--old must name a folder or a git revision of the project, and got "${revision}".`);
  return commit;
}

/** A receipt can arrive in a clone, so no name in it may lead out of the project. */
function passedSources(run: Run): [file: string, hash: string][] {
  return recordedSources(run).filter(([file]) => !leadsOut(file));
}

function recordedSources(run: Run): [file: string, hash: string][] {
  const phase = originalPhase(run.workflow);
  return Object.entries((phase && receiptOf(run, phase))?.sources ?? {}).filter(
    (entry): entry is [string, string] => entry[1] !== null,
  );
}

function leadsOut(file: string): boolean {
  return isAbsolute(file) || file.split(/[\\/]/).includes("..");
}
