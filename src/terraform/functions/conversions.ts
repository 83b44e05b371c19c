import { ANY, convert } from "../values/convert.ts";
import { derive, mapLeaves } from "../values/deep.ts";
import { keep, SENSITIVE } from "../values/marks.ts";
import { marked, primitive, type Value } from "../values/value.ts";
import type { ShapeFunctions } from "./table.ts";

export const CONVERSIONS: ShapeFunctions = {
  tostring: (value) => convert(value, { kind: "string" }),
  tonumber: (value) => convert(value, { kind: "number" }),
  tobool: (value) => convert(value, { kind: "bool" }),
  tolist: (value) => convert(value, { kind: "list", element: ANY }),
  toset: (value) => convert(value, { kind: "set", element: ANY }),
  tomap: (value) => convert(value, { kind: "map", element: ANY }),
  sensitive: (value) => marked(value, SENSITIVE),
  // The elements of a set or list took the mark from the collection that they came out of.
  nonsensitive: (value) => declassify(value.kind === "list" ? mapLeaves(value, declassify) : value),
  issensitive: (value) => (value.kind === "unknown" ? derive(value) : primitive(value.marks.has("sensitive"))),
  ephemeralasnull: (value) => value,
};

function declassify(value: Value): Value {
  return { ...value, marks: keep(value.marks, (mark) => mark !== "sensitive") };
}
