import { posix } from "node:path";
import { distinct } from "../../../data/lists.ts";
import { type CallArguments, callValue, invokeCallback, logCall } from "./calls.ts";
import { type Frame, inUndecidedBranch, spendSteps, writeBinding } from "./interpreter.ts";
import { member } from "./members.ts";
import { importNamed } from "./modules.ts";
import { contains, not, toBoolean, truthiness } from "./operators.ts";
import { regexFinds } from "./patterns.ts";
import { termName } from "./terms.ts";
import {
  ABSENT,
  type ArrayValue,
  flat,
  is,
  list,
  MAX_ITEMS,
  stringOf,
  strings,
  structEntries,
  type Term,
  type Value,
} from "./values.ts";

type Builtin = (args: Value[], frame: Frame) => Value;

const same: Builtin = ([value]) => value;
const keys: Builtin = ([value]) => (is("struct", value) ? list([...value.props.keys()]) : undefined);
const values: Builtin = ([value]) =>
  is("struct", value) ? list(structEntries(value).map(([, item]) => item)) : undefined;
const entries: Builtin = ([value]) => (is("struct", value) ? list(structEntries(value).map(list)) : undefined);
const isTrue: Builtin = ([value], { vm }) => not(vm, not(vm, value));
const onPaths =
  (work: (...paths: string[]) => string): Builtin =>
  (args) =>
    args.length > 0 && args.every((arg) => typeof arg === "string") ? work(...args) : undefined;
const attribute: Builtin = ([object, key], { vm }) => (typeof key === "string" ? member(vm, object, key) : undefined);
const number: Builtin = ([value]) => (/^\d+$/.test(String(value)) ? Number(value) : undefined);
const defaulted: Builtin = ([, fallback], { vm }) => (vm.trace || !fallback ? undefined : fallback);
const listFolder: Builtin = ([folder], { vm, source }) => {
  if (typeof folder !== "string" || vm.trace) return undefined;
  spendSteps(vm, vm.project.files.sources.size, source.path);
  const start = `${posix.join(".", folder)}/`.replace(/^\.\/$|\/(?=\/$)/, "");
  const inside = [...vm.project.files.sources.keys()].filter((path) => path.startsWith(start));
  return list(distinct(inside.map((path) => path.slice(start.length).split("/")[0])));
};

/** The little of each language's library that decides where routes are. One that gives no value is logged as a term. */
const FUNCTIONS = new Map<string, Builtin>(
  Object.entries({
    "Object.keys": keys,
    "Object.values": values,
    "Object.entries": entries,
    "Object.freeze": same,
    "Promise.resolve": same,
    "Promise.all": same,
    "Array.from": same,
    Set: same,
    set: same,
    frozenset: same,
    list: same,
    tuple: same,
    Boolean: isTrue,
    bool: isTrue,
    Number: number,
    parseInt: number,
    int: number,
    getattr: attribute,
    hasattr: attribute,
    "os.getenv": defaulted,
    "os.environ.get": defaulted,
    "functools.wraps()": same,
    "dataclasses.dataclass": ([value]) => (is("struct", value) ? value : undefined),
    staticmethod: ([method]) => (is("closure", method) ? { ...method, binds: "nothing" } : method),
    classmethod: ([method]) => (is("closure", method) ? { ...method, binds: "class" } : method),
    any: ([all], { vm }) =>
      is("list", all) ? some(all.items.map((item) => toBoolean(truthiness(vm, item)))) : undefined,
    global: (names, { vm, scope }) => {
      for (const name of names) writeBinding(vm, scope.vars, `global ${name}`, true);
      return null;
    },
    "Object.assign": ([target, ...others], { vm, source }) => {
      const copied = others.flatMap(structEntries);
      spendSteps(vm, 5 * copied.length, source.path);
      for (const [key, value] of copied) if (is("struct", target)) writeBinding(vm, target.props, key, value);
      return target;
    },
    "path.join": onPaths(posix.join),
    "os.path.join": onPaths(posix.join),
    "path.resolve": onPaths(posix.join),
    "path.dirname": onPaths(posix.dirname),
    "path.basename": onPaths(posix.basename),
    "url.fileURLToPath": same,
    "process.cwd": () => "/",
    "fs.readdirSync": listFolder,
    "importlib.import_module": ([name], frame) =>
      typeof name === "string" ? importNamed(frame.vm, frame.source, name) : undefined,
  } satisfies Record<string, Builtin>),
);

const TEXT_METHODS = new Map<string, (text: string, args: Value[]) => Value>(
  Object.entries({
    startswith: (text, [start]) =>
      some(flat(start).map((one) => (typeof one === "string" ? text.startsWith(one) : undefined))),
    endswith: (text, [end]) => some(flat(end).map((one) => (typeof one === "string" ? text.endsWith(one) : undefined))),
    match: (text, [pattern]) => regexFinds(pattern, text),
    includes: (text, [part]) => contains(text, part),
    tolowercase: (text) => text.toLowerCase(),
    lower: (text) => text.toLowerCase(),
    touppercase: (text) => text.toUpperCase(),
    upper: (text) => text.toUpperCase(),
    trim: (text) => text.trim(),
    rstrip: (text, [end]) => (end === "/" && text.endsWith("/") ? text.slice(0, -1) : text),
    split: (text, [by]) => (typeof by === "string" ? list(text.split(by, MAX_ITEMS)) : undefined),
    replace: (text, [sought, by]) =>
      typeof sought === "string" && typeof by === "string" ? text.replace(sought, () => by).slice(0, 2000) : text,
  } satisfies Record<string, (text: string, args: Value[]) => Value>),
);

export function callBuiltin(frame: Frame, callee: Term, given: CallArguments): Value {
  return FUNCTIONS.get(callee.name)?.(given.args, frame) ?? logCall(frame, callee, given);
}

export function callMethod(frame: Frame, object: Value, key: string, given: CallArguments): Value {
  const { vm } = frame;
  const { args } = given;
  if (typeof object === "string") return TEXT_METHODS.get(key.toLowerCase())?.(object, args);
  const found = /^(test|search)$/.test(key) ? regexFinds(object, args[0]) : undefined;
  if (found !== undefined) return found;
  const method = member(vm, object, key);
  if (key === "then" && !is("closure", method)) return invokeCallback(vm, args.slice(0, 1), [object]);
  if (key === "catch" && !is("closure", method)) return object;
  if (is("list", object)) return ofList(frame, object, key, given);
  if (is("closure", object))
    return key === "bind"
      ? { ...object, self: args[0] }
      : callValue(frame, object, {
          ...given,
          args: args.slice(1).flatMap((arg) => (key === "apply" ? flat(arg) : [arg])),
        });
  // `jwt.verify(token, secret, callback)` and its like report a failure to the callback.
  if (vm.trace && args[0] === ABSENT && /^verify/.test(key) && args.some((arg) => is("closure", arg)))
    return invokeCallback(vm, args, [{ ...ABSENT, truthy: true }, ABSENT]);
  if (method !== undefined) return callValue(frame, method, given);
  if (args.includes(ABSENT)) return ABSENT;
  if (!is("struct", object)) return void inUndecidedBranch(vm, () => invokeCallback(vm, args, []));
  const name = stringOf(args[0]);
  if (key === "get" && name !== undefined) return member(vm, object, name);
  return new Map(Object.entries({ items: entries, keys, values })).get(key)?.([object], frame);
}

function ofList(frame: Frame, whole: ArrayValue, key: string, given: CallArguments): Value {
  const { vm } = frame;
  const { args } = given;
  if (/^(includes|has|join)$/.test(key)) spendSteps(vm, whole.items.length, frame.source.path);
  const each = () =>
    [...whole.items].map((item) =>
      termName(args[0]) === "Boolean" ? item : callValue(frame, args[0], { ...given, args: [item] }),
    );
  if (/^(push|append|extend|add)$/.test(key) && !vm.trace && whole.items.length < MAX_ITEMS)
    whole.items.push(...(key === "extend" ? flat(args[0], 1) : args));
  if (key === "includes" || key === "has") return contains(whole, args[0]);
  if (key === "concat") return list([...whole.items, ...args.flatMap((arg) => flat(arg, 1))].slice(0, MAX_ITEMS));
  if (key === "join")
    return strings(whole).length === whole.items.length
      ? strings(whole)
          .join(stringOf(args[0]) ?? ",")
          .slice(0, 2000)
      : undefined;
  if (key === "some") return some(each().map((item) => toBoolean(truthiness(vm, item))));
  if (key === "filter")
    return list(
      each().flatMap((kept, index) => (toBoolean(truthiness(vm, kept)) === false ? [] : [whole.items[index]])),
    );
  if (/^(map|forEach|flatMap)$/.test(key)) return list(each());
  return /^(sort|flat|slice)$/.test(key) ? whole : undefined;
}

function some(truths: (boolean | undefined)[]): boolean | undefined {
  return truths.includes(true) || (truths.length > 0 && !truths.includes(undefined) ? false : undefined);
}
