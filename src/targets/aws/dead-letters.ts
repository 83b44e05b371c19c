import { linkedTo, ofKind } from "../../infra/model.ts";
import type { AwsResource } from "./aws-design.ts";

/** The part by which the Terraform names a queue that it makes for another's dead letters. */
export const DEAD_LETTERS = "dead-letters";

/**
 * Gives where a queue's dead letters go: to the queue that its dead-letter topic became, where what reads that topic
 * will look, or else to one of its own. SQS takes only a queue of the same kind.
 */
export function deadLetterFinder<Each extends AwsResource>(
  resources: Each[],
): (queue: Each) => Each | "own" | undefined {
  const queues = resources.filter(({ service }) => service.id === "sqs");
  const byMember = new Map(queues.flatMap((queue) => queue.members.map((member) => [member, queue] as const)));
  return ({ service, config, members, address }) => {
    const [subscription] = ofKind(members, "subscription");
    if (service.id !== "sqs" || !(config.dead_letter_queue === true || subscription?.hasDeadLetters)) return undefined;
    const [topic] = subscription ? linkedTo(subscription, "dead-letters-to") : [];
    const target = topic && byMember.get(topic);
    const fits = target && target.address !== address && (target.config.fifo === true) === (config.fifo === true);
    return fits ? target : "own";
  };
}
