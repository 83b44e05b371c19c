import { rounded } from "../../../data/amounts.ts";
import { sumOf } from "../../../data/lists.ts";
import { entryIn } from "../../../data/values.ts";
import type { ClusterContents } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { combineFields, mapField, unknown } from "../../../infra/field.ts";
import {
  billedDemandOf,
  type Demand,
  demandOf,
  type Manifests,
  perNodeOf,
  steadyOf,
} from "../../../infra/kubernetes.ts";
import type { Spec } from "../../../infra/spec.ts";
import { listed } from "../../../report/text.ts";
import { GCP_LIMITS } from "../limits.ts";
import { readMachine } from "./machine-types.ts";
import { readPodContainers } from "./pods.ts";
import { type Attributes, diskSize, type ReaderInput, type ResourceReader } from "./reader.ts";

const { gke, gke_autopilot } = GCP_LIMITS;
const LOCAL_SSD_COUNTS = ["", "ephemeral_storage_local_ssd_config.0.", "local_nvme_ssd_block_config.0."].map(
  (block) => `${block}local_ssd_count`,
);

/** Its specs are the pools that it declares itself. Those that are resources are read by themselves. */
export const gkeCluster: ResourceReader = {
  types: ["container_cluster"],
  read(input) {
    const { resource, attributes, graph } = input;
    const isNodeless = attributes.get("enable_autopilot") === true;
    const manifests = readManifests(input, graph.contentsOf(resource), isNodeless);
    const specs = isNodeless ? [readAutopilot(attributes, manifests)] : readOwnPools(input, manifests);
    return { kind: "cluster", specs, billedAs: { product: "GKE" }, isNodeless, manifests };
  },
};

export const gkeNodePool: ResourceReader = {
  types: ["container_node_pool"],
  read(input) {
    const { resource, attributes, graph, open } = input;
    const [cluster] = graph.targets(resource, /^cluster$/);
    if (!cluster) return { kind: "node-pool", specs: [readPool(attributes, attributes)] };
    const parent = open(cluster);
    const pools = graph.referrers(cluster, /^cluster$/).filter(({ type }) => type === resource.type);
    const isAlone = pools.length === 1 && parent.get("remove_default_node_pool") === true;
    const manifests = isAlone ? readManifests(input, graph.contentsOf(cluster), false) : undefined;
    return { kind: "node-pool", specs: [readPool(attributes, parent, manifests)] };
  },
};

function readAutopilot({ implied }: Attributes, manifests: Manifests | undefined): Spec {
  const unsized = manifests?.unsized ?? [];
  const demand = manifests && unsized.length === 0 && billedDemandOf(steadyOf(manifests));
  const missing = manifests ? `nothing gives the size of ${listed(unsized, 3)}` : "no manifests were read";
  const why = `Autopilot has no nodes to size, and ${missing}: give what its workloads request in all.`;
  const [vcpu, memory_gb] = demand ? [implied(demand.vcpu), implied(demand.memory_gb)] : [unknown(why), unknown(why)];
  return { product: "GKE Autopilot", name: "workloads", vcpu, memory_gb, gpus: implied(0), count: implied(1) };
}

function readOwnPools({ resource, attributes, graph }: ReaderInput, manifests: Manifests | undefined): Spec[] {
  const removesDefault = attributes.get("remove_default_node_pool") === true;
  if (!attributes.has("node_pool"))
    return removesDefault ? [] : [{ ...readPool(attributes, attributes), name: "default-pool" }];
  const separate = graph.referrers(resource, /^cluster$/).filter(({ type }) => type === "google_container_node_pool");
  // State lists every pool inside its cluster as well.
  const declaredApart = new Set(separate.map(({ config }) => config.name));
  const inline = attributes
    .blocks("node_pool")
    .filter((pool) => !declaredApart.has(pool.get("name")))
    .filter((pool) => !(removesDefault && (pool.text("name") ?? "default-pool") === "default-pool"));
  const isAlone = separate.length === 0 && inline.length <= 1;
  return inline.map((pool, index) => ({
    ...readPool(pool, attributes, isAlone ? manifests : undefined),
    name: pool.text("name") ?? `pool-${index + 1}`,
  }));
}

/** `manifests` is given for a cluster's only pool, which an autoscaler grows until they fit. */
function readPool(pool: Attributes, cluster: Attributes, manifests?: Manifests): Spec {
  const node = pool.block("node_config");
  const scaling = pool.block("autoscaling");
  const zones = zoneCount(pool, cluster);
  const machine = readMachine(node, gke.default_machine_type);
  const most =
    Number(scaling.get("total_max_node_count")) || Number(scaling.get("max_node_count")) * zones || undefined;
  const grown = manifests && most ? Math.min(nodesFor(manifests, machine), most) : 0;
  const localSsdGb =
    sumOf(LOCAL_SSD_COUNTS, (path) => Number(node.get(path)) || 0) * GCP_LIMITS.compute_engine.local_ssd_gb;
  const isScaled = scaling.has("max_node_count") || scaling.has("total_max_node_count");
  const least = combineFields(
    [
      pool.number(pool.has("node_count") ? "node_count" : "initial_node_count", isScaled ? 0 : 1),
      scaling.number("min_node_count", 0),
      scaling.number("total_min_node_count", 0),
    ],
    ([perZone = 0, leastPerZone = 0, total = 0]) => Math.max(perZone * zones, leastPerZone * zones, total, grown),
  );
  return {
    product: "Compute Engine",
    ...machine,
    count:
      least.value === 0 && pool.has("autoscaling")
        ? unknown("The pool scales from nothing, so Terraform does not show how many nodes run.")
        : least,
    max_count: most,
    storage_gb: mapField(diskSize(node, "disk_size_gb", gke.default_disk_gb), (size) => size + localSsdGb),
    local_ssd_gb: localSsdGb || undefined,
    disk_type: node.text("disk_type") ?? gke.default_disk_type,
    availability: pool.implied(zones > 1 ? "multi-az" : "single-az"),
    os: /^windows/i.test(node.text("image_type") ?? "") ? "windows" : "linux",
    spot: node.get("spot") === true || node.get("preemptible") === true,
    public_ip: false,
    backups: false,
  };
}

/** Node counts are per zone. A location that is not known to be a zone counts as a region, which never sizes down. */
function zoneCount(pool: Attributes, cluster: Attributes): number {
  const [own, shared] = [pool.get("node_locations"), cluster.get("node_locations")];
  if (Array.isArray(own) && pool !== cluster) return own.length;
  const location = cluster.text("location") ?? pool.text("location") ?? "";
  const isZonal = /\d-[a-z]$/.test(location);
  if (Array.isArray(shared)) return new Set(isZonal ? [location, ...shared] : shared).size;
  return isZonal ? 1 : gke.zones_of_a_regional_cluster;
}

/** Zero when the node's size is unknown, or it has no room beside its DaemonSets. */
function nodesFor(manifests: Manifests, node: Spec): number {
  const [demand, daemons] = [demandOf(steadyOf(manifests)), perNodeOf(manifests)];
  const needed = (["vcpu", "memory_gb"] as const).map(
    (key) => demand[key] / (Number(node[key]?.value) * gke.usable_share - daemons[key]),
  );
  return needed.every((count) => count >= 0 && Number.isFinite(count)) ? Math.ceil(Math.max(...needed)) : 0;
}

/** On a Standard cluster it is the nodes that are paid for, and pods cost nothing more. */
function readManifests(
  input: ReaderInput,
  contents: ClusterContents | undefined,
  isAutopilot: boolean,
): Manifests | undefined {
  if (!contents) return undefined;
  return {
    billedAs: { product: isAutopilot ? "GKE Autopilot" : "GKE Pods" },
    workloads: contents.workloads.map((pod) => ({
      ...pod,
      containers: readPodContainers(input, pod),
      gpu_type: pod.gpus ? (pod.gpu_type ?? "nvidia-l4") : undefined,
      billed: isAutopilot ? onAutopilot(pod) : { vcpu: pod.vcpu, memory_gb: pod.memory_gb },
    })),
    services: contents.services ?? [],
    unsized: contents.unsized?.map(({ name }) => name) ?? [],
    volumes: contents.volumes.map(({ name, count, shared, storage_class = "", storage_gb }) => {
      const disk_type = entryIn(gke.storage_classes, storage_class) ?? gke.default_disk_type;
      const billedAs = shared ? { product: "Filestore", tier: "basic-hdd" } : { product: "Persistent Disk", disk_type };
      return { name, count, isShared: shared, spec: { ...billedAs, storage_gb: storage_gb * count } };
    }),
    entries: contents.entries.map(({ name, kind, internal, access_policies, routes }) => ({
      name,
      kind,
      isInternal: internal,
      routes,
      accessPolicies: access_policies,
      billedAs: { product: "Cloud Load Balancing" },
    })),
  };
}

/** Autopilot raises a pod's requests to its minimum and into its ratio, and bills for the result. */
function onAutopilot(pod: Demand): Demand {
  const [least, most] = gke_autopilot.memory_gb_per_vcpu;
  const vcpu = Math.max(pod.vcpu, gke_autopilot.min_vcpu, pod.memory_gb / most);
  const memory_gb = Math.max(pod.memory_gb, gke_autopilot.min_memory_gb, vcpu * least);
  return { vcpu: rounded(vcpu, 4), memory_gb: rounded(memory_gb, 4) };
}
