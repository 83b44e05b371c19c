import { type Boundary, isIgnored } from "./boundaries.ts";
import { type Channels, linesOf } from "./content.ts";

/** A runtime's own report of a crash, which holds paths and line numbers and is another in each language. */
const STACK_TRACE =
  /^Traceback \(most recent|^\s+File ".*", line \d|^\s+at .*:\d+|^Exception in thread|^(PHP )?(Fatal|Parse) error|^goroutine \d|^Backtrace for|^libcob: |^(Fortran runtime error|Error termination)|Segmentation fault|core dumped|: [Ss]yntax error/m;

/** The program never ran, so its input played no part. */
const LOAD_FAILURE =
  /^(SyntaxError(?!.*JSON)|IndentationError|TabError|ImportError)\b|^(PHP )?Parse error|Failed opening required|NoClassDefFoundError|UnsupportedClassVersionError|ERR_MODULE_NOT_FOUND|: [Ss]yntax error/m;

/** With display_errors on, PHP reports a crash on standard output. */
const PHP_CRASH = /\nFatal error: (?:.*|Uncaught .*\n(?:Stack trace:\n|#\d+ .*\n)+ {2}thrown) in .* on line \d+\n$/;
const PHP_CRASH_EXIT = 255;

/** Perl adds the place in its source, and in the file that it was reading, to a message that ends in no newline. */
const PERL_PLACE = / at \S+ line \d+(?:, <[^>\n]*> (?:line|chunk) \d+)?\.$/gm;

/** Starts with a time or a level below a warning, or is a record in JSON. */
const LOG_LINE = /^\W{0,2}(\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d|(trace|debug|info|notice|log)\b)|^\{.*"(level|severity)"/i;

/** Standard error is a log, unless it is asked for, is the message of a command that failed, or is all that there is. */
export function isStderrOutput(boundary: Boundary, { stderr = "", exit, ...others }: Channels): boolean {
  if (boundary.compare?.includes("stderr")) return true;
  if (isIgnored(boundary, "stderr") || exit === undefined || stderr.trim() === "") return false;
  return !STACK_TRACE.test(stderr) && (exit !== "0\n" || Object.values(others).every((text) => text.trim() === ""));
}

/** A message is behaviour. The line of the source that printed it is not. */
export function withoutSourcePlaces(channels: Channels): Channels {
  return channels.stderr ? { ...channels, stderr: channels.stderr.replace(PERL_PLACE, "") } : channels;
}

export function failedToLoad(stderr = ""): boolean {
  return LOAD_FAILURE.test(stderr);
}

/** Whether the program started and then crashed. Its exit code is compared, and its stack trace is not. */
export function isCrash({ exit = "0\n" }: Channels, { stderr = "" }: Channels): boolean {
  return exit !== "0\n" && STACK_TRACE.test(stderr) && !failedToLoad(stderr);
}

export function withTraceOnStderr(stdout: string, stderr: string, exit: unknown): { stdout: string; stderr: string } {
  const start = exit === PHP_CRASH_EXIT ? stdout.lastIndexOf("\nFatal error: ") : -1;
  const trace = stdout.slice(start);
  return start >= 0 && PHP_CRASH.test(trace)
    ? { stdout: stdout.slice(0, start), stderr: stderr + trace }
    : { stdout, stderr };
}

/** `after`, with standard error only if it was output before, and without the log lines that were added to it. */
export function withoutAddedLogs(
  boundary: Boundary,
  before: Channels,
  after: Channels,
  uncompared: Channels,
): Channels {
  if (boundary.compare?.includes("stderr")) return after;
  const { stderr = uncompared.stderr ?? "", ...others } = after;
  if (before.stderr === undefined) return others;
  const known = new Set(linesOf(before.stderr));
  const message = linesOf(stderr).filter((line) => known.has(line) || !LOG_LINE.test(line));
  return { ...after, stderr: message.join("") };
}
