import { groupBy, sumOf } from "../../../data/lists.ts";
import { eventSourceOf, receiverOf } from "../../../infra/deliveries.ts";
import { isKind, linkedFrom, linkedTo } from "../../../infra/model.ts";
import { alarmPlanner } from "../alarms.ts";
import type { AwsDesign, AwsResource } from "../aws-design.ts";
import { type AwsService, SERVICES } from "../services/index.ts";
import { AWS_METERS } from "./meters.ts";

const { alb, auroraMysql, auroraPostgres, beanstalk, dynamoDb, ecr, eks, fargate, kms } = SERVICES;
const { rdsMysql, rdsPostgres, rdsSqlServer, route53, s3, secretsManager, sns } = SERVICES;
const { eventBridge, lambda, scheduler, sqs } = SERVICES;

/**
 * The design's resources, and then those that its Terraform makes without the design naming them.
 * test/gcp/estimate/generated.test.ts holds these to what the generator builds.
 */
export function billedResourcesOf({ model, resources }: Pick<AwsDesign, "model" | "resources">): AwsResource[] {
  const of = (...services: AwsService[]) => resources.filter(({ service }) => services.includes(service));
  const [first] = resources;
  if (!first) return [];
  const aurora = of(auroraMysql, auroraPostgres).filter(({ config }) => config.role !== "replica");
  const global = aurora.filter(({ config }) => config.global === true);
  const keys = new Set(of(kms).map(({ resource }) => resource));
  const sharesKey = [...of(s3, dynamoDb, sns, eks), ...aurora].some(
    ({ resource }) => !resource || !linkedTo(resource, "encrypted-with").some((key) => keys.has(key)),
  );
  const passwords = [
    ...of(rdsMysql, rdsPostgres, rdsSqlServer).filter(keepsPassword),
    ...aurora.filter((each) => !global.includes(each)),
  ];
  const copiesOf = (some: AwsResource[]) => sumOf(some, ({ copies }) => copies);
  const isCopied = (image: unknown) => typeof image === "string" && model.platform.hostedImage?.(image);
  const balanced = new Set(of(alb).flatMap(({ serves }) => serves));
  const unbalanced = of(beanstalk).filter(
    ({ resource, config }) =>
      config.count !== 0 && resource && !balanced.has(resource) && !("isBalanced" in resource && resource.isBalanced),
  );

  const senders = groupBy(of(sqs, scheduler), ({ resource }) => resource && receiverOf(resource));
  const queuesOf = ({ resource, config }: AwsResource) =>
    resource && config.runs === "always" ? (senders.get(resource)?.length ?? 0) + (eventSourceOf(resource) ? 1 : 0) : 0;
  const bucketReaders = of(sqs, lambda, fargate).filter(
    ({ resource }) => resource && eventSourceOf(resource)?.kind === "bucket",
  );
  const alarmsOf = alarmPlanner({ model, resources });
  const alarms = sumOf(resources, (each) => alarmsOf(each).length * each.copies);

  const counts: [id: string, service: AwsService, count: number][] = [
    ["state", { ...s3, name: "Terraform state" }, 1],
    ["keys", kms, 1 + Number(sharesKey) + copiesOf(global)],
    ["passwords", secretsManager, copiesOf(passwords)],
    ["alarms", { ...sns, name: "Alarms" }, alarms],
    ["discovery", route53, Number(of(fargate).some(isDiscovered))],
    ["images", ecr, Number(of(ecr).length === 0 && of(fargate).flatMap(imagesOf).some(isCopied))],
    ["forwarders", sqs, sumOf(of(fargate), (task) => queuesOf(task) * Number(task.config.count) * task.copies)],
    ["cron-jobs", scheduler, copiesOf(of(fargate).filter(({ config }) => config.workload_kind === "CronJob"))],
    ["bucket-events", eventBridge, bucketReaders.length],
    ["beanstalk-balancers", alb, copiesOf(unbalanced)],
  ];
  const implied = counts
    .filter(([, , count]) => count > 0)
    .map(([id, service, count]): AwsResource => {
      const meters = AWS_METERS.implied[id] ?? "unpriced";
      const owner = { address: first.address, addition: id, members: [], serves: [] };
      return { ...owner, service: { ...service, meters }, config: { count }, copies: 1 };
    });
  return [...resources, ...implied];
}

/** RDS keeps no password for a replica, nor for a database that has one, unless that is SQL Server. */
function keepsPassword({ service, config, resource }: AwsResource): boolean {
  const isFollowed = Boolean(config.read_replicas) || (resource && linkedFrom(resource, "replicates").length > 0);
  return config.role !== "replica" && (service === rdsSqlServer || !isFollowed);
}

function isDiscovered({ config, resource }: AwsResource): boolean {
  if (config.workload_kind !== undefined) return config.port !== undefined;
  const isNamed = resource !== undefined && linkedFrom(resource, "configured-with").some((each) => each !== resource);
  return config.runs === "always" && config.ingress !== "none" && isNamed;
}

function imagesOf({ config, resource }: AwsResource): unknown[] {
  const containers = isKind(resource, "service", "job") ? (resource.containers ?? []) : [];
  return [config.image, ...containers.map(({ image }) => image?.value)];
}
