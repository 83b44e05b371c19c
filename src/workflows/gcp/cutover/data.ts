import type { ComparedCopy } from "../../../generated/gcp/cutover-results.ts";
import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { counted, listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { GENERATION_INDEX, GUIDE } from "../artifacts.ts";
import { verifiedMoves, workingFolder } from "../generate/records.ts";
import { type Difference, unaccepted } from "./differences.ts";

/**
 * Holds every store, secret and image that the scripts move to what their last comparison recorded. An image whose
 * code was ported must not be GCP's.
 */
export function compareData(
  context: CheckContext,
  ported: Map<string, string | undefined>,
): { problems: Problem[]; copies: ComparedCopy[] } {
  const index = context.readIfThere<Generation>(GENERATION_INDEX);
  if (!index?.moves) {
    context.notChecked("Data, since this run has no scripts that record a comparison.");
    return { problems: [], copies: [] };
  }
  const copies = verifiedMoves(context.runDir, index).map(({ kind, name, verdict, source, target, checked_at }) => ({
    ...{ id: `${kind}:${name}`, verdict, source, target, checked_at },
  }));
  const folder = relativePath(context.project, workingFolder(context.runDir));
  const compare = `Run scripts/08-verify.sh in ${folder}, or bring its records/ there from the machine on which it ran.`;
  const portedBy = new Map([...ported].map(([workload, image]) => [`image:${image}`, workload]));
  const unseen = [...ported].filter(([, image]) => !copies.some(({ id }) => id === `image:${image}`));
  if (unseen.length > 0)
    context.notChecked(`That AWS runs the ported code of ${listed(unseen.map(([workload]) => workload))}.`);
  const differences = copies.flatMap(({ id, verdict, source, target }): Difference[] => {
    const workload = portedBy.get(id);
    if (workload && verdict === "rebuilt") return [];
    if (workload && verdict !== "unchecked") {
      const text = `The code of ${workload} was ported, and AWS runs no new build of ${id}.`;
      const advice = `Build it with scripts/build-images.sh, or push your own build to ECR and put its digest in terraform/images.auto.tfvars.json. Then apply. ${compare}`;
      return [{ id, text, advice, digests: { source, target } }];
    }
    if (verdict === "same") return [];
    if (verdict === "unchecked") return [{ id, text: `${id} has not been compared.`, advice: compare }];
    return [
      {
        id,
        text: `${id} differs between GCP and AWS.`,
        advice: `Copy it again. ${compare}`,
        digests: { source, target },
      },
    ];
  });
  const [oldest] = copies.flatMap(({ checked_at }) => checked_at ?? []).sort();
  if (oldest) context.notChecked(`What has changed on GCP since the comparison of ${oldest}.`);
  if (index.by_hand.length > 0)
    context.notChecked(`The ${counted(index.by_hand.length, "task")} that ${GUIDE} leaves to do by hand.`);
  if (copies.length > 0)
    context.note(`${copies.length - differences.length} of ${counted(copies.length, "copy", "copies")} agree.`);
  return { problems: unaccepted(context, "cutover-data", differences), copies };
}
