import { STATUS_FILE } from "../project/walk.ts";
import { listed } from "../report/text.ts";
import type { Problem, Reason } from "./failure.ts";
import { APPROVALS_FILE, ORIGINAL_FILE } from "./files.ts";
import { changesProject, hasSources } from "./graph.ts";
import { addProblems, type Judgment } from "./judgment.ts";
import { isSkipped, newestCompleted, receiptOf, successors } from "./phases.ts";
import { drift } from "./receipts.ts";
import { displacesUserFiles, isEditable, keepingEdits, redoCommand } from "./reentry.ts";
import { diskOf, type Receipt, type Run, statusOf } from "./run.ts";
import { validate } from "./validate.ts";
import type { Phase } from "./workflow.ts";

/**
 * When a completed phase's checks run again though its receipt matches:
 * - `never`, for `status`, `next` and `report`;
 * - `resuming`, if the receipt is from another version of the gates and the project has not been changed since;
 * - `other-version`, if the receipt is from another version of the gates;
 * - `always`, for `verify`, which also lets the checks decide whether a changed source matters.
 */
export type Recheck = "never" | "resuming" | "other-version" | "always";

/** These say that an artifact is not what it should be. The others are about commands, consent or the machine. */
const OF_ARTIFACTS: Reason[] = ["invalid", "missing", "stale", "no_route", "blocked"];
const isOfArtifact = ({ reason = "invalid" }: Problem) => OF_ARTIFACTS.includes(reason);

/** Adds what is wrong with a phase that should be completed. `judgment` already covers the phases before it. */
export async function addCompleted(run: Run, phase: Phase, judgment: Judgment, recheck: Recheck): Promise<void> {
  const report = (problems: Problem[]) =>
    addProblems(judgment, run, keepingEdits(run, phase, problems), redoCommand(run, phase));
  judgment.notChecked = [];
  if (statusOf(run, phase) !== "completed") {
    const message = `The ${phase.name} phase is ${statusOf(run, phase)}, and must be completed first.`;
    return report([{ file: STATUS_FILE, path: ["phases", phase.name], reason: "prerequisite", message, fix: "next" }]);
  }
  if (isSkipped(run, phase)) return;
  const receipt = receiptOf(run, phase);
  const changes = receipt ? drift(run, phase, receipt) : [];
  if (changes.some(({ part }) => part !== "sources" || recheck !== "always")) return report(changes);
  if (receipt && !needsChecks(run, phase, receipt, recheck)) {
    judgment.notChecked = [...(receipt.not_checked ?? [])];
    return;
  }

  const code = await codeFor(run, phase, recheck);
  if ("problem" in code) return report([code.problem]);
  if ("reason" in code) {
    judgment.notChecked = [...(receipt?.not_checked ?? []), ...(code.isCovered ? [] : [code.reason])];
    if (code.isCovered) judgment.notes.push(code.reason);
    return report(lostApprovals(run, phase, receipt));
  }
  const isOriginal = code.folder !== run.project;
  const moved = { ...run, project: code.folder };
  const { problems, sawProject } = await validate(
    isOriginal ? { ...moved, disk: { ...diskOf(moved), entry: run.disk.entry } } : run,
    phase,
    judgment,
    {
      // Later receipts may cover the files as they lie.
      maySave: receipt?.gate === run.workflow.digest && !isOriginal,
      // The original cannot have changed since they passed on it, and it has none of its dependencies.
      withholdsCommands: isOriginal && receipt !== undefined,
      original: isOriginal ? code.folder : undefined,
    },
  );

  // Checks that never looked at the project cannot say that a change is harmless. And where a phase only describes the
  // project, the changed file is the cause of whatever its artifacts now get wrong.
  const isExplained = problems.length > 0 && problems.every(isOfArtifact) && !changesProject(run.workflow, phase);
  if (changes.length > 0 && (!sawProject || isExplained)) return report(changes);
  const isUnderWay = !isOriginal && hasSources(phase) && successors(run, phase).length > 0;
  if (isUnderWay) return addProblems(judgment, run, problems, "verify");
  const isOutdated = receipt && receipt.gate !== run.workflow.digest && changes.length === 0;
  report(isOutdated ? problems.map((problem) => outdated(run, phase, problem)) : problems);
}

function needsChecks(run: Run, phase: Phase, receipt: Receipt, recheck: Recheck): boolean {
  if (recheck === "always") return true;
  if (recheck === "never" || receipt.gate === run.workflow.digest) return false;
  return recheck === "other-version" || successors(run, phase).length === 0;
}

/** The folder to check the phase against, or why its receipt has to stand, or why nothing can. */
async function codeFor(
  run: Run,
  phase: Phase,
  recheck: Recheck,
): Promise<{ folder: string } | { reason: string; isCovered?: boolean } | { problem: Problem }> {
  const receipt = receiptOf(run, phase);
  if (receipt && phase.name === run.workflow.code.livePhase)
    return { reason: `The running systems since ${phase.name} passed. To check them again, reopen it with begin.` };
  const later = hasSources(phase) ? successors(run, phase) : [];
  if (later.length === 0 || (recheck === "always" && phase === newestCompleted(run))) return { folder: run.project };
  if (changesProject(run.workflow, phase)) {
    const newest = later.findLast((other) => statusOf(run, other) === "completed");
    if (!newest || !receipt) return { folder: run.project };
    return {
      reason: `The code has changed since ${phase.name}, and the ${newest.name} gate covers it.`,
      isCovered: true,
    };
  }
  const { absent, different, folder } = await (await import("./original.ts")).compareOriginal(run);
  if (folder && absent.length + different.length === 0) return { folder };
  const fix = 'verify --old "<folder or revision>"';
  if (run.old && different.length > 0) {
    const message = `--old is not the code that ${phase.name} passed: it differs in ${listed(different, 5)}.`;
    return { problem: { file: ORIGINAL_FILE, message, fix } };
  }
  const lack = folder
    ? `the original code lacks ${listed([...absent, ...different], 5)}`
    : "the original code is not here";
  if (receipt) return { reason: `${phase.name} was not checked again, because ${lack}. Name it with --old.` };
  const message = `${phase.name} has no receipt, and cannot be checked again, because ${lack}.`;
  return { problem: { file: ORIGINAL_FILE, reason: "missing", message, fix } };
}

/** A receipt that stands in place of the checks does so only with the approvals that they asked for. */
function lostApprovals(run: Run, phase: Phase, receipt: Receipt | undefined): Problem[] {
  return Object.entries(receipt?.approvals ?? {})
    .filter(([id, digest]) => !run.approvals.some((given) => given.id === id && given.digest === digest))
    .map(([id]) => {
      const message = `The approval ${id} was removed after ${phase.name} passed. Restore it, or redo the phase.`;
      return { file: APPROVALS_FILE, path: [id], reason: "missing", message };
    });
}

/** `run` redoes an outdated phase by itself, unless the project has since been changed. */
function outdated(run: Run, phase: Phase, problem: Problem): Problem {
  if (!isOfArtifact(problem)) return problem;
  const isMigrated = successors(run, phase).length > 0;
  const atRisk = !isMigrated && isEditable(run, phase, problem.file);
  const advice = atRisk
    ? ` Redoing it sets any edits aside. To keep them, correct the file and pass its gate again.`
    : "";
  return {
    ...problem,
    reason: "outdated",
    message: `${problem.message} The ${phase.name} phase passed under another version of its gate.${advice}`,
    // With no fix of its own, it gets the command that redoes the phase and keeps its edits.
    fix: isMigrated
      ? undefined
      : `run --until ${newestCompleted(run)?.name}${displacesUserFiles(run, phase) ? " --confirm" : ""}`,
  };
}
