import { append } from "../../../../data/lists.ts";
import type { Listener } from "../../../../infra/routing.ts";
import { AWS_LIMITS } from "../../limits.ts";
import { block, type HclBlock, type HclBody, hclCall } from "../hcl/tree.ts";
import { numberIn, textsIn } from "../stack/config.ts";
import { balancerParts, type DesignItem, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { podRoutes } from "./cluster-entries.ts";
import { admitCallers } from "./entrances.ts";
import { byName, fromIngress, fromSource, servedBy } from "./listener-plans.ts";
import { home } from "./network.ts";
import { groupOf } from "./security-groups.ts";
import { type Pool, poolOf, register, targetGroupOf } from "./target-groups.ts";

const TLS_POLICY = "ELBSecurityPolicy-TLS13-1-2-2021-06";
/** https://docs.aws.amazon.com/elasticloadbalancing/latest/application/load-balancer-limits.html, read 2026-12-25. */
const MOST_GROUPS = 100;
const NOT_FOUND = block({
  type: "fixed-response",
  fixed_response: block({ content_type: "text/plain", status_code: "404" }),
});

export function buildAlb(stack: Stack, item: DesignItem): Handle {
  const handle = stack.at("aws_lb", item);
  const listening = portsOf(stack, item);
  const secure = listening.filter((port) => isSecure(item, port));
  const plan =
    balancerParts(item, "listener").length > 0
      ? fromSource(stack, item, secure.length > 0)
      : (fromIngress(stack, item) ?? byName(stack, item));
  const uses = new Map<Pool, Handle[]>();
  const forward = (pool: Pool, user: Handle): HclBlock => {
    append(uses, pool, user);
    return block({ type: "forward", target_group_arn: targetGroupOf(stack, item, pool).get("arn") });
  };
  const byDefault = (listener: Handle) => (plan.fallback ? forward(plan.fallback, listener) : NOT_FOUND);
  for (const port of listening) {
    const listener = stack.at("aws_lb_listener", partOf(item, String(port)));
    const [tls, redirects] = [secure.includes(port), secure.length > 0 && !secure.includes(port)];
    const redirect = block({
      type: "redirect",
      redirect: block({ protocol: "HTTPS", port: String(secure[0]), status_code: "HTTP_301" }),
    });
    listener.define({
      load_balancer_arn: handle.get("arn"),
      port,
      protocol: tls ? "HTTPS" : "HTTP",
      ssl_policy: tls ? TLS_POLICY : undefined,
      certificate_arn: tls ? plan.certificates[0] : undefined,
      default_action: redirects ? redirect : byDefault(listener),
    });
    for (const [index, certificate_arn] of tls ? plan.certificates.slice(1).entries() : [])
      stack.add("aws_lb_listener_certificate", partOf(listener.who, String(index + 2)), {
        listener_arn: listener.get("arn"),
        certificate_arn,
      });
    for (const [index, { hosts, paths, pool }] of redirects ? [] : plan.rules.entries()) {
      const rule = stack.at("aws_lb_listener_rule", partOf(listener.who, String(index + 1)));
      const conditions = [
        ["host_header", hosts],
        ["path_pattern", hosts.length + paths.length > 0 ? paths : ["/*"]],
      ] as const;
      rule.define({
        listener_arn: listener.get("arn"),
        priority: index + 1,
        condition: conditions.flatMap(([kind, values]) =>
          values.length > 0 ? [block({ [kind]: block({ values: [...values] }) })] : [],
        ),
        action: forward(pool, rule),
      });
    }
  }
  balancer(stack, item, {
    load_balancer_type: "application",
    drop_invalid_header_fields: true,
    idle_timeout: idleTimeout([...uses.keys()]),
  });
  if (secure.length === 0)
    stack.addTask(
      item,
      "The load balancer serves plain HTTP, as its source does. Give it a certificate and an HTTPS listener.",
    );
  if (uses.size > MOST_GROUPS)
    stack.addTask(
      item,
      `The load balancer has over ${MOST_GROUPS} target groups, which is AWS's quota. Add another load balancer to the design.`,
    );
  for (const [pool, after] of uses) register(stack, item, pool, after, plan.hosts.get(pool));
  for (const port of listening) admitCallers(stack, item, "tcp", port, [...uses.keys()]);
  return handle;
}

export function buildNlb(stack: Stack, item: DesignItem): Handle {
  const handle = balancer(stack, item, { load_balancer_type: "network", enable_cross_zone_load_balancing: true });
  const [backend] = balancerParts(item, "backend");
  const base = backend ? poolOf(stack, item, backend) : { who: item, workloads: servedBy(stack, item) };
  if (balancerParts(item, "proxy").some(({ protocol }) => protocol === "tls"))
    stack.addTask(
      item,
      "The load balancer passes TLS through, but its source terminated TLS. Add a TLS listener, or terminate TLS on the targets.",
    );
  const routes = podRoutes(stack, item);
  if (item.part && !routes)
    stack.addTask(
      item,
      "The Kubernetes Service's ports are not in the design. Make the listener's port the one that callers use.",
    );
  const [pod] = base.workloads.filter(({ config }) => config.port);
  for (const port of routes?.map(({ port }) => port) ?? (pod ? [Number(pod.config.port)] : portsOf(stack, item))) {
    const own = routes?.find((route) => route.port === port)?.pool ?? base;
    const protocol = listenerOn(item, port)?.isUdp ? "UDP" : "TCP";
    const workloads = own.workloads.filter(({ service }) => service.id !== "lambda");
    const pool = { ...own, workloads, who: partOf(base.who, String(port)), passes: { protocol, port } };
    const listener = stack.add("aws_lb_listener", partOf(item, String(port)), {
      load_balancer_arn: handle.get("arn"),
      port,
      protocol,
      default_action: block({ type: "forward", target_group_arn: targetGroupOf(stack, item, pool).get("arn") }),
    });
    register(stack, item, pool, [listener]);
    admitCallers(stack, item, protocol.toLowerCase(), port, [pool]);
  }
  return handle;
}

function balancer(stack: Stack, item: DesignItem, body: HclBody): Handle {
  const handle = stack.at("aws_lb", item);
  const internal = item.config.scheme !== "internet-facing";
  const subnets = home(stack)[internal ? "private" : "public"].get("[*].id");
  stack.output(item, "dns-name", handle.get("dns_name"), `Where the names that ${item.key} serves must point.`);
  return handle.define({
    name: handle.name(32),
    ...body,
    internal,
    subnets: home(stack).zones > 2 ? hclCall("slice", subnets, 0, numberIn(item.config.zones) ?? 2) : subnets,
    security_groups: [groupOf(stack, item).get("id")],
    enable_deletion_protection: true,
  });
}

/** A request that was given minutes at the source would otherwise be cut off after the default's one. */
function idleTimeout(pools: Pool[]): number | undefined {
  const { default_idle_seconds, max_idle_seconds } = AWS_LIMITS.alb;
  const waits = pools.flatMap(({ backend, workloads }) => [
    backend?.timeoutSeconds,
    ...workloads.map(({ resource }) => resource?.specs[0]?.timeout_seconds),
  ]);
  const longest = Math.ceil(Math.max(0, ...waits.map((wait) => wait ?? 0)));
  return longest > default_idle_seconds ? Math.min(longest, max_idle_seconds) : undefined;
}

function portsOf(stack: Stack, item: DesignItem): number[] {
  const stated = textsIn(item.config.listeners);
  const single = stated.map((each) => Number.parseInt(each, 10)).filter((port) => port > 0 && port < 65_536);
  if (stated.some((each) => !/^\d+$/.test(each)) || (single.length === 0 && item.config.listeners !== undefined))
    stack.addTask(
      item,
      "A listener has one port, and its source has a range, or ports that could not be read. Add the listeners that are used.",
    );
  return single.length > 0 ? [...new Set(single)] : [443];
}

function listenerOn(item: DesignItem, port: number): Listener | undefined {
  return balancerParts(item, "listener").find((listener) => listener.ports.includes(port));
}

function isSecure(item: DesignItem, port: number): boolean {
  return !(listenerOn(item, port)?.isPlainHttp ?? (port === 80 || port === 8080));
}
