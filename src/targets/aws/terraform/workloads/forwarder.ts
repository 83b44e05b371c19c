import { type HclObject, type HclValue, hclCall } from "../hcl/tree.ts";
import type { DesignItem } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { listensOn } from "./reach.ts";
import { allowWorkload } from "./roles.ts";
import { runsScript } from "./scripts.ts";

// SNS, Scheduler and EventBridge cannot call a private address. They write to a queue instead, and a second container in
// the service's own task makes the request, so that nothing new may reach the service over the network.

export const FORWARDER = {
  name: "forwarder",
  actions: ["sqs:ChangeMessageVisibility", "sqs:DeleteMessage", "sqs:ReceiveMessage"],
};
const SCRIPT = "forwarder.mjs";
/** The most that Fargate waits for a container to stop (botocore 1.43.107, ecs, `stopTimeout`; read on 2026-12-31). */
const STOP_SECONDS = 120;

/** design-refs/aws/forwarder.mjs reads these. */
export interface Route {
  queue: Handle;
  name: string;
  format: "request" | "raw" | "push" | "message-event" | "object-event";
  method?: string;
  path?: HclValue;
  timeout: number;
  /** After this many a message is dropped. Absent when the queue decides. */
  attempts?: number;
}

export function forwarderContainer(stack: Stack, item: DesignItem, routes: Route[], beside: HclObject): HclObject {
  allowWorkload(stack, item, "deliveries", [
    {
      Action: FORWARDER.actions,
      Resource: routes.map(({ queue }) => queue.get("arn")),
    },
  ]);
  const settings = {
    AWS_REGION: stack.region,
    PORT: String(listensOn(item)),
    ROUTES: hclCall(
      "jsonencode",
      routes.map((route) => ({ ...route, queue: route.queue.get("url") })),
    ),
  };
  return {
    name: FORWARDER.name,
    ...runsScript(stack, SCRIPT),
    essential: true,
    environment: Object.entries(settings).map(([name, value]) => ({ name, value })),
    // ECS stops containers in the reverse order, so a request under way is answered first.
    dependsOn: [{ containerName: beside.name, condition: "START" }],
    stopTimeout: STOP_SECONDS,
    logConfiguration: beside.logConfiguration,
  };
}
