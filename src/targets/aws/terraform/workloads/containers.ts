import { distinct } from "../../../../data/lists.ts";
import type { Container } from "../../../../infra/containers.ts";
import type { Manifests, PodSet } from "../../../../infra/kubernetes.ts";
import { isKind, linkedTo, ofKind } from "../../../../infra/model.ts";
import type { DesignIndex, DesignItem } from "../stack/design-index.ts";

/** Whatever is put in a container has at least one, even if nothing is known of it. */
export function containersOf(item: DesignItem): [Container, ...Container[]] {
  const { resource } = item;
  const [first = {}, ...sidecars] =
    (isKind(resource, "service", "job", "function", "app") && resource.containers) ||
    podOf(item)?.containers.filter(({ proxies }) => !proxies) ||
    [];
  return [first, ...sidecars];
}

export function manifestsOf({ resource }: DesignItem): Manifests | undefined {
  const [cluster] = resource ? ofKind([resource, ...linkedTo(resource, "runs-on")], "cluster") : [];
  return cluster?.manifests;
}

/** The Kubernetes workload that a task stands for. */
export function podOf(item: DesignItem): PodSet | undefined {
  const workloads = item.config.workload_kind === undefined ? [] : (manifestsOf(item)?.workloads ?? []);
  return workloads.find(({ kind, name }) => `${kind}/${name}` === item.part);
}

export function nodeGroupsOf(design: DesignIndex, { address, resource }: DesignItem): DesignItem[] {
  const near = [...design.itemsAt(address), ...design.linkedFrom(resource, "runs-on")];
  return distinct(near).filter(({ service }) => service.id === "eksNodeGroup");
}

export function isMachine({ resource }: DesignItem): boolean {
  return isKind(resource, "machine", "machine-group");
}

export function isKubernetes({ resource }: DesignItem): boolean {
  return isKind(resource, "cluster", "node-pool");
}
