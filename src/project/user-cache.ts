import { homedir } from "node:os";
import { join } from "node:path";

/** A place among what phasegate has fetched for this user. */
export function userCachePath(...names: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "phasegate", ...names);
}
