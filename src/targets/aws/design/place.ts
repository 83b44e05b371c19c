import { receiverOf } from "../../../infra/deliveries.ts";
import type { Kind } from "../../../infra/kinds.ts";
import { linkedFrom, linkedTo, ofKind, subscriptionsOf } from "../../../infra/model.ts";
import { type AwsService, askedOr, SERVICES, serviceNamed, servicesCalled, servicesFor } from "../services/index.ts";
import { placeApp, placeContainers, placeOnHost } from "./choose-host.ts";
import { placeCache, placeDatabase, placeDistributedDatabase } from "./choose-store.ts";
import { placeCluster, placeNodePool } from "./clusters.ts";
import { type MappingContext, notMapped, type Pairing, type Placement, placeOn, planned } from "./context.ts";
import { keySettings } from "./store-settings.ts";

const { alb, cloudFront, codeArtifact, ec2, ec2AutoScaling, ecr, eventBridge, fargate, lambda } = SERVICES;
const { networkAcl, nlb, s3, securityGroup, sns, sqs, targetGroup, vpcEndpoint } = SERVICES;
const BY_TRAFFIC = {
  http: alb,
  transport: nlb,
  buckets: cloudFront,
  "private-endpoint": vpcEndpoint,
  nothing: targetGroup,
};

type PlacementRule<K extends Kind = Kind> = (context: MappingContext<K>) => Placement;

/** For each kind that more than one service can stand for, which does. */
const RULES: { [K in Kind]?: PlacementRule<K> } = {
  service: (context) => placeContainers(context, [fargate], "A container service runs as an ECS service on Fargate."),
  job: (context) => placeContainers(context, [fargate], "A job runs as ECS tasks, started on demand."),
  function: (context) => placeOnHost(context, [lambda, fargate], "A function stays a function."),
  app: placeApp,
  machine: (context) => placeOnHost(context, [ec2], "A machine stays a machine."),
  "machine-group": (context) => placeOnHost(context, [ec2AutoScaling], "A managed group becomes a scaling group."),
  cluster: placeCluster,
  "node-pool": placeNodePool,
  database: placeDatabase,
  "distributed-database": placeDistributedDatabase,
  cache: placeCache,
  bucket: placeBucket,
  registry: (context) => placeOn(askedOr(context, context.resource.holds === "images" ? ecr : codeArtifact), context),
  firewall: (context) => placeOn(context.resource.action === "deny" ? networkAcl : securityGroup, context),
  "load-balancer": placeLoadBalancer,
  topic: (context) => placeOn(topicService(context), context),
  subscription: placeSubscription,
  "task-queue": (context) => placeOn(askedOr(context, sqs), context),
  "event-trigger": (context) =>
    placeOn(askedOr(context, receiverOf(context.resource) && context.resource.event ? sqs : eventBridge), context),
};

/** What was asked for comes first, then the source's own table, then the rule for the kind. */
export function place(context: MappingContext, pairing: Pairing | undefined): Placement {
  const target = context.explicit("target");
  // The approval of a departure covers its rationale, so rewording one of these makes recorded approvals lapse.
  const leftOut =
    (context.copies === 0 && notMapped("not_needed", "The resource does not exist with the values in use.")) ||
    (target === "defer" && notMapped("deferred", "The resource was put off by request, and is outside the totals.")) ||
    (target === "none" && notMapped("not_needed", "The resource was left out by request."));
  if (leftOut) return { ...leftOut, isStandard: true };
  const [only] = pairing ? [] : servicesFor(context.resource.kind);
  if (!only)
    return byPairing(
      context,
      pairing ?? { disposition: "needs_review", rationale: "No rule covers this kind of resource." },
    );

  // The table gives each kind a rule of that kind.
  const rule = RULES[context.resource.kind] as PlacementRule | undefined;
  const placement = rule ? rule(context) : placeOn(only, context);
  const service = placement.planned[0]?.service;
  // A cluster's target is that of its pools. Any other rule that does not heed one has no choice to make.
  if (target && service && context.resource.kind !== "cluster" && !servicesCalled(target).includes(service))
    context.refuse("target", `As it is declared, it can only become ${service.name}.`);
  return placement;
}

function byPairing(context: MappingContext, pairing: Pairing): Placement {
  const { disposition, rationale, service } = pairing;
  const { partOf, billedAs } = context.resource;
  const config = { ...pairing.config, ...keySettings(context.resource) };
  const target = context.explicit("target");
  if (target) {
    const asked = serviceNamed(target);
    return {
      disposition: "mapped",
      rationale: `${target} was asked for.`,
      planned: [planned(asked, asked === service ? config : {}, billedAs)],
    };
  }
  if (partOf) return { ...notMapped("folded", partOf.reason, partOf.id), isStandard: true };
  return {
    disposition,
    rationale,
    planned: service ? [planned(service, config, billedAs)] : [],
    isStandard: disposition !== "needs_review",
    needsExpert: disposition === "deferred" || disposition === "needs_review",
  };
}

function placeLoadBalancer(context: MappingContext<"load-balancer">): Placement {
  const { partOf, frontend = { carries: "nothing" } } = context.resource;
  if (partOf && context.explicit("target") && context.model.get(partOf.id)?.kind === "load-balancer")
    context.refuse("target", `The resource is one part of a load balancer. Set the target of ${partOf.id}.`);
  if (partOf) return notMapped("folded", partOf.reason, partOf.id);
  const placement = placeOn(BY_TRAFFIC[frontend.carries], context);
  if (!("ports" in frontend)) return placement;
  for (const balancer of placement.planned) balancer.service = askedOr(context, balancer.service);
  if (frontend.cdn) placement.planned.push(planned(cloudFront, {}, frontend.cdn, "cdn"));
  return placement;
}

function placeBucket(context: MappingContext<"bucket">): Placement {
  if (context.resource.holdsPackages && !context.explicit("target")) {
    context.warn(
      "Only functions' builds refer to the bucket, so it is neither priced nor copied. If it holds other data, override it with --target S3.",
    );
    return notMapped("not_needed", "The bucket holds the functions' source. On AWS each is packaged from the project.");
  }
  if (!context.resource.holdsState || context.explicit("target")) return placeOn(s3, context);
  context.warn(
    "The bucket is taken for Terraform's state by its name, so it is neither priced nor copied. If it holds other data, override it with --target S3.",
  );
  return notMapped(
    "not_needed",
    "The bucket holds the state of the old Terraform. The new one has a bucket of its own.",
  );
}

function topicService(context: MappingContext<"topic">): AwsService {
  const [first, second] = subscriptionsOf(context.resource);
  const isQueue = !second && (first ? !first.isPush : context.resource.retentionSeconds !== undefined);
  // Each reader of a topic gets every message, and those of a queue share them.
  const triggers = linkedFrom(context.resource, "triggered-by");
  const hasOthers = triggers.length > (first ? 0 : 1) || ofKind(triggers, "event-trigger").length > 0;
  return askedOr(context, isQueue && !hasOthers ? sqs : sns);
}

function placeSubscription(context: MappingContext<"subscription">): Placement {
  const { resource, about, warn } = context;
  const [topic] = ofKind(linkedTo(resource, "subscribes-to"), "topic");
  if (resource.isExport)
    warn("The subscription's messages are written out for it. On AWS something must read the queue and write them.");
  if (topic && topicService(about(topic)) === sqs)
    return notMapped("folded", "The topic is the queue that the subscription reads.", topic.id);
  if (topic && resource.isPush && !receiverOf(resource))
    return notMapped("folded", "A push subscription becomes an HTTPS subscription of the topic.", topic.id);
  return placeOn(sqs, context);
}
