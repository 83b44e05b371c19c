import { distinct, equal, identityOf, setOf } from "../values/compare.ts";
import { unify } from "../values/convert.ts";
import { derive } from "../values/deep.ts";
import { booleanOf, entriesOf, integerOf, itemsOf, mismatch, stringOf } from "../values/read.ts";
import { checkSize, Failure, isNull, list, marked, NULL, Pending, primitive, type Value } from "../values/value.ts";
import { charactersOf } from "./strings.ts";
import type { ShapeFunctions } from "./table.ts";

export const COLLECTIONS: ShapeFunctions = {
  length: (value) => {
    if (value.kind === "primitive") return primitive(charactersOf(stringOf(value)).length, value.marks);
    if (value.kind === "map") return primitive(value.entries.size);
    return primitive(value.kind === "list" ? value.items.length : entriesOf(value).length);
  },
  element: (source, index) => {
    if (source.kind !== "list") throw mismatch(source, "a list");
    const item = source.form === "set" ? undefined : source.items.at(integerOf(index) % source.items.length);
    if (!item || source.items.length === 0) throw new Failure("element() needs a list that is not empty");
    return marked(item, source.marks);
  },
  one: (source) => {
    if (itemsOf(source).length > 1) throw new Failure("one() needs a list of no more than one element");
    return itemsOf(source)[0] ?? NULL;
  },
  index: (source, wanted) => {
    const at = itemsOf(source).findIndex((item) => equal(item, wanted));
    if (at === -1) throw new Failure("index() does not find the element");
    return primitive(at);
  },
  contains: (source, wanted) => some(itemsOf(source), (item) => equal(item, wanted), true),
  anytrue: (source) => some(itemsOf(source), (item) => !isNull(item) && booleanOf(item), true),
  alltrue: (source) => some(itemsOf(source), (item) => isNull(item) || !booleanOf(item), false),
  coalesce: (...candidates) => {
    const texts = candidates.every((each) => each.kind === "primitive") ? unify(candidates) : candidates;
    return texts.find((each) => !isBlank(each)) ?? fail("every argument of coalesce() is null or empty");
  },
  coalescelist: (...lists) =>
    lists.find((each) => !isNull(each) && itemsOf(each).length > 0) ?? fail("every list of coalescelist() is empty"),
  compact: (source) =>
    list(
      itemsOf(source)
        .filter((item) => !isBlank(item))
        .map(asText),
      "list",
    ),
  concat: (first, ...more) => list([first, ...more].flatMap(itemsOf)),
  flatten: (source) => list(flatten(itemsOf(source))),
  distinct: (source) => list(itemsOf(source).length < 2 ? itemsOf(source) : distinct(unify(itemsOf(source))), "list"),
  reverse: (source) => list(itemsOf(source).toReversed()),
  slice: (source, from, to) => {
    const [items, start, end] = [itemsOf(source), integerOf(from), integerOf(to)];
    if (start < 0 || start > end || end > items.length) throw new Failure("the bounds of slice() are out of range");
    return list(items.slice(start, end));
  },
  chunklist: (source, size) => {
    const items = itemsOf(source);
    const width = integerOf(size) || items.length;
    if (width < 0) throw new Failure("the size of chunklist() is negative");
    return list(
      Array.from({ length: Math.ceil(items.length / width) }, (_, at) =>
        list(items.slice(at * width, (at + 1) * width)),
      ),
    );
  },
  matchkeys: (values, keys, wanted) => {
    const [labels, isWanted] = [itemsOf(keys), memberOf(wanted)];
    if (labels.length !== itemsOf(values).length) throw new Failure("the lists of matchkeys() differ in length");
    return list(itemsOf(values).filter((_, at) => isWanted(labels[at] as Value)));
  },
  setunion: (first, ...more) => setOf(unify([first, ...more].flatMap(itemsOf))),
  setintersection: (first, ...more) =>
    setOf(more.reduce((items, other) => items.filter(memberOf(other)), itemsOf(first))),
  setsubtract: (first, second) => {
    const isRemoved = memberOf(second);
    return setOf(itemsOf(first).filter((item) => !isRemoved(item)));
  },
  setproduct: (first, second, ...more) => {
    const sources = [first, second, ...more];
    const factors = sources.map(itemsOf);
    checkSize(factors.reduce((size, factor) => size * factor.length, factors.length));
    const rows = factors.reduce<Value[][]>(
      (done, factor) => done.flatMap((row) => factor.map((item) => [...row, item])),
      [[]],
    );
    const isSet = sources.some((source) => source.kind === "list" && source.form === "set");
    return list(
      rows.map((row) => list(row)),
      isSet ? "set" : "list",
    );
  },
};

/** Gives `found` when the test holds for an element, even if others are unknown. */
function some(items: Value[], test: (item: Value) => boolean, found: boolean): Value {
  const open = [];
  for (const item of items) {
    try {
      if (test(item)) return primitive(found);
    } catch (error) {
      if (!(error instanceof Pending)) throw error;
      open.push(error.on);
    }
  }
  return open.length > 0 ? derive(open) : primitive(!found);
}

function isBlank(value: Value): boolean {
  if (value.kind === "unknown" && !value.present) throw new Pending(value);
  return value.kind === "primitive" && (value.value === null || value.value === "");
}

function asText(value: Value): Value {
  return value.kind === "unknown" ? value : primitive(stringOf(value), value.marks);
}

/** An unknown element may be a list, unless it is known to be text. */
function flatten(items: Value[]): Value[] {
  return items.flatMap((item) => {
    if (item.kind === "unknown" && !item.present) throw new Pending(item);
    return item.kind === "list" ? flatten(itemsOf(item)) : [item];
  });
}

function memberOf(source: Value): (item: Value) => boolean {
  const members = new Set(itemsOf(source).map(identityOf));
  return (item) => members.has(identityOf(item));
}

function fail(reason: string): never {
  throw new Failure(reason);
}
