import { entryIn, isObject } from "../../../data/values.ts";
import type { InventoryResource } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { type Field, type Known, known, unknown } from "../../../infra/field.ts";
import type { Facts } from "../../../infra/kinds.ts";
import type { AttributeUse, Description } from "../../../infra/model.ts";
import { REDACTED } from "../../../terraform/types.ts";
import { pathsOf, type ResourceGraph } from "../resource-graph.ts";

/** Dotted, or in parts when a key has dots of its own. */
export type ConfigPath = string | string[];

/** A resource's attributes, or those of one of its blocks. Each that is read is recorded as used, and the inventory keeps
 * the values of no others, so a reader never looks at `config` itself. */
export interface Attributes {
  /** Undefined when it is not set, and null when it is unknown. */
  get(path: ConfigPath): unknown;
  text(path: ConfigPath): string | undefined;
  texts(path: ConfigPath): string[];
  /** The match of a pattern that is anchored at both ends. Text that does not fit is not used, and so not kept. */
  match(path: string, pattern: RegExp): RegExpExecArray | undefined;
  /** Uses no value. Asking for a block does not count as using what is in it. */
  has(path: string): boolean;
  /** Says that an attribute, or with no path the whole block, was read and has no equal in the model. */
  drop(path?: string): void;
  block(path: string): Attributes;
  blocks(path: string): Attributes[];
  /** Takes `absent` when it is not set. Unknown when that is undefined too, or `parse` does not know the text. */
  field<T>(path: ConfigPath, parse: (text: string) => T | undefined, absent?: T): Field<T>;
  number(path: ConfigPath, absent?: number): Field<number>;
  /** A value that follows from what the resource is, or from several of its attributes. */
  implied<T>(value: T): Known<T>;
  /** The names of the attributes that are set to anything but false or 0, unknown ones included. */
  keys(): string[];
  /** The resources that an attribute, or anything under it, refers to. With no path, those of the whole block. */
  targets(path?: string): InventoryResource[];
  /** The text of the setting at a path, or of the variable of this name in the list or map there, and what it refers to. */
  setting(path: string, name?: string): (Setting & { targets: InventoryResource[] }) | undefined;
}

type Setting = NonNullable<InventoryResource["settings"]>[number];

export interface ReaderInput {
  resource: InventoryResource;
  attributes: Attributes;
  graph: ResourceGraph;
  /** The attributes of a related resource. */
  open(other: InventoryResource): Attributes;
}

export type ReaderResult = Facts & Partial<Description>;

export interface ResourceReader {
  /** Without `google_`. */
  types: string[];
  read(input: ReaderInput): ReaderResult;
}

export function attributesOf(
  resource: InventoryResource,
  graph: ResourceGraph,
  used: Map<string, AttributeUse>,
  prefix: string[] = [],
): Attributes {
  const parts = (path: ConfigPath) => [...prefix, ...(typeof path === "string" ? path.split(".") : path)];
  const peek = (path: ConfigPath) => valueIn(resource, parts(path));
  const get = (path: ConfigPath) => {
    const value = peek(path);
    const dotted = parts(path).join(".");
    if (value !== undefined && !["dropped", "setting"].includes(used.get(dotted) ?? "")) used.set(dotted, "value");
    return value;
  };
  const touch = (path: string) => used.has(path) || used.set(path, "presence");
  const field: Attributes["field"] = (path, parse, absent) => {
    const [value, attribute] = [get(path), parts(path).join(".")];
    const origin = { resource: resource.address, attribute };
    const open = resource.unknowns.find((entry) => `${attribute}.`.startsWith(`${entry.path}.`));
    if (open?.variables.length)
      return unknown(`${attribute} depends on ${open.variables.join(" and ")}, which has no value.`, open.variables);
    if (open && resource.source === "live") return unknown(`${attribute} is not in the capture.`);
    if (open || value === null) return unknown(`${attribute} is known only after an apply.`);
    if (value === undefined)
      return absent === undefined ? unknown(`${attribute} is not set.`) : known(absent, { ...origin, isDefault: true });
    const parsed = parse(String(value));
    if (parsed !== undefined) return known(parsed, origin);
    return unknown(
      `${attribute} ${value === REDACTED ? "is marked sensitive" : "has a value that phasegate does not know"}.`,
    );
  };
  const targetsUnder = (under: string) =>
    graph.edgesFrom(resource).flatMap((edge) => {
      const paths = pathsOf(edge).filter((each) => `${each}.`.startsWith(under));
      for (const each of paths) touch(each);
      return (paths.length > 0 && graph.get(edge.to)) || [];
    });
  const blockAt = (path: string, index: number) => attributesOf(resource, graph, used, [...parts(path), String(index)]);
  return {
    get,
    text(path) {
      const value = get(path);
      return typeof value === "string" ? value : undefined;
    },
    texts(path) {
      const value = get(path);
      return Array.isArray(value) ? value.filter((item) => item !== null).map(String) : [];
    },
    match(path, pattern) {
      const found = pattern.exec(String(peek(path) ?? "").trim()) ?? undefined;
      if (found) get(path);
      return found;
    },
    has: (path) => peek(path) !== undefined && Boolean(touch(parts(path).join("."))),
    drop: (path) => void used.set(parts(path ?? []).join("."), "dropped"),
    block: (path) => blockAt(path, 0),
    blocks: (path) => (peek(path) === undefined ? [] : [peek(path)].flat().map((_, index) => blockAt(path, index))),
    field,
    number: (path, absent) => field(path, (text) => (Number(text) >= 0 ? Number(text) : undefined), absent),
    implied: (value) => known(value, { resource: resource.address }),
    keys() {
      const body = peek([]);
      return Object.keys(isObject(body) ? body : {}).filter((key) => peek([key]) === null || peek([key]));
    },
    targets: (path) => targetsUnder([...parts(path ?? []), ""].join(".")),
    setting(path, name) {
      const under = `${parts(path).join(".")}.`;
      const found = resource.settings?.find((each) => each.name === name && `${each.path}.`.startsWith(under));
      if (found) used.set(found.path, "setting");
      return found && { ...found, targets: targetsUnder(`${found.path}.`) };
    },
  };
}

/** State writes a disk size that was never set as 0. */
export function diskSize(attributes: Attributes, path: string, absent?: number): Field<number> {
  return attributes.field(
    path,
    (text) => (Number(text) > 0 ? Number(text) : text === "0" ? absent : undefined),
    absent,
  );
}

function valueIn({ config }: InventoryResource, path: string[]): unknown {
  let value: unknown = config;
  for (const part of path) {
    // A file written by hand may give a block as an object.
    if (part === "0" && isObject(value)) continue;
    // All that is below an unknown value is unknown too.
    if (value === null) return null;
    value = typeof value === "object" ? entryIn(value as Record<string, unknown>, part) : undefined;
  }
  // State writes an unset attribute as "" or [].
  return value === "" || (Array.isArray(value) && value.length === 0) ? undefined : value;
}
