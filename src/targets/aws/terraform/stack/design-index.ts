import { distinct, groupBy } from "../../../../data/lists.ts";
import {
  isKind,
  type LinkKind,
  linkedFrom,
  linkedTo,
  type Model,
  type Platform,
  type Resource,
} from "../../../../infra/model.ts";
import type { BalancerParts } from "../../../../infra/routing.ts";
import { type AwsDesign, type AwsResource, hasCapacity, keyOf } from "../../aws-design.ts";
import type { ServiceId } from "../../services/index.ts";
import type { ServiceTerraform } from "../service.ts";
import { slugOf } from "./names.ts";

/** Whom a resource, a variable or a task is for. */
export interface Labeled {
  key: string;
  slug: string;
}

/** One AWS resource to write. One of the design that has `copies` gives that many. */
export type DesignItem = WithTerraform & Labeled;

export type WithTerraform = AwsResource & { terraform: ServiceTerraform };

/** The design, indexed by service and by the model's links. */
export interface DesignIndex {
  /** The cloud that it moves from. */
  platform: Platform;
  model: Model;
  /** In the order in which they are built. */
  items: DesignItem[];
  of(...services: ServiceId[]): DesignItem[];
  /** What these resources of the model became, or became part of. */
  itemsAt(...ids: string[]): DesignItem[];
  /** The items that a resource links to by any of these kinds, or by any kind at all. */
  linkedTo(resource: Resource | undefined, ...kinds: LinkKind[]): DesignItem[];
  linkedFrom(resource: Resource | undefined, ...kinds: LinkKind[]): DesignItem[];
}

/**
 * Load balancers and CloudFront leave word for the workloads and buckets behind them, and workloads for their
 * registries. A service that is not here is built last.
 */
// biome-ignore format: a line for each group
const BUILD_ORDER: ServiceId[] = [
  "vpc", "natGateway", "siteToSiteVpn", "vpcEndpoint", "securityGroup", "kms", "secretsManager", "iamRole",
  "acm", "alb", "nlb", "targetGroup", "cloudFront", "waf", "route53", "apiGateway",
  "rdsPostgres", "rdsMysql", "rdsSqlServer", "auroraPostgres", "auroraMysql", "auroraDsql", "dynamoDb",
  "elastiCacheRedis", "elastiCacheValkey", "elastiCacheMemcached", "s3", "efs", "ebs", "sns", "sqs", "eventBridge",
  "fargate", "lambda", "ec2", "ec2AutoScaling", "eks", "eksNodeGroup", "beanstalk", "stepFunctions", "scheduler",
  "ecr", "codeArtifact",
];

export function indexDesign({ decisions, model }: AwsDesign, resources: WithTerraform[]): DesignIndex {
  const items = resources.filter(hasCapacity).flatMap(expandCopies);
  const byResource = groupBy(items, ({ resource }) => resource?.id);
  const byService = groupBy(items, ({ service }) => service.id);
  const of: DesignIndex["of"] = (...services) => services.flatMap((service) => byService.get(service) ?? []);
  const itemsAt: DesignIndex["itemsAt"] = (...ids) =>
    distinct(ids.flatMap((id) => byResource.get(decisions.get(id)?.foldedInto ?? id) ?? []));
  const follow =
    (ends: typeof linkedTo): DesignIndex["linkedTo"] =>
    (resource, ...kinds) =>
      resource ? itemsAt(...ends(resource, ...kinds).map(({ id }) => id)) : [];
  return {
    platform: model.platform,
    model,
    items: distinct([...of(...BUILD_ORDER), ...items]),
    of,
    itemsAt,
    linkedTo: follow(linkedTo),
    linkedFrom: follow(linkedFrom),
  };
}

export function expandCopies(planned: WithTerraform): DesignItem[] {
  const { resource, addition, address, part = "", copies } = planned;
  const stem = addition ?? resource?.name ?? slugOf(resource?.label ?? address);
  const [key, slug] = [keyOf(planned), slugOf(`${stem}-${part.replace(/^[A-Z]\w+\//, "")}`)];
  if (copies === 1) return [{ ...planned, key, slug }];
  return Array.from({ length: copies }, (_, index) => ({
    ...planned,
    key: `${key}, copy ${index + 1}`,
    slug: `${slug}-${index + 1}`,
  }));
}

/** A predicate for the items of these services. */
export function isService(...services: ServiceId[]): (item: DesignItem) => boolean {
  return ({ service }) => services.includes(service.id);
}

/** A load balancer's parts in one role, each with the resource that it is. */
export function balancerParts<Role extends keyof BalancerParts>(
  { members }: DesignItem,
  role: Role,
): (NonNullable<BalancerParts[Role]> & { resource: Resource })[] {
  return members.flatMap((resource) => {
    const parts: BalancerParts = isKind(resource, "load-balancer") ? resource : {};
    const part = parts[role];
    return part ? [{ ...part, resource }] : [];
  });
}

/** Something that belongs to another, such as one target group of a load balancer. */
export function partOf({ key, slug }: Labeled, part: string): Labeled {
  return { key: `${key}, ${part}`, slug: slugOf(`${slug}-${part}`) };
}

export function shared(slug: string): Labeled {
  return { key: slug, slug };
}

export function namedAfter({ id, name, label }: Resource): Labeled {
  return { key: id, slug: slugOf(name ?? label ?? id) };
}
