import table from "../../../design-refs/aws/alarms.yaml";
import { groupBy } from "../../data/lists.ts";
import { entryIn } from "../../data/values.ts";
import type { AlertCondition } from "../../infra/alerts.ts";
import { eventSourceOf, receiverOf } from "../../infra/deliveries.ts";
import { isKind, ofKind } from "../../infra/model.ts";
import { type AwsDesign, type AwsResource, hasCapacity } from "./aws-design.ts";
import { DEAD_LETTERS, deadLetterFinder } from "./dead-letters.ts";

interface Metric {
  metric: string;
  statistic: string;
  threshold?: number;
  scale?: number;
  free_of_disk?: boolean;
  period?: number;
  seconds?: number;
}

interface Watched {
  namespace: string;
  dimensions: Record<string, string>;
  per_node?: boolean;
  signals: Record<string, Metric>;
}

export interface Alarm extends Pick<Watched, "namespace" | "dimensions"> {
  metric: Metric;
  condition: Omit<AlertCondition, "kinds">;
  /** Which of the resource's nodes it watches, from 0. */
  node?: number;
  /** It watches a queue that the Terraform makes for the resource, and names by this part. */
  queue?: string;
}

const USUAL_SECONDS = 900;

/** Gives the alarms of a resource. The estimate counts the same ones that the Terraform builds. */
export function alarmPlanner({
  model,
  resources,
}: Pick<AwsDesign, "model" | "resources">): (each: AwsResource) => Alarm[] {
  const conditions = ofKind(model.resources, "other").flatMap(({ alert }) => alert?.conditions ?? []);
  const byName = groupBy(conditions, ({ name = "" }) => name);
  const running = new Set(resources.filter(isService).map(({ resource }) => resource));
  const forwardersQueue = (each: AwsResource): string | undefined => {
    const { service, resource } = each;
    if (isService(each) && isKind(resource, "function") && eventSourceOf(resource)) return "events";
    const receiver = service.id === "scheduler" && resource && receiverOf(resource);
    return receiver && running.has(receiver) ? "requests" : undefined;
  };
  const letters = deadLetterFinder(resources);
  return (each) => {
    const { service, config, resource, members } = each;
    if (!hasCapacity(each)) return [];
    const [row, queue] = letters(each) === "own" ? ["deadLetters", DEAD_LETTERS] : ["sqs", forwardersQueue(each)];
    const ofQueue = queue ? alarmsOf(row, config, []).map((alarm) => ({ ...alarm, queue })) : [];
    if (service.id === "fargate" && (!isService(each) || config.count === 0)) return ofQueue;
    const own = [...new Set([resource, ...members])].flatMap((member) =>
      [...(byName.get("") ?? []), ...((member?.name && byName.get(member.name)) || [])].filter(({ kinds }) =>
        kinds.includes(member?.kind ?? ""),
      ),
    );
    return [...alarmsOf(service.id, config, [...new Set(own)]), ...ofQueue];
  };
}

function isService({ service, config }: AwsResource): boolean {
  return service.id === "fargate" && config.runs === "always";
}

function alarmsOf(serviceId: string, config: AwsResource["config"], alerts: AlertCondition[]): Alarm[] {
  const watched = entryIn(table as Record<string, Watched>, serviceId);
  if (!watched) return [];
  const { signals, per_node, ...place } = watched;
  const length = Number(config.shards ?? 1) * Number(config.count ?? 1);
  const nodes = per_node ? Array.from({ length }, (_, node) => node) : [undefined];
  return Object.entries(signals).flatMap(([signal, metric]) => {
    const stated = alerts.filter((each) => each.signal === signal);
    const { threshold } = metric;
    const usual = threshold === undefined ? [] : [{ signal, threshold, seconds: metric.seconds ?? USUAL_SECONDS }];
    return (stated.length > 0 ? stated : usual).flatMap((condition) =>
      nodes.map((node) => ({ ...place, metric, condition, node })),
    );
  });
}
