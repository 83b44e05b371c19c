import { distinct } from "../../../../data/lists.ts";
import type { BucketNotification } from "../../../../infra/buckets.ts";
import { isUnknown } from "../../../../infra/field.ts";
import { isKind, type Resource } from "../../../../infra/model.ts";
import { type HclBody, type HclValue, hclCall } from "../hcl/tree.ts";
import { type DesignItem, isService, type Labeled, namedAfter } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { arnOf, statementsFor } from "../workloads/access.ts";
import { afterCutOver } from "../workloads/pause.ts";
import { allow, role } from "./policies.ts";

const DETAIL_TYPES = { "object-created": "Object Created", "object-deleted": "Object Deleted", message: undefined };

/** Sends a bucket's events to the queue or the function of a trigger. */
export function bucketRule(stack: Stack, who: Labeled, bucket: DesignItem, reader: Resource, arn: HclValue): Handle {
  const isDeletion = isKind(reader, "event-trigger", "function") && reader.event === "object-deleted";
  return eventRule(stack, who, bucket, [DETAIL_TYPES[isDeletion ? "object-deleted" : "object-created"]], { arn });
}

/**
 * The rule publishes as a role of its own, since a topic's key does not admit EventBridge itself. SNS and SQS take one:
 * https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-use-resource-based.html, and `authorizeUsingRole` of the
 * CDK's SnsTopic target, read on 2026-12-31. Some copies of AWS's guide still say that these targets take no role.
 */
export function notifyTopic(stack: Stack, bucket: DesignItem, notification: BucketNotification): void {
  const { id, topic = "", events, prefix } = notification;
  const who = namedAfter(stack.design.model.get(id) as Resource);
  const target = stack.design.itemsAt(topic).find(isService("sns", "sqs"));
  const types = distinct(events.flatMap((event) => (event && DETAIL_TYPES[event]) || []));
  if (events.includes(undefined))
    stack.addTask(
      who,
      "Only events for new and deleted objects are carried over. S3 has none for a change of metadata.",
    );
  if (!target || target.config.fifo === true || types.length === 0) {
    const cause = target?.config.fifo ? "its topic is FIFO" : "its topic or its kinds of event have no equal here";
    stack.addTask(
      who,
      `The notification is not built, since ${cause}. Add an EventBridge rule for the bucket's events.`,
    );
    return;
  }
  const holder = role(stack, who, ["events"]);
  allow(stack, holder, who, statementsFor(stack, [{ item: target, levels: ["publish"] }]));
  const start = isUnknown(prefix)
    ? stack.requireInput(who, "prefix", "text", `The start of the names of the objects that ${who.key} reports.`)
    : prefix?.value;
  eventRule(stack, who, bucket, types, { arn: arnOf(stack, target), role_arn: holder.get("arn") }, start);
  stack.addTask(
    who,
    "The messages are now S3's events, with detail.bucket.name and detail.object.key. A forwarder turns each back into an object with only its bucket, name, size, etag and time. Any other reader must be ported.",
  );
}

/** It is off until the cut-over, since copying the objects makes an event for each. */
function eventRule(
  stack: Stack,
  who: Labeled,
  bucket: DesignItem,
  types: string[],
  target: HclBody,
  prefix?: HclValue,
): Handle {
  const handle = stack.at("aws_s3_bucket", bucket);
  stack.add("aws_s3_bucket_notification", bucket, { bucket: handle.get("id"), eventbridge: true });
  const rule = stack.at("aws_cloudwatch_event_rule", who);
  rule.define({
    name: rule.name(64),
    state: afterCutOver(stack),
    event_pattern: hclCall("jsonencode", {
      source: ["aws.s3"],
      "detail-type": types,
      detail: { bucket: { name: [handle.get("bucket")] }, object: prefix ? { key: [{ prefix }] } : undefined },
    }),
  });
  stack.add("aws_cloudwatch_event_target", who, { rule: rule.get("name"), ...target });
  return rule;
}
