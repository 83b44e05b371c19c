import { distinct } from "../data/lists.ts";
import { InputError } from "../project/input-error.ts";
import { type ApprovalRequest, consentFor, lapseOf } from "./consent.ts";
import { contentAt, contextFor } from "./context.ts";
import { differences } from "./differences.ts";
import { withFiles } from "./disk.ts";
import { inputProblem, messageOf, type Problem, REASONS } from "./failure.ts";
import { ancestors, hasSources, held, outputs } from "./graph.ts";
import { toBytes } from "./json.ts";
import { lastKept, receiptOf } from "./phases.ts";
import { hashesOf, observe } from "./receipts.ts";
import type { Receipt, Run } from "./run.ts";
import type { CheckContext, JournalEvent, Phase } from "./workflow.ts";

export interface CheckMode {
  /** What the checks keep and journal may be saved. */
  maySave: boolean;
  withholdsCommands?: boolean;
  /** The folder of the original code, where the caller knows it. */
  original?: string;
}

interface CheckResults {
  problems: Problem[];
  requests: ApprovalRequest[];
  sawProject: boolean;
  receipt: Receipt;
  notes: string[];
  events: JournalEvent[];
  kept: Map<string, Buffer>;
}

/** Runs every named check. One that throws, returns nothing or never ends is a failure, not a pass. */
export async function runChecks(run: Run, phase: Phase, mode: CheckMode): Promise<CheckResults> {
  const problems: Problem[] = [];
  const { methods, requests, granted, commands } = consentFor(run, phase, problems, mode.withholdsCommands === true);
  const read = { sections: new Set<string>(), files: new Set<string>(), globs: [] as string[] };
  const notes: string[] = [];
  const notChecked: string[] = [];
  const events: JournalEvent[] = [];
  const kept = new Map<string, Buffer>();
  let sawProject = false;
  let recomputed: Promise<Record<string, unknown>> | undefined;
  const base = contextFor(run, phase, read.sections, mode.maySave ? events : []);
  const context: CheckContext = {
    ...base,
    ...methods,
    get project() {
      sawProject = true;
      return run.project;
    },
    original: async () => mode.original ?? base.original(),
    hasSources: hasSources(phase),
    isPreview: run.isPreview === true,
    isApproving: run.sought !== undefined,
    defer: run.defer,
    note: (text) => void notes.push(text),
    notChecked: (text) => void notChecked.push(text),
    notCheckedBy: (name) =>
      run.workflow.phases.flatMap((each) => (each.name === name && receiptOf(run, each)?.not_checked) || []),
    recompute() {
      recomputed ??= Promise.resolve(run.workflow.code.steps?.[phase.step ?? ""]?.(context) ?? {});
      return recomputed;
    },
    compareWithStep: async (artifact, ignored = []) =>
      differences(artifact, context.readIfThere(artifact), (await context.recompute())[artifact], ignored),
    keep(name, content) {
      const isOthers = run.workflow.phases.flatMap(outputs).includes(name) && !held(phase).includes(name);
      if (isOthers || /^\.|\/\.\./.test(name)) throw new Error(`${name} is not a file that ${phase.name} may write`);
      if (mode.maySave) kept.set(name, toBytes(content));
    },
    watch(files, globs = []) {
      for (const file of files) read.files.add(file);
      read.globs.push(...globs);
    },
    hashFiles(files) {
      context.watch(files);
      sawProject = true;
      return hashesOf(files, run.disk.sourceHash);
    },
    handedOver: <T>(artifact: string) => contentAt(run, lastKept(run, ancestors(run.workflow, phase), artifact)) as T,
  };

  // Hashed before the checks as well as after, so that a change during a long check is seen at the commit.
  observe(run, phase, read);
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
  const unlisted = distinct(notChecked).filter((text) => !granted.some((approval) => lists(approval, text)));
  if (phase.name === run.workflow.code.finalPhase && problems.length === 0 && unlisted.length > 0) {
    const entries = unlisted.map((text) => text.replace(/\.$/, "")).join("; ");
    context.requireApproval("not-checked", unlisted, `finishing although this was not checked: ${entries}`);
  }

  if (problems.length > 0) for (const name of held(phase)) kept.delete(name);
  const receipt: Receipt = {
    ...observe({ ...run, disk: withFiles(run.disk, kept) }, phase, read),
    not_checked: notChecked.length > 0 ? distinct(notChecked) : undefined,
    approvals: granted.length > 0 ? Object.fromEntries(granted.map(({ id, digest }) => [id, digest])) : undefined,
  };
  const asked = new Map(requests.map((request) => [request.id, request]));
  const withLapse = (problem: Problem): Problem => {
    const request = problem.reason === "needs_approval" && asked.get(String(problem.path?.[0]));
    return request ? { ...problem, message: lapseOf(run, request) + problem.message } : problem;
  };
  sawProject ||= [...granted, ...requests].some(({ command }) => command);
  return { problems: problems.map(withLapse), requests, sawProject, receipt, notes, events, kept };
}

/** A description is a clause, in which a sentence loses its full stop. */
function lists({ subject, description }: ApprovalRequest, text: string): boolean {
  const entry = text.replace(/\.$/, "");
  return description.includes(entry) && JSON.stringify(subject ?? null).includes(JSON.stringify(entry).slice(1, -1));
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
