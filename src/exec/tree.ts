import killSync from "kill-sync";
import { findOnPath } from "./platform.ts";

/** Kills a program that is still running, and its descendants, those that have left its process group too. */
export function killTree(pid: number, tries = 5): void {
  try {
    // The library lists processes with ps, which a slim container lacks and a sandbox may forbid.
    if (process.platform === "win32" || findOnPath("ps")) killSync(pid, "SIGKILL", true);
  } catch (error) {
    // Another Ctrl-C has reached ps.
    if ((error as { signal?: string }).signal && tries > 1) killTree(pid, tries - 1);
  }
  killSync(pid, "SIGKILL");
}
