import { groupBy } from "../../../data/lists.ts";
import { inNamespace, type Manifests, type PodService, type PodSet } from "../../../infra/kubernetes.ts";
import { ofKind, type Resource } from "../../../infra/model.ts";
import { servicesCalledBy } from "../../../infra/pod-calls.ts";
import { type DesignLink, linkOf } from "./links.ts";
import { type DesignIndex, type DesignItem, isService } from "./stack/design-index.ts";
import { nodeGroupsOf } from "./workloads/containers.ts";
import { podLinks } from "./workloads/roles.ts";

/** The links of what runs in each cluster. Pods are no resources of the model, so it has none of them. */
export function clusterLinks(design: DesignIndex): DesignLink[] {
  return ofKind(design.model.resources, "cluster").flatMap((cluster) =>
    cluster.manifests ? linksIn(design, cluster, cluster.manifests) : [],
  );
}

function linksIn(design: DesignIndex, cluster: Resource, manifests: Manifests): DesignLink[] {
  const items = design.itemsAt(cluster.id);
  const parts = groupBy(items, ({ part }) => part);
  const eks = items.find(isService("eks"));
  const groups = eks ? nodeGroupsOf(design, eks) : [];
  const keyOf = (part: string) => `${cluster.id} (${part})`;
  /** A workload's task, its own node group, or else any node group. */
  const hostsOf = (workload: string) => parts.get(workload) ?? groups;

  const toService = (from: DesignItem, subject: string, service: PodService): DesignLink[] =>
    hostsOf(service.workload).map((to) => ({
      ...{ kind: "calls", from, to, port: service.target_port },
      sentence: `${subject} ${keyOf(service.workload)} on port ${service.target_port}`,
    }));

  const ofPod = (pod: PodSet, from: DesignItem): DesignLink[] => {
    const workload = `${pod.kind}/${pod.name}`;
    const account = eks && { namespace: inNamespace(pod.name).namespace, name: pod.service_account ?? "default" };
    const calls = servicesCalledBy(manifests, pod)
      .filter((service) => service.workload !== workload)
      .flatMap((service) => toService(from, `${keyOf(workload)} calls`, service));
    const schedule: DesignLink = { kind: "triggered-by", from, to: from, sentence: `${from.key} runs on a schedule` };
    return [
      ...podLinks(design, cluster, pod).flatMap((link) => linkOf(design, from, link, keyOf(workload))),
      ...calls.map((link) => ({ ...link, isInCluster: true })),
      ...(pod.schedule && !eks ? [schedule] : []),
    ].map((link) => ({ ...link, account }));
  };

  const ofRoutes = manifests.entries.flatMap(({ kind, name, routes = [] }) =>
    (parts.get(`${kind}/${name}`) ?? []).flatMap((from) =>
      routes.flatMap(({ host, paths = [], ...target }) => {
        const service = manifests.services.find((each) => each.name === target.service && each.port === target.port);
        const what = kind === "Service" ? `port ${target.port}` : `${host ?? ""}${paths[0] ?? ""}` || "requests";
        const matches = kind === "Service" ? [String(target.port)] : [...(host ? [host] : []), ...paths];
        return service
          ? toService(from, `${from.key} sends ${what} to`, service).map((link) => ({ ...link, matches }))
          : [];
      }),
    ),
  );
  return [
    ...manifests.workloads.flatMap((pod) => hostsOf(`${pod.kind}/${pod.name}`).flatMap((from) => ofPod(pod, from))),
    ...ofRoutes,
  ];
}
