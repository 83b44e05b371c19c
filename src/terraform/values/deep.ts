import { type Marks, NO_MARKS } from "./marks.ts";
import { Pending, type Unknown, unknown, type Value } from "./value.ts";

/** An unknown made from `cause`, with the marks of every part of `inputs`. */
export function derive(cause: Unknown | Unknown[], inputs: Value[] = []): Unknown {
  const causes = [cause].flat();
  const variables = [...new Set(causes.flatMap((each) => each.variables))].sort();
  const main = causes.find((each) => each.variables.length > 0) ?? causes.find((each) => !each.computed) ?? causes[0];
  return unknown(main?.reason ?? "", variables, deepMarks([...causes, ...inputs]));
}

/** Gives an unknown when `compute` needs the content of one. */
export function unlessPending(inputs: Value[], compute: () => Value): Value {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof Pending)) throw error;
    return derive([error.on, ...inputs.filter((input) => input.kind === "unknown")], inputs);
  }
}

export function deepMarks(values: Value[]): Marks {
  let marks: Set<string> | undefined;
  visit(values, (value) => {
    if (value.marks.size === 0) return;
    marks ??= new Set();
    for (const mark of value.marks) marks.add(mark);
  });
  return marks ?? NO_MARKS;
}

export function unknownsIn(values: Value[]): Unknown[] {
  const found: Unknown[] = [];
  visit(values, (value) => value.kind === "unknown" && found.push(value));
  return found;
}

export function mapLeaves(value: Value, change: (leaf: Value) => Value): Value {
  if (value.kind === "list") return { ...value, items: value.items.map((item) => mapLeaves(item, change)) };
  if (value.kind !== "map") return change(value);
  return { ...value, entries: new Map([...value.entries].map(([key, item]) => [key, mapLeaves(item, change)])) };
}

function visit(values: Iterable<Value>, see: (value: Value) => void): void {
  for (const value of values) {
    see(value);
    if (value.kind === "list") visit(value.items, see);
    else if (value.kind === "map") visit(value.entries.values(), see);
  }
}
