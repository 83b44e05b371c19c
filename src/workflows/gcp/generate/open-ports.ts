import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import type { Context } from "../../../runner/workflow.ts";
import { withTerraform } from "../../../targets/aws/terraform/build.ts";
import { blockOf, locateItems } from "../../../targets/aws/terraform/checks/design.ts";
import type { OpenPorts } from "../../../targets/aws/terraform/checks/exposure.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { indexDesign } from "../../../targets/aws/terraform/stack/design-index.ts";
import { openPortsOf } from "../../../targets/aws/terraform/workloads/open-ports.ts";
import { DESIGN, GENERATION_INDEX } from "../artifacts.ts";
import { awsDesignOf } from "../design/artifact.ts";

/** The ports of each machine and function in the Terraform that were open to anyone on GCP. */
export function openPortsIn(context: Context, root: ParsedRoot): OpenPorts {
  if (!context.has(DESIGN) || root.ofType("aws_instance", "aws_autoscaling_group", "aws_lambda_function").length === 0)
    return () => [];
  const design = awsDesignOf(context);
  const { built } = context.read<Generation>(GENERATION_INDEX);
  const located = locateItems(design, root, new Map(built.map(({ subject, address }) => [subject, address])));
  const index = indexDesign(design, withTerraform(design));
  const byBlock = new Map(index.items.map((item) => [located.get(item.key), openPortsOf(index, item)]));
  return ({ address }) => byBlock.get(blockOf(address)) ?? [];
}
