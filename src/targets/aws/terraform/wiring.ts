import { distinctBy, groupBy, remember } from "../../../data/lists.ts";
import { type DesignLink, modelLinks } from "./links.ts";
import { clusterLinks } from "./pod-links.ts";
import type { DesignIndex, DesignItem } from "./stack/design-index.ts";

/** A Terraform resource or output, as the generator holds it or as the gate reads it. */
export interface WiredResource {
  address: string;
  type: string;
  /** The addresses that it refers to, apart from `depends_on`. */
  refersTo: string[];
  /** Those that one of its attributes refers to. */
  refersToBy(attribute: string): string[];
  /** The texts and numbers that are known in one of its attributes. */
  valuesOf(attribute: string): string[];
}

/** A resource's own parts: those of these types that it refers to, and those that refer to it by this table. */
const PARTS =
  /^aws_(ecs_task_definition|security_group|iam_(role|instance_profile)|launch_template|lb_target_group|sqs_queue|rds_cluster|cloudwatch_event_rule)$/;
const ATTACHMENTS: Record<string, RegExp> = {
  aws_efs_file_system: /_mount_target$/,
  aws_iam_role: /_role_policy$/,
  aws_instance: /_attachment$/,
  aws_lambda_function: /_(topic_subscription|event_target|event_source_mapping|target_group_attachment)$/,
  aws_lb: /_listener$/,
  aws_lb_listener: /_listener_rule$/,
  aws_route53_zone: /_record$/,
  aws_s3_bucket: /_encryption_configuration$/,
  aws_sns_topic: /_event_target$/,
  aws_sqs_queue: /_(topic_subscription|event_target)$/,
  aws_wafv2_web_acl: /_association$/,
};
/** What brings a function its events. A permission or a variable that names their source brings none. */
const TRIGGERS = /_(topic_subscription|event_rule|event_source_mapping)$/;
/** Several workloads may have the same, which does not connect them. */
const SHARED = /^aws_(iam_|security_group)/;

type Graph = ReturnType<typeof graphOf>;
type End = ReturnType<typeof describe>;

export function designLinks(design: DesignIndex): DesignLink[] {
  return [...modelLinks(design), ...clusterLinks(design)];
}

/** The links that the resources do not make. `addresses` has the resource that stands for each item, by its key. */
export function unbuiltLinks(
  links: DesignLink[],
  resources: WiredResource[],
  addresses: Map<string, string>,
): DesignLink[] {
  const graph = graphOf(resources, addresses);
  const ends = new Map<WiredResource | undefined, End>();
  const endAt = (main: WiredResource | undefined) => remember(ends, main, () => describe(graph, main));
  const endOf = ({ key }: DesignItem) => endAt(graph.at(addresses.get(key) ?? ""));

  const isBuilt = ({ kind, from, to, port, account, matches, isInCluster }: DesignLink): boolean => {
    const [a, b] = [endOf(from), endOf(to)];
    if (from === to && kind === "triggered-by") return a.schedules.length > 0;
    // EKS adds the cluster's own group, which lets nodes talk, only to a launch template that names no group.
    if (isInCluster && account) return a.joinsCluster && b.joinsCluster;
    if (isInCluster && ![...b.named].some(({ type }) => type === "aws_service_discovery_service")) return false;
    if (matches && !forwards(graph, a, b, matches, port)) return false;
    if (port !== undefined) return admits(graph, "ingress", b, a, port) && admits(graph, "egress", a, b, port);
    if (account) {
      const roles = rolesOf(graph, a, account);
      return kind === "runs-as"
        ? overlap(new Set(roles), b.core)
        : roles.some((role) => overlap(endAt(role).allowed, b.core));
    }
    if (kind === "triggered-by" && from.service.id === "lambda") return overlap(a.triggers, b.core);
    if (kind === "calls" && from.service.id === "sqs" && to.service.id === "lambda") return overlap(b.triggers, a.core);
    if (from.terraform.principal && to.terraform.access && ["configured-with", "uses"].includes(kind))
      return overlap(a.allowed, b.core);
    return overlap(a.named, b.core) || overlap(b.named, a.core);
  };
  return distinctBy(
    links.filter((link) => !isBuilt(link)),
    ({ sentence }) => sentence,
  );
}

function graphOf(resources: WiredResource[], addresses: Map<string, string>) {
  const byAddress = new Map(resources.map((resource) => [resource.address, resource]));
  const referrers = groupBy(
    resources.flatMap((from) => from.refersTo.map((to) => ({ from, to }))),
    ({ to }) => to,
  );
  const rules = groupBy(
    resources.filter(({ type }) => type.endsWith("gress_rule")),
    (rule) => `${rule.type} ${rule.refersToBy("security_group_id")} ${rule.refersToBy("referenced_security_group_id")}`,
  );
  return {
    mains: new Set(addresses.values()),
    at: (address: string) => byAddress.get(address),
    referrersOf: ({ address }: WiredResource) => (referrers.get(address) ?? []).map(({ from }) => from),
    targetsOf: ({ refersTo }: WiredResource) => refersTo.flatMap((address) => byAddress.get(address) ?? []),
    rulesOf: (direction: string, group: WiredResource, peer: WiredResource) =>
      rules.get(`aws_vpc_security_group_${direction}_rule ${group.address} ${peer.address}`) ?? [],
  };
}

/** A resource with its own parts, and what those name. */
function describe({ at, mains, referrersOf, targetsOf }: Graph, main: WiredResource | undefined) {
  const own = new Set(main && [main]);
  const isJob = main?.type === "aws_ecs_task_definition";
  const schedules = isJob ? referrersOf(main).filter(ofType("aws_scheduler_schedule")) : [];
  // A job is given its security groups when it is started. If no schedule does that, only their names tie the two.
  const given =
    schedules.length > 0
      ? schedules.flatMap(targetsOf)
      : [isJob && at(main.address.replace(main.type, "aws_security_group"))];
  for (const group of given) if (group && group.type === "aws_security_group") own.add(group);
  for (const each of own) {
    const isPart = ({ type, address }: WiredResource) =>
      PARTS.test(type) && (!mains.has(address) || /role$|cluster$/.test(type));
    // What a policy names is what the role may use, and no part of it.
    if (!each.type.endsWith("role_policy")) for (const part of targetsOf(each).filter(isPart)) own.add(part);
    for (const part of referrersOf(each)) if (ATTACHMENTS[each.type]?.test(part.type)) own.add(part);
  }
  const parts = [...own];
  const namedBy = (test: (type: string) => boolean) =>
    new Set(parts.filter(({ type }) => test(type)).flatMap(targetsOf));
  return {
    schedules,
    core: new Set(parts.filter((each) => each === main || !SHARED.test(each.type))),
    groups: parts.filter(ofType("aws_security_group")),
    named: namedBy((type) => !type.endsWith("role_policy")),
    triggers: namedBy((type) => TRIGGERS.test(type)),
    allowed: namedBy((type) => type.endsWith("role_policy")),
    joinsCluster: [...namedBy((type) => type === "aws_launch_template")].some(ofType("aws_eks_cluster")),
  };
}

/** Whether a group of one end has a rule for a group of the other, on the port. */
function admits({ rulesOf }: Graph, direction: string, own: End, other: End, port: number): boolean {
  return own.groups
    .flatMap((group) => other.groups.flatMap((peer) => rulesOf(direction, group, peer)))
    .some((rule) => {
      const [protocol, first, last] = ["ip_protocol", "from_port", "to_port"].map((key) => rule.valuesOf(key)[0]);
      return protocol === "-1" || (Number(first) <= port && port <= Number(last));
    });
}

/** Whether a listener or a rule that takes these requests sends them to the service's target group, or to one that is bound to pods. */
function forwards(
  { referrersOf, targetsOf }: Graph,
  balancer: End,
  host: End,
  matches: string[],
  port?: number,
): boolean {
  const takes = (each: WiredResource) => {
    const values = each.valuesOf(each.type === "aws_lb_listener" ? "port" : "condition");
    return matches.length > 0 ? matches.every((match) => values.includes(match)) : each.type === "aws_lb_listener";
  };
  // The controller fills the group that an output binds, if its role may.
  const isBound = (group: WiredResource) =>
    host.joinsCluster &&
    group.valuesOf("port").includes(String(port)) &&
    ["output", "aws_iam_role_policy"].every((type) => referrersOf(group).some(ofType(type)));
  return [...balancer.core]
    .filter((each) => each.type.startsWith("aws_lb_listener") && takes(each))
    .flatMap(targetsOf)
    .filter(ofType("aws_lb_target_group"))
    .some((group) => host.core.has(group) || isBound(group));
}

/** The roles that Pod Identity gives an account in the cluster of these nodes. */
function rolesOf(
  { referrersOf, targetsOf }: Graph,
  nodes: End,
  { namespace, name }: NonNullable<DesignLink["account"]>,
) {
  return [...nodes.named]
    .filter(ofType("aws_eks_cluster"))
    .flatMap(referrersOf)
    .filter(ofType("aws_eks_pod_identity_association"))
    .filter((each) => each.valuesOf("namespace")[0] === namespace && each.valuesOf("service_account")[0] === name)
    .flatMap(targetsOf)
    .filter(ofType("aws_iam_role"));
}

function ofType(wanted: string): (resource: WiredResource) => boolean {
  return ({ type }) => type === wanted;
}

function overlap<T>(a: Set<T>, b: Set<T>): boolean {
  return a.size > b.size ? overlap(b, a) : [...a].some((each) => b.has(each));
}

/** The texts and numbers in a value, whatever holds them. */
export function literalsIn(value: unknown): string[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(literalsIn);
  return value === undefined ? [] : [String(value)];
}
