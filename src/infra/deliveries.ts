import { distinct } from "../data/lists.ts";
import { isKind, linkedFrom, linkedTo, ofKind, type Resource } from "./model.ts";

/** What makes requests to a workload on the cloud's own initiative. */
export type Sender = Resource<"schedule" | "subscription" | "task-queue" | "event-trigger">;

/**
 * The service or function to which a sender delivers. A task names its own URL, so where neither the queue nor the code
 * shows it, it is the one service that the queue's users call, if there is only one.
 */
export function receiverOf(sender: Resource): Resource | undefined {
  const [called] = ofKind(linkedTo(sender, "calls"), "service", "function");
  if (called || !isKind(sender, "task-queue")) return called;
  const named = linkedFrom(sender, "configured-with").flatMap((user) => linkedTo(user, "configured-with"));
  const [only, rival] = ofKind(distinct(named), "service", "function");
  return rival ? undefined : only;
}

/** The topic or bucket whose events a trigger or a function takes. */
export function eventSourceOf(resource: Resource): Resource | undefined {
  const event = isKind(resource, "event-trigger", "function") ? resource.event : undefined;
  const kind = event?.startsWith("object") ? "bucket" : "topic";
  if (!event && !isKind(resource, "function")) return undefined;
  return linkedTo(resource, "triggered-by").find((source) => source.kind === kind);
}
