import { entriesAt, isObject } from "../data/values.ts";
import { STATUS_FILE } from "../project/walk.ts";
import { type Disk, openDisk } from "./disk.ts";
import { type Failure, type Problem, Refusal, toFailure } from "./failure.ts";
import { APPROVALS_FILE, CHOICES_FILE, JOURNAL_FILE, RECEIPTS_FILE } from "./files.ts";
import { conflictIn, parseJson } from "./json.ts";
import { parseStatus, type Status, statusProblems } from "./status.ts";
import { upgrade } from "./upgrades/index.ts";
import type { Approval, Choices, Phase, PhaseStatus, Workflow } from "./workflow.ts";

/** Where a run is, and how the user reached it. */
export interface Place {
  /** Both absolute. */
  dir: string;
  project: string;
  /** Nobody named the project and it does not hold the run: it is merely the current folder. */
  projectAssumed: boolean;
  command(args: string): string;
  trustCommands?: boolean;
  /** Only `status`, `next` or `report` is asking, so none of the project's commands is run. */
  isPreview?: boolean;
  /** `approve` is looking for this request. Once a check has made it, no more of the project's commands is run. */
  sought?: { id: string; isAsked?: boolean };
  /** The original code, as the user named it: an absolute folder, or a revision. */
  old?: { folder: string } | { revision: string };
  /** Has the action done when the command ends. */
  defer?(action: () => void): void;
}

export interface Target extends Place {
  workflow: Workflow;
}

/** Hashes by name. Null records that there was no such file. */
export type Hashes = Record<string, string | null>;

export interface Receipt {
  gate: string;
  skipped?: true;
  /** What its checks asked to have tracked, beside the phase's `sources`. */
  globs?: string[];
  not_checked?: string[];
  /** The digests of the approvals that the pass rested on, by id. */
  approvals?: Record<string, string>;
  inputs: Hashes;
  outputs: Hashes;
  sources: Hashes;
  choices: Hashes;
}

/** A run as it was at one moment. Open it again after a commit. */
export interface Run extends Target {
  disk: Disk;
  status: Status;
  choices: Choices;
  receipts: Map<string, Receipt>;
  approvals: Approval[];
  /** Files of an earlier format, as `disk` shows them and as the next commit saves them. */
  upgraded: Map<string, Buffer>;
}

export function openRun(target: Target): Run {
  const upgraded = upgrade(diskOf(target), target.workflow);
  const { disk } = upgraded;
  const { status, problems } = parseStatus(disk.entry(STATUS_FILE));
  if (status) problems.push(...statusProblems(status, target.workflow));
  const record = (file: string): Record<string, unknown> => {
    if (disk.entry(file).hash === null) return {};
    const parsed = parseJson(file, disk.entry(file), target.workflow.validators.get(file));
    if (parsed.problems.length === 0 && !isObject(parsed.value))
      parsed.problems.push({ file, message: `${file} is not a JSON object.` });
    for (const problem of parsed.problems) {
      const message = `${problem.message} Fix it, or move it away and choose again.`;
      problems.push(problem.fix ? problem : { ...problem, message });
    }
    return isObject(parsed.value) ? parsed.value : {};
  };
  const choices = record(CHOICES_FILE);
  for (const file of [RECEIPTS_FILE, JOURNAL_FILE]) problems.push(...conflictIn(file, disk.entry(file)));
  const { approvals } = record(APPROVALS_FILE);
  if (!status || problems.length > 0) throw new Refusal(problems.map((problem) => failureIn(target, problem)));
  return {
    ...target,
    disk,
    status,
    upgraded: upgraded.files,
    choices,
    receipts: readReceipts(disk),
    approvals: Array.isArray(approvals)
      ? (approvals.filter((approval) => isObject(approval)) as unknown as Approval[])
      : [],
  };
}

export function diskOf({ dir, project, workflow }: Target): Disk {
  return openDisk(dir, project, {
    ignores: workflow.phases.flatMap((phase) => phase.ignores),
    listSources: workflow.code.listSources,
  });
}

export function failureIn(place: Place, problem: Problem, fix = "status"): Failure {
  return toFailure(problem, place.command(problem.fix ?? fix));
}

export function approvalOf(run: Run, id: string, digest: string): Approval | undefined {
  const counts = ({ via }: Approval) => via === "terminal" || !run.workflow.code.terminalOnly?.(run.choices);
  return run.approvals.findLast((given) => given.id === id && given.digest === digest && counts(given));
}

export function statusOf(run: Run, phase: Phase): PhaseStatus {
  return Object.hasOwn(run.status.phases, phase.name) ? (run.status.phases[phase.name] as PhaseStatus) : "pending";
}

/** A damaged receipt is no receipt, which only makes its gate run again. */
function readReceipts(disk: Disk): Map<string, Receipt> {
  const { value } = parseJson(RECEIPTS_FILE, disk.entry(RECEIPTS_FILE));
  const isTexts = (list: unknown = []) => Array.isArray(list) && list.every((item) => item && typeof item === "string");
  const isWhole = (receipt: unknown) =>
    isObject(receipt) &&
    [receipt.inputs, receipt.outputs, receipt.sources, receipt.choices, receipt.approvals ?? {}].every(isObject) &&
    [receipt.globs, receipt.not_checked].every(isTexts);
  return new Map(entriesAt(value).filter(([, receipt]) => isWhole(receipt)) as [string, Receipt][]);
}
