import { rounded } from "../../../data/amounts.ts";
import { sumOf } from "../../../data/lists.ts";
import {
  billedDemandOf,
  demandOf,
  type Manifests,
  type PodSet,
  perNodeOf,
  steadyOf,
  utilizationOf,
} from "../../../infra/kubernetes.ts";
import { linkedTo, ofKind } from "../../../infra/model.ts";
import { isSizedByWorkloads, type Requirement, type Sizing } from "../../../infra/sizing.ts";
import type { SpecValues } from "../../../infra/spec.ts";
import { counted } from "../../../report/text.ts";
import type { Planned } from "../aws-design.ts";
import { NODES } from "../instance-classes.ts";
import { SERVICES, servicesCalled } from "../services/index.ts";
import { placeOnHost } from "./choose-host.ts";
import { type MappingContext, type Placement, planned } from "./context.ts";
import { balancerConfig } from "./zones.ts";

const { alb, ebs, efs, eks, eksNodeGroup, fargate, nlb } = SERVICES;

const TO_LEAVE_KUBERNETES =
  "For ECS, pass its manifests with --manifests, set cluster_sizing=workloads, and give it no size or count.";

type ClusterContext = MappingContext<"cluster">;

export function placeCluster(context: ClusterContext): Placement {
  const { manifests, isNodeless, billedAs } = context.resource;
  refuseOtherHosts(context, context);
  const isKept = keepsKubernetes(context);
  const measured = isMeasured(context) ? manifests : undefined;
  const pools =
    measured && isNodeless
      ? []
      : context.sizings.map((sizing) => ({ name: sizing.source.name, ...placePool(context, sizing, context) }));
  const parts = [
    ...(measured ? (isKept ? nodeGroupsFor : tasksFor)(context, measured) : []),
    ...pools.flatMap((pool) => asPart(pool.name, pool)),
    ...(manifests ? volumesAndBalancersOf(manifests) : []),
  ];
  for (const { kind, name, accessPolicies } of manifests?.entries ?? [])
    if (accessPolicies)
      context.warn(
        `The ${kind} ${name} is guarded by ${accessPolicies.join(", ")}, which AWS is not given. Its load balancer admits only the ranges that you give. Restate each guard, and IAP's grants, before you open it.`,
      );
  warnOfFit(context, measured);
  const capacity = measured
    ? `The cluster is sized from what its ${counted(measured.workloads.length, "workload")} request.`
    : (pools[0]?.rationale ?? "The capacity is that of its node pools.");
  const control = isKept
    ? "Kubernetes is kept, so the manifests carry over."
    : "The cluster becomes an ECS cluster, and its manifests become task definitions.";
  return {
    disposition: "mapped",
    rationale: `${control} ${capacity}`,
    planned: [isKept ? planned(eks, {}, billedAs) : planned(fargate, { count: 0 }, billedAs), ...parts],
    needsExpert: parts.some(({ config }) => config.instance_class === null),
  };
}

export function placeNodePool(context: MappingContext<"node-pool">): Placement {
  const [cluster] = ofKind(linkedTo(context.resource, "runs-on"), "cluster");
  const whole: ClusterContext | undefined = cluster && context.about(cluster);
  refuseOtherHosts(context, whole);
  return placePool(context, context.sizings[0], whole);
}

function placePool(
  context: MappingContext,
  sizing: Sizing | undefined,
  cluster: ClusterContext | undefined,
): Placement {
  if (cluster && isMeasured(cluster)) {
    const rationale = "The cluster is sized from its workloads, which take the place of these nodes.";
    const host = keepsKubernetes(cluster) ? eksNodeGroup : fargate;
    return { disposition: "mapped", rationale, planned: [planned(host, { count: 0 }, sizing?.source)] };
  }
  return placeOnHost(context, [eksNodeGroup], "The nodes become a managed node group.", sizing);
}

function refuseOtherHosts({ explicit, refuse }: MappingContext, cluster: ClusterContext | undefined): void {
  const target = explicit("target");
  if (!target || isKubernetes(target) || (cluster && isMeasured(cluster))) return;
  refuse("target", `Nodes cannot become ${target}, as they have no image to run. ${TO_LEAVE_KUBERNETES}`);
}

function isMeasured({ resource, about }: ClusterContext): boolean {
  return isSizedByWorkloads(resource, about);
}

function isKubernetes(target: string): boolean {
  return servicesCalled(target).some((service) => service === eks || service === eksNodeGroup);
}

/** Only workloads can leave Kubernetes, so a cluster that is sized by its nodes stays on it whatever the answer. */
function keepsKubernetes(context: ClusterContext): boolean {
  const { explicit, effective } = context;
  if (!isMeasured(context)) return true;
  const target = explicit("target");
  if (target) return isKubernetes(target);
  return (
    effective("kubernetes") !== "ecs-fargate" || (effective("multi_cloud") === "yes" && !explicit("kubernetes", true))
  );
}

function warnOfFit({ resource, warn, explicit }: ClusterContext, measured: Manifests | undefined): void {
  if (!measured && explicit("kubernetes", true) === "ecs-fargate")
    warn(`The cluster stays on Kubernetes, as it is not sized by its workloads. ${TO_LEAVE_KUBERNETES}`);
  const share = utilizationOf(resource)?.share;
  if (share !== undefined && share > 1)
    warn(
      "The manifests request more than the nodes are known to hold. Either the cluster has more nodes, or some of them run elsewhere.",
    );
  else if (share !== undefined && !measured)
    warn(
      `The cluster keeps its nodes' capacity, of which its manifests request ${Math.round(share * 100)}%. If they are all that runs there, set cluster_sizing=workloads.`,
    );
  const unrequested = namesOf(measured, (pod) => pod.unrequested > 0);
  if (unrequested) warn(`A container with no request counts as Autopilot's default, in ${unrequested}.`);
}

/** One ECS service or scheduled task for each workload. */
function tasksFor(context: ClusterContext, manifests: Manifests): Planned[] {
  const scheduled = manifests.workloads.filter(({ kind, replicas }) => kind === "CronJob" && replicas > 0);
  const [stateful, daemons, jobs] = ["StatefulSet", "DaemonSet", "Job"].map((wanted) =>
    namesOf(manifests, ({ kind }) => kind === wanted),
  );
  if (stateful)
    context.warn(
      `ECS keeps no volume or name for a task that it replaces, which these StatefulSets rely on: ${stateful}.`,
    );
  if (daemons) context.warn(`Fargate has no nodes, so these DaemonSets are left out: ${daemons}.`);
  if (jobs) context.warn(`These Jobs run once, so they get no task: ${jobs}. Run any that the new system needs.`);
  context.warn("The tasks are sized by their pods' requests. A pod may burst past those, and a task may not.");
  return [...steadyOf(manifests), ...scheduled].flatMap((pod) => {
    const { kind, name, images, port, max_replicas } = pod;
    const requested = { ...requestOf(pod), max_count: max_replicas };
    const isJob = kind === "CronJob";
    // Nothing says for how long a scheduled pod runs, so one that is billed by the pod is not compared.
    const source = isJob && context.resource.isNodeless ? requested : sourceOf(manifests, pod);
    const task = placeOnHost(context, [fargate], "", { source, required: { ...requested, isJob } });
    return task.planned.map(({ service, config }) =>
      planned(service, { ...config, workload_kind: kind, image: images[0], port }, source, `${kind}/${name}`),
    );
  });
}

/** One node group for all that needs no GPU, and one for each workload that does. */
function nodeGroupsFor(context: ClusterContext, manifests: Manifests): Planned[] {
  const steady = steadyOf(manifests);
  const daemons = perNodeOf(manifests);
  const node = (key: "vcpu" | "memory_gb", amount = 0) => rounded((amount + daemons[key]) / NODES.usable_share, 4);
  const group = (name: string, source: SpecValues, pods: Requirement) => {
    const vcpu = Math.max(node("vcpu", pods.vcpu), NODES.least_vcpu);
    const required = { ...pods, vcpu, memory_gb: node("memory_gb", pods.memory_gb), shared_core: false };
    return asPart(name, placeOnHost(context, [eksNodeGroup], "", { source, required }));
  };
  const accelerated = steady
    .filter(({ gpus }) => gpus > 0)
    .flatMap((pod) => group(`${pod.kind}/${pod.name}`, sourceOf(manifests, pod), requestOf(pod)));
  const plain = steady.filter(({ gpus }) => gpus === 0);
  const fitted = [...plain, ...manifests.workloads.filter(({ kind, gpus }) => /Job$/.test(kind) && gpus === 0)];
  if (fitted.length === 0) return accelerated;
  const demand = demandOf(plain);
  const pods = sumOf(plain, ({ replicas }) => replicas);
  const wanted = Math.ceil(
    Math.max(
      NODES.least_count,
      demand.vcpu / NODES.most_vcpu,
      demand.memory_gb / NODES.most_memory_gb,
      pods / NODES.most_pods,
    ),
  );
  // A node is no smaller than the largest pod, so there is no use in more nodes than pods.
  const count = Math.min(wanted, Math.max(pods, 1));
  const each = (key: "vcpu" | "memory_gb") =>
    fitted.reduce((most, pod) => Math.max(most, pod[key]), demand[key] / count);
  const peak = demandOf(plain.map((pod) => ({ ...pod, replicas: pod.max_replicas ?? pod.replicas })));
  const growth = Math.max(peak.vcpu / demand.vcpu, peak.memory_gb / demand.memory_gb);
  const arm = fitted.every((pod) => pod.arm) || undefined;
  const max_count = growth > 1 ? Math.ceil(count * growth) : undefined;
  const required = { vcpu: each("vcpu"), memory_gb: each("memory_gb"), count, max_count, gpus: 0, arm };
  const source = { ...manifests.billedAs, ...billedDemandOf(plain), count: 1, arm };
  return [...group("workloads", source, required), ...accelerated];
}

/** What a cluster makes from its manifests, which Terraform never sees. */
function volumesAndBalancersOf({ volumes, entries }: Manifests): Planned[] {
  const stored = volumes
    .filter(({ count }) => count > 0)
    .map(({ name, count, isShared, spec }) => {
      const config = isShared ? { throughput_mode: "elastic" } : { volumes: count, volume_type: "gp3" };
      return planned(isShared ? efs : ebs, { storage_gb: spec.storage_gb, ...config }, spec, `Volume/${name}`);
    });
  const balanced = entries.map(({ kind, name, isInternal, accessPolicies, billedAs }) =>
    planned(
      kind === "Service" ? nlb : alb,
      { ...balancerConfig(isInternal), access_policies: accessPolicies },
      billedAs,
      `${kind}/${name}`,
    ),
  );
  return [...stored, ...balanced];
}

function asPart(part: string | undefined, placement: Placement): Planned[] {
  return placement.planned.map((each) => ({ ...each, part }));
}

function requestOf({ vcpu, memory_gb, gpus, gpu_type, arm, replicas }: PodSet): SpecValues {
  return { vcpu, memory_gb, gpus, gpu_type, arm, count: replicas };
}

function sourceOf({ billedAs }: Manifests, pod: PodSet): SpecValues {
  return { ...billedAs, ...requestOf(pod), ...pod.billed };
}

function namesOf(manifests: Manifests | undefined, isWanted: (pod: PodSet) => boolean): string | undefined {
  return manifests?.workloads
    .filter(isWanted)
    .map(({ name }) => name)
    .join(", ");
}
