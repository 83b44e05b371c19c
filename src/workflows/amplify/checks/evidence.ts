import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import type { Confirmation } from "../confirmations.ts";

const SHOWN_FILES = 5;

/** What the checkout says now. Undefined when another branch is checked out, which says nothing either way. */
type Inspect = () => Promise<Problem[] | undefined>;

/**
 * Asks for a confirmation, but only while the evidence is sound and matches the checkout. The confirmation covers that
 * evidence, so once it is given, the gate can do without the checkout, and a change of branch makes nothing stale.
 */
export async function confirmEvidence(
  context: CheckContext,
  { id, subject, description }: Confirmation,
  { faults, inspect, elsewhere }: { faults: Problem[]; inspect: Inspect; elsewhere: Problem },
): Promise<Problem[]> {
  const differences = context.hasSources || !context.approval(id, subject) ? await inspect() : undefined;
  // Faults in evidence that is out of date may have been mended already.
  if (differences?.length) return differences;
  if (faults.length > 0) return faults;
  if (differences) context.requireApproval(id, subject, description);
  else if (context.approval(id, subject)) context.withoutSources();
  else return [elsewhere];
  return [];
}

export function outOfDate(context: CheckContext): Problem {
  const message = "The checkout has changed since this was recorded.";
  return { file: `${context.phase}.json`, reason: "stale", message };
}

export function checkoutFaults(
  context: CheckContext,
  checkout: { branch: string | null; uncommitted: string[] },
  why: string,
): Problem[] {
  const { branch, uncommitted } = checkout;
  const file = `${context.phase}.json`;
  const path = (key: string) => (context.phase === "lock" ? [key] : ["code", key]);
  if (branch === null)
    return [
      {
        file,
        path: path("branch"),
        message:
          "The project is not on a branch of a git repository, and the migration needs one for Gen1 and one for Gen2. Check one out.",
      },
    ];
  const message = `${why} Commit or discard the changes to ${listed(uncommitted, SHOWN_FILES)}.`;
  return uncommitted.length > 0 ? [{ file, path: path("uncommitted"), message }] : [];
}
