import { realpathSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { limitFunction } from "p-limit";
import { escapeRegExp } from "../data/strings.ts";
import { countProgress, withProgress } from "../exec/progress.ts";
import { type Boundary, inputOf, isIgnored, shellCommandsOf } from "./boundaries.ts";
import { type Channels, placeholder } from "./content.ts";
import { openedFiles } from "./input-files.ts";
import { BUILD_TIMEOUT, DEFAULT_TIMEOUT, type Fault, lastPid, prepare, runBoundary } from "./observe.ts";
import type { LogSignals } from "./results.ts";
import { environmentIn, inheritedEnvironment, type RunConditions, USUAL } from "./sandbox/environment.ts";
import { type CopyOptions, openPool, type Sandbox, type SandboxPool } from "./sandbox/sandbox.ts";
import { type SecretFilter, secretFilter } from "./secrets.ts";
import { isStderrOutput } from "./stderr.ts";
import { writtenFiles } from "./written.ts";

/** Some cases wait on more than the processor, so even one core has several at once. */
const WORKERS = Math.min(Math.max(availableParallelism(), 4), 16);

/** One run of one boundary. Sandbox paths, the port and secrets are already placeholders. */
export interface Observation {
  compared: Channels;
  uncompared: Channels;
  /** A digest of each file that it wrote and that is not compared. */
  otherFiles: Record<string, string>;
  /** What a mask may be checked against. Times are milliseconds since 1970. */
  facts: { start: number; end: number; zone: string; firstPid: number; lastPid?: number };
  /** With `notesOpened`, the project's data files that it read. */
  opened?: string[];
  durationMs: number;
  logs: LogSignals;
}

type ReadOnlyUse = "shared" | "own";

export interface SandboxSession extends Pick<SecretFilter, "isSameLine"> {
  project: string;
  run(boundary: Boundary, conditions?: RunConditions): Promise<Observation | Fault>;
  /** Later runs have other folders. */
  move(): void;
  /**
   * Runs cases that are taken to write nothing in the project. Undefined if one did, when none of them counts.
   * In `shared` use they all run in one copy, where they may get in each other's way, as by a lock.
   */
  unlessWritten<T>(use: ReadOnlyUse, cases: () => Promise<T>): Promise<T | undefined>;
}

export interface SessionOptions extends Omit<CopyOptions, "commands"> {
  /** Files of the copy that hold something else, by their path in the project. */
  replace?: Record<string, Buffer>;
  /** A time, in milliseconds since 1970, past which no command goes on. */
  deadline?: number;
  notesOpened?: boolean;
  /** What a terminal shows meanwhile. */
  activity?: string;
}

/** Runs cases in parallel, each in a fresh copy of the project, and leaves nothing behind. */
export async function withSession<T>(
  options: SessionOptions,
  boundaries: Boundary[],
  work: (session: SandboxSession) => Promise<T>,
): Promise<T> {
  const inherited = inheritedEnvironment();
  const commands = boundaries.flatMap(shellCommandsOf);
  const { hide, isSameLine } = secretFilter(
    options.project,
    [inherited, ...boundaries.map(({ env = {} }) => env)],
    commands,
  );
  const ownPath = patternFor(options.project);
  const opened: SandboxPool[] = [];
  let readOnly: ReadOnlyUse | undefined;
  const builds = new Map<string | undefined, Promise<SandboxPool | Fault>>();
  const envOf = (boundary: Boundary, sandbox: Sandbox, conditions: RunConditions) => ({
    ...inherited,
    ...environmentIn(sandbox, conditions),
    ...boundary.env,
  });
  /** A command that names the project by its whole path means the copy. */
  const within = (sandbox: Sandbox, text: string) => text.replace(ownPath, () => sandbox.project);
  const cleaner = (sandbox: Sandbox, origin: string, port?: number) => (text: string) =>
    hide(withPlacesNamed(text, sandbox, origin, port).replace(ownPath, placeholder("project")));
  const cleanFault = (fault: Fault, clean: (text: string) => string) => ({
    ...fault,
    fault: clean(fault.fault),
    stderr: clean(fault.stderr ?? ""),
  });

  const inTime = (seconds: number) =>
    Math.min(seconds, Math.max((options.deadline ?? Infinity) + 20 - Date.now(), 1) / 1000);

  const build = async (boundary: Boundary): Promise<SandboxPool | Fault> => {
    const pool = openPool({ ...options, commands });
    opened.push(pool);
    const { origin } = pool;
    for (const [path, bytes] of Object.entries(options.replace ?? {}))
      writeFileSync(`${origin.project}/${path}`, bytes);
    if (boundary.build === undefined) return pool;
    const limits = { cwd: origin.project, env: envOf(boundary, origin, USUAL), timeoutSeconds: inTime(BUILD_TIMEOUT) };
    const fault = await prepare("build command", within(origin, boundary.build), limits);
    return fault ? cleanFault(fault, cleaner(origin, origin.project)) : pool;
  };

  const runOne = async (boundary: Boundary, conditions: RunConditions): Promise<Observation | Fault> => {
    if (!builds.has(boundary.build)) builds.set(boundary.build, build(boundary));
    const pool = (await builds.get(boundary.build)) as SandboxPool | Fault;
    if ("fault" in pool) return pool;
    const input = inputOf(boundary, options.project);
    const inSandbox: SandboxPool["withSharedCopy"] = (work) =>
      readOnly === "shared" ? pool.withSharedCopy(work) : pool.withSandbox(readOnly === "own", work);
    return inSandbox(async (sandbox, changes) => {
      const moved = { ...boundary, timeout: inTime(boundary.timeout ?? DEFAULT_TIMEOUT) };
      for (const key of ["command", "setup", "server", "dump"] as const)
        if (moved[key]) moved[key] = within(sandbox, moved[key]);
      const env = envOf(boundary, sandbox, conditions);
      const start = Date.now();
      const seen = await runBoundary(moved, sandbox, env, input, conditions.pauseAtMs);
      countProgress("runs");
      const clean = cleaner(sandbox, pool.origin.project, "port" in seen ? seen.port : undefined);
      if ("fault" in seen) return cleanFault(seen, clean);
      const opened = options.notesOpened ? openedFiles(sandbox, changes()) : undefined;
      const facts = { start, end: Date.now(), zone: env.TZ ?? "", firstPid: seen.firstPid, lastPid: lastPid() };
      const touched = { ...changes(), origin: pool.origin.project, prepared: seen.prepared };
      const { channels, others, fault } = await writtenFiles(boundary, sandbox, touched);
      if (fault) return { fault };
      const all = { ...seen.channels, ...channels };
      const cleaned = (entries: [string, string][]) =>
        Object.fromEntries(entries.map(([name, text]) => [hide(name), clean(text)]));
      const pick = (wanted: boolean) =>
        cleaned(Object.entries(all).filter(([name]) => isCompared(boundary, name, all) === wanted));
      return {
        compared: pick(true),
        uncompared: pick(false),
        otherFiles: cleaned(Object.entries(others)),
        facts,
        opened,
        durationMs: seen.durationMs,
        logs: signalsIn(seen.log),
      };
    });
  };

  const parallel = limitFunction(runOne, { concurrency: WORKERS });
  const inTurn = limitFunction(runOne, { concurrency: 1 });
  try {
    const session: SandboxSession = {
      project: options.project,
      isSameLine,
      run: (boundary, conditions = USUAL) => (runsAlone(boundary) ? inTurn : parallel)(boundary, conditions),
      move: () => {
        for (const pool of opened) pool.move();
      },
      async unlessWritten(use, cases) {
        readOnly = use;
        const result = await cases();
        readOnly = undefined;
        return opened.filter((pool) => pool.wasWritten()).length === 0 ? result : undefined;
      },
    };
    return await withProgress(options.activity ?? "Comparing old and new", () => work(session));
  } finally {
    parallel.clearQueue();
    inTurn.clearQueue();
    for (const pool of opened) pool.remove();
  }
}

/** A database, a fixed port or a server that is already up lies outside the sandbox, so such cases take turns. */
export function runsAlone({ serial, boundary_type, port, server, requests, dump }: Boundary): boolean {
  const outside = boundary_type === "db" || dump !== undefined || (boundary_type === "http" && !server && !requests);
  return port !== undefined || (serial ?? outside);
}

function patternFor(project: string): RegExp {
  const spellings = [...new Set([project, realpathSync(project)])].map(escapeRegExp);
  return new RegExp(`(?<![\\w./-])(?:${spellings.join("|")})(?![\\w.-])`, "g");
}

function withPlacesNamed(text: string, { root, project, home, tmp }: Sandbox, origin: string, port?: number): string {
  const named = text
    .replaceAll(project, placeholder("project"))
    .replaceAll(origin, placeholder("project"))
    .replaceAll(home, placeholder("home"))
    .replaceAll(tmp, placeholder("tmp"))
    .replaceAll(root, placeholder("scratch"));
  if (!port) return named;
  const address = new RegExp(`(?<=(?:localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0|\\]):|\\bport:? )${port}\\b`, "gi");
  return named.replace(address, placeholder("port"));
}

function isCompared(boundary: Boundary, channel: string, all: Channels): boolean {
  if (channel === "stderr") return isStderrOutput(boundary, all);
  return !((channel === "stdout" || channel === "exit") && isIgnored(boundary, channel));
}

function signalsIn(log: string): LogSignals {
  const lines = log.split("\n").filter((line) => line.trim() !== "");
  const count = (pattern: RegExp) => lines.filter((line) => pattern.test(line)).length;
  return {
    lines: lines.length,
    warnings: count(/warn|deprecat/i),
    errors: count(/error|exception|fatal|traceback|panic/i),
  };
}
