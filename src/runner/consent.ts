import { digestOf } from "../data/digest.ts";
import { STATUS_FILE } from "../project/walk.ts";
import { shellWord } from "../report/text.ts";
import type { Problem } from "./failure.ts";
import { APPROVALS_FILE } from "./files.ts";
import { receiptOf } from "./phases.ts";
import { approvalOf, type Run, statusOf } from "./run.ts";
import { describeChanges, termsOf } from "./terms.ts";
import type { CheckContext, Phase } from "./workflow.ts";

export interface ApprovalRequest {
  id: string;
  subject: unknown;
  digest: string;
  description: string;
  command: boolean;
}

interface Consent {
  methods: Pick<CheckContext, "requireApproval" | "offerApproval" | "requireCommands" | "runApproved">;
  /** What a person could approve now, and what one has. */
  requests: ApprovalRequest[];
  granted: ApprovalRequest[];
  /** The programs that were started, whether or not their check waited for them. */
  commands: Promise<unknown>[];
}

/** The ways in which a phase's checks ask for a person's consent. What is refused or fails is added to `problems`. */
export function consentFor(run: Run, phase: Phase, problems: Problem[], withholdsCommands: boolean): Consent {
  const requests: ApprovalRequest[] = [];
  const granted: ApprovalRequest[] = [];
  const commands: Promise<unknown>[] = [];
  const refuse = (id: string, message: string): false => {
    const fix = `approve ${shellWord(id)} --reason "<why>"`;
    problems.push({ file: APPROVALS_FILE, path: [id], reason: "needs_approval", message, fix });
    return false;
  };

  const noteAsked = (id: string) => {
    if (run.sought?.id === id) run.sought.isAsked = true;
  };

  const offerApproval: CheckContext["offerApproval"] = (id, subject, description) => {
    const request = { id, subject, digest: digestOf(subject), description, command: false };
    const given = approvalOf(run, id, request.digest);
    (given ? granted : requests).push(request);
    if (!given) noteAsked(id);
    return given;
  };

  const requireApproval: CheckContext["requireApproval"] = (id, subject, description) =>
    offerApproval(id, subject, description) !== undefined || refuse(id, `A person must approve ${description}.`);

  const requireCommands: CheckContext["requireCommands"] = async (id, subject, description) => {
    const request = { id, subject, digest: digestOf(subject), description, command: true };
    const given = approvalOf(run, id, request.digest);
    const { isTrustedHere } = await import("./trust.ts");
    if (given && (withholdsCommands || run.trustCommands || isTrustedHere(run.dir, request.digest))) {
      granted.push(request);
      if (run.isPreview && statusOf(run, phase) === "completed" && !receiptOf(run, phase)) {
        const message = `The ${phase.name} phase has no receipt, and only its gate runs the commands that earn one.`;
        problems.push({ file: STATUS_FILE, path: ["phases", phase.name], message, fix: `done ${phase.name}` });
      }
      return !withholdsCommands && !run.isPreview && !run.sought?.isAsked;
    }
    requests.push(request);
    noteAsked(id);
    return refuse(
      id,
      given
        ? `The approval of ${description} was given elsewhere. Give it here, or in CI pass --trust-commands to verify.`
        : `A person must approve ${description}.`,
    );
  };

  const start: CheckContext["runApproved"] = async (id, argv, timeoutSeconds) => {
    if (!(await requireCommands(id, argv, `running ${JSON.stringify(argv)}`))) return undefined;
    const { runProgram } = await import("../exec/program.ts");
    const result = await runProgram(argv, run.project, timeoutSeconds);
    if (result.fault === undefined) return result;
    const message = `${JSON.stringify(argv)} ${result.fault}. Run it yourself to see why, and fix that.`;
    return void problems.push({ file: id, reason: "command_failed", message, fix: `check ${phase.name}` });
  };

  const runApproved: CheckContext["runApproved"] = (...args) => {
    const running = start(...args);
    commands.push(running);
    return running;
  };

  return { methods: { requireApproval, offerApproval, requireCommands, runApproved }, requests, granted, commands };
}

/** What has changed since the last approval of this id, as a sentence and a space. Empty if there was none. */
export function lapseOf(run: Run, { id, digest, subject, description }: ApprovalRequest): string {
  const last = run.approvals.findLast((given) => given.id === id);
  if (!last || last.digest === digest) return "";
  const changes = last.terms && describeChanges(last.terms, termsOf(subject, description));
  return `The earlier approval has lapsed${changes ? `: ${changes}` : ""}. `;
}
