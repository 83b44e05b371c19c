import { InputError } from "../project/input-error.ts";
import { contentAt, contextFor } from "./context.ts";
import { digestOf, withFiles } from "./disk.ts";
import { messageOf, type Problem, REASONS } from "./failure.ts";
import { ancestors, outputs } from "./graph.ts";
import { toBytes } from "./json.ts";
import { APPROVALS_FILE, approvalOf, type Receipt, type Run, statusOf } from "./run.ts";
import { drift, held, lastKept, observe, watchesSources } from "./watch.ts";
import type { CheckContext, JournalEvent, Phase } from "./workflow.ts";

export interface ApprovalRequest {
  id: string;
  digest: string;
  description: string;
  command: boolean;
}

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
  let hasSources = watchesSources(run, phase) && !(isClaim && run.disk.matchSources(phase.sources).length === 0);
  const problems: Problem[] = [];
  const requests: ApprovalRequest[] = [];
  const sections = new Set<string>();
  const watched: string[][] = [];
  const globs: string[] = [];
  const commands: Promise<unknown>[] = [];
  const notes: string[] = [];
  const events: JournalEvent[] = [];
  const kept = new Map<string, Buffer>();
  const isApproved = ({ id, digest }: ApprovalRequest) => approvalOf(run, id, digest) !== undefined;
  const request = (wanted: ApprovalRequest, message: string) => {
    requests.push(wanted);
    const fix = `approve ${wanted.id} --reason "<why>"`;
    problems.push({ file: APPROVALS_FILE, path: [wanted.id], reason: "needs_approval", message, fix });
  };

  const requireCommands: CheckContext["requireCommands"] = async (id, subject, description) => {
    const wanted = { id, digest: digestOf(subject), description, command: true };
    const { isTrustedHere } = await import("./trust.ts");
    if (isApproved(wanted) && (run.trustCommands || isTrustedHere(run.dir, wanted.digest))) return true;
    request(
      wanted,
      isApproved(wanted)
        ? `The approval of ${description} was given elsewhere. Give it here, or in CI pass --trust-commands to verify.`
        : `A person must approve ${description}.`,
    );
    return false;
  };

  const runApproved: CheckContext["runApproved"] = async (id, argv, timeoutSeconds) => {
    if (!(await requireCommands(id, argv, `running ${JSON.stringify(argv)}`))) return undefined;
    const { runProgram } = await import("../exec/program.ts");
    const result = await runProgram(argv, run.project, timeoutSeconds);
    if (result.fault === undefined) return result;
    const message = `${JSON.stringify(argv)} ${result.fault}. Run it yourself to see why, and mend that.`;
    return void problems.push({ file: id, reason: "command_failed", message, fix: `check ${phase.name}` });
  };

  const context: CheckContext = {
    ...contextFor(run, phase, sections, isClaim ? [] : events),
    hasSources,
    isClaim,
    isRecheck,
    wasCompleted: statusOf(run, phase) === "completed",
    isVouchedFor() {
      const receipt = run.receipts.get(phase.name);
      return context.wasCompleted && receipt !== undefined && drift(run, phase, receipt).length === 0;
    },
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
      hasSources = false;
      context.hasSources = false;
    },
    withSources() {
      hasSources = watchesSources(run, phase);
      context.hasSources = hasSources;
      return hasSources;
    },
    watch(files, more = []) {
      watched.push(files);
      globs.push(...more);
    },
    handedOver: <T>(artifact: string) => contentAt(run, lastKept(run, ancestors(run.workflow, phase), artifact)) as T,
    requireApproval(id, subject, description) {
      const wanted = { id, digest: digestOf(subject), description, command: false };
      if (!isApproved(wanted)) request(wanted, `A person must approve ${description}.`);
      return isApproved(wanted);
    },
    offerApproval(id, subject, description) {
      const wanted = { id, digest: digestOf(subject), description, command: false };
      if (!isApproved(wanted)) requests.push(wanted);
      return approvalOf(run, id, wanted.digest);
    },
    requireCommands,
    runApproved(...args) {
      const running = runApproved(...args);
      commands.push(running);
      return running;
    },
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
      if (error instanceof InputError) problems.push(inputProblem(error));
      else
        problems.push({
          file: name,
          reason: "internal",
          message: `The check broke: ${messageOf(error)}.`,
          fix: `check ${phase.name}`,
        });
    }
  }
  if (problems.length > 0) for (const name of held(phase)) kept.delete(name);
  const receipt = observe({ ...run, disk: withFiles(run.disk, kept) }, phase, sections, watched.flat(), globs);
  return { problems, requests, hasSources, receipt, notes, events, kept };
}

export function inputProblem(error: InputError): Problem {
  return { file: error.file ?? ".", message: error.withLine(), fix: error.remedy };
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
