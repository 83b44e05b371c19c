import { eventSourceOf } from "../../../../infra/deliveries.ts";
import { isKind, linkedTo, ofKind, type Resource } from "../../../../infra/model.ts";
import { DEAD_LETTERS, deadLetterFinder } from "../../dead-letters.ts";
import { AWS_LIMITS } from "../../limits.ts";
import { type HclBody, hclCall } from "../hcl/tree.ts";
import { numberIn } from "../stack/config.ts";
import { type DesignItem, isService, type Labeled, namedAfter, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { receiverItemOf, takesForwarder } from "../workloads/deliveries.ts";
import { bucketRule } from "./bucket-events.ts";
import { keyFor } from "./keys.ts";
import { policy } from "./policies.ts";

/** For a queue whose source says nothing. */
const DEFAULTS = { retention_seconds: 604_800, delivery_attempts: 5 };
const SHORTEST_VISIBILITY = 30;

export function buildTopic(stack: Stack, item: DesignItem): Handle {
  const handle = stack.at("aws_sns_topic", item);
  const fifo = item.config.fifo === true;
  handle.define({
    name: handle.name(250) + (fifo ? ".fifo" : ""),
    fifo_topic: fifo || undefined,
    kms_master_key_id: keyFor(stack, item),
  });
  for (const push of ofKind(item.members, "subscription")) {
    const who = namedAfter(push);
    if (fifo) stack.addTask(who, "A FIFO topic delivers only to queues. Give this endpoint a queue to read.");
    else {
      stack.add("aws_sns_topic_subscription", who, {
        topic_arn: handle.get("arn"),
        protocol: "https",
        endpoint: stack.requireInput(who, "endpoint", "url", `The public address to which ${who.key} pushes on AWS.`),
      });
      stack.addTask(
        who,
        "The push endpoint must confirm the subscription, and check SNS's signature in place of the token that it checks today.",
      );
    }
    noteFilter(stack, push);
  }
  notePublishers(stack, item);
  return handle;
}

export function buildQueue(stack: Stack, item: DesignItem): Handle {
  const { config } = item;
  const [subscription] = ofKind(item.members, "subscription");
  const fifo = config.fifo === true;
  const letters = deadLetters(stack, item, subscription);
  const maxReceiveCount = subscription?.deliveryAttempts || DEFAULTS.delivery_attempts;
  // A function that reads the queue must be done before the message shows again.
  const receiver = receiverItemOf(stack, item);
  const readers = item.members
    .flatMap((member) => stack.design.linkedFrom(member, "triggered-by"))
    .concat(receiver ?? []);
  const waits = [subscription?.ackSeconds, ...readers.map((reader) => reader.config.timeout_seconds)];
  const handle = plainQueue(stack, item, fifo, {
    message_retention_seconds: numberIn(config.retention_seconds) ?? DEFAULTS.retention_seconds,
    visibility_timeout_seconds: Math.max(SHORTEST_VISIBILITY, ...waits.map((wait) => Math.ceil(numberIn(wait) ?? 0))),
    redrive_policy: letters && hclCall("jsonencode", { deadLetterTargetArn: letters.get("arn"), maxReceiveCount }),
  });
  if (!isKind(item.resource, "subscription", "event-trigger")) notePublishers(stack, item);
  else if (!feedQueue(stack, handle, item.resource))
    stack.addTask(item, "The queue's topic or bucket is not in this Terraform. Have it send to the queue.");
  noteReader(stack, item, receiver);
  if (subscription) noteFilter(stack, subscription);
  stack.output(item, "queue", handle.get("url"), `The queue of ${item.key}.`);
  return handle;
}

function deadLetters(stack: Stack, item: DesignItem, subscription: Resource | undefined): Handle | undefined {
  const found = stack.once("dead letters", () => deadLetterFinder(stack.design.items))(item);
  if (found !== "own") return found && stack.at("aws_sqs_queue", found);
  const [target] = stack.design.linkedTo(subscription, "dead-letters-to");
  if (target) stack.addTask(item, `The queue's dead letters go to a new queue, and no longer to ${target.key}.`);
  return plainQueue(stack, partOf(item, DEAD_LETTERS), item.config.fifo === true, {
    message_retention_seconds: AWS_LIMITS.sqs.max_retention_seconds,
  });
}

export function plainQueue(stack: Stack, who: Labeled, fifo: boolean, body: HclBody): Handle {
  const handle = stack.at("aws_sqs_queue", who);
  return handle.define({
    name: handle.name(75) + (fifo ? ".fifo" : ""),
    fifo_queue: fifo || undefined,
    sqs_managed_sse_enabled: true,
    ...body,
  });
}

/** Has the topic or bucket that a resource reads send to a queue. False if the design has none that can. */
export function feedQueue(stack: Stack, queue: Handle, reader: Resource): boolean {
  const [origin = eventSourceOf(reader)] = linkedTo(reader, "subscribes-to");
  const source = stack.design.itemsAt(origin?.id ?? "").find(isService("sns", "s3"));
  if (!source) return false;
  const { who } = queue;
  const isTopic = source.service.id === "sns";
  const sender = isTopic ? stack.at("aws_sns_topic", source) : bucketRule(stack, who, source, reader, queue.get("arn"));
  stack.add("aws_sqs_queue_policy", who, {
    queue_url: queue.get("url"),
    policy: policy([
      {
        Principal: { Service: isTopic ? "sns.amazonaws.com" : "events.amazonaws.com" },
        Action: "sqs:SendMessage",
        Resource: queue.get("arn"),
        Condition: { ArnEquals: { "aws:SourceArn": sender.get("arn") } },
      },
    ]),
  });
  if (isTopic)
    stack.add("aws_sns_topic_subscription", who, {
      topic_arn: sender.get("arn"),
      protocol: "sqs",
      endpoint: queue.get("arn"),
      raw_message_delivery: true,
    });
  return true;
}

function notePublishers(stack: Stack, item: DesignItem): void {
  if (!isKind(item.resource, "topic")) return;
  const { max_message_kb, max_attributes } = AWS_LIMITS.sqs;
  stack.addTask(
    item,
    `Publishers must now send UTF-8 text of at most ${max_message_kb} KB, with at most ${max_attributes} attributes. Encode bytes, and put anything larger in a bucket.`,
  );
  if (item.config.fifo === true)
    stack.addTask(
      item,
      "An ordered or exactly-once subscription makes this FIFO for all its publishers, which must now send a MessageGroupId and a MessageDeduplicationId with each message.",
    );
}

function noteReader(stack: Stack, item: DesignItem, receiver: DesignItem | undefined): void {
  const isDelivered = receiver && (takesForwarder(receiver) || receiver.service.id === "lambda");
  if (isKind(item.resource, "task-queue") && receiver && isDelivered)
    stack.addTask(
      item,
      `Send each task as JSON with its method, path, headers and body. The queue delivers all of them to ${receiver.key}, and delays none by more than ${AWS_LIMITS.sqs.max_delay_seconds} seconds.`,
    );
  else if (!isDelivered && (receiver || isKind(item.resource, "task-queue")))
    stack.addTask(item, `Nothing delivers the queue's messages. Have ${receiver?.key ?? "its worker"} poll it.`);
}

function noteFilter(stack: Stack, subscription: Resource<"subscription">): void {
  if (subscription.hasFilter)
    stack.addTask(
      namedAfter(subscription),
      "The subscription gets every message until you rewrite its filter as a filter policy.",
    );
}
