import type { InputError } from "../project/input-error.ts";

/** Why a gate failed. A public, closed list: docs/gates.md explains each. */
export const REASONS = [
  "missing",
  "invalid",
  "stale_downstream",
  "prerequisite",
  "stale",
  "outdated",
  "no_route",
  "command_failed",
  "changed",
  "blocked",
  "needs_approval",
  "internal",
] as const;

export type Reason = (typeof REASONS)[number];

export interface Failure {
  field: string;
  reason: Reason;
  file: string;
  /** A JSON pointer into the file; empty when the fault is the file as a whole. */
  pointer: string;
  message: string;
  /** A command line, ready to paste. */
  fix: string;
}

/** A fault as a check reports it. The runner adds the field, the pointer and the rest of the command line. */
export interface Problem {
  file: string;
  path?: (string | number)[];
  /** `invalid` unless given. */
  reason?: Reason;
  message: string;
  /** Arguments to `phasegate`. Redoing the phase, unless given. */
  fix?: string;
}

export function inputProblem(error: InputError): Problem {
  return { file: error.file ?? ".", message: error.withLine(), fix: error.remedy };
}

export function toFailure({ file, path = [], reason = "invalid", message }: Problem, fix: string): Failure {
  const pointer = path.map((part) => `/${String(part).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  return { field: path.length > 0 ? path.join(".") : file, reason, file, pointer, message, fix };
}

/** A command that was refused, with the run left as it was. */
export class Refusal extends Error {
  readonly failures: Failure[];
  readonly phase: string | undefined;
  /** Filled in on the way up, once the run's workflow is known. */
  workflow: string | undefined;
  /** The run was new, and has been taken away again. */
  discarded = false;

  constructor(failures: Failure[], phase?: string) {
    super(failures.map((failure) => `${failure.file}: ${failure.message}`).join("\n"));
    this.failures = failures;
    this.phase = phase;
  }
}

/** The command line itself is wrong. */
export class UsageError extends Error {}

/** No gate asks for an approval. `failures` are those of the phase in hand, which may be why. */
export class UnaskedApproval extends UsageError {
  readonly phase: string;
  readonly failures: Failure[];

  constructor(message: string, phase: string, failures: Failure[]) {
    super(message);
    this.phase = phase;
    this.failures = failures;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
