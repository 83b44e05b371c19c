import { isIP } from "node:net";
import { entryIn } from "../../../../data/values.ts";
import { isCoveredBy, overlaps } from "../../../../infra/firewalls.ts";
import { isKind, ofKind } from "../../../../infra/model.ts";
import { textsIn } from "../stack/config.ts";
import { type DesignItem, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { home } from "./network.ts";
import { connect, EGRESS_RULE, groupOf, INGRESS_RULE, ports } from "./security-groups.ts";

/** Anything wider than these prefixes is as good as the whole internet. */
const WIDEST = { 4: 8, 6: 16 };
const PROTOCOLS: Record<string, string> = { tcp: "tcp", udp: "udp", icmp: "icmp", all: "-1" };
/**
 * A network interface takes five groups unless the quota is raised, and one is the machine's own. The figure is from
 * public copies of Amazon VPC's quota table, read 2026-12-25.
 */
const MOST_FIREWALLS = 4;

export function buildSecurityGroup(stack: Stack, item: DesignItem): Handle {
  const group = groupOf(stack, item);
  const { outside, inside, wide } = rangesOf(stack, item);
  const sources = sourcesOf(stack, item);
  const members = stack.design
    .of("ec2", "ec2AutoScaling")
    .filter((each) => firewallsOf(stack, each).attached.includes(item));
  // A group that names itself takes one rule, however many machines are in it.
  const isMutual = members.length > 0 && members.every((each) => sources.includes(each));
  const callers = isMutual ? [item, ...sources.filter((each) => !members.includes(each))] : sources;
  const tasks: [applies: unknown, task: string][] = [
    [
      wide.length > 0,
      `The firewall's rules for ${wide.join(", ")} are left out of this group. Only a load balancer, or a machine that had a public address, faces the internet, and only HTTPS goes out.`,
    ],
    [
      inside.length > 0,
      `Addresses change, so the firewall admits the workloads that were in ${inside.join(", ")} by their groups. Add any other caller from there.`,
    ],
    [
      !item.config.ports ||
        (isKind(item.resource, "firewall") && item.resource.sources.length > 0 && sources.length === 0),
      "The firewall's sources are tags, accounts or policy rules that pick no workload here. Add a rule for each caller.",
    ],
  ];
  for (const [applies, task] of tasks) if (applies) stack.addTask(item, task);
  for (const entry of textsIn(item.config.ports)) {
    const [, name = "", from, to = from] = /^(\w+)\/(\d+)(?:-(\d+))?$/.exec(entry) ?? [];
    const protocol = entryIn(PROTOCOLS, name);
    if (!protocol) {
      stack.addTask(item, `Add the firewall's rule for ${entry}.`);
      continue;
    }
    for (const caller of callers) connect(stack, caller, item, Number(from), protocol, Number(to));
    for (const range of outside)
      stack.add(item.config.direction === "egress" ? EGRESS_RULE : INGRESS_RULE, partOf(item, `${entry} ${range}`), {
        security_group_id: group.get("id"),
        [range.includes(":") ? "cidr_ipv6" : "cidr_ipv4"]: range,
        ...ports(protocol, Number(from), Number(to)),
      });
  }
  return group;
}

/** The firewalls that a machine is under today and that have a rule on AWS, and those of them that it has no room for. */
export function firewallsOf(stack: Stack, machine: DesignItem): Record<"attached" | "left", DesignItem[]> {
  return stack.once(`firewalls ${machine.key}`, () => {
    const { design } = stack;
    const all = design.of("securityGroup").filter((item) => {
      if (!machine.resource || !isKind(item.resource, "firewall")) return false;
      const hasRules = rangesOf(stack, item).outside.length + sourcesOf(stack, item).length > 0;
      return hasRules && isCoveredBy(machine.resource, item.resource, design.model);
    });
    return { attached: all.slice(0, MOST_FIREWALLS), left: all.slice(MOST_FIREWALLS) };
  });
}

function sourcesOf(stack: Stack, item: DesignItem): DesignItem[] {
  return stack.once(`sources ${item.key}`, () =>
    stack.design.itemsAt(...textsIn(item.config.sources)).filter(({ terraform }) => terraform.principal),
  );
}

/**
 * On AWS everything shares one VPC, so a range of the source's subnets or of that VPC would admit other workloads than
 * it did. A rule that admits the source cloud's own probes has no use.
 */
function rangesOf(stack: Stack, item: DesignItem): Record<"outside" | "inside" | "wide", string[]> {
  return stack.once(`ranges ${item.key}`, () => {
    const { model } = stack.design;
    const stated = textsIn(item.config.ranges).filter((range) => !model.platform.ownRanges?.includes(range));
    const own = [home(stack).range, ...ofKind(model.resources, "network").flatMap(({ ranges }) => ranges)];
    const isInside = (range: string) => item.config.direction !== "egress" && own.some((each) => overlaps(each, range));
    const usable = stated.flatMap((range) => narrow(range) ?? []);
    return {
      outside: usable.filter((range) => !isInside(range)),
      inside: usable.filter(isInside),
      wide: stated.filter((range) => !narrow(range)),
    };
  });
}

/** The range in full, if it is a range and not most of the internet. */
function narrow(range: string): string | undefined {
  const [address = "", prefix] = range.split("/");
  const version = isIP(address) as 0 | 4 | 6;
  if (version === 0) return undefined;
  const length = Number(prefix ?? (version === 4 ? 32 : 128));
  return length >= WIDEST[version] ? `${address}/${length}` : undefined;
}
