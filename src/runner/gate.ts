import { written } from "./artifacts.ts";
import { addCompleted, type Recheck } from "./completed.ts";
import { withFiles } from "./disk.ts";
import { ancestors, changesProject } from "./graph.ts";
import { addProblems, emptyJudgment, type Judgment } from "./judgment.ts";
import { isSkipped, newestCompleted, receiptOf, startedDependants } from "./phases.ts";
import { drift, sourceDrift } from "./receipts.ts";
import { isInner, keepingEdits, redoCommand, reentry } from "./reentry.ts";
import { type Run, statusOf } from "./run.ts";
import { validate } from "./validate.ts";
import type { Phase } from "./workflow.ts";

export interface Verdict extends Judgment {
  phase: Phase;
  artifacts: string[];
  /** An open phase is revising this one. */
  inner: boolean;
  skipped: boolean;
}

/** The gate of one phase. It changes nothing. `recheck` says when a pass that still matches its receipt is checked. */
export async function judge(run: Run, phase: Phase, recheck: Recheck = "other-version"): Promise<Verdict> {
  const judgment = await prerequisites(run, phase);
  if (isSkipped(run, phase)) return verdictOf(run, phase, judgment);
  const receipt = receiptOf(run, phase);
  if (receipt ? drift(run, phase, receipt).length > 0 : statusOf(run, phase) !== "completed") {
    judgment.failures.push(...reentry(run, phase));
    const original = changesProject(run.workflow, phase) || phase.sources.length === 0 ? undefined : run.project;
    const { problems } = await validate(run, phase, judgment, { maySave: true, original });
    addProblems(judgment, run, keepingEdits(run, phase, problems), redoCommand(run, phase));
  } else {
    // A later phase has taken the sources over, so the receipt matches although the code is not what passed.
    const isEdited =
      recheck === "other-version" &&
      receipt !== undefined &&
      changesProject(run.workflow, phase) &&
      sourceDrift(run, phase, receipt).length > 0;
    const isCheckedAgain =
      (isInner(run, phase) && recheck !== "resuming") || (isEdited && phase === newestCompleted(run));
    await addCompleted(run, phase, judgment, isCheckedAgain ? "always" : recheck);
    if (isEdited && !isCheckedAgain)
      judgment.notes.push(
        `This is the earlier result of ${phase.name}, and the code has changed since. To check today's code, run: ${run.command("verify")}`,
      );
    // With no receipt to compare, the sign that a phase was redone is that later work no longer follows from it.
    if (!receipt && judgment.failures.length === 0 && !(await laterWorkHolds(run, phase)))
      judgment.failures.push(...reentry(run, phase));
  }
  return verdictOf(run, phase, judgment);
}

/** Whether all that the phase needs is completed and fresh. */
export async function prerequisites(run: Run, phase: Phase): Promise<Judgment> {
  const judgment = emptyJudgment();
  for (const earlier of ancestors(run.workflow, phase))
    await addCompleted(run, earlier, judgment, run.isPreview ? "never" : "resuming");
  return { ...judgment, notChecked: [] };
}

export function verdictOf(run: Run, phase: Phase, judgment: Judgment): Verdict {
  return {
    ...judgment,
    phase,
    artifacts: written({ ...run, disk: withFiles(run.disk, judgment.kept) }, phase),
    inner: isInner(run, phase),
    skipped: isSkipped(run, phase),
  };
}

async function laterWorkHolds(run: Run, phase: Phase): Promise<boolean> {
  const judgment = emptyJudgment();
  const completed = startedDependants(run, phase).filter((later) => statusOf(run, later) === "completed");
  for (const later of completed) await addCompleted(run, later, judgment, "never");
  return judgment.failures.length === 0;
}
