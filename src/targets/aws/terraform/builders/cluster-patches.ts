import { distinct } from "../../../../data/lists.ts";
import { inNamespace, type PodContainerFacts, type PodSet } from "../../../../infra/kubernetes.ts";
import { resourceParts, type ValueTemplate } from "../../../../infra/templates.ts";
import { POD_PATHS } from "../../../../kubernetes/detect.ts";
import { type HclObject, type HclValue, hclCall, hclCode } from "../hcl/tree.ts";
import { type DesignItem, partOf } from "../stack/design-index.ts";
import type { Stack } from "../stack/stack.ts";
import { manifestsOf } from "../workloads/containers.ts";
import { schedulesEnabled } from "../workloads/pause.ts";
import { formOnAws, valueOnAws } from "../workloads/values.ts";
import { bindingsOf } from "./cluster-entries.ts";

/** What only a Service of type LoadBalancer may have. */
const OF_A_BALANCER = [
  "loadBalancerClass",
  "loadBalancerIP",
  "loadBalancerSourceRanges",
  "healthCheckNodePort",
  "allocateLoadBalancerNodePorts",
];

/** Kustomize patches. The Terraform has the load balancers, so the cluster must not make them a second time. */
export function patchesFor(stack: Stack, cluster: DesignItem): HclObject[] {
  const built = distinct(bindingsOf(stack, cluster).map(({ balancer }) => balancer.part ?? ""));
  const entries = built.map((part) => {
    const [, kind = "", name = ""] = /^(\w+)\/(.*)/.exec(part) ?? [];
    const spec = { type: "NodePort", ...Object.fromEntries(OF_A_BALANCER.map((key) => [key, null])) };
    return kind === "Service" ? patch("v1", kind, name, { spec }) : patch("v1", kind, name, { $patch: "delete" });
  });
  // EKS has no such kinds unless a controller brings them, which a Gateway that is left to do by hand needs.
  const gateways = manifestsOf(cluster)?.entries.filter(({ kind }) => kind === "Gateway") ?? [];
  const isBuilt = gateways.length > 0 && gateways.every(({ name }) => built.includes(`Gateway/${name}`));
  const routes = { ...patch("v1", "HTTPRoute", "any", { $patch: "delete" }), target: { kind: "HTTPRoute" } };
  const ofPods = (manifestsOf(cluster)?.workloads ?? []).flatMap((pod) => [
    ...podPatch(stack, cluster, pod),
    ...suspension(stack, cluster, pod),
  ]);
  return [...entries, ...(isBuilt ? [routes] : []), ...ofPods];
}

/** A CronJob would otherwise run in both clouds from the moment that it is applied. */
function suspension(stack: Stack, cluster: DesignItem, { kind, name, schedule }: PodSet): HclObject[] {
  if (!schedule || schedule.is_suspended) return [];
  stack.addTask(cluster, "The overlay suspends each CronJob. Save and apply it again once schedules_enabled is set.");
  return [patch("batch/v1", kind, name, { spec: { suspend: hclCode(`!${schedulesEnabled(stack).source}`) } })];
}

function patch(apiVersion: string, kind: string, qualified: string, body: HclObject): HclObject {
  const { namespace, name } = inNamespace(qualified);
  return {
    target: { kind, name, namespace: namespace === "default" ? undefined : namespace },
    patch: hclCall("yamlencode", { apiVersion, kind, metadata: { name }, ...body }),
  };
}

/** Only of a built-in kind does Kustomize merge containers by name. */
function podPatch(stack: Stack, cluster: DesignItem, pod: PodSet): HclObject[] {
  const apiVersion = /^(Deployment|(Stateful|Daemon|Replica)Set)$/.test(pod.kind)
    ? "apps/v1"
    : /Job$/.test(pod.kind) && "batch/v1";
  const changed = (isInit: boolean) => {
    const own = pod.containers.filter((container) => Boolean(container.isInit) === isInit);
    const found = own.map((container) => containerPatch(stack, cluster, pod, container)[0]);
    // Kustomize puts those that a patch names first, so it names them all to keep their order.
    return found.some(Boolean) ? own.map(({ name }, at) => found[at] ?? { name }) : undefined;
  };
  const spec = { containers: changed(false), initContainers: changed(true) };
  if (!spec.containers && !spec.initContainers) return [];
  if (!apiVersion) {
    stack.addTask(cluster, `The settings of ${pod.kind} ${pod.name} name resources that move. Change them.`);
    return [];
  }
  const path = POD_PATHS[pod.kind as keyof typeof POD_PATHS].split(".");
  return [
    patch(
      apiVersion,
      pod.kind,
      pod.name,
      path.reduceRight<HclObject>((inner, key) => ({ [key]: inner }), spec),
    ),
  ];
}

function containerPatch(stack: Stack, cluster: DesignItem, pod: PodSet, container: PodContainerFacts): HclObject[] {
  const { name, proxies, environment = [] } = container;
  const who = partOf(cluster, pod.name);
  if (proxies) {
    stack.addTask(who, `The proxy ${name} is left out. Connect to the database's host, and no longer to 127.0.0.1.`);
    return [{ name, $patch: "delete" }];
  }
  const moves = (value: ValueTemplate | undefined) => resourceParts(value).length > 0;
  const onAws = (what: string, value: ValueTemplate | undefined): HclValue | undefined => {
    const written = valueOnAws(stack, who, what, value);
    const form = formOnAws(stack, value) ?? "what it names on AWS";
    if (written === undefined) stack.addTask(who, `${what} is not changed by the overlay. Make it ${form}.`);
    return written;
  };
  const env = environment.flatMap(({ value: variable }) => {
    const isStale = variable && (moves(variable.value) || (!variable.value && variable.refersTo.length > 0));
    const value = isStale ? onAws(variable.name, variable.value) : undefined;
    return value === undefined ? [] : { name: variable?.name, value, valueFrom: null };
  });
  const [command, args] = (["command", "args"] as const).map((key) => {
    const words = container[key]?.some(moves)
      ? container[key].map((word) => onAws(`An item of ${key}`, word))
      : undefined;
    return words?.every((word) => word !== undefined) ? words : undefined;
  });
  return env.length > 0 || command || args ? [{ name, env: env.length > 0 ? env : undefined, command, args }] : [];
}
