import { digestOf } from "../../../data/digest.ts";
import { shellWord } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import { APPROVALS_FILE } from "../../../runner/files.ts";
import { readProgram } from "../scan/files.ts";
import { legacyLanguageIn } from "../scan/lex.ts";
import type { Gate } from "./gate.ts";

/** A failure from which approval is the way on. */
export function unlessApproved(gate: Gate, id: string, subject: unknown, about: string): Problem[] {
  if (isAllowed(gate, id, subject, about)) return [];
  const message = `A person must approve ${about}.`;
  return [{ file: APPROVALS_FILE, path: [id], reason: "needs_approval", message, fix: approveCommand(id) }];
}

/** A failure that should be fixed, and that a person may override. */
export function unlessOverridden(gate: Gate, id: string, subject: unknown, about: string, problem: Problem): Problem[] {
  if (isAllowed(gate, id, subject, about)) return [];
  const message = `${problem.message} A person may override this, by approving ${shellWord(id)}.`;
  return [{ fix: gate.again, ...problem, message }];
}

/** As `unlessOverridden`, where the override leaves something unchecked. `gap` is the sentence that says what. */
export function unlessWaived(gate: Gate, id: string, subject: object, gap: string, problem: Problem): Problem[] {
  const about = `going on with this gap: ${gap.replace(/\.$/, "")}`;
  const problems = unlessOverridden(gate, id, { ...subject, not_checked: gap }, about, problem);
  if (problems.length === 0) gate.context.notChecked(gap);
  return problems;
}

export function approveCommand(id: string): string {
  return `approve ${shellWord(id)} --reason "<why>"`;
}

/** For the subject of an approval that speaks about these files. A comment or a blank line changes none. */
export function hashCode({ context }: Gate, files: string[]): Record<string, string | null> {
  const hashes = Object.entries(context.hashFiles(files));
  return Object.fromEntries(
    hashes.map(([file, hash]) => {
      const read = legacyLanguageIn(context.project, file) && readProgram(context.project, file);
      if (!read || "as" in read) return [file, hash];
      const lines = read.bare.split("\n").map((line) => line.trimEnd());
      return [file, digestOf(lines.filter(Boolean))];
    }),
  );
}

/** Lets a person allow exactly this. What they allowed goes into the evidence, and from there into the report. */
function isAllowed({ context, measurement }: Gate, id: string, subject: unknown, about: string): boolean {
  const approval = context.offerApproval(id, subject, about);
  if (approval) measurement.approvals.push({ id, about, reason: approval.reason, via: approval.via });
  return approval !== undefined;
}
