import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

const pending = new Set<() => void>();
let isListening = false;
let onInterrupt: (() => void) | undefined;

/** Runs `action` when this process exits or is killed by a signal. The returned function runs it now instead. */
export function atExit(action: () => void): () => void {
  listen();
  const runOnce = () => {
    if (pending.delete(runOnce)) action();
  };
  pending.add(runOnce);
  return runOnce;
}

/** A new temporary folder that does not outlive this process. Its path has no link in it, as macOS's would. */
export function scratchFolder(purpose: string): [path: string, remove: () => void] {
  listen();
  const path = mkdtempSync(join(realpathSync.native(tmpdir()), `phasegate-${purpose}-`));
  return [path, atExit(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }))];
}

/** Waits for the work or for Ctrl-C, which this once does not end the process. */
export async function untilInterrupted(work: Promise<unknown>): Promise<void> {
  listen();
  await new Promise((resolve) => {
    onInterrupt = () => resolve(undefined);
    void work.then(resolve);
  });
  onInterrupt = undefined;
}

/** signal-exit stops listening before it calls its handlers, so under it a second signal cuts the clean-up short. */
function listen(): void {
  if (isListening) return;
  isListening = true;
  process.on("exit", cleanUp);
  for (const signal of SIGNALS) process.on(signal, () => endBy(signal));
}

/** Never yields, so the interrupted work cannot go on to record its killed programs as results. */
function endBy(signal: (typeof SIGNALS)[number]): void {
  if (signal === "SIGINT" && onInterrupt) return void onInterrupt();
  cleanUp();
  process.removeAllListeners(signal).removeAllListeners("exit");
  // A shell stops its script only if the command died of the signal. Windows and a container's first process cannot.
  if (process.platform !== "win32") process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

function cleanUp(): void {
  // Latest first, so that processes are gone before their folders are.
  for (const action of [...pending].reverse()) {
    try {
      action();
    } catch {
      // The others must still be done.
    }
  }
}
