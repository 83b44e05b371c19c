import type { Generation } from "../../../../generated/gcp/generation-infra.ts";
import { InputError } from "../../../../project/input-error.ts";
import { plain } from "../../../../report/text.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext, Context } from "../../../../runner/workflow.ts";
import { missingLinks } from "../../../../targets/aws/terraform/checks/links.ts";
import type { ParsedRoot } from "../../../../targets/aws/terraform/checks/root.ts";
import { DESIGN, GENERATION_INDEX, GUIDE } from "../../artifacts.ts";
import { awsDesignOf } from "../../design/artifact.ts";
import { faultsIn } from "./read.ts";

export async function linksAreBuiltOrNamed(context: CheckContext): Promise<Problem[]> {
  if (!context.has(DESIGN)) return [];
  return faultsIn(context, "terraform", (root) => (root instanceof InputError ? [] : lostLinks(context, root)));
}

/** The design's links that neither the Terraform makes nor the run's guide names. */
export function lostLinks(context: Context, root: ParsedRoot): Problem[] {
  const { built } = context.read<Generation>(GENERATION_INDEX);
  const addresses = new Map(built.map(({ subject, address }) => [subject, address]));
  const unescaped = (text: string) => text.replaceAll("\\", "");
  const guide = unescaped(context.read<string>(GUIDE));
  return missingLinks(awsDesignOf(context), root, addresses)
    .filter(({ sentence }) => !guide.includes(unescaped(plain(`${sentence},`))))
    .map(({ sentence }) => ({
      file: root.folder,
      message: `${sentence}, and the Terraform does not connect them. Restore the reference, policy or rules, or add a task to the run's ${GUIDE} that starts with the same words and the comma.`,
    }));
}
