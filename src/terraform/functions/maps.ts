import { append } from "../../data/lists.ts";
import { indexInto } from "../evaluate/traverse.ts";
import { deepMarks } from "../values/deep.ts";
import { withoutReferences } from "../values/marks.ts";
import { entriesOf, itemsOf, mismatch, stringOf } from "../values/read.ts";
import { dictionary, Failure, isNull, list, marked, primitive, type Value } from "../values/value.ts";
import type { ShapeFunctions } from "./table.ts";

export const MAPS: ShapeFunctions = {
  keys: (map) => list(entriesOf(map).map(([key]) => primitive(key))),
  values: (map) => list(entriesOf(map).map(([, value]) => value)),
  merge: (...maps) => dictionary(maps.filter((map) => !isNull(map)).flatMap(entriesOf)),
  lookup: (map, key, ...[fallback]) => {
    if (map.kind === "primitive" || map.kind === "list") throw mismatch(map, "a map");
    if (!fallback || map.kind === "unknown" || key.kind === "unknown") return indexInto(map, key);
    const has = map.kind === "map" ? map.entries.has(stringOf(key)) : (map.names?.includes(stringOf(key)) ?? true);
    return has ? indexInto(map, key) : fallback;
  },
  zipmap: (keys, values) => {
    const [names, items] = [itemsOf(keys), itemsOf(values)];
    if (names.length !== items.length) throw new Failure("the lists of zipmap() differ in length");
    const map = dictionary(names.map((name, at) => [stringOf(name), items[at] as Value]));
    return marked(map, withoutReferences(deepMarks(names)));
  },
  transpose: (map) => {
    const groups = new Map<string, Value[]>();
    for (const [key, targets] of entriesOf(map))
      for (const target of itemsOf(targets)) append(groups, stringOf(target), primitive(key));
    return marked(dictionary([...groups].map(([key, group]) => [key, list(group, "list")])), deepMarks([map]));
  },
};
