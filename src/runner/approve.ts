import { toJson } from "../data/json.ts";
import { commit } from "./commit.ts";
import type { ApprovalRequest } from "./consent.ts";
import { UsageError } from "./failure.ts";
import { judge } from "./gate.ts";
import { PROSE } from "./json.ts";
import { APPROVALS_FILE, type Run } from "./run.ts";
import { timestamp } from "./status.ts";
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
  for (const phase of run.workflow.phases) {
    seen.push(...(await judge(run, phase, true)).requests);
    const request = seen.find(({ id }) => id === given.id);
    if (!request) continue;
    const approval = { ...given, digest: request.digest, timestamp: timestamp() };
    const files = new Map([[APPROVALS_FILE, toJson({ approvals: [...run.approvals, approval] })]]);
    commit(run, { event: { event: "approval", phase: phase.name, ...approval }, files });
    if (request.command) trustHere(run.dir, request.digest);
    return { ...approval, description: request.description };
  }
  const waiting = [...new Set(seen.map(({ id }) => id))].join(", ");
  throw new UsageError(
    `No gate is asking for "${given.id}". ${waiting ? `Waiting for approval: ${waiting}.` : "Nothing is waiting for approval."}`,
  );
}
