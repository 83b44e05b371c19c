import { digestOf } from "../data/digest.ts";
import { written } from "./artifacts.ts";
import { addCompleted } from "./completed.ts";
import { Refusal } from "./failure.ts";
import { judge, type Verdict } from "./gate.ts";
import { emptyJudgment } from "./judgment.ts";
import { isSkipped, receiptOf } from "./phases.ts";
import { drift } from "./receipts.ts";
import { displacesUserFiles, isEditable, reentry } from "./reentry.ts";
import { openRun, type Run, statusOf, type Target } from "./run.ts";
import { begin, done, saveChoices, skip, step } from "./transitions.ts";
import type { Choices, Phase, Question } from "./workflow.ts";

export interface Drive {
  choices: Choices;
  until?: Phase;
  confirm: boolean;
  onVerdict(verdict: Verdict & { card?: string }): void;
  onNotes(notes: string[]): void;
  /** Present when a person is there to answer. Gives the choices with the answers in them. */
  ask?(questions: Question[], choices: Choices): Promise<Choices>;
}

export type Stop =
  | { kind: "finished" }
  | { kind: "failed"; phase: Phase }
  | { kind: "waiting"; phase: Phase; questions: Question[]; verdict?: Verdict };

/** Does and gates each phase in turn, until one needs a person or an agent. The caller holds the lock. */
export async function drive(target: Target, plan: Drive): Promise<Stop> {
  let stop: Stop = { kind: "finished" };
  for (const phase of target.workflow.phases) {
    stop = (await advance(target, phase, plan)) ?? stop;
    if (stop.kind !== "finished" || phase === plan.until) break;
  }
  if (stop.kind !== "failed") saveChoices(openRun(target), plan.choices);
  return stop;
}

async function advance(target: Target, phase: Phase, plan: Drive): Promise<Stop | undefined> {
  let run = openRun(target);
  if (isSkipped(run, phase)) return undefined;
  if (statusOf(run, phase) === "pending") {
    const usual = !phase.optional ? "do" : plan.choices.defaults ? "skip" : "ask";
    const wanted = run.workflow.code.intent?.(phase, plan.choices) ?? usual;
    const intent = wanted === "stop" && phase === plan.until ? "do" : wanted;
    if (intent === "skip") plan.onNotes((await skip(run, phase)).notes);
    if (intent === "ask") return { kind: "waiting", phase, questions: [] };
    if (intent !== "do") return undefined;
  }

  let verdict = await existingWork(run, phase, plan.choices);
  if (!verdict || isOutdated(verdict)) {
    const confirm = plan.confirm || (verdict !== undefined && !displacesUserFiles(run, phase));
    const obstacles = reentry(run, phase);
    if (obstacles.length > 0 && !confirm)
      throw new Refusal([...(await staleness({ ...run, choices: plan.choices }, phase)), ...obstacles], phase.name);
    if (verdict)
      plan.onNotes([`Today's checks refuse the earlier pass of ${phase.name}, so it is redone with your choices.`]);
    if (!phase.step) plan.onNotes((await begin(run, phase, confirm)).notes);
    while (phase.step) {
      const { notes, questions = [] } = await step(openRun(target), phase, plan.choices, { confirm });
      plan.onNotes(notes);
      if (questions.length === 0) break;
      if (!plan.ask) return { kind: "waiting", phase, questions };
      // One at a time: the next turn saves the answer, and it may settle the others.
      plan.choices = await plan.ask(questions.slice(0, 1), plan.choices);
    }
    run = openRun(target);
    verdict = await judge({ ...run, choices: plan.choices }, phase);
  }

  // Work that nobody has done yet, and consent that nobody has given yet, are not faults.
  const awaited = verdict.failures.every(
    ({ reason, pointer }) => reason === "needs_approval" || (reason === "missing" && pointer === ""),
  );
  if (verdict.failures.length > 0 && awaited) return { kind: "waiting", phase, questions: [], verdict };
  plan.onVerdict(await done(run, phase, verdict));
  return verdict.failures.length > 0 ? { kind: "failed", phase } : undefined;
}

/** The verdict on what is already there, where running the step again would only undo an agent's tailoring. */
async function existingWork(saved: Run, phase: Phase, choices: Choices): Promise<Verdict | undefined> {
  const run = { ...saved, choices };
  const receipt = receiptOf(run, phase);
  if (receipt && drift(run, phase, receipt).some(({ part }) => part !== "outputs")) return undefined;
  if (statusOf(run, phase) === "pending" || (phase.step && written(run, phase).length === 0 && !receipt))
    return undefined;
  const verdict = await judge(run, phase, "resuming");
  if (isOutdated(verdict)) return verdict;
  const sections = Object.keys(verdict.earned.get(phase)?.choices ?? {});
  if (sections.some((section) => digestOf(choices[section]) !== digestOf(saved.choices[section]))) return undefined;
  if (!phase.step && statusOf(run, phase) === "in_progress") return verdict;
  if (verdict.failures.some(({ file }) => isEditable(run, phase, file))) return verdict;
  return verdict.failures.every(({ reason }) => reason === "needs_approval") ? verdict : undefined;
}

function isOutdated({ failures }: Verdict): boolean {
  return failures.some(({ reason }) => reason === "outdated");
}

async function staleness(run: Run, phase: Phase): Promise<Verdict["failures"]> {
  const judgment = emptyJudgment();
  if (statusOf(run, phase) === "completed") await addCompleted(run, phase, judgment, "resuming");
  return judgment.failures;
}
