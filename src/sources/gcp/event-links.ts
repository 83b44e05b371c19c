import { groupBy } from "../../data/lists.ts";
import { WORKLOAD_KINDS } from "../../infra/kinds.ts";
import type { LinkEnds, UnlinkedResource } from "../../infra/model.ts";

/** A bucket notifies its topics, and a workload that gets its events uses it, though only the message names it. */
export function throughEvents(declared: UnlinkedResource[], links: LinkEnds[]): LinkEnds[] {
  const kinds = new Map(declared.map(({ id, kind }) => [id, kind]));
  const [outgoing, incoming] = [groupBy(links, ({ from }) => from), groupBy(links, ({ to }) => to)];
  const readersOf = (id: string): string[] => {
    const kind = kinds.get(id);
    if (WORKLOAD_KINDS.some((each) => each === kind)) return [id];
    const calling = (outgoing.get(id) ?? []).filter((link) => link.kind === "calls").map(({ to }) => to);
    const reading = (incoming.get(id) ?? [])
      .filter((link) =>
        ["subscribes-to", "triggered-by", kind === "subscription" && "configured-with"].includes(link.kind),
      )
      .map(({ from }) => from);
    // Each hop is to a later kind in this order, so the walk ends.
    const order = ["bucket", "topic", "subscription", "event-trigger", ...WORKLOAD_KINDS];
    const isLater = (next: string) => order.indexOf(kinds.get(next) ?? "") > order.indexOf(kind ?? "");
    return [...calling, ...reading].filter(isLater).flatMap(readersOf);
  };
  return declared.flatMap((bucket) => {
    if (bucket.kind !== "bucket") return [];
    const topics = (bucket.notifications ?? []).flatMap(({ topic }) => topic ?? []);
    return [
      ...topics.map((to): LinkEnds => ({ kind: "notifies", from: bucket.id, to })),
      ...[bucket.id, ...topics].flatMap(readersOf).map((from): LinkEnds => ({ kind: "uses", from, to: bucket.id })),
    ];
  });
}
