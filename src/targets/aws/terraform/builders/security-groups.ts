import { type HclBody, type HclValue, hclCall, hclCode } from "../hcl/tree.ts";
import { numberIn } from "../stack/config.ts";
import { type DesignItem, type Labeled, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { home, privateSubnets } from "./network.ts";

export const ANYWHERE = "0.0.0.0/0";
export const INGRESS_RULE = "aws_vpc_security_group_ingress_rule";
export const EGRESS_RULE = "aws_vpc_security_group_egress_rule";

/** Each resource has a group of its own, which admits nothing until a rule says so. */
export function groupOf(stack: Stack, who: Labeled): Handle {
  const group = stack.at("aws_security_group", who);
  return group.define({
    name: group.name(255),
    description: `Traffic of ${who.slug.slice(0, 200)}`,
    vpc_id: home(stack).vpc.get("id"),
  });
}

export function connect(stack: Stack, from: Labeled, to: Labeled, port: number, protocol = "tcp", last = port): void {
  const [source, target] = [groupOf(stack, from), groupOf(stack, to)];
  const who = {
    key: `${from.key} to ${to.key}, ${protocol} ${port}${last === port ? "" : `-${last}`}`,
    slug: `${source.label}-to-${target.label}-${port}`.replaceAll("_", "-"),
  };
  const rule = (own: Handle, other: Handle): HclBody => ({
    security_group_id: own.get("id"),
    referenced_security_group_id: other.get("id"),
    ...ports(protocol, port, last),
  });
  stack.add(INGRESS_RULE, who, rule(target, source));
  stack.add(EGRESS_RULE, who, rule(source, target));
}

/** `ranges` is one range, or with `many` a list of them. */
export function allowIngress(
  stack: Stack,
  who: Labeled,
  name: string,
  traffic: HclBody,
  ranges: HclValue,
  many = false,
): void {
  stack.add(INGRESS_RULE, partOf(who, name), {
    for_each: many ? hclCall("toset", ranges) : undefined,
    security_group_id: groupOf(stack, who).get("id"),
    cidr_ipv4: many ? hclCode("each.value") : ranges,
    ...traffic,
  });
}

/** Image pulls, AWS's own APIs and most others are HTTPS. Nothing else leaves the network unless a rule is added. */
export function allowHttpsOut(stack: Stack, who: Labeled): void {
  allowOut(stack, who, "https", 443);
}

export function allowOut(stack: Stack, who: Labeled, name: string, port: number): void {
  stack.add(EGRESS_RULE, partOf(who, name), {
    security_group_id: groupOf(stack, who).get("id"),
    cidr_ipv4: ANYWHERE,
    ...ports("tcp", port),
  });
}

export function ports(ip_protocol: string, from_port: number, to_port = from_port): HclBody {
  if (ip_protocol === "-1") return { ip_protocol };
  return ip_protocol === "icmp" ? { ip_protocol, from_port: -1, to_port: -1 } : { ip_protocol, from_port, to_port };
}

export function buildEndpoint(stack: Stack, item: DesignItem): Handle {
  allowIngress(stack, item, "https", ports("tcp", 443), home(stack).vpc.get("cidr_block"));
  return stack.add("aws_vpc_endpoint", item, {
    vpc_id: home(stack).vpc.get("id"),
    vpc_endpoint_type: "Interface",
    service_name: stack.requireInput(
      item,
      "service-name",
      "text",
      `The PrivateLink service that takes the place of ${item.key}.`,
    ),
    subnet_ids: hclCall("slice", privateSubnets(stack), 0, numberIn(item.config.zones) ?? 2),
    security_group_ids: [groupOf(stack, item).get("id")],
  });
}
