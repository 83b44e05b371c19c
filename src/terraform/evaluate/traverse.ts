import type { Step } from "../syntax/ast.ts";
import { derive } from "../values/deep.ts";
import { onlyReferences } from "../values/marks.ts";
import { integerOf, itemsOf, mismatch, stringOf } from "../values/read.ts";
import { Failure, isNull, list, marked, type Value } from "../values/value.ts";
import { evaluate } from "./expression.ts";
import { type Scope, spend } from "./scope.ts";

/** `element(a.b[*].id, count.index)` would otherwise take time by the square of the count. */
const splats = new WeakMap<Value, Map<Step[], Value>>();

export function traverse(source: Value, steps: Step[], scope: Scope): Value {
  let value = source;
  for (const step of steps) {
    if (step.kind === "attribute") value = attributeOf(value, step.name);
    else if (step.kind === "index") value = indexInto(value, evaluate(step.key, scope));
    else value = splat(value, step.steps, scope);
  }
  return value;
}

export function indexInto(collection: Value, key: Value): Value {
  if (collection.kind === "primitive") throw mismatch(collection, "a collection");
  if (key.kind === "unknown") {
    const choice = { ...key, marks: onlyReferences(key.marks) };
    return derive(collection.kind === "unknown" ? [choice, collection] : choice, [collection]);
  }
  if (collection.kind !== "list") return marked(attributeOf(collection, stringOf(key)), onlyReferences(key.marks));
  if (collection.form === "set") throw new Failure("a set has no index");
  const item = collection.items[integerOf(key)];
  if (!item) throw new Failure("the index is out of range");
  return marked(marked(item, collection.marks), onlyReferences(key.marks));
}

function attributeOf(object: Value, name: string): Value {
  if (object.kind === "unknown") return object.present ? { ...object, present: false } : object;
  if (object.kind !== "map" && object.kind !== "lazy") throw mismatch(object, "an object");
  const value = object.kind === "lazy" ? object.get(name) : object.entries.get(name);
  if (!value) throw new Failure("the object has no such attribute or key");
  return marked(value, object.marks);
}

function splat(source: Value, steps: Step[], scope: Scope): Value {
  if (source.kind === "unknown" && !source.present) return source;
  if (source.kind !== "list") return list(isNull(source) ? [] : [traverse(source, steps, scope)]);
  const done = splats.get(source) ?? new Map<Step[], Value>();
  const known = done.get(steps);
  if (known) return known;
  spend(scope.host, source.items.length);
  const result = list(itemsOf(source).map((item) => traverse(item, steps, scope)));
  if (steps.every((step) => step.kind === "attribute" || (step.kind === "index" && step.key.kind === "literal")))
    splats.set(source, done.set(steps, result));
  return result;
}
