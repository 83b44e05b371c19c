import { InputError } from "../project/input-error.ts";
import { contextFor } from "./context.ts";
import { inputProblem, Refusal } from "./failure.ts";
import { owns } from "./graph.ts";
import { toBytes } from "./json.ts";
import { failureIn, type Run } from "./run.ts";
import type { JournalEvent, Phase, Question } from "./workflow.ts";

/** Each artifact's new content. Undefined says that the step no longer makes it. */
export type Made = Map<string, Buffer | undefined>;

/** Calls the phase's step, unless it has open questions. It writes nothing. */
export async function runStep(
  run: Run,
  phase: Phase,
  sectionsRead?: Set<string>,
  events?: JournalEvent[],
): Promise<{ questions: Question[]; files: Made }> {
  const { questions: ask, steps } = run.workflow.code;
  const context = contextFor(run, phase, sectionsRead, events);
  try {
    const questions = (await ask?.(context)) ?? [];
    const results = (questions.length === 0 && phase.step && (await steps?.[phase.step]?.(context))) || {};
    const stray = Object.keys(results).find((name) => !owns(phase, name));
    if (stray !== undefined) throw new Error(`The step wrote ${stray}, which ${phase.name} does not own.`);
    return { questions, files: made(results) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Refusal([failureIn(run, inputProblem(error), `step ${phase.name}`)], phase.name);
  }
}

export function made(results: Record<string, unknown>): Made {
  return new Map(Object.entries(results).map(([name, value]) => [name, value === undefined ? value : toBytes(value)]));
}
