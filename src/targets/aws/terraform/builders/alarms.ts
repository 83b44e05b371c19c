import { rounded } from "../../../../data/amounts.ts";
import { ofKind } from "../../../../infra/model.ts";
import { type Alarm, alarmPlanner } from "../../alarms.ts";
import type { AwsDesign } from "../../aws-design.ts";
import { type HclValue, hclCall, hclCode } from "../hcl/tree.ts";
import { numberIn } from "../stack/config.ts";
import { type DesignItem, partOf, shared } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { serviceKey } from "./keys.ts";

const PERIOD_SECONDS = 60;
/** With periods under an hour an alarm may look back a day (botocore 1.43.107, PutMetricAlarm; read on 2026-12-31). */
const LONGEST_SECONDS = 86_400;
const GIB = 2 ** 30;

/** An alert of the source that is not all carried over is left as a task. */
export function buildAlarms(stack: Stack, design: AwsDesign): void {
  const alarmsOf = alarmPlanner(design);
  const carried = new Set<Alarm["condition"]>();
  for (const [item, handle] of stack.handles)
    for (const [at, alarm] of alarmsOf(item).entries()) {
      carried.add(alarm.condition);
      const watched = alarm.queue ? stack.at("aws_sqs_queue", partOf(item, alarm.queue)) : handle;
      buildAlarm(stack, item, watched, alarm, at);
    }
  for (const { id, alert } of ofKind(design.model.resources, "other"))
    if (alert && !(alert.isWhole && alert.conditions.every((condition) => carried.has(condition))))
      stack.addTask(
        { key: id, slug: "" },
        "The alert policy has a condition with no equal among the alarms. Write it for CloudWatch.",
      );
}

function buildAlarm(stack: Stack, item: DesignItem, watched: Handle, alarm: Alarm, at: number): void {
  const { metric, condition, node } = alarm;
  const handle = stack.at("aws_cloudwatch_metric_alarm", {
    ...partOf(item, node === undefined ? condition.signal : `${condition.signal}-${node + 1}`),
    key: `${item.key}, alarm ${at}`,
  });
  const dimensions = Object.entries(alarm.dimensions).map(([name, attribute]): [string, HclValue] => {
    const value = watched.get(attribute);
    if (node !== undefined) return [name, hclCall("element", hclCall("sort", value), node)];
    // A service knows its cluster by name or by ARN.
    return [name, attribute === "cluster" ? hclCall("basename", value) : value];
  });
  const disk = numberIn(item.config.storage_gb) ?? 0;
  const { period = PERIOD_SECONDS } = metric;
  const topic = [topicOf(stack).get("arn")];
  handle.define({
    alarm_name: handle.name(255),
    namespace: alarm.namespace,
    metric_name: metric.metric,
    dimensions: Object.fromEntries(dimensions),
    statistic: metric.statistic,
    period,
    // A count of failures has no value in a quiet minute, so one minute is enough.
    evaluation_periods:
      metric.statistic === "Sum" && !metric.seconds
        ? 1
        : Math.min(Math.max(Math.ceil(condition.seconds / period), 1), LONGEST_SECONDS / period),
    comparison_operator: `${metric.free_of_disk ? "Less" : "Greater"}Than${condition.isInclusive ? "OrEqualTo" : ""}Threshold`,
    threshold: metric.free_of_disk
      ? Math.round((1 - condition.threshold) * disk * GIB)
      : rounded(condition.threshold * (metric.scale ?? 1), 4),
    treat_missing_data: "notBreaching",
    alarm_actions: topic,
    ok_actions: topic,
  });
}

function topicOf(stack: Stack): Handle {
  return stack.once("alarm topic", () => {
    const who = shared("alarms");
    const topic = stack.at("aws_sns_topic", who);
    // CloudWatch cannot publish under the key that AWS manages for SNS.
    const key = serviceKey(stack, who, "cloudwatch");
    topic.define({ name: topic.name(256), kms_master_key_id: key.get("arn") });
    const emails = stack.declare("variable", ["alarm_emails"], {
      description: "Who is told when an alarm goes off. Each must confirm by mail.",
      type: hclCode("list(string)"),
      default: hclCode("[]"),
    });
    stack.add("aws_sns_topic_subscription", who, {
      for_each: hclCall("toset", emails),
      topic_arn: topic.get("arn"),
      protocol: "email",
      endpoint: hclCode("each.value"),
    });
    return topic;
  });
}
