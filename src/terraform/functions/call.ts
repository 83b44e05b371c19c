import { attempt, evaluateAll } from "../evaluate/expression.ts";
import { type Scope, spend } from "../evaluate/scope.ts";
import { guardKeys, markShape } from "../secrets/guard.ts";
import type { Expression, Of } from "../syntax/ast.ts";
import { deepMarks, derive, mapLeaves, unknownsIn, unlessPending } from "../values/deep.ts";
import { NO_MARKS, union, withoutReferences } from "../values/marks.ts";
import { entriesOf, itemsOf } from "../values/read.ts";
import {
  dictionary,
  Failure,
  fromJson,
  list,
  marked,
  primitive,
  sizeOf,
  unknown,
  type Value,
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

export function call(expression: Of<"call">, scope: Scope): Value {
  const name = expression.name.replace(/^core::/, "");
  if (name === "try") return firstThatWorks(expression.args, scope);
  if (name === "can") return works(expression.args[0], scope);
  const args = evaluateAll(expression.args, scope);
  return unlessPending(args, () => {
    const last = expression.spread ? args.pop() : undefined;
    return apply(name, last ? [...args, ...itemsOf(last)] : args, scope);
  });
}

function apply(name: string, args: Value[], scope: Scope): Value {
  const [content, shape, scoped] = [CONTENT.get(name), SHAPE.get(name), SCOPED.get(name)];
  const required = content?.length ?? shape?.length ?? (scoped?.length ?? 0) - 1;
  if (args.length < required) throw new Failure(`${name}() needs ${required} arguments`);
  if (scoped) return scoped(scope, ...args);
  if (shape) return reshape(name, shape(...args), args, scope);
  if (!content) {
    const reason = IMPURE.has(name)
      ? `${name}() gives a new value each time`
      : `the function ${name}() is not supported`;
    return unknown(reason, [], deepMarks(args));
  }
  return compute(name, content, args.map(withOutputs), scope);
}

function reshape(name: string, result: Value, args: Value[], scope: Scope): Value {
  if (name === "nonsensitive") return result;
  // Passing over an element is much cheaper than evaluating an expression for it.
  if (!CONSTANT_TIME.has(name))
    spend(scope.host, [result, ...args].reduce((size, each) => size + sizeOf(each), 0) >> 4);
  // A map's keys have no marks of their own, so the map's must outlive it.
  const maps = args.filter((arg) => arg.kind === "map");
  return marked(result, withoutReferences(maps.map((arg) => arg.marks).reduce(union, NO_MARKS)));
}

function compute(name: string, content: ContentFunctions[string], whole: Value[], scope: Scope): Value {
  const unknowns = unknownsIn(whole);
  if (unknowns.length > 0) return { ...derive(unknowns, whole), present: name === "format" || name === "jsonencode" };
  spend(
    scope.host,
    whole.reduce((size, arg) => size + sizeOf(arg), 0),
  );
  const json = content(...whole);
  // A document that holds one secret is not secret as a whole: its keys are guarded one by one.
  const decodes = /^(json|yaml|csv)decode$/.test(name);
  if (typeof json === "boolean") return primitive(json);
  const result = guardKeys(
    Array.isArray(json) && !decodes && name !== "regex" ? list(json.map(fromJson), "list") : fromJson(json),
  );
  spend(scope.host, sizeOf(result));
  return marked(result, deepMarks(decodes ? whole : whole.map((arg) => mapLeaves(arg, markShape))));
}

/** Evaluates the outputs of any module in the value, so that their marks can be seen. */
function withOutputs(value: Value): Value {
  return mapLeaves(value, (leaf) =>
    leaf.kind === "lazy" && leaf.names ? withOutputs(dictionary(entriesOf(leaf))) : leaf,
  );
}

function firstThatWorks(candidates: Expression[], scope: Scope): Value {
  for (const candidate of candidates) {
    const value = attempt(candidate, scope);
    if (!(value instanceof Failure)) return mayYetFail(candidate, value) ?? value;
  }
  throw new Failure("no argument of try() has a value");
}

function works(candidate: Expression | undefined, scope: Scope): Value {
  if (!candidate) throw new Failure("can() needs an argument");
  const value = attempt(candidate, scope);
  if (value instanceof Failure) return primitive(false);
  if (value.kind === "unknown") return value.present ? primitive(true) : derive(value);
  return mayYetFail(candidate, value) ?? primitive(true);
}

/** `[var.open.x]` is a list of one only if `x` turns out to exist. A plain path to a partly known value cannot fail. */
function mayYetFail(expression: Expression, value: Value): Value | undefined {
  if (value.kind === "unknown" || expression.kind === "traversal" || expression.kind === "name") return undefined;
  const open = unknownsIn([value]).filter((each) => !each.present && !each.computed);
  return open.length > 0 ? derive(open, [value]) : undefined;
}
