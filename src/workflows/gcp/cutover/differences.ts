import { entryIn } from "../../../data/values.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { CUTOVER_PLAN, type CutoverChoices } from "../artifacts.ts";

/** `id` is what `--set accept_difference@ID=REASON` takes. */
export interface Difference {
  id: string;
  text: string;
  /** What to do about it, which an approval leaves out. */
  advice?: string;
  /** Of both sides, so that an approval covers this difference and no later one. */
  digests?: unknown;
}

/** A difference with a reason needs a person's approval, and any other fails. */
export function unaccepted(context: CheckContext, approval: string, differences: Difference[]): Problem[] {
  const reasons = context.choice<CutoverChoices>("cutover")?.accept_difference ?? {};
  const accepted = differences
    .map(({ id, text, digests }) => ({ id, text, digests, reason: entryIn(reasons, id) }))
    .filter(({ reason }) => reason);
  const listed = accepted.map(({ text, reason }) => `${text} (${reason})`).join("; ");
  if (accepted.length > 0) context.requireApproval(approval, accepted, `finishing with these differences: ${listed}`);
  return differences
    .filter(({ id }) => !entryIn(reasons, id))
    .map(({ id, text, advice }) => ({
      file: CUTOVER_PLAN,
      reason: "changed",
      message: `${advice ? `${text} ${advice}` : text} If the difference is meant, record why with accept_difference@${id}.`,
      fix: "done cutover",
    }));
}
