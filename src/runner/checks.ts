import { InputError } from "../project/input-error.ts";
import { type ApprovalRequest, consentFor } from "./consent.ts";
import { contentAt, contextFor } from "./context.ts";
import { withFiles } from "./disk.ts";
import { inputProblem, messageOf, type Problem, REASONS } from "./failure.ts";
import { ancestors, held, outputs } from "./graph.ts";
import { toBytes } from "./json.ts";
import { type Receipt, type Run, statusOf } from "./run.ts";
import { lastKept, observe, vouchingReceipt, watchesSources } from "./watch.ts";
import type { CheckContext, JournalEvent, Phase } from "./workflow.ts";

export interface Checked {
  problems: Problem[];
  requests: ApprovalRequest[];
  hasSources: boolean;
  receipt: Receipt;
  notes: string[];
  events: JournalEvent[];
  kept: Map<string, Buffer>;
}

/** Runs every named check. One that throws, returns nothing or never ends is a failure, not a pass. */
export async function runChecks(run: Run, phase: Phase, isClaim: boolean, isRecheck: boolean): Promise<Checked> {
  const problems: Problem[] = [];
  const { verbs, requests, commands } = consentFor(run, phase, problems);
  const sections = new Set<string>();
  const watched: string[][] = [];
  const globs: string[] = [];
  const notes: string[] = [];
  const events: JournalEvent[] = [];
  const kept = new Map<string, Buffer>();
  const context: CheckContext = {
    ...contextFor(run, phase, sections, isClaim ? [] : events),
    ...verbs,
    hasSources: watchesSources(run, phase) && !(isClaim && run.disk.matchSources(phase.sources).length === 0),
    isClaim,
    isRecheck,
    wasCompleted: statusOf(run, phase) === "completed",
    isVouchedFor: () => vouchingReceipt(run, phase) !== undefined,
    mayLackProject: isClaim && run.projectAssumed,
    isGlance: run.isGlance === true,
    note: (text) => void notes.push(text),
    keep(name, content) {
      const isOthers = run.workflow.phases.flatMap(outputs).includes(name) && !held(phase).includes(name);
      if (isOthers || /^\.|\/\.\./.test(name)) throw new Error(`${name} is not a file that ${phase.name} may write`);
      // A claim is judged as it lies: later receipts may already vouch for its files.
      if (!isClaim) kept.set(name, toBytes(content));
    },
    withoutSources() {
      context.hasSources = false;
    },
    withSources() {
      context.hasSources = watchesSources(run, phase);
      return context.hasSources;
    },
    watch(files, more = []) {
      watched.push(files);
      globs.push(...more);
    },
    handedOver: <T>(artifact: string) => contentAt(run, lastKept(run, ancestors(run.workflow, phase), artifact)) as T,
  };

  // Hashed before the checks as well as after, so that a change during a long check is seen at the commit.
  observe(run, phase, [], []);
  for (const name of phase.checks) {
    try {
      const found = await unlessStuck(Promise.resolve(run.workflow.code.checks?.[name]?.(context)));
      await Promise.all(commands);
      if (!Array.isArray(found) || !found.every(isProblem)) throw new Error("it did not return a list of problems");
      for (const problem of found) problems.push(problem);
    } catch (error) {
      const broke: Problem = { file: name, reason: "internal", message: `The check broke: ${messageOf(error)}.` };
      problems.push(error instanceof InputError ? inputProblem(error) : { ...broke, fix: `check ${phase.name}` });
    }
  }
  if (problems.length > 0) for (const name of held(phase)) kept.delete(name);
  const receipt = observe({ ...run, disk: withFiles(run.disk, kept) }, phase, sections, watched.flat(), globs);
  return { problems, requests, hasSources: context.hasSources, receipt, notes, events, kept };
}

function isProblem({ file, message, reason = "invalid" }: Problem): boolean {
  return typeof file === "string" && typeof message === "string" && REASONS.includes(reason);
}

/** Node exits in silence when all that is left is a promise that nothing will settle. */
function unlessStuck<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error("it never finished"));
    process.once("beforeExit", giveUp);
    work.then(resolve, reject).finally(() => process.off("beforeExit", giveUp));
  });
}
