import { type ChildProcess, spawn } from "node:child_process";
import { constants } from "node:os";
import { atExit } from "./cleanup.ts";
import { openPipe } from "./pipes.ts";
import { refuseOnWindows } from "./platform.ts";
import { killTree } from "./tree.ts";

export const MAX_OUTPUT_MB = 16;
/** How long output may go on arriving from background processes once the command itself has ended. */
const LINGER_MS = 300;
/** Long enough for a clock of whole seconds to tick. */
const PAUSE_MS = 1100;

export interface GroupOptions {
  cwd: string;
  /** The whole environment. This process's, unless given. */
  env?: NodeJS.ProcessEnv;
  /** An open file to read from. Without one, input is at its end from the start. */
  stdin?: number;
  timeoutSeconds: number;
  maxOutputMb?: number;
  /** When to suspend the whole group once, for a little over a second. */
  pauseAtMs?: number;
  /** Whom to run it as, which only root can choose. */
  user?: { uid: number; gid: number };
}

export interface Ended {
  stdout: Buffer;
  stderr: Buffer;
  /** As a shell gives it: 128 and the signal's number, for a death by signal. */
  exit: number;
  /** Why it did not run to its own end, to follow "The command". Then `exit` says nothing. */
  fault?: string;
  timedOut?: boolean;
  pid: number;
  durationMs: number;
}

export interface ProcessGroup {
  ended: Promise<Ended>;
  isRunning(): boolean;
  /** Signals the program and all that it started. */
  kill(signal?: NodeJS.Signals): void;
}

/** Starts a program in a process group of its own, none of which outlives it, its time limit or this process. */
export function startGroup([file = "", ...args]: string[], options: GroupOptions): ProcessGroup {
  refuseOnWindows("Running the project's commands");
  const { cwd, env, stdin = "ignore", timeoutSeconds, pauseAtMs, maxOutputMb = MAX_OUTPUT_MB } = options;
  const cut: Pick<Ended, "fault" | "timedOut"> = {};
  const chunks: [Buffer[], Buffer[]] = [[], []];
  let size = 0;
  const pipes = chunks.map((kept) =>
    openPipe((chunk) => {
      size += chunk.length;
      if (size <= maxOutputMb * 1e6) kept.push(chunk);
      else stopFor({ fault: `printed over ${maxOutputMb} MB` });
    }),
  );
  const started = performance.now();
  const child = (() => {
    let spawned: ChildProcess | undefined;
    try {
      const outputs = pipes.map((pipe) => pipe.writeEnd);
      spawned = spawn(file, args, { cwd, env, detached: true, stdio: [stdin, ...outputs], ...options.user });
      return spawned;
    } finally {
      for (const [index, pipe] of pipes.entries()) pipe.started([spawned?.stdout, spawned?.stderr][index]);
    }
  })();
  let running = true;
  let gone = false;
  const kill = (signal: NodeJS.Signals = "SIGKILL") => {
    if (child.pid === undefined || gone) return;
    try {
      if (signal === "SIGKILL" && child.exitCode === null && child.signalCode === null) {
        // Stopped first, so that it neither starts nor prints more while its descendants are listed.
        process.kill(-child.pid, "SIGSTOP");
        killTree(child.pid);
      }
      process.kill(-child.pid, signal);
    } catch {
      // The group is already empty.
    }
  };
  const killNow = atExit(kill);
  function stopFor(reason: typeof cut): void {
    if (cut.fault !== undefined) return;
    Object.assign(cut, reason);
    kill();
  }
  const limit = setTimeout(
    () => stopFor({ fault: `did not end within ${timeoutSeconds} s`, timedOut: true }),
    timeoutSeconds * 1000,
  );
  const pause = () => {
    kill("SIGSTOP");
    setTimeout(kill, PAUSE_MS, "SIGCONT").unref();
  };
  if (pauseAtMs !== undefined) setTimeout(pause, pauseAtMs).unref();

  const exited = new Promise<number>((resolve) => {
    child.on("exit", (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      cut.fault = `could not be started (${code})`;
      resolve(127);
    });
  });
  const ended = exited.then(async (exit): Promise<Ended> => {
    const durationMs = performance.now() - started;
    running = false;
    clearTimeout(limit);
    const drained = Promise.all(pipes.map((pipe) => pipe.drain()));
    const isDrained = await within(LINGER_MS, drained);
    killNow();
    gone = true;
    if (!isDrained && !(await within(LINGER_MS, drained))) for (const pipe of pipes) pipe.abandon();
    const [stdout, stderr] = chunks.map((kept) => Buffer.concat(kept)) as [Buffer, Buffer];
    return { stdout, stderr, exit, ...cut, pid: child.pid ?? 0, durationMs };
  });
  return { ended, isRunning: () => running, kill };
}

/** Whether the work settled in time. Input that is already waiting is read first, however busy this process was. */
export function within(milliseconds: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => setImmediate(resolve, false), milliseconds);
    void work.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
