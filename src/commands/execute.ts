import type { Command, FrontEnd, Input, Result } from "../command-api/command.ts";
import { commandLine, inputKey } from "../command-api/spelling.ts";
import { exitFor } from "../command-api/verdict.ts";
import { refuseOnWindows } from "../exec/platform.ts";
import { InputError } from "../project/input-error.ts";
import { plain } from "../report/text.ts";
import {
  type Failure,
  inputProblem,
  messageOf,
  Refusal,
  toFailure,
  UnaskedApproval,
  UsageError,
} from "../runner/failure.ts";
import { failureLines, sentence } from "../runner/gate-lines.ts";
import { COMMANDS } from "./table.ts";
import { WORKFLOWS } from "./workflows.ts";

/** Runs a command. Whatever goes wrong comes back as a result, so that no front end shows a stack. */
export async function execute(command: Command, input: Input, io: FrontEnd): Promise<Result> {
  try {
    return await handle(command, input, io);
  } catch (error) {
    return failed(command, input, io, error);
  }
}

async function handle(command: Command, input: Input, frontEnd: FrontEnd): Promise<Result> {
  if (command.runsProject) refuseOnWindows(`phasegate ${command.name}`);
  const call = (name: string, given: Input) => {
    const other = COMMANDS.find((candidate) => candidate.name === name);
    if (!other) throw new Error(`There is no command "${name}".`);
    return handle(other, given, frontEnd);
  };
  const deferred: (() => void)[] = [];
  const defer = (action: () => void) => void deferred.push(action);
  try {
    return await (await command.load())(input, { ...frontEnd, workflows: WORKFLOWS, call, defer });
  } finally {
    for (const action of deferred) action();
  }
}

export function failed(command: Command | undefined, input: Input, io: FrontEnd, error: unknown): Result {
  const refusal = error instanceof Refusal ? error : undefined;
  const failures = refusal ? withOwnCommand(refusal, command, input) : [failureOf(error, command)];
  const phase = refusal?.phase ?? input.phase;
  if (error instanceof UnaskedApproval) {
    io.say(...failureLines(error.phase, error.failures));
    failures.push(...error.failures);
  }
  if (command?.gate) io.say(...failureLines(phase ?? "none", failures));
  else if (refusal) for (const failure of failures) io.complain(sentence(failure));
  else
    io.complain(plain(`${error instanceof InputError && error.file ? `${error.file}: ` : ""}${failures[0]?.message}`));
  const data = {
    ok: false,
    workflow: refusal?.workflow ?? input.workflow ?? null,
    phase: phase ?? null,
    artifacts: [],
    failures,
    not_checked: [],
  };
  return { exit: error instanceof UsageError ? 2 : exitFor(failures), data };
}

/** A refused command keeps none of its choices, so the way on is that command again and not a bare verb. */
function withOwnCommand({ failures, discarded }: Refusal, command: Command | undefined, input: Input): Failure[] {
  const chooses = command?.options?.some(
    ({ flag, repeatable }) => (repeatable || /reason|clear/.test(flag)) && input[inputKey(flag)] !== undefined,
  );
  const guarded = failures.some(({ reason }) => reason === "stale_downstream");
  if (!command || !(discarded || (chooses && guarded))) return failures;
  const again = commandLine(command, { ...input, confirm: guarded });
  return failures.map((failure) => ({ ...failure, fix: again + (discarded ? remedyIn(failure.fix) : "") }));
}

/** The flags with which a step asks to be run again, without those that only find the run. */
function remedyIn(fix: string): string {
  return /^phasegate step \S+(.*?)(?: --(?:run|project|workflow) .*)?$/s.exec(fix)?.[1] ?? "";
}

function failureOf(error: unknown, command: Command | undefined): Failure {
  const help = `phasegate ${command ? `${command.name} ` : ""}--help`;
  if (error instanceof InputError) return toFailure(inputProblem(error), help);
  if (error instanceof UsageError) return toFailure({ file: "usage", message: error.message }, help);
  return toFailure({ file: "phasegate", reason: "internal", message: messageOf(error) }, "phasegate status");
}
