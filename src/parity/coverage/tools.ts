import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findOnPath } from "../../exec/platform.ts";
import { failureOf, runShell } from "../../exec/shell.ts";
import { listFiles } from "../../project/walk.ts";
import { shellWord } from "../../report/text.ts";
import { linesRunIn, type ScriptCoverage } from "./v8.ts";

const TOOL_SECONDS = 120;
const ASM = "java.base/jdk.internal.org.objectweb.asm";
const EXPORTS = `--add-exports=${ASM}=ALL-UNNAMED --add-exports=${ASM}.tree=ALL-UNNAMED`;

/** What a tool says about one file, under whatever path the program knew it by. */
export interface FileReport {
  path: string;
  run?: number[];
  runnable?: number[];
  /** Finer than lines, where the tool can tell: a jump from one line to another, or a part of a line. */
  branches?: string[];
}

export interface ToolContext {
  /** Holds the files of coverage-probes.yaml. */
  probes: string;
  /** An empty folder for one run's reports. */
  trace: string;
  /** The environment that the run would have had. */
  env: NodeJS.ProcessEnv;
  /** The absolute path of a source that is being measured, given the path that a program knew it by. */
  locate(path: string): string | undefined;
}

export interface CoverageTool {
  sources: RegExp;
  /** Why there may be no report, and what to do about it. */
  silence: string;
  /** Programs on the PATH that the shim stands for. */
  shims?: string[];
  /** Gives why it cannot be used. `sources` are absolute. */
  prepare?(probes: string, sources: string[]): Promise<string | undefined>;
  env(context: ToolContext): Record<string, string>;
  /** Empty when no program of its language reported. */
  read(context: ToolContext): Promise<FileReport[]> | FileReport[];
}

export const TOOLS: CoverageTool[] = [
  {
    sources: /\.([cm]?js|jsx)$/i,
    silence: "No Node process reported coverage. Run the source, and leave NODE_V8_COVERAGE alone",
    env: ({ probes, trace, env }) => ({
      NODE_V8_COVERAGE: trace,
      NODE_OPTIONS: `--require ${JSON.stringify(`${probes}/node/exit.cjs`)} ${env.NODE_OPTIONS ?? ""}`,
    }),
    read: ({ trace, locate }) =>
      textsIn(trace, /^coverage-.*\.json$/)
        // A process that is killed may leave half a file.
        .filter((text) => /\}\s*$/.test(text))
        .flatMap((text) => (JSON.parse(text) as { result: ScriptCoverage[] }).result)
        .filter(({ url }) => url.startsWith("file:"))
        .map((script) => {
          const path = fileURLToPath(script.url);
          const source = locate(path);
          return { path, ...(source && linesRunIn(script, readFileSync(source, "utf8"))) };
        }),
  },
  {
    sources: /\.pyw?$/i,
    silence: "No Python process reported coverage. Run the source, and without -E, -I or -S",
    shims: ["python", "python2", "python2.7", "python3"],
    env: ({ probes, env }) => ({ PYTHONPATH: [`${probes}/python`, env.PYTHONPATH].filter(Boolean).join(delimiter) }),
    read: ({ trace }) => tracesIn(trace, "python"),
  },
  {
    sources: /\.(php[3-8]?|phtml|inc)$/i,
    silence: "PHP reported no coverage. Install its pcov or xdebug extension",
    shims: ["php"],
    // An empty entry stands for the folder that PHP was built with.
    env: ({ probes, env }) => ({ PHP_INI_SCAN_DIR: `${env.PHP_INI_SCAN_DIR ?? ""}${delimiter}${probes}/php` }),
    read: ({ trace }) => tracesIn(trace, "php"),
  },
  {
    sources: /\.p[lm]$/i,
    silence: "No Perl process reported coverage. Run the source, and without -T",
    env: ({ probes, env }) => ({ PERL5OPT: `-I${probes}/perl -MPhasegateProbe ${env.PERL5OPT ?? ""}` }),
    read: ({ trace }) => tracesIn(trace, "perl"),
  },
  {
    sources: /\.java$/i,
    silence: "Java reported no coverage. Compile the source with line numbers, in a --build command",
    async prepare(probes, sources) {
      writeFileSync(`${probes}/java/sources.txt`, sources.join("\n"));
      const build = `javac ${EXPORTS} LineProbe.java && jar cfm probe.jar manifest.txt LineProbe.class`;
      const failure = failureOf(await runShell(build, { cwd: `${probes}/java`, timeoutSeconds: TOOL_SECONDS }));
      return failure && `Java's coverage needs javac and jar of JDK 9 or later, and building its probe ${failure}`;
    },
    env: ({ probes, env }) => ({
      JAVA_TOOL_OPTIONS: `${env.JAVA_TOOL_OPTIONS ?? ""} ${EXPORTS} "-javaagent:${probes}/java/probe.jar=${probes}/java/sources.txt"`,
    }),
    read: ({ trace }) => tracesIn(trace, "java"),
  },
  {
    sources: /\.([ch]|cc|[ch]pp|cxx|f|for|ftn|fpp|f77|f90|f95|f03|f08)$/i,
    silence: "gcov reported no coverage. Compile the source in a --build command, with GCC 9 or later from the PATH",
    shims: ["cc", "gcc", "c89", "c99", "c++", "g++", "gfortran", "f77", "f95"],
    prepare: async () => (isOnPath("gcov") ? undefined : "gcov is not on the PATH. Install it, with GCC"),
    env: ({ trace }) => ({ GCOV_PREFIX: `${trace}/gcov` }),
    read: gcovReports,
  },
  {
    sources: /\.(cbl|cob|cobol|cpy|pco|sqb)$/i,
    silence: "GnuCOBOL wrote no trace. Compile the source in a --build command, with cobc 3 or later from the PATH",
    shims: ["cobc"],
    env: ({ trace }) => ({ COB_SET_TRACE: "1", COB_TRACE_FILE: `${trace}/$$.cobol` }),
    read: ({ trace }) => textsIn(trace, /\.cobol$/).flatMap(cobolReports),
  },
];

export function isOnPath(program: string): boolean {
  return findOnPath(program) !== undefined;
}

function textsIn(folder: string, name: RegExp): string[] {
  return listFiles(folder)
    .filter((file) => name.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8"));
}

function tracesIn(folder: string, language: string): FileReport[] {
  return textsIn(folder, new RegExp(`\\.${language}\\.trace$`))
    .flatMap((text) => text.match(/.+/g) ?? [])
    .map((entry) => {
      const [kind, path = "", lines = "", from] = entry.split("\t");
      const numbers = lines.match(/\d+/g)?.map(Number) ?? [];
      return kind === "run" ? { path, run: numbers, branches: [`${from}>${lines}`] } : { path, runnable: numbers };
    });
}

function cobolReports(trace: string): FileReport[] {
  const reports = new Map<string, FileReport>();
  let [path, last] = ["", ""];
  for (const [, source, line = ""] of trace.matchAll(/^Source: '(.*)'$|Line: +(\d+)$/gm)) {
    if (source !== undefined) path = source;
    else reports.set(`${path} ${last}>${line}`, { path, run: [Number(line)], branches: [`${last}>${line}`] });
    last = line;
  }
  return [...reports.values()];
}

interface GcovFile {
  file: string;
  lines: { line_number: number; count: number; branches: { count: number }[] }[];
}

async function gcovReports({ probes, trace }: ToolContext): Promise<FileReport[]> {
  const cwd = `${trace}/gcov`;
  const counts = existsSync(cwd) ? listFiles(cwd) : [];
  if (counts.length === 0) return [];
  for (const notes of counts.map((file) => file.replace(/gcda$/, "gcno")))
    symlinkSync(`${probes}/notes/${notes}`, `${cwd}/${notes}`);
  const command = `gcov --json-format --stdout --branch-probabilities ${counts.map(shellWord).join(" ")}`;
  const { stdout } = await runShell(command, { cwd, timeoutSeconds: TOOL_SECONDS, maxOutputMb: 500 });
  return (stdout.toString().match(/^\{.*\}$/gm) ?? []).flatMap((text) => {
    const unit = JSON.parse(text) as { current_working_directory: string; files: GcovFile[] };
    return unit.files.map(({ file, lines }) => ({
      path: file.startsWith("/") ? file : join(unit.current_working_directory, file),
      runnable: lines.map(({ line_number }) => line_number),
      run: lines.filter(({ count }) => count > 0).map(({ line_number }) => line_number),
      branches: lines.flatMap(({ line_number, branches }) =>
        branches.flatMap(({ count }, index) => (count > 0 ? [`${line_number}.${index}`] : [])),
      ),
    }));
  });
}
