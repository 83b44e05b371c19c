import { entryIn } from "../../../../data/values.ts";
import type { Bucket, CorsRule, LifecycleRule } from "../../../../infra/buckets.ts";
import { type Field, isUnknown } from "../../../../infra/field.ts";
import { isKind } from "../../../../infra/model.ts";
import { block, type HclBlock, type HclBody, type HclObject, type HclValue, text } from "../hcl/tree.ts";
import type { DesignItem, Labeled } from "../stack/design-index.ts";
import { accountId, type Handle, KEEP, type Stack } from "../stack/stack.ts";
import { notifyTopic } from "./bucket-events.ts";
import { keyFor } from "./keys.ts";
import { policy } from "./policies.ts";

/** A name has at most 63 characters, and the account's id, which makes it unique in the world, takes 13. */
const LONGEST_NAME = 50;
/** The fewest days before S3 moves an object to each class. */
const EARLIEST: Record<string, number> = { STANDARD_IA: 30, GLACIER_IR: 0 };
const CLASSES = { frequent: undefined, infrequent: "STANDARD_IA", rare: "GLACIER_IR" };
const METHODS = ["GET", "PUT", "POST", "DELETE", "HEAD"];
const DAY = 86_400;

export function buildBucket(stack: Stack, item: DesignItem): Handle {
  const { config } = item;
  const source: Partial<Bucket> = isKind(item.resource, "bucket") ? item.resource : {};
  const locked = config.object_lock === true;
  const keepsVersions = config.versioning === true || locked;
  const handle = privateBucket(stack, item, keyFor(stack, item), keepsVersions, {
    object_lock_enabled: locked || undefined,
  });
  const setting = (type: string, body: HclBody) =>
    stack.add(`aws_s3_bucket_${type}`, item, { bucket: handle.get("id"), ...body });
  const versioned = keepsVersions ? [stack.at("aws_s3_bucket_versioning", item).reference()] : [];
  if (locked) {
    const seconds = source.retentionSeconds?.value;
    const days = seconds
      ? Math.ceil(seconds / DAY)
      : stack.requireInput(item, "retention-days", "number", `The days for which ${item.key} must keep each object.`);
    setting("object_lock_configuration", {
      depends_on: versioned,
      rule: block({ default_retention: block({ mode: "GOVERNANCE", days }) }),
    });
    stack.addTask(
      item,
      "The bucket's Object Lock is in governance mode, which can be undone. If the source's retention is locked, change it to compliance once the data is verified.",
    );
  }
  const rules = [
    ...classRule(item),
    ...(source.lifecycle ?? []).flatMap((rule, index) => lifecycle(stack, item, rule, index + 1)),
  ];
  if (rules.length > 0) setting("lifecycle_configuration", { depends_on: versioned, rule: rules });
  const cors = (source.cors ?? []).flatMap((rule) => corsRule(stack, item, rule));
  if (cors.length > 0) setting("cors_configuration", { cors_rule: cors });
  setting("policy", { policy: policy([onlyTls(handle), ...readersOf(stack, item)]) });
  for (const notification of source.notifications ?? []) notifyTopic(stack, item, notification);
  if (source.isPublic)
    stack.addTask(
      item,
      `The bucket is public on ${stack.design.platform.name} and private on AWS. Serve it through CloudFront or with signed URLs.`,
    );
  bucketOutput(stack, item);
  return handle;
}

export function bucketOutput(stack: Stack, item: DesignItem): string {
  return stack.output(item, "bucket", stack.at("aws_s3_bucket", item).get("bucket"), `The bucket of ${item.key}.`);
}

/** Statements that others add to a bucket's policy. They are built before it. */
export function readersOf(stack: Stack, who: Labeled): HclObject[] {
  return stack.once(`readers ${who.key}`, () => []);
}

export function privateBucket(
  stack: Stack,
  who: Labeled,
  key: HclValue,
  versioned: boolean,
  more: HclBody = {},
): Handle {
  const handle = stack.at("aws_s3_bucket", who);
  handle.define({ bucket: text`${handle.name(LONGEST_NAME)}-${accountId(stack)}`, ...more, lifecycle: block(KEEP) });
  const bucket = handle.get("id");
  stack.add("aws_s3_bucket_public_access_block", who, {
    bucket,
    block_public_acls: true,
    block_public_policy: true,
    ignore_public_acls: true,
    restrict_public_buckets: true,
  });
  stack.add("aws_s3_bucket_server_side_encryption_configuration", who, {
    bucket,
    rule: block({
      bucket_key_enabled: true,
      apply_server_side_encryption_by_default: block({ sse_algorithm: "aws:kms", kms_master_key_id: key }),
    }),
  });
  if (versioned)
    stack.add("aws_s3_bucket_versioning", who, { bucket, versioning_configuration: block({ status: "Enabled" }) });
  return handle;
}

export function onlyTls(bucket: Handle): HclObject {
  return {
    Effect: "Deny",
    Principal: "*",
    Action: "s3:*",
    Resource: [bucket.get("arn"), text`${bucket.get("arn")}/*`],
    Condition: { Bool: { "aws:SecureTransport": "false" } },
  };
}

/** An S3 bucket has no class of its own, so its objects are moved to the one that was priced. */
function classRule({ config }: DesignItem): HclBlock[] {
  const storage_class = String(config.storage_class);
  const days = entryIn(EARLIEST, storage_class);
  if (days === undefined) return [];
  return [
    block({ id: "storage-class", status: "Enabled", filter: block({}), transition: block({ days, storage_class }) }),
  ];
}

function lifecycle(stack: Stack, item: DesignItem, { value: rule }: Field<LifecycleRule>, number: number): HclBlock[] {
  const actions = rule && actionsOf(rule, item);
  if (!actions) {
    stack.addTask(item, `Lifecycle rule ${number} has no exact equivalent on S3, and is left out. Rewrite it.`);
    return [];
  }
  return (rule.prefixes.length > 0 ? rule.prefixes : [undefined]).map((prefix, index) =>
    block({
      id: `rule-${number}${index > 0 ? `-${index + 1}` : ""}`,
      status: "Enabled",
      filter: block({ prefix }),
      ...actions,
    }),
  );
}

function actionsOf(rule: LifecycleRule, { config }: DesignItem): HclBody | undefined {
  const { action, versions, ageDays = 0, newerVersions = 0, noncurrentDays = 0 } = rule;
  if (action === "abort-upload")
    return ageDays ? { abort_incomplete_multipart_upload: block({ days_after_initiation: ageDays }) } : undefined;
  if (versions === "noncurrent" || newerVersions || noncurrentDays) {
    // S3 does not count the current version among the newer ones.
    const kept = newerVersions > 1 ? newerVersions - 1 : undefined;
    const expiry = block({ noncurrent_days: Math.max(noncurrentDays, ageDays, 1), newer_noncurrent_versions: kept });
    return action === "delete" && versions !== "current" ? { noncurrent_version_expiration: expiry } : undefined;
  }
  if (!ageDays) return undefined;
  if (action === "delete") {
    const older =
      config.versioning === true && versions !== "current" ? block({ noncurrent_days: ageDays }) : undefined;
    return { expiration: block({ days: ageDays }), noncurrent_version_expiration: older };
  }
  const storage_class = CLASSES[action.moveTo];
  if (!storage_class) return undefined;
  return { transition: block({ days: Math.max(ageDays, EARLIEST[storage_class] ?? 0), storage_class }) };
}

function corsRule(stack: Stack, item: DesignItem, { value: rule }: Field<CorsRule>): HclBlock[] {
  const allowed_methods = METHODS.filter((method) => rule?.methods.includes(method) || rule?.methods.includes("*"));
  if (!rule || allowed_methods.length === 0) {
    stack.addTask(item, "A CORS rule of the bucket could not be read. Add it.");
    return [];
  }
  if (isUnknown(rule.headers)) stack.addTask(item, "The headers of a CORS rule could not be read. Add them.");
  return [
    block({
      allowed_origins: rule.origins,
      allowed_methods,
      allowed_headers: rule.headers.value,
      // The source has one list for both. S3 takes no wildcard among the headers that it exposes.
      expose_headers: rule.headers.value?.filter((header) => !header.includes("*")),
      max_age_seconds: rule.maxAgeSeconds,
    }),
  ];
}
