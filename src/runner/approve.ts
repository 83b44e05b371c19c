import { toJson } from "../data/json.ts";
import { commit } from "./commit.ts";
import type { ApprovalRequest } from "./consent.ts";
import { UnaskedApproval, UsageError } from "./failure.ts";
import { APPROVALS_FILE } from "./files.ts";
import { judge, type Verdict } from "./gate.ts";
import { PROSE } from "./json.ts";
import { type Run, statusOf } from "./run.ts";
import { timestamp } from "./status.ts";
import { termsOf } from "./terms.ts";
import { trustHere } from "./trust.ts";
import type { Approval } from "./workflow.ts";

/** Records consent to what a gate is asking for now. The digest comes from the gate, never from the caller. */
export async function approve(
  run: Run,
  given: Pick<Approval, "id" | "reason" | "via">,
): Promise<Approval & { description: string }> {
  if (!PROSE.test(given.reason)) throw new UsageError("An approval needs a real --reason.");
  if (given.via !== "terminal" && run.workflow.code.terminalOnly?.(run.choices))
    throw new UsageError("This run is strict: it takes only approvals that a person types at a terminal.");
  const seen: ApprovalRequest[] = [];
  let inHand: Verdict | undefined;
  const completed = run.workflow.phases.filter((phase) => statusOf(run, phase) === "completed");
  // The work in hand comes first: a completed phase may have to run its commands before it asks for anything.
  for (const phase of [...run.workflow.phases.filter((other) => !completed.includes(other)), ...completed.reverse()]) {
    const verdict = await judge({ ...run, sought: { id: given.id } }, phase, "always");
    seen.push(...verdict.requests);
    if (verdict.failures.length > 0 && (!inHand || statusOf(run, phase) === "in_progress")) inHand = verdict;
    const request = seen.find(({ id }) => id === given.id);
    if (!request) continue;
    const approval = { ...given, digest: request.digest, timestamp: timestamp() };
    const terms = termsOf(request.subject, request.description);
    const files = new Map([[APPROVALS_FILE, toJson({ approvals: [...run.approvals, { ...approval, terms }] })]]);
    commit(run, { event: { event: "approval", phase: phase.name, ...approval }, files });
    if (request.command) trustHere(run.dir, request.digest);
    return { ...approval, description: request.description };
  }
  const waiting = [...new Set(seen.map(({ id }) => id))].join(", ");
  const message = `No gate is asking for "${given.id}". ${waiting ? `Waiting for approval: ${waiting}.` : "Nothing is waiting for approval."}`;
  const failures = inHand?.failures.filter(({ reason }) => reason !== "needs_approval") ?? [];
  if (!inHand || failures.length === 0) throw new UsageError(message);
  throw new UnaskedApproval(`${message} The ${inHand.phase.name} gate fails first.`, inHand.phase.name, failures);
}
