import { call } from "../functions/call.ts";
import { locate } from "../limits.ts";
import { guard } from "../secrets/guard.ts";
import type { Attribute, Expression, Of } from "../syntax/ast.ts";
import { deepMarks, derive, unlessPending } from "../values/deep.ts";
import { itemsOf, stringOf } from "../values/read.ts";
import {
  checkLength,
  dictionary,
  Failure,
  list,
  marked,
  Pending,
  primitive,
  unknown,
  type Value,
} from "../values/value.ts";
import { evaluateLoop } from "./loop.ts";
import { evaluateBinary, evaluateConditional, evaluateUnary } from "./operators.ts";
import { resolveName, type Scope } from "./scope.ts";
import { traverse } from "./traverse.ts";

/** Throws Failure where Terraform would report an error. */
export function evaluate(expression: Expression, scope: Scope): Value {
  switch (expression.kind) {
    case "literal":
      return primitive(expression.value);
    case "name":
      return resolveName(scope, expression.name);
    case "traversal":
      return traverse(evaluate(expression.source, scope), expression.steps, scope);
    case "tuple":
      return list(evaluateAll(expression.items, scope), "tuple");
    case "object":
      return evaluateObject(expression, scope);
    case "call":
      return call(expression, scope);
    case "unary":
      return evaluateUnary(expression, scope);
    case "binary":
      return evaluateBinary(expression, scope);
    case "conditional":
      return evaluateConditional(expression, scope);
    case "template":
      return concatenate(evaluateAll(expression.parts, scope));
    case "join": {
      const parts = evaluate(expression.source, scope);
      return unlessPending([parts], () => concatenate(itemsOf(parts)));
    }
    case "for":
      return evaluateLoop(expression, scope);
  }
}

export function evaluateAll(expressions: Expression[], scope: Scope): Value[] {
  return expressions.map((expression) => evaluate(expression, scope));
}

/** An attribute that fails is an unknown that says why and where. */
export function evaluateAttribute(attribute: Attribute, scope: Scope, then = (value: Value) => value): Value {
  const { file, line } = attribute;
  try {
    return then(evaluate(attribute.value, scope));
  } catch (error) {
    if (error instanceof Pending) return derive(error.on);
    if (error instanceof Failure) return unknown(`${file}:${line} cannot be evaluated: ${error.reason}`);
    throw locate(error, { file, line });
  }
}

/** The value, or the reason why there is none. */
export function attempt(expression: Expression, scope: Scope): Value | Failure {
  try {
    return evaluate(expression, scope);
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

function evaluateObject({ entries }: Of<"object">, scope: Scope): Value {
  const keys = entries.map(([key]) => evaluate(key, scope));
  const values = entries.map(([, value]) => evaluate(value, scope));
  return unlessPending([...keys, list(values)], () => {
    const pairs = keys.map(stringOf).map((key, at) => [key, guard(key, values[at] as Value, "key")] as const);
    return marked(dictionary(pairs, "object"), deepMarks(keys));
  });
}

function concatenate(parts: Value[]): Value {
  const texts = parts.filter((part) => part.kind !== "unknown").map(stringOf);
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  checkLength(length);
  if (texts.length === parts.length) return primitive(texts.join(""), deepMarks(parts));
  const unknowns = parts.filter((part) => part.kind === "unknown");
  return { ...derive(unknowns, parts), present: length > 0 };
}
