import { sumOf } from "../data/lists.ts";
import { type Capacity, covers, exposuresOf, shortfallsOf } from "./capacity.ts";
import { servedPort } from "./firewalls.ts";
import { demandOf, type Manifests, steadyOf } from "./kubernetes.ts";
import { isKind, linkedFrom, linkedTo, type Model, type Resource } from "./model.ts";
import { isSizedByWorkloads, type Settings, sizingsOf } from "./sizing.ts";

// What must hold of any design, on any cloud. Each property returns the ways in which it does not.

/** One thing that a resource became. The one with no `part` stands for the resource itself. */
interface PlacedTarget extends Capacity {
  part?: string;
}

/** A design, as far as the properties need to know it. */
export interface Placements {
  model: Model;
  /** Undefined for a resource that the design does not speak of. `targets` is empty unless it is mapped. */
  placementOf(resource: Resource): { targets: PlacedTarget[]; isFolded: boolean; foldedInto?: string } | undefined;
  /** The user's answers. An agent's override cannot lower what is required. */
  settingsOf(resource: Resource): Settings;
}

export interface Violation {
  resource: Resource;
  /** What is at fault. */
  about: "placement" | "folding" | "target" | "parts";
  message: string;
}

/** Everything is placed. */
export function placementViolations({ model, placementOf }: Placements): Violation[] {
  return model.resources.flatMap((resource): Violation[] => {
    const placement = placementOf(resource);
    if (!placement) return [{ resource, about: "placement", message: "The resource is missing from the design." }];
    const whole = model.get(placement.foldedInto ?? "");
    return placement.isFolded && (!whole || placementOf(whole)?.isFolded !== false)
      ? [{ resource, about: "folding", message: "A resource must fold into one that is not folded itself." }]
      : [];
  });
}

/** No target is smaller or less available than its source. */
export function sizeViolations(placements: Placements): Violation[] {
  return eachMapped(placements, (resource, targets) => {
    const settings = placements.settingsOf(resource);
    const [cluster = resource] = linkedTo(resource, "runs-on");
    const byWorkloads = isKind(cluster, "cluster") && isSizedByWorkloads(cluster, placements.settingsOf);
    const lesser = sizingsOf(resource, settings).flatMap(({ required }): Omit<Violation, "resource">[] => {
      const target = targets.find(({ part }) => part === required.name);
      // Its workloads take the place of its nodes, and `manifestViolations` measures those.
      if (byWorkloads && (cluster.isNodeless || target?.count === 0)) return [];
      if (!target) return [{ about: "parts", message: `The pool ${required.name} is missing.` }];
      const engines = [target.engine, ...(target.lesserEngines ?? [])];
      const isOtherEngine = resource.kind === "database" && required.engine && !engines.includes(required.engine);
      return [
        ...shortfallsOf(target, required, settings),
        ...(isOtherEngine ? [`Expected the engine ${required.engine}, found ${target.engine ?? "none"}.`] : []),
      ].map((message) => ({ about: "target", message }));
    });
    return [
      ...targets.flatMap(({ impossible }) => (impossible ? { about: "target" as const, message: impossible } : [])),
      ...lesser,
    ];
  });
}

/** No target can be reached by more callers than its source. */
export function exposureViolations(placements: Placements): Violation[] {
  return eachMapped(placements, (resource, targets) =>
    targets
      .flatMap((target) => exposuresOf(target, accessTo(resource, target.part, placements)))
      .map((message) => ({ about: "target", message })),
  );
}

/** What a cluster's manifests ask for is there: each volume, each way in, and room for their pods. */
export function manifestViolations(placements: Placements): Violation[] {
  return eachMapped(placements, (cluster) => {
    if (!isKind(cluster, "cluster") || !cluster.manifests) return [];
    const { volumes, entries } = cluster.manifests;
    const targets = [cluster, ...linkedFrom(cluster, "runs-on")].flatMap(
      (each) => placements.placementOf(each)?.targets ?? [],
    );
    const byPart = new Map(targets.map((target) => [target.part, target]));
    return [
      ...volumes
        .filter(({ name, spec }) => !covers(byPart.get(`Volume/${name}`)?.storage_gb, spec.storage_gb))
        .map(({ name, spec }) => `The volume ${name} needs ${spec.storage_gb} GB.`),
      ...entries
        .filter(({ kind, name }) => !byPart.get(`${kind}/${name}`)?.isBalancer)
        .map(({ kind, name }) => `The ${kind} ${name} needs a load balancer.`),
      ...(isSizedByWorkloads(cluster, placements.settingsOf) ? lackOfRoom(cluster.manifests, targets) : []),
    ].map((message) => ({ about: "parts", message }));
  });
}

function eachMapped(
  { model, placementOf }: Placements,
  check: (resource: Resource, targets: PlacedTarget[]) => Omit<Violation, "resource">[],
): Violation[] {
  return model.resources.flatMap((resource) => {
    const targets = placementOf(resource)?.targets ?? [];
    return targets.length > 0 ? check(resource, targets).map((violation) => ({ resource, ...violation })) : [];
  });
}

/** Who can reach the resource, or this part of it. */
function accessTo(
  resource: Resource,
  part: string | undefined,
  { model, settingsOf }: Placements,
): Pick<Capacity, "callers" | "public_ip"> {
  const entries = (isKind(resource, "cluster") && resource.manifests?.entries) || [];
  const entrance = isKind(resource, "load-balancer")
    ? resource.frontend
    : entries.find(({ kind, name }) => part === `${kind}/${name}`);
  if (entrance && "isInternal" in entrance) return { callers: entrance.isInternal ? "network" : "anyone" };
  if (servedPort(resource, model)) return { callers: "anyone", public_ip: true };
  return sizingsOf(resource, settingsOf(resource)).find(({ source }) => source.name === part)?.source ?? {};
}

/** A workload has a target of its own, named for it, or shares the pools. */
function lackOfRoom(manifests: Manifests, targets: PlacedTarget[]): string[] {
  const running = targets.filter(({ isJob, scalesToZero, count = 0 }) => !isJob && !scalesToZero && count > 0);
  const byPart = new Map(running.map((target) => [target.part, target]));
  const pools = running.filter(({ part }) => !part?.includes("/"));
  const pods = steadyOf(manifests);
  const unplaced = pods.filter((pod) => {
    const holds = (target: Capacity) =>
      (["vcpu", "memory_gb", "gpus"] as const).every((key) => covers(target[key], pod[key]));
    const own = byPart.get(`${pod.kind}/${pod.name}`);
    return own ? !holds(own) || !covers(own.count, pod.replicas) : !pools.some(holds);
  });
  if (unplaced.length > 0)
    return unplaced.map(
      ({ kind, name, replicas, vcpu, memory_gb }) =>
        `The ${kind} ${name} needs ${replicas} x ${vcpu} vCPU and ${memory_gb} GB.`,
    );
  const demand = demandOf(pods.filter(({ kind, name }) => !byPart.has(`${kind}/${name}`)));
  return (["vcpu", "memory_gb"] as const)
    .filter(
      (key) =>
        !covers(
          sumOf(pools, (pool) => Number(pool[key]) * Number(pool.count)),
          demand[key],
        ),
    )
    .map((key) => `The nodes have less ${key === "vcpu" ? "CPU" : "memory"} than the workloads request.`);
}
