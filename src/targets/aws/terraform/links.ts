import { distinctBy } from "../../../data/lists.ts";
import { type Kind, WORKLOAD_KINDS } from "../../../infra/kinds.ts";
import { isKind, type Link, type LinkKind } from "../../../infra/model.ts";
import type { DesignIndex, DesignItem } from "./stack/design-index.ts";
import { isServer, listensOn } from "./workloads/reach.ts";

/** A link of the model between two things that are apart on AWS. */
export interface DesignLink {
  kind: LinkKind;
  from: DesignItem;
  to: DesignItem;
  /** As the guide has it when it is not built, and as the gate looks for it there. */
  sentence: string;
  /** Set for one that goes over the network. */
  port?: number;
  /** It is from a pod to a Kubernetes Service. */
  isInCluster?: boolean;
  /** The Kubernetes account of a pod on EKS, where `from` is a group of the nodes that may run it. */
  account?: { namespace: string; name: string };
  /** Of a load balancer's route: its listener's port, or its host and paths. One with none takes all the rest. */
  matches?: string[];
}

/** The links that matter while the system runs. The rest say where something is built from or placed. */
const VERBS: Partial<Record<LinkKind, string>> = {
  calls: "calls",
  "configured-with": "is configured with",
  "dead-letters-to": "sends dead letters to",
  "encrypted-with": "is encrypted with",
  notifies: "notifies",
  "protected-by": "is protected by",
  "reads-secret": "reads",
  replicates: "replicates",
  "resolves-to": "resolves to",
  "runs-as": "runs as",
  "subscribes-to": "subscribes to",
  "triggered-by": "is triggered by",
  uses: "uses",
};
/** A plain reference often only borrows a name or a region, so it counts only from and to these. */
const USERS: Kind[] = [...WORKLOAD_KINDS, "machine-template", "load-balancer"];
const USED: Kind[] = ["service", "function", "machine-group", "database", "cache", "bucket", "file-share", "secret"];
const PLACES: Kind[] = ["network", "nat", "firewall", "registry"];

/** The links of the model's own resources. */
export function modelLinks(design: DesignIndex): DesignLink[] {
  const found = design.items
    .filter(({ terraform, part }) => terraform.build && part === undefined)
    // An ECS cluster only holds tasks, and they have its links.
    .filter(({ service, resource }) => service.id !== "fargate" || !isKind(resource, "cluster"))
    .flatMap((from) => from.members.flatMap(({ links }) => links).flatMap((link) => linkOf(design, from, link)));
  return distinctBy(found, ({ kind, from, to }) => `${from.key} ${to.key} ${kind === "triggered-by"}`);
}

/** None for a link that does not matter on AWS. */
export function linkOf(design: DesignIndex, from: DesignItem, link: Link, subject = from.key): DesignLink[] {
  const [{ kind }, [to]] = [link, design.itemsAt(link.to.id)];
  if (!mattersAtRunTime(link) || !to || to.address === from.address) return [];
  const runsCode = from.terraform.principal || from.service.id === "eksNodeGroup";
  const isOverNetwork = runsCode && (to.service.ports.length > 0 || isServer(to));
  return [
    {
      kind,
      from,
      to,
      port: isOverNetwork ? listensOn(to) : undefined,
      sentence: `${subject} ${VERBS[kind]} ${to.key}`,
    },
  ];
}

function mattersAtRunTime({ kind, from, to }: Link): boolean {
  if (!VERBS[kind] || from.kind === "other" || PLACES.includes(to.kind)) return false;
  if (kind === "uses") return isKind(from, ...USERS) && isKind(to, ...USED);
  // What the cloud itself calls with needs no identity on AWS.
  return to.kind !== "identity" || (kind === "runs-as" && isKind(from, ...USERS));
}
