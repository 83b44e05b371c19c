import { remember } from "../../data/lists.ts";
import type { InventoryResource } from "../../generated/gcp/gcp-resource-inventory.ts";
import { unknown } from "../../infra/field.ts";
import { type Kind, WORKLOAD_KINDS } from "../../infra/kinds.ts";
import {
  type AttributeUse,
  createModel,
  type LinkEnds,
  type LinkKind,
  type Model,
  type UnlinkedResource,
} from "../../infra/model.ts";
import { throughEvents } from "./event-links.ts";
import { GCP } from "./platform.ts";
import { pathsOf, type ResourceGraph } from "./resource-graph.ts";
import { rowFor, shortType } from "./resource-types.ts";
import * as readers from "./resources/index.ts";
import { addressLabel, readName } from "./resources/literals.ts";
import { attributesOf } from "./resources/reader.ts";
import { withScheduledRuns } from "./resources/schedules.ts";

export const READERS = new Map(Object.values(readers).flatMap(({ types, read }) => types.map((type) => [type, read])));

/** The first row whose pattern fits the attribute that holds a reference. Any other is `uses`. */
const LINK_KINDS: [attribute: RegExp, kind: LinkKind][] = [
  [/^master_instance_name$/, "replicates"],
  [/^cluster$/, "runs-on"],
  [/^topic$/, "subscribes-to"],
  [/^network$/, "in-network"],
  [/^(event_trigger|matching_criteria|transport)/, "triggered-by"],
  [/^(build_config|source_archive_|deployment|boot_disk|disk\.)/, "built-from"],
  [/service_account/, "runs-as"],
  [/secret_key_ref/, "reads-secret"],
  [/env|containers\.\d+\.(args|command)/, "configured-with"],
  [/kms|encryption/, "encrypted-with"],
  [/\.image$/, "pulls-from"],
  [/^dead_letter_policy/, "dead-letters-to"],
  [/^(pubsub|http)_target\.0\.(topic_name|uri)/, "calls"],
  [/^(push_config\.0\.push_endpoint|destination\.0\.(cloud_run_service\.0\.service|workflow))/, "calls"],
  [/^task_url$/, "calls"],
  [/security_policy$/, "protected-by"],
  [/^rrdatas/, "resolves-to"],
];

const MAX_HOPS = 3;

export function readModel(graph: ResourceGraph): Model {
  const used = new Map<InventoryResource, Map<string, AttributeUse>>();
  const usedOf = (resource: InventoryResource) => remember(used, resource, () => new Map());
  const open = (resource: InventoryResource) => attributesOf(resource, graph, usedOf(resource));
  const declared = graph.resources.map((resource): UnlinkedResource => {
    const read = READERS.get(shortType(resource.type));
    const input = { resource, attributes: open(resource), graph, open };
    const { product } = rowFor(resource.type);
    const repeated = resource.unknowns.find(({ path }) => path === "count" || path === "for_each");
    const dependency = repeated?.variables.join(" and ") || "what only an apply can tell";
    return {
      id: resource.address,
      type: resource.type,
      name: readName(open(resource)),
      label: addressLabel(resource.address),
      region: resource.region ?? undefined,
      copies: repeated && unknown(`${repeated.path} depends on ${dependency}.`, repeated.variables),
      isMissing: resource.not_found_live,
      usedAttributes: usedOf(resource),
      billedAs: product ? { product } : undefined,
      partOf: wholeOf(resource, graph),
      ...(read ? withScheduledRuns(read(input), input) : { kind: "other" }),
    };
  });
  const links = graph.edges.flatMap((edge) =>
    pathsOf(edge).map((path) => ({
      kind: LINK_KINDS.find(([attribute]) => attribute.test(path))?.[1] ?? "uses",
      from: edge.from,
      to: edge.to,
    })),
  );
  return createModel(declared, [...links, ...throughSecrets(declared, links), ...throughEvents(declared, links)], GCP);
}

/** A workload that reads a secret which is made from a server's address connects to that server. */
function throughSecrets(declared: UnlinkedResource[], links: LinkEnds[]): LinkEnds[] {
  const byId = new Map(declared.map((resource) => [resource.id, resource]));
  const isOf = (id: string, ...kinds: Kind[]) => kinds.some((kind) => kind === byId.get(id)?.kind);
  return links.flatMap(({ from, to }) => {
    const secret = byId.get(byId.get(to)?.partOf?.id ?? to);
    if (secret?.kind !== "secret" || !isOf(from, ...WORKLOAD_KINDS)) return [];
    const servers = (secret.refersTo ?? []).filter((id) => id !== from && isOf(id, "database", "cache", "service"));
    return servers.map((id): LinkEnds => ({ kind: "configured-with", from, to: id }));
  });
}

/** The nearest resource that its row lets it fold into, going only by way of others of that row. */
function wholeOf(resource: InventoryResource, graph: ResourceGraph): UnlinkedResource["partOf"] {
  const row = rowFor(resource.type);
  if (!row.into) return undefined;
  const seen = new Set([resource]);
  let frontier = [resource];
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    const next = frontier
      .flatMap((from) => [...graph.targets(from), ...graph.referrers(from)])
      .filter((other) => !seen.has(other) && seen.add(other));
    for (const type of row.into) {
      const whole = next.find((other) => shortType(other.type) === type);
      if (whole) return { id: whole.address, reason: row.reason ?? "" };
    }
    frontier = row.category === "access" ? [] : next.filter((other) => rowFor(other.type) === row);
  }
  return undefined;
}
