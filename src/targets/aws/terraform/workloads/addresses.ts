import { home } from "../builders/network.ts";
import { block, type HclValue } from "../hcl/tree.ts";
import { type DesignItem, shared } from "../stack/design-index.ts";
import { slugOf } from "../stack/names.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { isServer, listensOn } from "./reach.ts";

export const NAMESPACE = "services.internal";

/** How a load balancer reaches a workload. Load balancers are built first, and leave these for the workloads. */
export interface Front {
  balancer: DesignItem;
  /** Absent for Elastic Beanstalk, which makes its own. */
  group?: Handle;
  host?: HclValue;
  /** The listeners and rules that must exist before the group can be used. */
  after: Handle[];
}

export function frontsOf(stack: Stack, item: DesignItem): Front[] {
  return stack.once(`fronts ${item.key}`, () => []);
}

/** A public service's own host, or else its name inside the network, with the port on which it takes plain HTTP. */
export function addressOf(stack: Stack, item: DesignItem): { host: HclValue; port?: number } | undefined {
  const host = frontsOf(stack, item).find(({ host, balancer }) => host && balancer.config.scheme !== "internal")?.host;
  if (host) return { host };
  return isServer(item) ? { host: privateHostOf(stack, item), port: listensOn(item) } : undefined;
}

export function privateHostOf(stack: Stack, item: DesignItem): string {
  return `${discoveryOf(stack, item).name(63)}.${NAMESPACE}`;
}

/** For a function that takes requests, and has no load balancer. It ends in a slash. */
export function functionUrl(stack: Stack, item: DesignItem): HclValue | undefined {
  if (frontsOf(stack, item).length > 0 || ["internal", "none"].includes(String(item.config.ingress))) return undefined;
  return stack.at("aws_lambda_function_url", item).get("function_url");
}

/** Whether another workload names it, or may. */
export function needsDiscovery({ design }: Stack, item: DesignItem): boolean {
  if (item.config.workload_kind !== undefined) return item.config.port !== undefined;
  return isServer(item) && design.linkedFrom(item.resource, "configured-with").some((caller) => caller !== item);
}

export function discoveryOf(stack: Stack, item: DesignItem): Handle {
  const namespace = stack.add("aws_service_discovery_private_dns_namespace", shared("services"), {
    name: NAMESPACE,
    vpc: home(stack).vpc.get("id"),
  });
  const pod = item.config.workload_kind && item.part?.replace(/^\w+\//, "");
  const handle = stack.at("aws_service_discovery_service", pod ? { key: item.key, slug: slugOf(pod) } : item);
  return handle.define({
    name: handle.name(63),
    dns_config: block({ namespace_id: namespace.get("id"), dns_records: block({ type: "A", ttl: 10 }) }),
  });
}
