import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, posix } from "node:path";
import table from "../../../design-refs/parity/coverage-probes.yaml";
import { groupBy, remember } from "../../data/lists.ts";
import { scratchFolder } from "../../exec/cleanup.ts";
import { refuseOnWindows } from "../../exec/platform.ts";
import { typedPathIn } from "../../project/scripts.ts";
import type { Boundary } from "../boundaries.ts";
import { mapChannels } from "../content.ts";
import { DEFAULT_TIMEOUT, type Fault } from "../observe.ts";
import { type Observation, type SessionOptions, withSession } from "../session.ts";
import { type CoverageTool, type FileReport, isOnPath, TOOLS } from "./tools.ts";

/** In the path of every file of a sandbox's copy. */
const COPY = "/project/";
const SLOWDOWN = 5;
const JVM_NOTICE = /^Picked up JAVA_TOOL_OPTIONS: .*\n/gm;

export interface FileLines {
  run: Set<number>;
  /** Absent where the tool tells only what was run. */
  runnable?: Set<number>;
}

/** One run of a boundary, and the lines that it ran. */
export interface ProbedRun {
  seen: Observation | Fault;
  /** By source. One that was not loaded is absent. */
  lines: Map<string, FileLines>;
  /** A name for each line and branch that it took, to tell whether another run went anywhere new. */
  branches: Set<string>;
  /** The absolute paths of the programs that it loaded from outside the sandbox. */
  outside: Set<string>;
}

export interface Probe {
  run(boundary: Boundary): Promise<ProbedRun>;
  /** Why the runs so far say nothing of this source. Undefined when they do, if only that it was never loaded. */
  whyUnmeasured(source: string): string | undefined;
}

/**
 * Runs boundaries as `withSession` does, and tells which lines of `sources` they run. No source is edited: interpreters
 * are asked through their environment, and compilers on the PATH are given their own flags for it.
 */
export async function withProbe<T>(
  options: SessionOptions & { sources: string[] },
  boundaries: Boundary[],
  work: (probe: Probe) => Promise<T>,
): Promise<T> {
  const { sources, ...code } = options;
  refuseOnWindows("Measuring coverage");
  const [probes, remove] = scratchFolder("coverage");
  try {
    const absolute = (source: string) => join(code.base ?? code.project, source);
    const toolOf = (source: string) => {
      const typed = typedPathIn(code.base ?? code.project, source);
      return TOOLS.find((tool) => tool.sources.test(typed));
    };
    const { tools, faults } = await install(probes, groupBy(sources, toolOf), absolute);
    const sourceOf = sourceFinder(sources, absolute);
    const locate = (path: string) => [sourceOf(path) ?? []].flat().map(absolute).find(existsSync);
    const reported = new Set<CoverageTool>();
    let count = 0;
    // Used again, since removing a folder can take longer than a run.
    const emptied: string[] = [];
    return await withSession({ ...code, activity: "Measuring coverage" }, boundaries, (session) =>
      work({
        async run(boundary) {
          const trace = emptied.pop() ?? `${probes}/traces/${count++}`;
          mkdirSync(trace, { recursive: true });
          const context = { probes, trace, locate, env: { ...process.env, ...boundary.env } };
          const env = Object.assign({}, boundary.env, ...tools.map((tool) => tool.env(context)), {
            PATH: `${probes}/bin${delimiter}${context.env.PATH ?? ""}`,
            PHASEGATE_PROBES: probes,
            PHASEGATE_TRACE: trace,
            PHASEGATE_TRACED: COPY,
          });
          const seen = await session.run({ ...boundary, env });
          // The trace of a program that had to be stopped may be of any size.
          const reports = "fault" in seen ? [] : await Promise.all(tools.map((tool) => tool.read(context)));
          for (const [index, tool] of tools.entries()) if (reports[index]?.length) reported.add(tool);
          for (const name of readdirSync(trace)) rmSync(`${trace}/${name}`, { recursive: true, force: true });
          emptied.push(trace);
          return { seen: withoutNotices(seen), ...merged(reports.flat(), sourceOf) };
        },
        whyUnmeasured(source) {
          const tool = toolOf(source);
          if (!tool) return "There is no coverage tool for its language";
          return reported.has(tool) ? undefined : (faults.get(tool) ?? tool.silence);
        },
      }),
    );
  } finally {
    remove();
  }
}

/** A probe slows a program down, which must not cost a recorded boundary its run. */
export function withTimeToSpare(boundary: Boundary): Boundary {
  return { ...boundary, timeout: (boundary.timeout ?? DEFAULT_TIMEOUT) * SLOWDOWN };
}

async function install(
  probes: string,
  sources: Map<CoverageTool | undefined, string[]>,
  absolute: (source: string) => string,
) {
  for (const [name, text] of Object.entries(table as Record<string, string>)) {
    mkdirSync(dirname(`${probes}/${name}`), { recursive: true });
    writeFileSync(`${probes}/${name}`, text, { mode: 0o755 });
  }
  mkdirSync(`${probes}/bin`);
  const tools: CoverageTool[] = [];
  const faults = new Map<CoverageTool, string>();
  for (const tool of TOOLS) {
    const own = sources.get(tool);
    if (!own) continue;
    const fault = await tool.prepare?.(probes, own.map(absolute));
    if (fault) faults.set(tool, fault);
    else tools.push(tool);
  }
  for (const name of tools.flatMap(({ shims = [] }) => shims).filter(isOnPath))
    symlinkSync(`${probes}/shim`, `${probes}/bin/${name}`);
  return { tools, faults };
}

/** Gives a function from a reported path to its source. A relative path is from wherever a compiler was started. */
function sourceFinder(sources: string[], absolute: (source: string) => string): (path: string) => string | undefined {
  const known = new Set(sources);
  const found = new Map<string, string | undefined>();
  const find = (path: string) => {
    const tidy = posix.normalize(path).replace(/^(\.\.\/)+/, "");
    if (!tidy.startsWith("/")) return known.has(tidy) ? tidy : sources.find((source) => source.endsWith(`/${tidy}`));
    if (tidy.endsWith(".java")) return sources.find((source) => absolute(source) === tidy);
    const parts = tidy.split(COPY);
    return parts.map((_, index) => parts.slice(index + 1).join(COPY)).find((rest) => known.has(rest));
  };
  return (path) => remember(found, path, () => find(path));
}

function merged(reports: FileReport[], sourceOf: (path: string) => string | undefined): Omit<ProbedRun, "seen"> {
  const all: Omit<ProbedRun, "seen"> = { lines: new Map(), branches: new Set(), outside: new Set() };
  for (const { path, run = [], runnable, branches = [] } of reports) {
    const source = sourceOf(path);
    if (source === undefined) {
      if (path.startsWith("/")) all.outside.add(path);
      continue;
    }
    addLines(all.lines, source, { run: new Set(run), runnable: runnable && new Set(runnable) });
    for (const branch of [...run, ...branches]) all.branches.add(`${source}:${branch}`);
  }
  return all;
}

export function addLines(total: Map<string, FileLines>, source: string, { run, runnable }: FileLines): void {
  const lines = remember(total, source, (): FileLines => ({ run: new Set() }));
  for (const line of run) lines.run.add(line);
  if (runnable) lines.runnable = new Set([...(lines.runnable ?? []), ...runnable]);
}

function withoutNotices(seen: Observation | Fault): Observation | Fault {
  if ("fault" in seen) return seen;
  return { ...seen, compared: mapChannels(seen.compared, (text) => text.replace(JVM_NOTICE, "")) };
}
