import { distinctBy, groupBy, remember } from "../../../data/lists.ts";
import { type Kind, WORKLOAD_KINDS } from "../../../infra/kinds.ts";
import { isKind, type Link, type LinkKind } from "../../../infra/model.ts";
import type { DesignIndex, DesignItem } from "./stack/design-index.ts";
import { isServer } from "./workloads/reach.ts";

/** A link of the model between two things that are apart on AWS. */
export interface DesignLink {
  kind: LinkKind;
  from: DesignItem;
  to: DesignItem;
  /** As the guide has it when it is not built, and as the gate looks for it there. */
  sentence: string;
}

/** A Terraform resource, as the generator holds it or as the gate reads it. */
export interface WiredResource {
  address: string;
  type: string;
  /** The addresses that it refers to, apart from `depends_on`. */
  refersTo: string[];
}

/** The links that matter while the system runs. The rest say where something is built from or placed. */
const VERBS: Partial<Record<LinkKind, string>> = {
  calls: "calls",
  "configured-with": "is configured with",
  "dead-letters-to": "sends dead letters to",
  "encrypted-with": "is encrypted with",
  notifies: "notifies",
  "protected-by": "is protected by",
  "reads-secret": "reads",
  replicates: "replicates",
  "resolves-to": "resolves to",
  "runs-as": "runs as",
  "subscribes-to": "subscribes to",
  "triggered-by": "is triggered by",
  uses: "uses",
};
/** A plain reference often only borrows a name or a region, so it counts only from and to these. */
const USERS: Kind[] = [...WORKLOAD_KINDS, "machine-template", "load-balancer"];
const USED: Kind[] = ["service", "function", "machine-group", "database", "cache", "bucket", "file-share", "secret"];
const PLACES: Kind[] = ["network", "nat", "firewall", "registry"];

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

export function designLinks(design: DesignIndex): DesignLink[] {
  const found = design.items
    .filter(({ terraform, part }) => terraform.build && part === undefined)
    .flatMap((from) =>
      from.members
        .flatMap(({ links }) => links.filter(mattersAtRunTime))
        .flatMap(({ kind, to: { id } }) => {
          const to = design.itemsAt(id)[0];
          if (!to || to.address === from.address) return [];
          return { kind, from, to, sentence: `${from.key} ${VERBS[kind]} ${to.key}` };
        }),
    );
  return distinctBy(found, ({ kind, from, to }) => `${from.key} ${to.key} ${kind === "triggered-by"}`);
}

function mattersAtRunTime({ kind, from, to }: Link): boolean {
  if (!VERBS[kind] || from.kind === "other" || PLACES.includes(to.kind)) return false;
  if (kind === "uses") return isKind(from, ...USERS) && isKind(to, ...USED);
  // What the cloud itself calls with needs no identity on AWS.
  return to.kind !== "identity" || (kind === "runs-as" && isKind(from, ...USERS));
}

/** The links that the resources do not make. `addresses` has the resource that stands for each item, by its key. */
export function unbuiltLinks(
  links: DesignLink[],
  resources: WiredResource[],
  addresses: Map<string, string>,
): DesignLink[] {
  const byAddress = new Map(resources.map((resource) => [resource.address, resource]));
  const referrers = groupBy(
    resources.flatMap((from) => from.refersTo.map((to) => ({ from, to }))),
    ({ to }) => to,
  );
  const mains = new Set(addresses.values());
  const referrersOf = ({ address }: WiredResource) => (referrers.get(address) ?? []).map(({ from }) => from);
  const targetsOf = ({ refersTo }: WiredResource) => refersTo.flatMap((address) => byAddress.get(address) ?? []);

  const ends = new Map<string, ReturnType<typeof describe>>();
  const describe = (main: WiredResource | undefined) => {
    const own = new Set(main && [main]);
    // A job is given its security group when it is started, so only their names tie the two.
    const group = main && byAddress.get(main.address.replace(/^aws_ecs_task_definition\./, "aws_security_group."));
    if (group) own.add(group);
    for (const each of own) {
      const isPart = ({ type, address }: WiredResource) =>
        PARTS.test(type) && (!mains.has(address) || /role$|cluster$/.test(type));
      // What a policy names is what the role may use, and no part of it.
      if (!each.type.endsWith("role_policy")) for (const part of targetsOf(each).filter(isPart)) own.add(part);
      for (const part of referrersOf(each)) if (ATTACHMENTS[each.type]?.test(part.type)) own.add(part);
    }
    const groups = [...own].filter(({ type }) => type === "aws_security_group");
    const rules = (direction: string) =>
      new Set(groups.flatMap(referrersOf).filter(({ type }) => type.endsWith(`${direction}_rule`)));
    const namedBy = (test: (type: string) => boolean) =>
      new Set([...own].filter(({ type }) => test(type)).flatMap(targetsOf));
    return {
      core: new Set([...own].filter((each) => each === main || !SHARED.test(each.type))),
      named: namedBy((type) => !type.endsWith("role_policy")),
      triggers: namedBy((type) => TRIGGERS.test(type)),
      allowed: namedBy((type) => type.endsWith("role_policy")),
      rules: [rules("ingress"), rules("egress")] as const,
    };
  };
  const endOf = ({ key }: DesignItem) => remember(ends, key, () => describe(byAddress.get(addresses.get(key) ?? "")));

  return links.filter(({ kind, from, to }) => {
    const [a, b] = [endOf(from), endOf(to)];
    if (kind === "triggered-by" && from.service.id === "lambda") return !overlap(a.triggers, b.core);
    if (kind === "calls" && from.service.id === "sqs" && to.service.id === "lambda")
      return !overlap(b.triggers, a.core);
    const isOverNetwork = from.terraform.principal && (to.service.ports.length > 0 || isServer(to));
    if (isOverNetwork) return !overlap(a.rules[0], b.rules[0]) || !overlap(a.rules[1], b.rules[1]);
    if (from.terraform.principal && to.terraform.access && ["configured-with", "uses"].includes(kind))
      return !overlap(a.allowed, b.core);
    return !overlap(a.named, b.core) && !overlap(b.named, a.core);
  });
}

function overlap<T>(a: Set<T>, b: Set<T>): boolean {
  return a.size > b.size ? overlap(b, a) : [...a].some((each) => b.has(each));
}
