import { posix } from "node:path";
import { distinct } from "../../../../data/lists.ts";
import { call, callBack, callTerm, type Given } from "./calls.ts";
import { doubting, type Frame, spend, write } from "./machine.ts";
import { member } from "./members.ts";
import { importNamed } from "./modules.ts";
import { contains, holds, not, truth } from "./operators.ts";
import { finds } from "./patterns.ts";
import {
  ABSENT,
  entriesOf,
  flat,
  is,
  type List,
  list,
  MAX_ITEMS,
  nameOf,
  stringOf,
  strings,
  type Term,
  type Value,
} from "./values.ts";

type Builtin = (args: Value[], frame: Frame) => Value;

const same: Builtin = ([value]) => value;
const keys: Builtin = ([value]) => (is("struct", value) ? list([...value.props.keys()]) : undefined);
const values: Builtin = ([value]) => (is("struct", value) ? list(entriesOf(value).map(([, item]) => item)) : undefined);
const entries: Builtin = ([value]) => (is("struct", value) ? list(entriesOf(value).map(list)) : undefined);
const isTrue: Builtin = ([value], { machine }) => not(machine, not(machine, value));
const onPaths =
  (work: (...paths: string[]) => string): Builtin =>
  (args) =>
    args.length > 0 && args.every((arg) => typeof arg === "string") ? work(...args) : undefined;
const attribute: Builtin = ([object, key], { machine }) =>
  typeof key === "string" ? member(machine, object, key) : undefined;
const number: Builtin = ([value]) => (/^\d+$/.test(String(value)) ? Number(value) : undefined);
const defaulted: Builtin = ([, fallback], { machine }) => (machine.trial || !fallback ? undefined : fallback);
const listFolder: Builtin = ([folder], { machine, source }) => {
  if (typeof folder !== "string" || machine.trial) return undefined;
  spend(machine, machine.project.files.sources.size, source.path);
  const start = `${posix.join(".", folder)}/`.replace(/^\.\/$|\/(?=\/$)/, "");
  const inside = [...machine.project.files.sources.keys()].filter((path) => path.startsWith(start));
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
    any: ([all], { machine }) =>
      is("list", all) ? some(all.items.map((item) => holds(truth(machine, item)))) : undefined,
    global: (names, { machine, scope }) => {
      for (const name of names) write(machine, scope.vars, `global ${name}`, true);
      return null;
    },
    "Object.assign": ([target, ...others], { machine, source }) => {
      const copied = others.flatMap(entriesOf);
      spend(machine, 5 * copied.length, source.path);
      for (const [key, value] of copied) if (is("struct", target)) write(machine, target.props, key, value);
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
      typeof name === "string" ? importNamed(frame.machine, frame.source, name) : undefined,
  } satisfies Record<string, Builtin>),
);

const TEXT_METHODS = new Map<string, (text: string, args: Value[]) => Value>(
  Object.entries({
    startswith: (text, [start]) =>
      some(flat(start).map((one) => (typeof one === "string" ? text.startsWith(one) : undefined))),
    endswith: (text, [end]) => some(flat(end).map((one) => (typeof one === "string" ? text.endsWith(one) : undefined))),
    match: (text, [pattern]) => finds(pattern, text),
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

export function callFunction(frame: Frame, callee: Term, given: Given): Value {
  return FUNCTIONS.get(callee.name)?.(given.args, frame) ?? callTerm(frame, callee, given);
}

export function callMethod(frame: Frame, object: Value, key: string, given: Given): Value {
  const { machine } = frame;
  const { args } = given;
  if (typeof object === "string") return TEXT_METHODS.get(key.toLowerCase())?.(object, args);
  const found = /^(test|search)$/.test(key) ? finds(object, args[0]) : undefined;
  if (found !== undefined) return found;
  const method = member(machine, object, key);
  if (key === "then" && !is("closure", method)) return callBack(machine, args.slice(0, 1), [object]);
  if (key === "catch" && !is("closure", method)) return object;
  if (is("list", object)) return ofList(frame, object, key, given);
  if (is("closure", object))
    return key === "bind"
      ? { ...object, self: args[0] }
      : call(frame, object, { ...given, args: args.slice(1).flatMap((arg) => (key === "apply" ? flat(arg) : [arg])) });
  // `jwt.verify(token, secret, callback)` and its like report a failure to the callback.
  if (machine.trial && args[0] === ABSENT && /^verify/.test(key) && args.some((arg) => is("closure", arg)))
    return callBack(machine, args, [{ ...ABSENT, truthy: true }, ABSENT]);
  if (method !== undefined) return call(frame, method, given);
  if (args.includes(ABSENT)) return ABSENT;
  if (!is("struct", object)) return void doubting(machine, () => callBack(machine, args, []));
  const name = stringOf(args[0]);
  if (key === "get" && name !== undefined) return member(machine, object, name);
  return new Map(Object.entries({ items: entries, keys, values })).get(key)?.([object], frame);
}

function ofList(frame: Frame, whole: List, key: string, given: Given): Value {
  const { machine } = frame;
  const { args } = given;
  if (/^(includes|has|join)$/.test(key)) spend(machine, whole.items.length, frame.source.path);
  const each = () =>
    [...whole.items].map((item) =>
      nameOf(args[0]) === "Boolean" ? item : call(frame, args[0], { ...given, args: [item] }),
    );
  if (/^(push|append|extend|add)$/.test(key) && !machine.trial && whole.items.length < MAX_ITEMS)
    whole.items.push(...(key === "extend" ? flat(args[0], 1) : args));
  if (key === "includes" || key === "has") return contains(whole, args[0]);
  if (key === "concat") return list([...whole.items, ...args.flatMap((arg) => flat(arg, 1))].slice(0, MAX_ITEMS));
  if (key === "join")
    return strings(whole).length === whole.items.length
      ? strings(whole)
          .join(stringOf(args[0]) ?? ",")
          .slice(0, 2000)
      : undefined;
  if (key === "some") return some(each().map((item) => holds(truth(machine, item))));
  if (key === "filter")
    return list(each().flatMap((kept, index) => (holds(truth(machine, kept)) === false ? [] : [whole.items[index]])));
  if (/^(map|forEach|flatMap)$/.test(key)) return list(each());
  return /^(sort|flat|slice)$/.test(key) ? whole : undefined;
}

function some(truths: (boolean | undefined)[]): boolean | undefined {
  return truths.includes(true) || (truths.length > 0 && !truths.includes(undefined) ? false : undefined);
}
