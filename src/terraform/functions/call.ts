import { entryIn } from "../../data/values.ts";
import { evaluateAll, tryEvaluate } from "../evaluate/expression.ts";
import { countSteps, type EvalScope } from "../evaluate/scope.ts";
import { markDecodedSecrets, markSecretPattern } from "../secrets/mark.ts";
import type { Expression, ExpressionOf } from "../syntax/ast.ts";
import { deepMarks, deriveUnknown, mapLeaves, orUnknown, unknownsIn } from "../values/deep.ts";
import { NO_MARKS, union, withoutReferences } from "../values/marks.ts";
import { KEEPS_TOKENS, partialsOf, SECRET_TOKEN } from "../values/partial.ts";
import { asEntries, asList } from "../values/read.ts";
import {
  EvalFailure,
  fromJson,
  listValue,
  mapValue,
  marked,
  NotKnown,
  primitive,
  sizeOf,
  type TfValue,
  unknownValue,
} from "../values/value.ts";
import { COLLECTIONS } from "./collections.ts";
import { CONVERSIONS } from "./conversions.ts";
import { ENCODINGS } from "./encodings.ts";
import { FILES } from "./files.ts";
import { FORMATS } from "./format.ts";
import { MAPS } from "./maps.ts";
import { NETWORKS } from "./networks.ts";
import { NUMBERS } from "./numbers.ts";
import { PATTERNS } from "./patterns.ts";
import { STRINGS } from "./strings.ts";
import type { ContentFunctions } from "./table.ts";

const CONTENT = new Map(Object.entries({ ...STRINGS, ...FORMATS, ...PATTERNS, ...NUMBERS, ...ENCODINGS, ...NETWORKS }));
const SHAPE = new Map(Object.entries({ ...COLLECTIONS, ...MAPS, ...CONVERSIONS }));
const SCOPED = new Map(Object.entries(FILES));
const CONSTANT_TIME = new Set(["lookup", "element", "length", "coalesce"]);
const IMPURE = new Set(["uuid", "timestamp", "plantimestamp", "bcrypt"]);

export function callFunction(expression: ExpressionOf<"call">, scope: EvalScope): TfValue {
  const name = expression.name.replace(/^core::/, "");
  if (name === "try") return evaluateTry(expression.args, scope);
  if (name === "can") return evaluateCan(expression.args[0], scope);
  const args = evaluateAll(expression.args, scope);
  return orUnknown(args, () => {
    const last = expression.spread ? args.pop() : undefined;
    return apply(name, last ? [...args, ...asList(last)] : args, scope);
  });
}

function apply(name: string, args: TfValue[], scope: EvalScope): TfValue {
  const [content, shape, scoped] = [
    CONTENT.get(name),
    SHAPE.get(name),
    entryIn(scope.state.functions, name) ?? SCOPED.get(name),
  ];
  const required = content?.length ?? shape?.length ?? (scoped?.length ?? 0) - 1;
  if (args.length < required) throw new EvalFailure(`${name}() needs ${required} arguments`);
  if (scoped) return scoped(scope, ...args);
  if (shape) return reshape(name, shape(...args), args, scope);
  if (!content) {
    const reason = IMPURE.has(name)
      ? `${name}() gives a new value each time`
      : `the function ${name}() is not supported`;
    return unknownValue(reason, [], deepMarks(args));
  }
  return compute(name, content, args.map(withOutputs), scope);
}

function reshape(name: string, result: TfValue, args: TfValue[], scope: EvalScope): TfValue {
  if (name === "nonsensitive") return result;
  // Passing over an element is much cheaper than evaluating an expression for it.
  if (!CONSTANT_TIME.has(name))
    countSteps(scope.state, [result, ...args].reduce((size, each) => size + sizeOf(each), 0) >> 4);
  // A map's keys have no marks of their own, so the map's must outlive it.
  const maps = args.filter((arg) => arg.kind === "map");
  return marked(result, withoutReferences(maps.map((arg) => arg.marks).reduce(union, NO_MARKS)));
}

function compute(name: string, content: ContentFunctions[string], whole: TfValue[], scope: EvalScope): TfValue {
  const unknowns = unknownsIn(whole);
  if (unknowns.length > 0) {
    const partial = KEEPS_TOKENS.test(name) ? partialResult(content, whole, scope) : undefined;
    // What is escaped for a URL is most often a password.
    if (name === "urlencode") return { ...deriveUnknown(unknowns, whole), partial: primitive(SECRET_TOKEN) };
    // In capitals it is no longer that attribute, though it is the same wherever it is used.
    const [{ origin: of } = {}] = name === "upper" ? unknowns : [];
    if (of)
      return {
        ...deriveUnknown(unknowns, whole),
        origin: { address: `${of.address}.${of.attribute}`, attribute: name },
      };
    return { ...deriveUnknown(unknowns, whole), present: name === "format" || name === "jsonencode", partial };
  }
  countSteps(
    scope.state,
    whole.reduce((size, arg) => size + sizeOf(arg), 0),
  );
  const json = content(...whole);
  // A document that holds one secret is not secret as a whole: its keys are checked one by one.
  const decodes = /^(json|yaml|csv)decode$/.test(name);
  if (typeof json === "boolean") return primitive(json);
  const result = markDecodedSecrets(
    Array.isArray(json) && !decodes && name !== "regex" ? listValue(json.map(fromJson), "list") : fromJson(json),
  );
  countSteps(scope.state, sizeOf(result));
  return marked(result, deepMarks(decodes ? whole : whole.map((arg) => mapLeaves(arg, markSecretPattern))));
}

function partialResult(content: ContentFunctions[string], args: TfValue[], scope: EvalScope): TfValue | undefined {
  const partials = partialsOf(args);
  try {
    const result = partials && fromJson(content(...partials));
    if (result) countSteps(scope.state, sizeOf(result) >> 4);
    return result;
  } catch (error) {
    // A token is text, where the function may need a number or a list.
    if (error instanceof EvalFailure || error instanceof NotKnown) return undefined;
    throw error;
  }
}

/** Evaluates the outputs of any module in the value, so that their marks can be seen. */
function withOutputs(value: TfValue): TfValue {
  return mapLeaves(value, (leaf) =>
    leaf.kind === "lazy" && leaf.names ? withOutputs(mapValue(asEntries(leaf))) : leaf,
  );
}

function evaluateTry(candidates: Expression[], scope: EvalScope): TfValue {
  for (const candidate of candidates) {
    const value = tryEvaluate(candidate, scope);
    if (!(value instanceof EvalFailure)) return mayYetFail(candidate, value) ?? value;
  }
  throw new EvalFailure("no argument of try() has a value");
}

function evaluateCan(candidate: Expression | undefined, scope: EvalScope): TfValue {
  if (!candidate) throw new EvalFailure("can() needs an argument");
  const value = tryEvaluate(candidate, scope);
  if (value instanceof EvalFailure) return primitive(false);
  if (value.kind === "unknown") return value.present ? primitive(true) : deriveUnknown(value);
  return mayYetFail(candidate, value) ?? primitive(true);
}

/** `[var.open.x]` is a list of one only if `x` turns out to exist. A plain path to a partly known value cannot fail. */
function mayYetFail(expression: Expression, value: TfValue): TfValue | undefined {
  if (value.kind === "unknown" || expression.kind === "traversal" || expression.kind === "name") return undefined;
  const open = unknownsIn([value]).filter((each) => !each.present && !each.computed);
  return open.length > 0 ? deriveUnknown(open, [value]) : undefined;
}
