import { isUnknown } from "../../../../infra/field.ts";
import { isKind, type Resource } from "../../../../infra/model.ts";
import { block, type HclBody, type HclObject, type HclValue, hclCall, text } from "../hcl/tree.ts";
import { numberIn, textIn } from "../stack/config.ts";
import { type DesignItem, isService, type Labeled, partOf } from "../stack/design-index.ts";
import { accountId, type Handle, type Stack } from "../stack/stack.ts";
import { arnOf, statementsFor } from "../workloads/access.ts";
import { podOf } from "../workloads/containers.ts";
import { payloadOf, receiverItemOf, scheduledRequest, scheduleQueue, takesForwarder } from "../workloads/deliveries.ts";
import { afterCutOver } from "../workloads/pause.ts";
import { joinCluster } from "../workloads/reach.ts";
import { roleOf } from "../workloads/roles.ts";
import { callerOverride, isCalledOnSchedule } from "../workloads/scheduled-calls.ts";
import { clusterOf, executionRole, isTask } from "./containers.ts";
import { awsSchedule } from "./cron.ts";
import { privateSubnets } from "./network.ts";
import { allow, role } from "./policies.ts";
import { groupOf } from "./security-groups.ts";

type Target = [body: HclBody, needs: HclObject[]];

/** What is absent is asked for. */
interface Timing {
  cron: string | undefined;
  timeZone: string | undefined;
  isPaused: boolean | undefined;
}

export function buildSchedule(stack: Stack, item: DesignItem): Handle {
  const { config } = item;
  const source = isKind(item.resource, "schedule") ? item.resource : undefined;
  const timeZone = isUnknown(source?.timeZone) ? undefined : (textIn(config.time_zone) ?? "UTC");
  return schedule(stack, item, { cron: textIn(config.source_schedule), timeZone, isPaused: source?.isPaused }, () =>
    targetOf(stack, item),
  );
}

/** Starts the task of each CronJob on its schedule. */
export function buildPodSchedules(stack: Stack): void {
  for (const item of stack.design.of("fargate")) {
    const written = podOf(item)?.schedule;
    if (!written) continue;
    const { cron, time_zone: timeZone, is_suspended: isPaused, relies_on } = written;
    schedule(stack, partOf(item, "schedule"), { cron, timeZone, isPaused }, () => runTask(stack, item));
    if (relies_on.length > 0)
      stack.addTask(
        item,
        `Scheduler starts each run and does not follow it, so the CronJob loses its ${relies_on.join(" and ")}. Have the job see to that itself if it must.`,
      );
  }
}

function schedule(stack: Stack, who: Labeled, { cron, timeZone, isPaused }: Timing, makeTarget: () => Target): Handle {
  const handle = stack.at("aws_scheduler_schedule", who);
  const holder = role(stack, who, ["scheduler"]);
  const [target, needs] = makeTarget();
  allow(stack, holder, who, needs);
  const state = afterCutOver(stack);
  const wanted = `The schedule of ${who.key}, as cron(...) or rate(...).${cron ? ` On ${stack.design.platform.name} it is ${cron}.` : ""}`;
  return handle.define({
    name: handle.name(64),
    schedule_expression: awsSchedule(cron ?? "") ?? stack.requireInput(who, "schedule", "schedule", wanted),
    schedule_expression_timezone:
      timeZone ?? stack.requireInput(who, "time-zone", "text", `The time zone of ${who.key}.`),
    state: isPaused ? "DISABLED" : state,
    flexible_time_window: block({ mode: "OFF" }),
    target: block({ role_arn: holder.get("arn"), ...target }),
  });
}

export function buildEventBus(stack: Stack, item: DesignItem): Handle {
  const handle = stack.at("aws_cloudwatch_event_bus", item);
  stack.addTask(item, "Add the rules and targets of this bus. AWS's events have other sources and a different format.");
  return handle.define({ name: handle.name(200) });
}

export function buildStateMachine(stack: Stack, item: DesignItem): Handle {
  const handle = stack.at("aws_sfn_state_machine", item);
  const path = stack.requireInput(
    item,
    "definition",
    "file",
    `A file with ${item.key} rewritten in the Amazon States Language.`,
  );
  return handle.define({
    name: handle.name(80),
    role_arn: roleOf(stack, item).get("arn"),
    definition: hclCall("file", path),
  });
}

export function buildApi(stack: Stack, item: DesignItem): Handle {
  const handle = stack.at("aws_api_gateway_rest_api", item);
  const path = stack.requireInput(
    item,
    "openapi",
    "file",
    `The OpenAPI document of ${item.key}, with AWS's extensions.`,
  );
  stack.addTask(item, "The API has no stage, so nobody can call it yet. Deploy one once its authorizers are in place.");
  return handle.define({ name: handle.name(200), body: hclCall("file", path) });
}

function targetOf(stack: Stack, item: DesignItem): Target {
  const reached = stack.design.linkedTo(item.resource, "calls");
  const job = reached.find((each) => isTask(each) && each.config.runs === "on-demand");
  const source = isKind(item.resource, "schedule") ? item.resource : undefined;
  if (job)
    return runTask(
      stack,
      job,
      source && isCalledOnSchedule(job) ? callerOverride(stack, item, source, job) : undefined,
    );
  const receiver = receiverItemOf(stack, item);
  if (source && receiver && takesForwarder(receiver)) {
    const arn = scheduleQueue(stack, item).get("arn");
    const input = hclCall("jsonencode", scheduledRequest(stack, item, source));
    return [{ arn, input }, [{ Action: "sqs:SendMessage", Resource: arn }]];
  }
  const called = reached.find(isService("sns", "sqs", "lambda", "stepFunctions"));
  const isToFunction = source?.request && called?.service.id === "lambda";
  const input =
    (source && (isToFunction ? functionEvent(stack, item, source) : payloadOf(stack, item, source))) || "{}";
  if (called) {
    const fifo = called.config.fifo === true;
    if (fifo)
      stack.addTask(
        item,
        "The schedule's target is FIFO. Turn on content-based deduplication there, and give a topic's message a group.",
      );
    const sqs_parameters = fifo && called.service.id === "sqs" ? block({ message_group_id: "schedule" }) : undefined;
    const needs = statementsFor(stack, [{ item: called, levels: ["publish", "invoke"] }]);
    return [{ arn: arnOf(stack, called), input, sqs_parameters }, needs];
  }
  const arn = text`arn:${stack.partition}:events:${stack.region}:${accountId(stack)}:event-bus/default`;
  const detail_type = item.slug.slice(0, 128);
  stack.addTask(
    item,
    "Scheduler cannot call a URL, so this puts an event on the default bus. Add a rule for its detail_type that sends it on.",
  );
  return [
    { arn, input, eventbridge_parameters: block({ source: "schedules", detail_type }) },
    [{ Action: "events:PutEvents", Resource: arn }],
  ];
}

/** The event that the function's URL would give it for the same request. */
function functionEvent(stack: Stack, schedule: DesignItem, source: Resource<"schedule">): HclValue {
  const { method, path, headers, body } = scheduledRequest(stack, schedule, source);
  const [rawPath, rawQueryString] =
    typeof path === "string"
      ? path.split(/\?(.*)/s)
      : [hclCall("replace", path, "/\\?.*/", ""), hclCall("replace", path, "/^[^?]*\\??/", "")];
  return hclCall("jsonencode", {
    version: "2.0",
    rawPath,
    rawQueryString: rawQueryString ?? "",
    headers: { "content-type": headers?.["Content-Type"] },
    requestContext: { http: { method, path: rawPath } },
    body,
    isBase64Encoded: false,
  });
}

function runTask(stack: Stack, job: DesignItem, input?: HclValue): Target {
  const definition = stack.at("aws_ecs_task_definition", job).get("arn");
  const ecs_parameters = block({
    task_definition_arn: definition,
    launch_type: "FARGATE",
    // One call starts at most ten tasks.
    task_count: Math.min(numberIn(job.config.count) || 1, 10),
    network_configuration: block({
      subnets: privateSubnets(stack),
      security_groups: [groupOf(stack, job), ...joinCluster(stack, job)].map((group) => group.get("id")),
    }),
  });
  return [
    { arn: clusterOf(stack, job).get("arn"), input, ecs_parameters },
    [
      { Action: "ecs:RunTask", Resource: definition },
      { Action: "iam:PassRole", Resource: [roleOf(stack, job).get("arn"), executionRole(stack, job).get("arn")] },
    ],
  ];
}
