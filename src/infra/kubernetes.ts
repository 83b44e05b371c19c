import { rounded } from "../data/amounts.ts";
import { sumOf } from "../data/lists.ts";
import type { Container } from "./containers.ts";
import { linkedFrom, type Resource } from "./model.ts";
import { type Billing, type SpecValues, valuesOf } from "./spec.ts";
import { resourceParts, type ValueTemplate } from "./templates.ts";

export interface Demand {
  vcpu: number;
  memory_gb: number;
}

/** What one pod requests, and how many there are. */
export interface PodSet extends Demand {
  name: string;
  kind: string;
  replicas: number;
  max_replicas?: number;
  gpus: number;
  gpu_type?: string;
  arm?: boolean;
  /** Containers with no request of CPU or of memory, which count at a default. */
  unrequested: number;
  images: string[];
  port?: number;
  containers: PodContainerFacts[];
  service_account?: string;
  /** Of a CronJob. `relies_on` names what Kubernetes does for its runs, beyond starting them. */
  schedule?: { cron?: string; time_zone?: string; is_suspended?: boolean; relies_on: string[] };
  /** What its cloud bills one pod for, which may be more than it requests. */
  billed: Demand;
}

export interface PodContainerFacts extends Container {
  name: string;
  isInit?: boolean;
  /** It must end before the next starts. Any other init container is a sidecar. */
  runsToEnd?: boolean;
  user?: string;
  folders: MountedFolder[];
  /** Set for the source cloud's database proxy, with the ids of the databases that it serves. */
  proxies?: string[];
}

/** With neither `scratch` nor `files`, it is a volume of some other kind. */
export interface MountedFolder {
  path: string;
  /** The name of a volume that starts empty. */
  scratch?: string;
  files?: MountedFile[];
  /** The image's own files stay in it. */
  keeps_folder?: boolean;
}

/** A key of a ConfigMap or a Secret, or with no `key` a folder of all its keys. */
export interface MountedFile {
  path: string;
  source: string;
  key?: string;
  mode: number;
  is_binary?: boolean;
  /** Absent when it could not be read, or may be a secret. */
  text?: ValueTemplate;
}

/** One port of a Service. `workload` is the kind and name of what it selects, as in `Deployment/shop/cart`. */
export interface PodService {
  name: string;
  port: number;
  target_port: number;
  workload: string;
}

/** With no host or paths, it takes any. */
export interface PodRoute {
  service: string;
  port: number;
  host?: string;
  paths?: string[];
}

/** What the manifests put on a cluster. */
export interface Manifests {
  workloads: PodSet[];
  services: PodService[];
  /** The names of what runs beside them, at a size that is not known. */
  unsized: string[];
  /** How its pods are billed. */
  billedAs?: Billing;
  /** `storage_gb` is that of all `count` together. */
  volumes: { name: string; count: number; isShared: boolean; spec: SpecValues & { storage_gb: number } }[];
  /** The ways in from outside the cluster. */
  entries: {
    name: string;
    kind: string;
    isInternal: boolean;
    accessPolicies?: string[];
    routes?: PodRoute[];
    billedAs?: Billing;
  }[];
}

export function inNamespace(qualified: string): { namespace: string; name: string } {
  const [name = "", namespace = "default"] = qualified.split("/").reverse();
  return { namespace, name };
}

/** The ids of the resources that a pod's settings name. */
export function namedByPod({ containers }: PodSet): string[] {
  return containers.flatMap((container) => [
    ...(container.proxies ?? []),
    ...(container.environment ?? []).flatMap(({ value }) => value?.refersTo ?? []),
    ...unnamedTexts(container).flatMap((text) => resourceParts(text).map(({ resource }) => resource)),
  ]);
}

/** A container's command, arguments and files. */
export function unnamedTexts({ command = [], args = [], folders }: PodContainerFacts): (ValueTemplate | undefined)[] {
  return [...command, ...args, ...folders.flatMap(({ files = [] }) => files.map(({ text }) => text))];
}

/** What runs all day in numbers of its own. A DaemonSet's number is that of the nodes. */
export function steadyOf<T extends { kind: string; replicas: number }>({ workloads }: { workloads: T[] }): T[] {
  return workloads.filter(({ kind, replicas }) => replicas > 0 && !["DaemonSet", "Job", "CronJob"].includes(kind));
}

export function demandOf(pods: (Demand & { replicas: number })[]): Demand {
  const added = (key: keyof Demand) =>
    rounded(
      sumOf(pods, (pod) => pod[key] * pod.replicas),
      4,
    );
  return { vcpu: added("vcpu"), memory_gb: added("memory_gb") };
}

export function billedDemandOf(pods: PodSet[]): Demand {
  return demandOf(pods.map(({ billed, replicas }) => ({ ...billed, replicas })));
}

export function perNodeOf({ workloads }: Manifests): Demand {
  return demandOf(workloads.filter(({ kind }) => kind === "DaemonSet").map((daemon) => ({ ...daemon, replicas: 1 })));
}

/** The share of a cluster's nodes that its manifests request, in CPU or memory, whichever is more. */
export function utilizationOf(cluster: Resource<"cluster">): { share: number; idleGpus: boolean } | undefined {
  const { manifests, isNodeless } = cluster;
  if (!manifests || isNodeless) return undefined;
  const pools = [cluster, ...linkedFrom(cluster, "runs-on")].flatMap(({ specs }) => specs).map(valuesOf);
  const nodes = demandOf(pools.map(({ vcpu = 0, memory_gb = 0, count = 0 }) => ({ vcpu, memory_gb, replicas: count })));
  const requested = demandOf(steadyOf(manifests));
  return {
    share: nodes.vcpu === 0 ? 1 : Math.max(requested.vcpu / nodes.vcpu, requested.memory_gb / nodes.memory_gb),
    idleGpus: pools.some(({ gpus }) => gpus) && manifests.workloads.every(({ gpus }) => gpus === 0),
  };
}
