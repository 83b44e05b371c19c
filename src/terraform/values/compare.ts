import { compareText } from "../../data/lists.ts";
import { deepMarks, derive, unknownsIn } from "./deep.ts";
import { entriesOf, jsonOf } from "./read.ts";
import { isNull, list, marked, Pending, type Value } from "./value.ts";

/** Throws Pending when an unknown decides it. */
export function equal(first: Value, second: Value): boolean {
  if (first.kind === "unknown") {
    if (first.present && second.kind === "primitive" && (isNull(second) || second.value === "")) return false;
    throw new Pending(first);
  }
  if (second.kind === "unknown") return equal(second, first);
  if (first.kind === "primitive" || second.kind === "primitive")
    return first.kind === "primitive" && second.kind === "primitive" && first.value === second.value;
  // Terraform compares types too, so a variable of type list never equals `[]`.
  if ("form" in first && "form" in second && first.form && second.form && first.form !== second.form) return false;
  if (first.kind === "list" || second.kind === "list")
    return first.kind === "list" && second.kind === "list" && allEqual(first.items, second.items);
  const [left, right] = [entriesOf(first), entriesOf(second)];
  return (
    left.every(([key], at) => key === right[at]?.[0]) &&
    allEqual(
      left.map(([, item]) => item),
      right.map(([, item]) => item),
    )
  );
}

/** The same text for equal values. */
export function identityOf(value: Value): string {
  return value.kind === "lazy" && !value.names ? [...value.marks].join() : JSON.stringify(jsonOf(value));
}

/** The first of each group of equal values, with the marks of them all. */
export function distinct(items: Value[]): Value[] {
  const seen = new Map<string, Value>();
  for (const item of items) {
    const identity = identityOf(item);
    const first = seen.get(identity);
    seen.set(identity, first ? marked(first, deepMarks([item])) : item);
  }
  return [...seen.values()];
}

/** Unknown when an element is, since it may equal another. */
export function setOf(items: Value[]): Value {
  if (items.length < 2) return list(items, "set");
  const unknowns = unknownsIn(items);
  return unknowns.length > 0 ? derive(unknowns, items) : list(distinct(items).sort(compareElements), "set");
}

function allEqual(first: Value[], second: Value[]): boolean {
  return first.length === second.length && first.every((item, at) => equal(item, second[at] as Value));
}

function compareElements(first: Value, second: Value): number {
  if (first.kind !== "primitive" || second.kind !== "primitive")
    return compareText(identityOf(first), identityOf(second));
  if (first.value === null || second.value === null)
    return Number(first.value === null) - Number(second.value === null);
  if (typeof first.value === "string") return compareText(first.value, String(second.value));
  return Number(first.value) - Number(second.value);
}
