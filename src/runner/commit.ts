import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../data/digest.ts";
import { toJson } from "../data/json.ts";
import { atExit } from "../exec/cleanup.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { STATUS_FILE } from "../project/walk.ts";
import { Refusal } from "./failure.ts";
import { JOURNAL_FILE, ORIGINAL_ARCHIVE, ORIGINAL_FILE, ORIGINAL_FOLDER, RECEIPTS_FILE } from "./files.ts";
import { textOf } from "./json.ts";
import { failureIn, openRun, type Place, type Receipt, type Run, type Target } from "./run.ts";
import { timestamp, withPhases } from "./status.ts";
import type { JournalEvent, PhaseStatus } from "./workflow.ts";
import { finishCommit, writeAll, writeError } from "./write.ts";

const LOCK_STALE_MS = 5000;
const LOCK_WAIT_SECONDS = 30;

export interface Change {
  event: JournalEvent;
  /** Journalled before `event`. */
  events?: JournalEvent[];
  files?: Map<string, string | Buffer>;
  /** Artifacts to move to superseded/ before `files` are written. */
  aside?: string[];
  /** Undefined withdraws a receipt. */
  receipts?: Map<string, Receipt | undefined>;
  phases?: Record<string, PhaseStatus>;
  /** The original code, in place of any that the run has. */
  original?: Snapshot;
}

/** Does the work on a freshly opened run while no other process can change it. A dead holder's lock lapses. */
export function withLock<T>(target: Target, work: (run: Run) => Promise<T>): Promise<T> {
  return locked(target, () => work(openRun(target)));
}

export async function locked<T>(target: Place & Partial<Target>, work: () => Promise<T>): Promise<T> {
  const { default: lockfile } = await import("proper-lockfile");
  const retries = { retries: LOCK_WAIT_SECONDS * 10, factor: 1, minTimeout: 100 };
  // A lost lock needs no alarm of its own: a commit compares the disk with what was read.
  const options = { lockfilePath: join(target.dir, ".lock"), stale: LOCK_STALE_MS, onCompromised: () => {} };
  await lockfile
    .lock(target.dir, options)
    .catch((error) =>
      error.code === "ELOCKED" ? lockfile.lock(target.dir, { ...options, retries }) : Promise.reject(error),
    )
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw writeError(error, ".lock");
      const message = `Another phasegate process has held this run for ${LOCK_WAIT_SECONDS} s. Let it finish.`;
      throw new Refusal([failureIn(target, { file: ".lock", reason: "blocked", message })]);
    });
  const release = atExit(() => {
    try {
      lockfile.unlockSync(target.dir, { lockfilePath: options.lockfilePath });
    } catch {
      // The lock was lost.
    }
  });
  try {
    finishCommit(target.dir);
    return await work();
  } catch (error) {
    if (error instanceof Refusal) error.workflow = target.workflow?.name;
    throw error;
  } finally {
    release();
  }
}

/** Hashes again, then writes. Returns where replaced artifacts went, if any did. */
export function commit(run: Run, change: Change): string | undefined {
  const changed = run.disk.changedSinceRead();
  if (changed.length > 0) {
    const message = (file: string) => `${file} changed while the gate was running, so nothing was recorded.`;
    throw new Refusal(changed.map((file) => failureIn(run, { file, reason: "changed", message: message(file) })));
  }
  const original = originalFiles(run, change.original);
  const aside = [...(change.aside ?? []), ...original.aside];
  const isSetAside = (file: string) =>
    aside.some((name) => file === name || (name.endsWith("/") && file.startsWith(name)));
  const upgraded = [...run.upgraded].filter(([file]) => !isSetAside(file));
  const files = new Map([...upgraded, ...original.files, ...(change.files ?? [])]);
  if (change.receipts?.size)
    files.set(RECEIPTS_FILE, toJson(Object.fromEntries([...run.receipts, ...change.receipts])));
  if (change.phases) files.set(STATUS_FILE, toJson(withPhases(run.status, run.workflow, change.phases)));
  const journal = run.disk.entry(JOURNAL_FILE);
  const entries = [...(change.events ?? []), change.event].map((event) => ({ timestamp: timestamp(), ...event }));
  files.set(JOURNAL_FILE, textOf(journal) + entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  return writeAll(run, files, [...aside, ...run.upgraded.keys(), ...(journal.fault ? [JOURNAL_FILE] : [])]);
}

function originalFiles(run: Run, snapshot?: Snapshot): { files: [string, string | Buffer][]; aside: string[] } {
  if (!snapshot) return { files: [], aside: [] };
  const { commit, archive } = snapshot;
  const record = toJson({ commit, archive_sha256: archive && sha256(archive) });
  const present = [ORIGINAL_FILE, ORIGINAL_FOLDER].filter((name) => existsSync(join(run.dir, name)));
  const files: [string, string | Buffer][] = [[ORIGINAL_FILE, record]];
  // The folder ignores itself, so that it stays out of a committed run, in superseded/ too.
  if (archive) files.unshift([`${ORIGINAL_FOLDER}.gitignore`, "*\n"], [ORIGINAL_ARCHIVE, archive]);
  return { files, aside: textOf(run.disk.entry(ORIGINAL_FILE)) === record ? [] : present };
}
