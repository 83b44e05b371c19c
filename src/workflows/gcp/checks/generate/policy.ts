import { InputError } from "../../../../project/input-error.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { policyViolations } from "../../../../targets/aws/terraform/checks/policy.ts";
import { TERRAFORM_FOLDER } from "../../artifacts.ts";
import { openPortsIn } from "../../generate/open-ports.ts";
import { despiteSourceText } from "../../generate/setting-texts.ts";
import { faultsIn } from "./read.ts";

export async function followsPolicy(context: CheckContext): Promise<Problem[]> {
  if (!context.has(TERRAFORM_FOLDER)) return [];
  // A person who has a place for the state already may take the bootstrap away.
  const hasBootstrap = context.read<string[]>(TERRAFORM_FOLDER).some((file) => file.startsWith("bootstrap/"));
  const faults = (root: string) =>
    despiteSourceText(context, (source) =>
      faultsIn(context, root, (parsed) =>
        parsed instanceof InputError
          ? [{ file: parsed.file ?? TERRAFORM_FOLDER, message: parsed.withLine() }]
          : policyViolations(parsed, source, openPortsIn(context, parsed)),
      ),
    );
  return [...(await faults("terraform")), ...(hasBootstrap ? await faults("terraform/bootstrap") : [])];
}
