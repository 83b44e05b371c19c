import { distinct } from "../../../../data/lists.ts";
import { rangesReaching } from "../../../../infra/firewalls.ts";
import { isKind, linkedFrom, linkedTo, ofKind, type Resource } from "../../../../infra/model.ts";
import { isPortable } from "../../../../infra/routing.ts";
import { type HclValue, hclCode } from "../hcl/tree.ts";
import { balancerParts, type DesignItem } from "../stack/design-index.ts";
import type { Stack } from "../stack/stack.ts";
import { isMachine } from "../workloads/containers.ts";
import { home } from "./network.ts";
import { ANYWHERE, allowIngress, ports } from "./security-groups.ts";
import type { Pool } from "./target-groups.ts";

/** Opens a load balancer's port. Where its source checked callers in a way that it cannot, only the user can say who may come in. */
export function admitCallers(stack: Stack, item: DesignItem, protocol: string, port: number, pools: Pool[]): void {
  const [name, traffic] = [`${protocol}-${port}`, ports(protocol, port)];
  const workloads = [
    ...pools.flatMap((pool) => [...pool.workloads, ...stack.design.itemsAt(...(pool.backend?.targets ?? []))]),
    ...stack.design.itemsAt(...item.serves.map(({ id }) => id)),
  ];
  const isInternal = item.config.scheme !== "internet-facing";
  const policies = item.config.access_policies;
  if (Array.isArray(policies))
    stack.addTask(
      item,
      `On GCP this entrance was guarded by ${policies.join(", ")}. Restate each with a sign-in on the listener, a web ACL or ranges before you open it.`,
    );
  const isGuarded =
    policies !== undefined ||
    pools.some(({ backend }) => backend?.needsLogin) ||
    workloads.some((workload) => checksCallers(workload, isInternal)) ||
    losesWebRules(stack, item);
  const byFirewall = isGuarded ? [] : passedRanges(stack, item, workloads, protocol, pools[0]?.port ?? port);
  if (byFirewall === undefined || byFirewall.includes(ANYWHERE))
    allowIngress(stack, item, name, traffic, isInternal ? home(stack).vpc.get("cidr_block") : ANYWHERE);
  else if (isInternal) allowIngress(stack, item, name, traffic, privateCallers(stack, item), true);
  else if (byFirewall.length > 0) allowIngress(stack, item, name, traffic, byFirewall, true);
  else {
    const description = `Who may reach ${item.key}. ${stack.design.platform.name} checked its callers, and here nothing does. ${ANYWHERE} is everyone.`;
    allowIngress(stack, item, name, traffic, stack.requireInput(item, "allowed-ranges", "ranges", description), true);
  }
}

/** Workloads that name a private service reach it directly, by their groups. */
function privateCallers(stack: Stack, item: DesignItem): HclValue {
  stack.addTask(
    item,
    `${stack.design.platform.name} checked this load balancer's callers, and here nothing does, so it admits nobody. Put those that may call in private_caller_ranges.`,
  );
  return stack.declare("variable", ["private_caller_ranges"], {
    description: "Private ranges that may call, with no sign-in, the services behind the internal load balancers.",
    type: hclCode("list(string)"),
    default: hclCode("[]"),
  });
}

function checksCallers({ config: { ingress = "public" }, resource }: DesignItem, isInternal: boolean): boolean {
  if (ingress === "public") return false;
  if (!isInternal || ingress !== "internal") return true;
  return isKind(resource, "service", "function", "app") && resource.checksIdentity === true;
}

/** A load balancer takes one web ACL, and only if it is an ALB. */
function losesWebRules({ design }: Stack, item: DesignItem): boolean {
  const protectors = item.members.flatMap((member) => linkedTo(member, "protected-by"));
  const policies = distinct(ofKind(protectors, "web-firewall"));
  const denials = (policy: Resource<"web-firewall">) =>
    [policy, ...ofKind(linkedFrom(policy), "web-firewall-rule")]
      .flatMap(({ rules }) => rules)
      .filter(({ action, isPreview }) => action !== "allow" && action !== "throttle" && !isPreview);
  const enforced =
    item.service.id === "alb" && design.of("waf").find(({ resource }) => policies.some((each) => each === resource));
  return policies.some((policy) =>
    denials(policy).some((rule) => !enforced || enforced.resource !== policy || !isPortable(rule)),
  );
}

/** With no proxy, machines see their callers' own addresses, so their firewalls decide. Undefined when none does. */
function passedRanges(
  { design }: Stack,
  item: DesignItem,
  workloads: DesignItem[],
  protocol: string,
  port: number,
): string[] | undefined {
  const machines = workloads.filter(isMachine).flatMap(({ resource }) => resource ?? []);
  if (machines.length === 0 || balancerParts(item, "proxy").length > 0) return undefined;
  const ranges = rangesReaching(machines, { protocol, ports: String(port) }, design.model);
  const callers = ranges.filter((range) => !design.platform.ownRanges?.includes(range) && !range.includes(":"));
  return distinct(callers.map((range) => (range.includes("/") ? range : `${range}/32`)));
}
