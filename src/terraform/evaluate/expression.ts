import { callFunction } from "../functions/call.ts";
import { withLocation } from "../limits.ts";
import { markSecrets } from "../secrets/mark.ts";
import type { Attribute, Expression, ExpressionOf } from "../syntax/ast.ts";
import { deepMarks, deriveUnknown, orUnknown } from "../values/deep.ts";
import { partialsOf } from "../values/partial.ts";
import { asList, asString } from "../values/read.ts";
import {
  checkLength,
  EvalFailure,
  listValue,
  mapValue,
  marked,
  NotKnown,
  primitive,
  type TfValue,
  unknownValue,
} from "../values/value.ts";
import { evaluateFor } from "./loop.ts";
import { evaluateBinary, evaluateConditional, evaluateUnary } from "./operators.ts";
import { asReadFrom, type EvalScope, resolveName } from "./scope.ts";
import { traverse } from "./traverse.ts";

/** Throws EvalFailure where Terraform would report an error. */
export function evaluateHcl(expression: Expression, scope: EvalScope): TfValue {
  switch (expression.kind) {
    case "literal":
      return primitive(expression.value);
    case "name":
      return resolveName(scope, expression.name);
    case "traversal":
      return traverse(evaluateHcl(expression.source, scope), expression.steps, scope);
    case "tuple":
      return listValue(evaluateAll(expression.items, scope), "tuple");
    case "object":
      return evaluateObject(expression, scope);
    case "call":
      return callFunction(expression, scope);
    case "unary":
      return evaluateUnary(expression, scope);
    case "binary":
      return evaluateBinary(expression, scope);
    case "conditional":
      return evaluateConditional(expression, scope);
    case "template":
      return concatenate(evaluateAll(expression.parts, scope));
    case "join": {
      const parts = evaluateHcl(expression.source, scope);
      return orUnknown([parts], () => concatenate(asList(parts)));
    }
    case "for":
      return evaluateFor(expression, scope);
  }
}

export function evaluateAll(expressions: Expression[], scope: EvalScope): TfValue[] {
  return expressions.map((expression) => evaluateHcl(expression, scope));
}

/** An attribute that fails is an unknown that says why and where. */
export function evaluateAttribute(attribute: Attribute, scope: EvalScope, then = (value: TfValue) => value): TfValue {
  const { file, line } = attribute;
  try {
    return then(asReadFrom(file, evaluateHcl(attribute.value, scope), scope.state));
  } catch (error) {
    if (error instanceof NotKnown) return deriveUnknown(error.on);
    if (error instanceof EvalFailure) return unknownValue(`${file}:${line} cannot be evaluated: ${error.reason}`);
    throw withLocation(error, { file, line });
  }
}

/** The value, or the reason why there is none. */
export function tryEvaluate(expression: Expression, scope: EvalScope): TfValue | EvalFailure {
  try {
    return evaluateHcl(expression, scope);
  } catch (error) {
    if (error instanceof EvalFailure) return error;
    throw error;
  }
}

function evaluateObject({ entries }: ExpressionOf<"object">, scope: EvalScope): TfValue {
  const keys = entries.map(([key]) => evaluateHcl(key, scope));
  const values = entries.map(([, value]) => evaluateHcl(value, scope));
  return orUnknown([...keys, listValue(values)], () => {
    const pairs = keys.map(asString).map((key, at) => [key, markSecrets(key, values[at] as TfValue, "key")] as const);
    return marked(mapValue(pairs, "object"), deepMarks(keys));
  });
}

function concatenate(parts: TfValue[]): TfValue {
  const texts = parts.filter((part) => part.kind !== "unknown").map(asString);
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  checkLength(length);
  if (texts.length === parts.length) return primitive(texts.join(""), deepMarks(parts));
  const unknowns = parts.filter((part) => part.kind === "unknown");
  const partials = partialsOf(parts)?.map((part) => (part.kind === "primitive" ? String(part.value) : undefined));
  const partial = partials && !partials.includes(undefined) ? primitive(partials.join("")) : undefined;
  return { ...deriveUnknown(unknowns, parts), present: length > 0, partial };
}
