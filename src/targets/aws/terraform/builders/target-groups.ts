import type { PodService } from "../../../../infra/kubernetes.ts";
import type { Resource } from "../../../../infra/model.ts";
import type { BalancerBackend, ProbeTiming } from "../../../../infra/routing.ts";
import { AWS_LIMITS } from "../../limits.ts";
import { block, type HclBlock, type HclBody, type HclValue } from "../hcl/tree.ts";
import { textIn } from "../stack/config.ts";
import { balancerParts, type DesignItem, type Labeled, namedAfter } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { frontsOf } from "../workloads/addresses.ts";
import { containersOf, isMachine } from "../workloads/containers.ts";
import { listensOn } from "../workloads/reach.ts";
import { bindingsOf } from "./cluster-entries.ts";
import { isTask } from "./containers.ts";
import { home } from "./network.ts";
import { connect } from "./security-groups.ts";

const HEALTH_PATH = /^\/\S*$/;
/** gRPC's standard health service, and its status for success. */
const GRPC_CHECK = { path: "/grpc.health.v1.Health/Check", matcher: "0" };

export interface Pool {
  who: Labeled;
  workloads: DesignItem[];
  backend?: BalancerBackend;
  /** Set for the pods of a Kubernetes Service. */
  pods?: { service: PodService; healthPath?: string };
  /** The port of a machine that no backend describes. */
  port?: number;
  /** Set for a network load balancer, which passes the listener's port through. */
  passes?: { protocol: string; port: number };
}

export function poolOf(
  { design }: Stack,
  balancer: DesignItem,
  backend: BalancerBackend & { resource: Resource },
): Pool {
  const { key, slug } = namedAfter(backend.resource);
  const workloads = design.itemsAt(...backend.targets).filter(takesTraffic);
  return { who: { key: `${balancer.key}, ${key}`, slug }, workloads, backend };
}

export function takesTraffic(item: DesignItem): boolean {
  return (
    targetTypeOf(item) !== undefined &&
    (item.service.id !== "fargate" || (isTask(item) && item.config.runs !== "on-demand"))
  );
}

function targetTypeOf(item: DesignItem | undefined): string | undefined {
  return item?.terraform.targetType;
}

/** With no load balancer in front, ECS would refuse to register in it, so it stays empty. */
export function buildTargetGroup(stack: Stack, item: DesignItem): Handle {
  stack.addTask(item, "No load balancer here uses this target group. Attach it to one, and register its targets.");
  const [backend] = balancerParts(item, "backend");
  return targetGroupOf(stack, item, { ...(backend ? poolOf(stack, item, backend) : { workloads: [] }), who: item });
}

export function targetGroupOf(stack: Stack, balancer: DesignItem, pool: Pool): Handle {
  const handle = stack.at("aws_lb_target_group", pool.who);
  const target_type = targetTypeOf(pool.workloads[0]) ?? "ip";
  if (target_type === "lambda") return handle.define({ name: handle.name(32), target_type });
  const { port, check } = portsOf(pool);
  const secure = target_type === "instance" && pool.backend?.usesTls;
  const protocol = pool.passes?.protocol ?? (secure ? "HTTPS" : "HTTP");
  const protocol_version = versionOf(pool, balancer);
  // With no probe, a platform asks only that the port be open, so any answer but a server's error will do.
  const asked = pool.passes
    ? { protocol: "TCP" }
    : {
        protocol: check.port === port ? protocol : "HTTP",
        path: check.path ?? "/",
        matcher: check.path ? "200-399" : "200-499",
        ...(protocol_version === "GRPC" && GRPC_CHECK),
      };
  return handle.define({
    name: handle.name(32),
    target_type,
    vpc_id: home(stack).vpc.get("id"),
    protocol,
    protocol_version,
    port,
    deregistration_delay: within("drain", pool.backend?.drainSeconds),
    health_check: block({ ...asked, port: check.port === port ? undefined : check.port, ...timingOf(check) }),
    stickiness: stickinessOf(pool),
    tags: { LoadBalancer: balancer.slug.slice(0, 200) },
  });
}

/** An ALB speaks HTTP/2 to its targets only behind an HTTPS listener. */
function versionOf({ workloads: [first], backend, passes }: Pool, balancer: DesignItem): string | undefined {
  const proxies = balancerParts(balancer, "proxy");
  if (passes || (proxies.length > 0 && !proxies.some(({ protocol }) => protocol === "https"))) return undefined;
  return textIn(first?.config.protocol_version, /^(HTTP2|GRPC)$/) ?? (backend?.usesHttp2 ? "HTTP2" : undefined);
}

/** A check must time out before the next is due. */
function timingOf({ intervalSeconds, timeoutSeconds, healthyAfter, unhealthyAfter }: ProbeTiming): HclBody {
  const timeout = within("timeout", timeoutSeconds ?? (intervalSeconds && intervalSeconds - 1));
  return {
    interval: timeout && within("interval", Math.max(intervalSeconds ?? 0, timeout + 1)),
    timeout,
    healthy_threshold: within("threshold", healthyAfter),
    unhealthy_threshold: within("threshold", unhealthyAfter),
  };
}

function stickinessOf({ workloads: [first], backend, passes }: Pool): HclBlock | undefined {
  const { by, seconds } = backend?.affinity ?? {};
  if (passes) return by === "address" ? block({ type: "source_ip" }) : undefined;
  if (by !== "cookie" && first?.config.sticky_sessions !== true) return undefined;
  return block({ type: "lb_cookie", cookie_duration: within("cookie", seconds || undefined) });
}

function within(setting: keyof typeof AWS_LIMITS.alb.ranges, amount: number | undefined): number | undefined {
  const [least, most] = AWS_LIMITS.alb.ranges[setting];
  return amount === undefined ? undefined : Math.min(Math.max(Math.ceil(amount), least), most);
}

/** Lets the load balancer reach the workloads, and tells them of the group. `after` ties the group to the balancer. */
export function register(stack: Stack, balancer: DesignItem, pool: Pool, after: Handle[], host?: HclValue): void {
  const group = targetGroupOf(stack, balancer, pool);
  const [first] = pool.workloads;
  const alike = pool.workloads.filter((workload) => targetTypeOf(workload) === targetTypeOf(first));
  const fitting = first?.service.id === "lambda" ? [first] : alike;
  if (pool.pods && first?.service.id === "eksNodeGroup")
    bindingsOf(stack, balancer).push({ balancer, service: pool.pods.service, group });
  else if (!first || fitting.length < pool.workloads.length || first.service.id === "eksNodeGroup")
    stack.addTask(
      pool.who,
      `Register its targets in ${group.address}. From Kubernetes, a TargetGroupBinding does that.`,
    );
  const { port, check } = portsOf(pool);
  for (const workload of fitting) {
    frontsOf(stack, workload).push({ balancer, group, after, host });
    if (workload.service.id === "lambda") invoke(stack, pool.who, workload, group);
    else {
      connect(stack, balancer, workload, port, pool.passes?.protocol.toLowerCase());
      connect(stack, balancer, workload, check.port);
    }
  }
}

function invoke(stack: Stack, who: Labeled, workload: DesignItem, group: Handle): void {
  const target = stack.at("aws_lambda_function", workload);
  const permission = stack.add("aws_lambda_permission", who, {
    function_name: target.get("function_name"),
    action: "lambda:InvokeFunction",
    principal: "elasticloadbalancing.amazonaws.com",
    source_arn: group.get("arn"),
  });
  stack.add("aws_lb_target_group_attachment", who, {
    target_group_arn: group.get("arn"),
    target_id: target.get("arn"),
    depends_on: [permission.reference()],
  });
}

function portsOf({ workloads: [first], backend, passes, pods, port: served }: Pool): {
  port: number;
  check: { port: number; path?: string } & ProbeTiming;
} {
  if (pods) {
    const port = pods.service.target_port;
    return { port, check: { port, path: pods.healthPath } };
  }
  if (first && !isMachine(first)) {
    const port = listensOn(first);
    const [{ healthPath, probeTiming }] = containersOf(first);
    return { port, check: { ...probeTiming, port, path: textIn(healthPath, HEALTH_PATH) } };
  }
  const port = passes?.port ?? backend?.port ?? served ?? 80;
  return {
    port,
    check: {
      ...backend?.healthCheck,
      port: backend?.healthCheck?.port ?? port,
      path: textIn(backend?.healthCheck?.path, HEALTH_PATH),
    },
  };
}
