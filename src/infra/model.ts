import type { Unknown } from "./field.ts";
import type { Attachment } from "./firewalls.ts";
import type { Facts, Kind } from "./kinds.ts";
import type { Billing, Spec } from "./spec.ts";

/** A system as it runs today, in no cloud's terms. */
export interface Model {
  resources: Resource[];
  get(id: string): Resource | undefined;
  platform: Platform;
}

/** The cloud that a system runs on today. */
export interface Platform {
  /** For text. */
  name: string;
  /** How it bills traffic, which belongs to no one resource. */
  traffic?: Billing;
  /** The addresses from which its own probes and proxies connect. */
  ownRanges?: string[];
  /** Matches text that names its own services, hosts or sockets. */
  ownNames?: RegExp;
  /** For an image in one of its own registries, which must be copied: the parts of its path below the account. */
  hostedImage?(path: string): string[] | undefined;
}

export type LinkKind =
  | "built-from"
  | "calls"
  | "configured-with"
  | "dead-letters-to"
  | "encrypted-with"
  | "in-network"
  | "notifies"
  | "protected-by"
  | "pulls-from"
  | "reads-secret"
  | "replicates"
  | "resolves-to"
  | "runs-as"
  | "runs-on"
  | "subscribes-to"
  | "triggered-by"
  | "uses";

export interface Link {
  kind: LinkKind;
  from: Resource;
  to: Resource;
}

/** A link by the ids of its resources. */
export interface LinkEnds {
  kind: LinkKind;
  from: string;
  to: string;
}

/** What every kind of resource may say of itself. */
export interface Description {
  /** One for a kind that has a size, one for each pool of a cluster, and none for the rest. */
  specs: Spec[];
  /** How it is billed, apart from its specs. */
  billedAs?: Billing;
  attachment?: Attachment;
  /** The resource that it is only a part or a setting of, and why. */
  partOf?: { id: string; reason: string };
}

/** What was taken of an attribute: its value, its text without secrets, or only that it is set. A dropped one has a value with no equal here. */
export type AttributeUse = "value" | "setting" | "presence" | "dropped";

interface Identity {
  /** Its address in the source. */
  id: string;
  /** The source's name for its type, for messages only. */
  type: string;
  /** Its name in its cloud, and words that tell it apart when it has none. */
  name?: string;
  label?: string;
  region?: string;
  /** Set when nothing says how many of it there are. */
  copies?: Unknown;
  /** It is declared, and was not found running. */
  isMissing?: boolean;
  /** The attributes of the source that were read to describe it, as dotted paths. */
  usedAttributes?: ReadonlyMap<string, AttributeUse>;
}

type ByKind = { [Each in Facts as Each["kind"]]: Each & Description & Identity & { links: Link[]; backlinks: Link[] } };

export type Resource<K extends Kind = Kind> = ByKind[K];

/** A resource before it is linked. */
export type UnlinkedResource = Facts & Partial<Description> & Identity;

export function createModel(
  declared: UnlinkedResource[],
  links: LinkEnds[] = [],
  platform: Platform = { name: "the source" },
): Model {
  const resources = declared.map((each): Resource => ({ specs: [], ...each, links: [], backlinks: [] }));
  const byId = new Map(resources.map((resource) => [resource.id, resource]));
  for (const { kind, ...ends } of links) {
    const [from, to] = [byId.get(ends.from), byId.get(ends.to)];
    if (!from || !to) continue;
    const link = { kind, from, to };
    from.links.push(link);
    to.backlinks.push(link);
  }
  return { resources, get: (id) => byId.get(id), platform };
}

export function isKind<K extends Kind>(resource: Resource | undefined, ...kinds: K[]): resource is Resource<K> {
  return kinds.some((kind) => kind === resource?.kind);
}

export function ofKind<K extends Kind>(resources: Resource[], ...kinds: K[]): Resource<K>[] {
  return resources.filter((resource) => isKind(resource, ...kinds));
}

/** What a resource links to by any of these kinds, or by any kind at all. */
export function linkedTo({ links }: Resource, ...kinds: LinkKind[]): Resource[] {
  return ends(links, kinds, "to");
}

export function linkedFrom({ backlinks }: Resource, ...kinds: LinkKind[]): Resource[] {
  return ends(backlinks, kinds, "from");
}

export function subscriptionsOf(topic: Resource): Resource<"subscription">[] {
  return ofKind(linkedFrom(topic, "subscribes-to"), "subscription");
}

function ends(links: Link[], kinds: LinkKind[], end: "from" | "to"): Resource[] {
  return [...new Set(links.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind)).map((link) => link[end]))];
}
