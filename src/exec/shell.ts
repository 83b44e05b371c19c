import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { shellWord } from "../report/text.ts";
import { atExit } from "./cleanup.ts";
import { type Ended, type GroupOptions, type ProcessGroup, startGroup } from "./group.ts";

const BROKEN_PIPE = 141;
const NOT_RUN = [126, 127];
/** So that a new file has the same mode on every machine. */
const USUAL_UMASK = process.umask() === 0o022 ? "" : "umask 022; ";
/** More than one command may be in it. */
const COMPOUND = /[|;&\n`(]/;
/** What sh, bash and env print, in the command or in a script that it calls. */
const SHELL_MISSING =
  /^(?:(?:[^\n:]{0,300}\.(?:ba)?sh|(?:[^\n:]{0,300}\/)?[^\n:./]{1,100}): (?:line )?\d+|\S*sh): (?:exec: )?([^\n:]{1,300}): (?:command )?not found$|^\S*env: ['‘]?([^\n:'’]{1,300})['’]?: No such file or directory$|^\S*sh: line \d+: (\.{0,2}\/[^\n:]{1,300}): No such file or directory$/m;

export interface ShellResult extends Ended {
  /** The status of the first command that failed, anywhere in a pipe or a list. 0 when none did. */
  firstFailure: number;
  notFound?: boolean;
}

export interface Shell extends ProcessGroup {
  ended: Promise<ShellResult>;
}

/** Runs shell text to its end. It succeeded only if `failureOf` gives nothing. */
export function runShell(text: string, options: GroupOptions): Promise<ShellResult> {
  return startShell(text, options).ended;
}

/** What went wrong, to follow "The command". */
export function failureOf({ fault, exit, firstFailure }: ShellResult): string | undefined {
  if (fault) return fault;
  if (exit !== 0) return `exited ${exit}`;
  return firstFailure === 0 ? undefined : `holds a command that exited ${firstFailure}`;
}

export function startShell(text: string, options: GroupOptions): Shell {
  const log = COMPOUND.test(text) ? join(tmpdir(), `phasegate-failures-${randomUUID()}`) : undefined;
  const removeLog = atExit(() => log && rmSync(log, { force: true }));
  const group = startGroup(shellFor(USUAL_UMASK + text, log), options);
  return { ...group, ended: group.ended.then((ended) => judge(ended, log ? readLog(log) : [])).finally(removeLog) };
}

let bash: string | null | undefined;

/** Bash can report each failure and carry on, as `prog; echo $?` needs. Any other shell stops at the first. */
function shellFor(text: string, log: string | undefined): string[] {
  bash ??=
    ["/bin", "/usr/bin", ...(process.env.PATH ?? "").split(delimiter)]
      .map((folder) => join(folder, "bash"))
      .find((path) => path.startsWith("/") && existsSync(path)) ?? null;
  if (bash === null) {
    // A shell that lacks pipefail ends here, with 127.
    const guard = '(set -o pipefail) 2>/dev/null || { echo "sh: bash: not found" >&2; exit 127; }; set -o pipefail; ';
    return ["/bin/sh", "-ec", (/(?<!\|)\|(?!\|)/.test(text) ? guard : "") + text];
  }
  if (log === undefined) return [bash, "--norc", "-c", text, "sh"];
  const note = `>>${shellWord(log)}`;
  const prelude = [
    `trap ${shellWord(`echo "\${PIPESTATUS[*]}" ${note}`)} ERR`,
    `command_not_found_handle() { echo 127 ${note}; echo "sh: $1: command not found" >&2; return 127; }`,
  ];
  return [bash, "--norc", "-E", "-o", "pipefail", "-c", `${prelude.join("; ")}; ${text}`, "sh"];
}

/** The statuses of each pipe that failed. */
function readLog(log: string): number[][] {
  if (!existsSync(log)) return [];
  const lines = readFileSync(log, "utf8").trim().split("\n");
  return lines.map((line) => line.split(" ").map(Number));
}

function judge(ended: Ended, pipes: number[][]): ShellResult {
  // In `yes | prog`, the writer is ended by its reader's leaving, and that is no failure.
  const failures = pipes.map((pipe) =>
    pipe.filter((status, index) => status !== 0 && (status !== BROKEN_PIPE || index === pipe.length - 1)),
  );
  const exit = ended.exit === BROKEN_PIPE && pipes.length > 0 ? (failures.at(-1)?.at(-1) ?? 0) : ended.exit;
  const statuses = [...failures.flat(), exit];
  const result = { ...ended, exit, firstFailure: statuses[0] ?? 0 };
  const said = ended.stderr.length > 0 ? SHELL_MISSING.exec(ended.stderr.toString("utf8", 0, 100_000)) : null;
  if (ended.fault || !(said || statuses.some((status) => NOT_RUN.includes(status)))) return result;
  const name = said?.slice(1).find(Boolean);
  const fault = name ? `calls ${name}, which was not found` : "calls a program that was not found or cannot be run";
  return { ...result, fault, notFound: true };
}
