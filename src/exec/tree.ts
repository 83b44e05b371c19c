import killSync from "kill-sync";
import { findOnPath } from "./platform.ts";

/** Kills a program that is still running, and its descendants, those that have left its process group too. */
export function killTree(pid: number): void {
  try {
    // The library lists processes with ps, which a slim container lacks.
    killSync(pid, "SIGKILL", process.platform === "win32" || findOnPath("ps") !== undefined);
  } catch (error) {
    // Another Ctrl-C has reached ps.
    if ((error as { signal?: string }).signal) killTree(pid);
  }
}
