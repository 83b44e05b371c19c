import { execa } from "execa";
import { atExit } from "./cleanup.ts";
import { findOnPath } from "./platform.ts";
import { killTree } from "./tree.ts";

const MAX_OUTPUT_MB = 64;

export interface ProgramResult {
  stdout: string;
  stderr: string;
  /** Absent only when the program started, ran to its end and exited 0. */
  fault?: string;
  notFound?: boolean;
}

/** No shell is involved, so there is no pipe in which a failure could be lost. */
export async function runProgram(
  [file = "", ...args]: string[],
  cwd: string,
  timeoutSeconds: number,
  env?: Record<string, string>,
  extendEnv = true,
): Promise<ProgramResult> {
  // Windows would look in `cwd` first, which is the project's, and cmd.exe reports a missing program as exit 1.
  const path = process.platform === "win32" && /^[\w-]+$/.test(file) ? findOnPath(file) : file;
  if (path === undefined) return { stdout: "", stderr: "", fault: "could not be started (ENOENT)", notFound: true };
  const limits = { killSignal: "SIGKILL", maxBuffer: MAX_OUTPUT_MB * 1e6 } as const;
  const child = execa(path, args, { cwd, env, extendEnv, stdin: "ignore", reject: false, cleanup: false, ...limits });
  const kill = atExit(() => child.pid && child.exitCode === null && child.signalCode === null && killTree(child.pid));
  let timedOut = false;
  const limit = setTimeout(() => {
    timedOut = true;
    kill();
    // A process that it left behind may hold these open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }, timeoutSeconds * 1000);
  const result = await child;
  clearTimeout(limit);
  kill();
  const { stdout = "", stderr = "" } = result;
  if (timedOut) return { stdout, stderr, fault: `did not end within ${timeoutSeconds} s` };
  if (result.isMaxBuffer) return { stdout, stderr, fault: `printed over ${MAX_OUTPUT_MB} MB` };
  if (result.signal) return { stdout, stderr, fault: `was killed by ${result.signal}` };
  if (result.exitCode === undefined)
    return { stdout, stderr, fault: `could not be started (${result.code})`, notFound: result.code === "ENOENT" };
  return result.exitCode === 0 && !result.failed
    ? { stdout, stderr }
    : { stdout, stderr, fault: `exited ${result.exitCode}` };
}
