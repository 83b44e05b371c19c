import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import type { PortPlan } from "../../../generated/gcp/port-plan.ts";
import { matcher } from "../../../project/matcher.ts";
import type { Context } from "../../../runner/workflow.ts";
import { runtimesIn } from "../../../targets/aws/terraform/checks/runtimes.ts";
import { GENERATION_INDEX, PORT_PLAN } from "../artifacts.ts";
import { modelOf } from "../model.ts";
import { generatedRoot } from "../port/workloads.ts";

/** An internal load balancer's name, or one in a private zone. */
const PRIVATE_HOST = /^internal-[\w.-]+\.elb\.amazonaws\.com$|\.internal$/;
const MAY_BE_PUBLIC =
  /^aws_(lb|cloudfront_distribution|lambda_function_url|api_gateway_rest_api|apigatewayv2_api|elastic_beanstalk_environment|instance|autoscaling_group|eks_cluster)$/;

/** By the name of each workload whose code the port changed, its image on GCP. Code in no workload's folders may be in all. */
export async function portedImages(context: Context): Promise<Map<string, string | undefined>> {
  const { work: all = [], workloads = [] } = context.readIfThere<PortPlan>(PORT_PLAN) ?? {};
  const work = all.filter(({ may_stay }) => !may_stay);
  const root = work.length > 0 && (await generatedRoot(context));
  if (!root) return new Map();
  const located = workloads
    .filter(({ code }) => code?.length)
    .map(({ name, code }) => ({ name, holds: matcher(code) }));
  const isShared = work.some(({ file }) => !located.some(({ holds }) => holds(file)));
  const ported = located
    .filter(({ holds }) => isShared || work.some(({ file }) => holds(file)))
    .map(({ name }) => name);
  const { built } = context.read<Generation>(GENERATION_INDEX);
  const imageOf = (addresses: string[]) => {
    const source = modelOf(context).get(built.find(({ address }) => addresses.includes(address))?.subject ?? "");
    const image = source && "containers" in source ? source.containers?.[0]?.image?.value : undefined;
    // As the scripts name it: by its digest alone, or else by a tag.
    return image?.replace(/:[^/@]*@/, "@").replace(/\/[^/:]+$/, "$&:latest");
  };
  return new Map(
    runtimesIn(root)
      .filter(({ name }) => ported.includes(name))
      .map(({ name, resource }) => [
        name,
        imageOf([resource, ...root.referrers(resource, "aws_ecs_service")].map(({ address }) => address)),
      ]),
  );
}

/** Whether the internet cannot reach this URL, by its host or since the Terraform has no public way in. */
export async function isPrivate(context: Context, url: string): Promise<boolean> {
  if (PRIVATE_HOST.test(new URL(url).hostname)) return true;
  const root = await generatedRoot(context);
  return root?.resources.every(({ type, config }) => !MAY_BE_PUBLIC.test(type) || config.internal === true) ?? false;
}
