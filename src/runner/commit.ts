import { join } from "node:path";
import { toJson } from "../data/json.ts";
import { STATUS_FILE } from "../project/walk.ts";
import { Refusal } from "./failure.ts";
import { textOf } from "./json.ts";
import {
  failureIn,
  JOURNAL_FILE,
  openRun,
  type Place,
  RECEIPTS_FILE,
  type Receipt,
  type Run,
  type Target,
} from "./run.ts";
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
  const release = await lockfile
    .lock(target.dir, options)
    .catch((error) =>
      error.code === "ELOCKED" ? lockfile.lock(target.dir, { ...options, retries }) : Promise.reject(error),
    )
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw writeError(error, ".lock");
      const message = `Another phasegate process has held this run for ${LOCK_WAIT_SECONDS} s. Let it finish.`;
      throw new Refusal([failureIn(target, { file: ".lock", reason: "blocked", message })]);
    });
  try {
    finishCommit(target.dir);
    return await work();
  } catch (error) {
    if (error instanceof Refusal) error.workflow = target.workflow?.name;
    throw error;
  } finally {
    await release().catch(() => {});
  }
}

/** Hashes again, then writes. Returns where replaced artifacts went, if any did. */
export function commit(run: Run, change: Change): string | undefined {
  const changed = run.disk.changedSinceRead();
  if (changed.length > 0) {
    const message = "It changed while the gate was running, so nothing was recorded.";
    throw new Refusal(changed.map((file) => failureIn(run, { file, reason: "changed", message })));
  }
  const files = new Map(change.files);
  if (change.receipts?.size)
    files.set(RECEIPTS_FILE, toJson(Object.fromEntries([...run.receipts, ...change.receipts])));
  if (change.phases) files.set(STATUS_FILE, toJson(withPhases(run.status, run.workflow, change.phases)));
  const journal = run.disk.entry(JOURNAL_FILE);
  const entries = [...(change.events ?? []), change.event].map((event) => ({ timestamp: timestamp(), ...event }));
  files.set(JOURNAL_FILE, textOf(journal) + entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  return writeAll(run, files, [...(change.aside ?? []), ...(journal.fault ? [JOURNAL_FILE] : [])]);
}
