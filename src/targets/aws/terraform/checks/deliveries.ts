import type { TerraformResource } from "../../../../terraform/types.ts";
import { FORWARDER } from "../workloads/forwarder.ts";
import { statementsAt, statementsOf } from "./iam.ts";
import { attributeAt, findingAt, isOff, isOn, listOf, type ParsedRoot, type TerraformFinding } from "./root.ts";
import { allows } from "./runtimes.ts";

const [FUNCTION, QUEUE, TOPIC] = ["aws_lambda_function", "aws_sqs_queue", "aws_sns_topic"];
const SEND_WITH: Record<string, string> = {
  [FUNCTION]: "lambda:InvokeFunction",
  [QUEUE]: "sqs:SendMessage",
  [TOPIC]: "sns:Publish",
  aws_sfn_state_machine: "states:StartExecution",
};
/** Those of AWS's policy AWSLambdaSQSQueueExecutionRole (v1), read on 2026-12-31 in iann0036/iam-dataset at 2073fa5. */
const POLL_WITH = ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"];

/** The resources that send to another, with the attributes that name the sender, the receiver and a role to send as. */
const SENDERS = [
  { type: "aws_sns_topic_subscription", service: "sns", from: "topic_arn", to: "endpoint" },
  { type: "aws_cloudwatch_event_target", service: "events", from: "rule", to: "arn", as: "role_arn" },
  {
    type: "aws_lb_target_group_attachment",
    service: "elasticloadbalancing",
    from: "target_group_arn",
    to: "target_id",
  },
  { type: "aws_scheduler_schedule", service: "scheduler", from: "", to: "target.0.arn", as: "target.0.role_arn" },
];

/** Deliveries that an apply accepts and that deliver nothing, since one of the resources that they need is not there. */
export function brokenDeliveries(root: ParsedRoot): TerraformFinding[] {
  const lacking = (resource: TerraformResource, needed: string[]) =>
    needed.map((what) => findingAt(resource, `${resource.address} delivers nothing without ${what}. Add that.`));
  return [
    ...SENDERS.flatMap((row) => root.ofType(row.type).flatMap((each) => lacking(each, sendingNeeds(root, each, row)))),
    ...root.ofType("aws_lambda_event_source_mapping").flatMap((each) => lacking(each, pollingNeeds(root, each))),
    ...root.ofType("aws_ecs_task_definition").flatMap((each) => lacking(each, forwardingNeeds(root, each))),
    ...root.ofType("aws_scheduler_schedule").flatMap((each) => lacking(each, startingNeeds(root, each))),
    ...root.ofType("aws_cloudwatch_event_rule").flatMap((each) => lacking(each, ruleNeeds(root, each))),
  ];
}

function sendingNeeds(root: ParsedRoot, sender: TerraformResource, row: (typeof SENDERS)[number]): string[] {
  const [receiver] = root.targets(sender, row.to);
  const action = SEND_WITH[receiver?.type ?? ""];
  if (!receiver || !action) return [];
  if (row.as && sender.references.some(({ path }) => path === row.as)) {
    const [role] = root.targets(sender, row.as);
    return role?.type === "aws_iam_role" ? deniedTo(root, role, [action], receiver) : [];
  }
  // A role that is made elsewhere cannot be read.
  if (!row.from || sender.config.role_arn !== undefined) return [];
  const principal = `${row.service}.amazonaws.com`;
  const [origin] = root.targets(sender, row.from);
  if (receiver.type === FUNCTION) {
    const isAdmitted = root.referrers(receiver, "aws_lambda_permission").some((permission) => {
      const sources = root.targets(permission, "source_arn");
      return permission.config.principal === principal && (!origin || sources.every((each) => each === origin));
    });
    return isAdmitted ? [] : [`an aws_lambda_permission that lets ${principal} invoke ${receiver.address} from there`];
  }
  const isAdmitted = [receiver, ...root.referrers(receiver, `${receiver.type}_policy`)].some(
    (holder) =>
      root.targets(holder, "policy").some(({ type }) => type === "aws_iam_policy_document") ||
      statementsAt(root, holder, "policy").some(
        (each) =>
          !each ||
          (each.principals.flat().includes(principal) &&
            allows({ statements: [{ ...each, targets: [], arns: [] }] }, action)),
      ),
  );
  return isAdmitted ? [] : [`an ${receiver.type}_policy that allows ${principal} ${action} on ${receiver.address}`];
}

function startingNeeds(root: ParsedRoot, schedule: TerraformResource): string[] {
  const [task] = root.targets(schedule, "target.0.ecs_parameters.0.task_definition_arn");
  const [role] = root.targets(schedule, "target.0.role_arn");
  if (!task || role?.type !== "aws_iam_role") return [];
  const passed = ["task_role_arn", "execution_role_arn"].flatMap((path) => root.targets(task, path));
  return [
    ...deniedTo(root, role, ["ecs:RunTask"], task),
    ...passed.flatMap((each) => deniedTo(root, role, ["iam:PassRole"], each)),
  ];
}

function pollingNeeds(root: ParsedRoot, mapping: TerraformResource): string[] {
  if (mapping.config.enabled !== null && mapping.config.enabled !== undefined && isOff(mapping.config.enabled))
    return ["enabled = true"];
  const queue = root.targets(mapping, "event_source_arn").find(({ type }) => type === QUEUE);
  const [role] = root.targets(mapping, "function_name").flatMap((each) => root.targets(each, "role"));
  const isManaged = (each: TerraformResource) => /SQSQueueExecutionRole$/.test(String(each.config.policy_arn));
  return queue && role && !root.referrers(role).some(isManaged) ? deniedTo(root, role, POLL_WITH, queue) : [];
}

function forwardingNeeds(root: ParsedRoot, task: TerraformResource): string[] {
  const at = listOf(task.config.container_definitions).findIndex(
    (each) => attributeAt(each, "name") === FORWARDER.name,
  );
  const [role] = root.targets(task, "task_role_arn");
  const queues = root.targets(task, `container_definitions.${at}`).filter(({ type }) => type === QUEUE);
  return role ? queues.flatMap((queue) => deniedTo(root, role, FORWARDER.actions, queue)) : [];
}

function ruleNeeds(root: ParsedRoot, rule: TerraformResource): string[] {
  const silent = root
    .targets(rule, "event_pattern")
    .filter(({ type }) => type === "aws_s3_bucket")
    .filter(
      (each) => !root.referrers(each, "aws_s3_bucket_notification").some(({ config }) => isOn(config.eventbridge)),
    );
  return [
    ...(root.referrers(rule, "aws_cloudwatch_event_target").length > 0 ? [] : ["an aws_cloudwatch_event_target"]),
    ...silent.map(({ address }) => `an aws_s3_bucket_notification of ${address} with eventbridge = true`),
  ];
}

function deniedTo(root: ParsedRoot, role: TerraformResource, actions: string[], on: TerraformResource): string[] {
  const statements = statementsOf(root, role);
  return actions
    .filter((action) => !allows({ statements }, action, on))
    .map((action) => `${action} on ${on.address} in a policy of ${role.address}`);
}
