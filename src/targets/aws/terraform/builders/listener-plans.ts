import { distinct } from "../../../../data/lists.ts";
import { servedPort } from "../../../../infra/firewalls.ts";
import { type HclValue, text } from "../hcl/tree.ts";
import { balancerParts, type DesignItem, isService, type Labeled, partOf } from "../stack/design-index.ts";
import type { Stack } from "../stack/stack.ts";
import { frontsOf } from "../workloads/addresses.ts";
import { certificatesOf, domainsOf, issued } from "./certificates.ts";
import { podRoutes } from "./cluster-entries.ts";
import { routesOf } from "./routes.ts";
import { type Pool, poolOf, takesTraffic } from "./target-groups.ts";

/** A rule matches at most five values, and three of a kind. */
const [HOSTS_IN_A_RULE, PATHS_IN_A_RULE] = [2, 3];

interface Plan {
  certificates: HclValue[];
  rules: { hosts: HclValue[]; paths: string[]; pool: Pool }[];
  fallback?: Pool;
  /** The host of each pool that has one to itself. */
  hosts: Map<Pool, HclValue>;
}

export function fromSource(stack: Stack, item: DesignItem, secure: boolean): Plan {
  const { routes, fallback } = routesOf(stack, item);
  const services = balancerParts(item, "backend").filter(({ form }) => form === "service");
  const pools = new Map(services.map((backend) => [backend.resource.id, poolOf(stack, item, backend)]));
  const rules = routes.flatMap(({ hosts, paths, backend }) => {
    const pool = pools.get(backend);
    return pool
      ? inGroups(hosts, HOSTS_IN_A_RULE).flatMap((some) =>
          inGroups(paths, PATHS_IN_A_RULE).map((few) => ({ hosts: some, paths: few, pool })),
        )
      : [];
  });
  const last = pools.get(fallback ?? "");
  while (last && rules.at(-1)?.pool === last) rules.pop();
  for (const pool of pools.values())
    if (pool !== last && !rules.some((rule) => rule.pool === pool))
      stack.addTask(pool.who, "No route to this backend could be carried over. Add its target group and rule.");
  const held = certificatesOf(stack, item);
  const certificates = (held.length > 0 ? held : [item]).flatMap((each) =>
    secure ? [issued(stack, each, domainsOf(stack, each))] : [],
  );
  return { certificates, rules, fallback: last, hosts: new Map() };
}

/** The rules of an Ingress, or of a Gateway's routes. Undefined for any other load balancer. */
export function fromIngress(stack: Stack, item: DesignItem): Plan | undefined {
  const routes = podRoutes(stack, item);
  if (!routes) return undefined;
  const hosts = distinct(routes.flatMap(({ host }) => host ?? []));
  const domains =
    hosts.length > 0 ? hosts : [stack.requireInput(item, "domain", "domain", `The domain that ${item.key} serves.`)];
  return {
    certificates: [issued(stack, item, domains)],
    rules: routes
      .filter(({ host, paths }) => host ?? paths)
      .map(({ host, paths = [], pool }) => ({ hosts: host ? [host] : [], paths, pool })),
    fallback: routes.find(({ host, paths }) => !host && !paths)?.pool,
    hosts: new Map(),
  };
}

/** For services that had addresses of their own: one gets the domain, and several get a name each under it. */
export function byName(stack: Stack, item: DesignItem): Plan {
  const served = servedBy(stack, item);
  const alone = served.length <= 1;
  if (served.length === 0)
    stack.addTask(item, "Nothing is behind the load balancer yet. Add a target group and a rule for each service.");
  const domain = stack.requireInput(
    item,
    "domain",
    "domain",
    `The domain that ${item.key} serves.${alone ? "" : " Each service gets a name under it."}`,
  );
  const plan: Plan = {
    certificates: [issued(stack, item, [alone ? domain : text`*.${domain}`])],
    rules: [],
    hosts: new Map(),
  };
  for (const workload of served) {
    const who: Labeled = { key: `${item.key}, ${workload.key}`, slug: workload.slug };
    const host = alone ? domain : text`${stack.at("aws_lb_target_group", who).name(32)}.${domain}`;
    const mapped = stack.design.linkedFrom(workload.resource).filter(isService("acm"));
    plan.certificates.push(...mapped.map((each) => issued(stack, each, domainsOf(stack, each))));
    if (workload.service.id === "beanstalk") {
      frontsOf(stack, workload).push({
        balancer: item,
        host,
        after: [stack.at("aws_lb_listener", partOf(item, "443"))],
      });
      continue;
    }
    const port = workload.resource && servedPort(workload.resource, stack.design.model);
    const pool = { who, workloads: [workload], port };
    plan.hosts.set(pool, host);
    if (alone) plan.fallback = pool;
    else
      for (const hosts of inGroups([host, ...mapped.flatMap((each) => domainsOf(stack, each))], HOSTS_IN_A_RULE))
        plan.rules.push({ hosts, paths: [], pool });
  }
  return plan;
}

/** Where the manifests do not show which pods are behind a cluster's load balancer, only one of the same name is put there. */
export function servedBy({ design }: Stack, item: DesignItem): DesignItem[] {
  const isItsOwn = (each: DesignItem) =>
    each.config.workload_kind === undefined || (item.part !== undefined && `${item.slug}-`.startsWith(`${each.slug}-`));
  const all = design.itemsAt(...(item.resource ? [item.resource] : item.serves).map(({ id }) => id)).filter(isItsOwn);
  const exposed = all.filter(
    ({ config }) =>
      config.count !== 0 &&
      config.ingress !== "none" &&
      (config.ingress !== "internal" || item.config.scheme === "internal"),
  );
  return exposed.filter((each) => takesTraffic(each) || each.service.id === "beanstalk");
}

function inGroups<T>(all: T[], size: number): T[][] {
  return Array.from({ length: Math.max(1, Math.ceil(all.length / size)) }, (_, index) =>
    all.slice(index * size, (index + 1) * size),
  );
}
