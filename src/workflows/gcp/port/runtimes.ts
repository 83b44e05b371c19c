import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import type { WorkloadCode } from "../../../generated/gcp/port-plan.ts";
import type { Context } from "../../../runner/workflow.ts";
import { blockOf } from "../../../targets/aws/terraform/checks/design.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { runtimesIn } from "../../../targets/aws/terraform/checks/runtimes.ts";
import { GENERATION_INDEX } from "../artifacts.ts";
import { modelOf } from "../model.ts";
import type { PortedWorkload } from "./findings.ts";
import { reachedFrom } from "./imported.ts";
import type { ProjectCode } from "./project.ts";

/** Each task definition, function and machine, with its code and what it was on GCP. */
export function workloadsOf(
  context: Context,
  root: ParsedRoot,
  located: WorkloadCode[],
  code: ProjectCode,
  model = modelOf(context),
): PortedWorkload[] {
  const subjects = new Map(
    context.read<Generation>(GENERATION_INDEX).built.map((each) => [each.address, each.subject]),
  );
  const paths = new Map(located.map(({ name, code }) => [name, code]));
  return runtimesIn(root).map((runtime) => {
    const subject = [runtime.resource, ...root.referrers(runtime.resource, "aws_ecs_service")]
      .map(({ address }) => subjects.get(blockOf(address)))
      .find(Boolean);
    return {
      ...runtime,
      holds: reachedFrom(paths.get(runtime.name), code.sources, code.resolve),
      source: model.get(subject ?? ""),
    };
  });
}
