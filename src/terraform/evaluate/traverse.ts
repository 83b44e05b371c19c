import type { TraversalStep } from "../syntax/ast.ts";
import { deriveUnknown } from "../values/deep.ts";
import { addressesIn, onlyReferences } from "../values/marks.ts";
import { asInteger, asList, asString, typeMismatch } from "../values/read.ts";
import { EvalFailure, isNull, listValue, marked, type TfValue, type UnknownValue } from "../values/value.ts";
import { evaluateHcl } from "./expression.ts";
import { countSteps, type EvalScope } from "./scope.ts";

/** `element(a.b[*].id, count.index)` would otherwise take time by the square of the count. */
const splats = new WeakMap<TfValue, Map<TraversalStep[], TfValue>>();

export function traverse(source: TfValue, steps: TraversalStep[], scope: EvalScope): TfValue {
  let value = source;
  for (const step of steps) {
    if (step.kind === "attribute") value = attributeOf(value, step.name);
    else if (step.kind === "index") value = indexInto(value, evaluateHcl(step.key, scope));
    else value = splat(value, step.steps, scope);
  }
  return value;
}

export function indexInto(collection: TfValue, key: TfValue): TfValue {
  if (collection.kind === "primitive") throw typeMismatch(collection, "a collection");
  if (key.kind === "unknown") {
    const choice = { ...key, marks: onlyReferences(key.marks) };
    return deriveUnknown(collection.kind === "unknown" ? [choice, collection] : choice, [collection]);
  }
  if (collection.kind !== "list") return marked(attributeOf(collection, asString(key)), onlyReferences(key.marks));
  if (collection.form === "set") throw new EvalFailure("a set has no index");
  const item = collection.items[asInteger(key)];
  if (!item) throw new EvalFailure("the index is out of range");
  return marked(marked(item, collection.marks), onlyReferences(key.marks));
}

function attributeOf(object: TfValue, name: string): TfValue {
  if (object.kind === "unknown") return memberOfUnknown(object, name);
  if (object.kind !== "map" && object.kind !== "lazy") throw typeMismatch(object, "an object");
  const value = object.kind === "lazy" ? object.get(name) : object.entries.get(name);
  if (!value) throw new EvalFailure("the object has no such attribute or key");
  const [address] = value.kind === "unknown" && object.kind === "lazy" ? addressesIn(object.marks) : [];
  return marked(address ? { ...value, origin: { address, attribute: name } } : value, object.marks);
}

function memberOfUnknown(object: UnknownValue, name: string): UnknownValue {
  const { partial } = object;
  const origin = object.variables.length > 0 ? undefined : object.origin;
  return {
    ...object,
    present: false,
    secretOrigin: undefined,
    origin: origin && !/^\d+$/.test(name) ? { ...origin, attribute: name } : origin,
    partial: partial?.kind === "list" ? partial.items[Number(name)] : undefined,
  };
}

function splat(source: TfValue, steps: TraversalStep[], scope: EvalScope): TfValue {
  if (source.kind === "unknown" && !source.present) return source;
  if (source.kind !== "list") return listValue(isNull(source) ? [] : [traverse(source, steps, scope)]);
  const done = splats.get(source) ?? new Map<TraversalStep[], TfValue>();
  const known = done.get(steps);
  if (known) return known;
  countSteps(scope.state, source.items.length);
  const result = listValue(asList(source).map((item) => traverse(item, steps, scope)));
  if (steps.every((step) => step.kind === "attribute" || (step.kind === "index" && step.key.kind === "literal")))
    splats.set(source, done.set(steps, result));
  return result;
}
