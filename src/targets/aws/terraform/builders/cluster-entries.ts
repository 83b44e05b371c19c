import { remember } from "../../../../data/lists.ts";
import { inNamespace, type PodRoute, type PodService } from "../../../../infra/kubernetes.ts";
import type { HclObject } from "../hcl/tree.ts";
import { type DesignItem, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { manifestsOf, nodeGroupsOf } from "../workloads/containers.ts";
import { taskOf } from "../workloads/pods.ts";
import { listensOn } from "../workloads/reach.ts";
import type { Pool } from "./target-groups.ts";

/** A target group that the load balancer controller fills with a Service's pods. */
export interface Binding {
  balancer: DesignItem;
  service: PodService;
  group: Handle;
}

/** Load balancers are built first, and leave these for their cluster. */
export function bindingsOf(stack: Stack, { address }: DesignItem): Binding[] {
  return stack.once(`bindings ${address}`, () => []);
}

/** The routes of the Ingress or Service that a load balancer stands for. Undefined unless each has somewhere to go. */
export function podRoutes(stack: Stack, item: DesignItem): (PodRoute & { pool: Pool })[] | undefined {
  const manifests = manifestsOf(item);
  const entry = manifests?.entries.find(({ kind, name }) => `${kind}/${name}` === item.part);
  const nodes = nodeGroupsOf(stack.design, item);
  const pools = new Map<PodService, Pool>();
  const routes = entry?.routes?.map((route) => {
    const service = manifests?.services.find(({ name, port }) => name === route.service && port === route.port);
    if (!service) return undefined;
    const task = taskOf(stack, item, service.workload);
    const workloads = task ? [task].filter(() => listensOn(task) === service.target_port) : nodes;
    const pod = manifests?.workloads.find(({ kind, name }) => `${kind}/${name}` === service.workload);
    const healthPath = pod?.port === service.target_port ? pod.containers[0]?.healthPath : undefined;
    const who = entry.kind === "Service" ? item : partOf(item, `${service.name}-${service.port}`);
    const pool = remember(pools, service, () => ({ who, workloads, pods: { service, healthPath } }));
    return workloads.length > 0 ? { ...route, pool } : undefined;
  });
  return routes?.every((route) => route !== undefined) ? routes : undefined;
}

/** https://github.com/kubernetes-sigs/aws-load-balancer-controller at 225f445, docs/guide/targetgroupbinding. */
export function bindingManifest({ service, group }: Binding): HclObject {
  const { namespace, name } = inNamespace(service.name);
  return {
    apiVersion: "elbv2.k8s.aws/v1beta1",
    kind: "TargetGroupBinding",
    metadata: { name: group.name(32), namespace: namespace === "default" ? undefined : namespace },
    spec: { serviceRef: { name, port: service.port }, targetGroupARN: group.get("arn"), targetType: "ip" },
  };
}
