import { setOf } from "./compare.ts";
import { unlessPending } from "./deep.ts";
import { booleanOf, entriesOf, itemsOf, mismatch, numberOf, stringOf } from "./read.ts";
import { dictionary, Failure, isNull, list, marked, NULL, primitive, type Value } from "./value.ts";

export type Type =
  | { kind: "any" | "string" | "number" | "bool" }
  | { kind: "list" | "set" | "map"; element: Type }
  | { kind: "tuple"; elements: Type[] }
  | { kind: "object"; attributes: Map<string, AttributeType> };

export interface AttributeType {
  type: Type;
  /** Present for an `optional()` attribute. */
  fallback?: Value;
}

export const ANY: Type = { kind: "any" };

export function convert(value: Value, type: Type): Value {
  if (type.kind === "any" || value.kind === "unknown" || isNull(value)) return value;
  return marked(
    unlessPending([value], () => convertKnown(value, type)),
    value.marks,
  );
}

/** The elements of one collection share a type: beside a string, numbers and bools become strings. */
export function unify(items: Value[]): Value[] {
  const known = items.filter((item) => item.kind !== "unknown" && !isNull(item));
  const types = new Set(known.map((item) => (item.kind === "primitive" ? typeof item.value : "collection")));
  if (types.size < 2) return items;
  if (types.has("collection") || !types.has("string")) throw new Failure("the elements must all have one type");
  return items.map((item) => convert(item, { kind: "string" }));
}

function convertKnown(value: Value, type: Type): Value {
  switch (type.kind) {
    case "any":
      return value;
    case "string":
      return primitive(stringOf(value));
    case "number":
      return primitive(numberOf(value));
    case "bool":
      return primitive(booleanOf(value));
    case "list":
      return list(convertAll(itemsOf(value), type.element), "list");
    case "set":
      return setOf(convertAll(itemsOf(value), type.element));
    case "map": {
      const entries = entriesOf(value);
      const items = convertAll(
        entries.map(([, item]) => item),
        type.element,
      );
      return dictionary(
        entries.map(([key], at) => [key, items[at] as Value]),
        "map",
      );
    }
    case "tuple": {
      const items = itemsOf(value);
      if (items.length !== type.elements.length) throw new Failure(`a tuple of ${type.elements.length} is required`);
      return list(items.map((item, at) => convert(item, type.elements[at] as Type)));
    }
    case "object":
      return dictionary([...type.attributes].map(([name, each]) => [name, convertAttribute(value, name, each)]));
  }
}

function convertAll(items: Value[], element: Type): Value[] {
  return element.kind === "any" ? unify(items) : items.map((item) => convert(item, element));
}

function convertAttribute(object: Value, name: string, { type, fallback }: AttributeType): Value {
  if (object.kind !== "map" && object.kind !== "lazy") throw mismatch(object, "an object");
  const lacks = object.kind === "map" ? !object.entries.has(name) : object.names?.includes(name) === false;
  if (lacks && !fallback) throw new Failure(`the attribute "${name}" is required`);
  const given = lacks ? NULL : object.kind === "map" ? (object.entries.get(name) as Value) : object.get(name);
  return convert(fallback && isNull(given) ? fallback : given, type);
}
