import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import type { WorkloadCode } from "../../../generated/gcp/port-plan.ts";
import type { Context } from "../../../runner/workflow.ts";
import { locateBuilds } from "../../../sources/gcp/code/builds.ts";
import { blockOf } from "../../../targets/aws/terraform/checks/design.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { runtimesIn } from "../../../targets/aws/terraform/checks/runtimes.ts";
import { GENERATION_INDEX } from "../artifacts.ts";
import { modelOf } from "../model.ts";
import { othersCode } from "./entries.ts";
import type { PortedWorkload } from "./findings.ts";
import { reachedFrom } from "./imported.ts";
import type { ProjectCode } from "./project.ts";

/** Each task definition, function and machine, with its code and what it was on GCP. */
export async function workloadsOf(
  context: Context,
  root: ParsedRoot,
  located: WorkloadCode[],
  code: ProjectCode,
  model = modelOf(context),
): Promise<PortedWorkload[]> {
  const subjects = new Map(
    context.read<Generation>(GENERATION_INDEX).built.map((each) => [each.address, each.subject]),
  );
  const paths = new Map(located.map(({ name, code }) => [name, code]));
  const workloads = runtimesIn(root).map((runtime) => {
    const subject = [runtime.resource, ...root.referrers(runtime.resource, "aws_ecs_service")]
      .map(({ address }) => subjects.get(blockOf(address)))
      .find(Boolean);
    return {
      ...runtime,
      source: model.get(subject ?? ""),
    };
  });
  const builds = locateBuilds(
    code.folder,
    code.files,
    workloads
      .filter(({ kind, name }) => kind === "container" && paths.get(name)?.length !== 0)
      .map(({ name, source }) => ({
        name,
        image: source && "containers" in source ? source.containers?.[0]?.image?.value : undefined,
      })),
  );
  const ofOthers = await othersCode(workloads, builds, code);
  return workloads.map((workload) => ({
    ...workload,
    build: builds.get(workload.name),
    holds: reachedFrom(paths.get(workload.name), code.sources, code.resolve, ofOthers.get(workload.name)),
  }));
}
