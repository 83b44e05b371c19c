import type { Container } from "../../../../infra/containers.ts";
import { eventSourceOf } from "../../../../infra/deliveries.ts";
import { isKind } from "../../../../infra/model.ts";
import { isLambdaVariable } from "../../accepted.ts";
import { block, hclCall, text } from "../hcl/tree.ts";
import { numberIn } from "../stack/config.ts";
import { type DesignItem, isService } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { type Access, arnOf, statementsFor } from "../workloads/access.ts";
import { frontsOf } from "../workloads/addresses.ts";
import { containersOf } from "../workloads/containers.ts";
import { sendersTo } from "../workloads/deliveries.ts";
import { environmentOf, secretStatements } from "../workloads/environment.ts";
import { isOpenFunction } from "../workloads/open-ports.ts";
import { joinNetwork, peersOf } from "../workloads/reach.ts";
import { allowWorkload, roleOf } from "../workloads/roles.ts";
import { bucketRule } from "./bucket-events.ts";
import { packageOf } from "./function-packages.ts";
import { logGroup } from "./logs.ts";
import { privateSubnets } from "./network.ts";
import { attach, referencesTo } from "./policies.ts";

export function buildLambda(stack: Stack, item: DesignItem): Handle {
  const { config } = item;
  const handle = stack.at("aws_lambda_function", item);
  const holder = roleOf(stack, item);
  const logs = logGroup(stack, item, "/functions");
  const environment = environmentOf(stack, item, { environment: settableVariables(stack, item) });
  const { values, secrets } = environment;
  const policies = allowWorkload(stack, item, "runtime", [
    { Action: ["logs:CreateLogStream", "logs:PutLogEvents"], Resource: [text`${logs.get("arn")}:*`] },
    ...secretStatements(stack, environment),
  ]);
  if (secrets)
    stack.addTask(
      item,
      "Lambda does not fetch secrets, so their variables hold ARNs, which the code must read from Secrets Manager.",
    );
  const inside = peersOf(stack, item).length > 0;
  if (inside) policies.push(...attach(stack, holder, "service-role/AWSLambdaVPCAccessExecutionRole"));
  if (inside && stack.design.of("natGateway").length === 0)
    stack.addTask(
      item,
      "The function runs in the VPC to reach its stores, and the design has no NAT. Add NAT or endpoints if it calls anything else.",
    );
  const variables = values && secrets ? hclCall("merge", values, secrets) : (values ?? secrets);
  const { archive, handler, runtime } = packageOf(stack, item);
  handle.define({
    function_name: handle.name(64),
    role: holder.get("arn"),
    filename: archive,
    source_code_hash: hclCall("filebase64sha256", archive),
    handler,
    runtime,
    architectures: [config.cpu_architecture === "arm64" ? "arm64" : "x86_64"],
    memory_size: Math.round((numberIn(config.memory_gb) ?? 0) * 1024) || undefined,
    timeout: Math.ceil(numberIn(config.timeout_seconds) ?? 0) || undefined,
    depends_on: referencesTo(policies),
    environment: variables ? block({ variables }) : undefined,
    vpc_config: inside
      ? block({ subnet_ids: privateSubnets(stack), security_group_ids: [joinNetwork(stack, item).get("id")] })
      : undefined,
    logging_config: block({ log_format: "Text", log_group: logs.get("name") }),
  });
  trigger(stack, item, handle);
  readQueues(stack, item, handle);
  return handle;
}

function settableVariables(stack: Stack, item: DesignItem): Container["environment"] {
  return containersOf(item)[0].environment?.filter(({ value }) => {
    if (!value || isLambdaVariable(value.name)) return true;
    stack.addTask(
      item,
      `Lambda does not let ${value.name} be set, so it is left out. Give it another name in the code.`,
    );
    return false;
  });
}

/** The queues of the subscriptions, task queues and triggers that called it. */
function readQueues(stack: Stack, item: DesignItem, handle: Handle): void {
  const queues = sendersTo(stack, item).filter(isService("sqs"));
  const accesses = queues.map((queue): Access => ({ item: queue, levels: ["consume"] }));
  const policies = allowWorkload(stack, item, "deliveries", statementsFor(stack, accesses));
  for (const queue of queues) {
    stack.add("aws_lambda_event_source_mapping", queue, {
      function_name: handle.get("function_name"),
      event_source_arn: arnOf(stack, queue),
      batch_size: 1,
      depends_on: referencesTo(policies),
    });
    stack.addTask(item, `The function now gets the messages of ${queue.key} as SQS events, and not as requests.`);
  }
}

function trigger(stack: Stack, item: DesignItem, handle: Handle): void {
  const function_name = handle.get("function_name");
  const source = stack.design.linkedTo(item.resource, "triggered-by").find(isService("sns", "sqs"));
  const [bucket] = stack.design
    .itemsAt((item.resource && eventSourceOf(item.resource)?.id) ?? "")
    .filter(isService("s3"));
  if (bucket && item.resource)
    stack.add("aws_lambda_permission", item, {
      function_name,
      action: "lambda:InvokeFunction",
      principal: "events.amazonaws.com",
      source_arn: bucketRule(stack, item, bucket, item.resource, handle.get("arn")).get("arn"),
    });
  else if (source?.service.id === "sns" && source.config.fifo !== true) {
    const topic_arn = arnOf(stack, source);
    stack.add("aws_lambda_permission", item, {
      function_name,
      action: "lambda:InvokeFunction",
      principal: "sns.amazonaws.com",
      source_arn: topic_arn,
    });
    stack.add("aws_sns_topic_subscription", item, { topic_arn, protocol: "lambda", endpoint: handle.get("arn") });
  } else if (source?.service.id === "sqs") {
    stack.add("aws_lambda_event_source_mapping", item, {
      function_name,
      event_source_arn: arnOf(stack, source),
      depends_on: [stack.at("aws_iam_role_policy", roleOf(stack, item).who).reference()],
    });
    if (source.members.length > 1)
      stack.addTask(
        item,
        `The function shares the queue of ${source.key} with a subscriber, so each message reaches only one of them. Set that topic's target to SNS.`,
      );
  } else if (isKind(item.resource, "function") && item.resource.isTriggered)
    stack.addTask(item, "Connect the function's trigger. AWS events have a different format.");
  else if (frontsOf(stack, item).length === 0 && item.config.ingress === "internal")
    stack.addTask(
      item,
      "The function takes only internal traffic, so it has no URL. Call it through Lambda's API, or put it behind an internal load balancer.",
    );
  else if (frontsOf(stack, item).length === 0 && item.config.ingress !== "none") {
    // With NONE, the provider adds both statements that a new URL has needed since October 2025: InvokeFunctionUrl, and
    // InvokeFunction through the URL alone (docs.aws.amazon.com/lambda/latest/dg/urls-auth.html, read on 2026-12-31).
    const authorization_type = isOpenFunction(item) ? "NONE" : "AWS_IAM";
    const url = stack.add("aws_lambda_function_url", item, { function_name, authorization_type });
    stack.output(item, "url", url.get("function_url"), `The address of ${item.key}.`);
    if (!isOpenFunction(item))
      stack.addTask(
        item,
        "The function's URL takes only signed requests. Have each caller sign them, and allow it lambda:InvokeFunctionUrl and lambda:InvokeFunction.",
      );
  }
}
