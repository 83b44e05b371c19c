import table from "../../../../../design-refs/aws/eks/controllers.yaml";
import { type HclObject, type HclValue, hclCall, text } from "../hcl/tree.ts";
import { type DesignItem, partOf } from "../stack/design-index.ts";
import { accountId, type Handle, type Stack } from "../stack/stack.ts";
import { bindingsOf } from "./cluster-entries.ts";
import { rangeOf } from "./machines.ts";
import { home } from "./network.ts";
import { allow, role } from "./policies.ts";

type Chart = "aws-load-balancer-controller" | "cluster-autoscaler";

const CHARTS = table as Record<Chart, { repository: string; reads: string[]; writes: string[] }>;
const NAMESPACE = "kube-system";

/** The cluster's API is private, so Terraform gives each controller its role and values, and a person installs it. */
export function prepareControllers(stack: Stack, item: DesignItem, cluster: Handle, groups: DesignItem[]): void {
  const prepare = (chart: Chart, resources: HclValue[], values: HclObject) => {
    if (resources.length === 0) return;
    const [who, { repository, reads, writes }] = [partOf(item, chart), CHARTS[chart]];
    const holder = role(stack, who, ["pods.eks"]);
    allow(stack, holder, who, [
      { Action: reads, Resource: "*" },
      { Action: writes, Resource: resources },
    ]);
    stack.add("aws_eks_pod_identity_association", who, {
      cluster_name: cluster.get("name"),
      namespace: NAMESPACE,
      service_account: chart,
      role_arn: holder.get("arn"),
    });
    const output = stack.output(who, "values", hclCall("yamlencode", values), `Helm values for ${chart}.`);
    stack.addTask(
      item,
      `Before the manifests, save the output ${output} as ${chart}.yaml, and run helm install ${chart} ${chart} --repo ${repository} --namespace ${NAMESPACE} --values ${chart}.yaml`,
    );
  };
  const [clusterName, { region, partition }] = [cluster.get("name"), stack];
  prepare(
    "aws-load-balancer-controller",
    bindingsOf(stack, item).map(({ group }) => group.get("arn")),
    {
      clusterName,
      region,
      vpcId: home(stack).vpc.get("id"),
      serviceAccount: { name: "aws-load-balancer-controller" },
      // Its role may not make load balancers, so it must not take over Services.
      enableServiceMutatorWebhook: false,
    },
  );
  const growing = groups.filter((group) => rangeOf(group).most !== rangeOf(group).least);
  prepare(
    "cluster-autoscaler",
    (growing.length > 0 ? groups : []).flatMap((group) => {
      const nodes = stack.at("aws_eks_node_group", group);
      const name = nodes.get("resources[0].autoscaling_groups[0].name");
      return [
        nodes.get("arn"),
        text`arn:${partition}:autoscaling:${region}:${accountId(stack)}:autoScalingGroup:*:autoScalingGroupName/${name}`,
      ];
    }),
    {
      autoDiscovery: { clusterName },
      awsRegion: region,
      image: { tag: text`v${cluster.get("version")}.0` },
      rbac: { serviceAccount: { name: "cluster-autoscaler" } },
    },
  );
}
