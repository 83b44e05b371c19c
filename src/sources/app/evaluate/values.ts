import type { FunctionNode } from "../../../code/ast.ts";
import type { SourceFile } from "../project/files.ts";

/** `undefined` is a value that is not known, and `null` one that is known to be missing. */
export type Value =
  string | number | boolean | null | undefined | Term | Closure | Struct | ArrayValue | AssumedBoolean;

/** An import is followed when it is used, since the module may be only half loaded when it is written. */
export type Bindings = Map<string, Value | (() => Value)>;

/** A symbolic value from a package or a global, named for how it was reached: `express.Router()`, `flask.Flask().route`. */
export interface Term {
  is: "term";
  name: string;
  /** What it is a member of, or what was called to make it. */
  of?: Term;
  key?: string;
  call?: CallRecord;
  /** The project's own class that inherits it. */
  owner?: Struct | undefined;
  props?: Bindings;
  /** The first variable to hold it, and the class of that variable. */
  label?: string;
  holder?: Struct;
}

export interface CallRecord {
  args: Value[];
  named: Map<string, Value>;
  source: SourceFile;
  at: number;
  /** It was reached from an entry of the app. */
  live: boolean;
  /** It is on a branch that production's settings would not take. */
  unlikely: boolean;
}

export interface Closure {
  is: "closure";
  node: FunctionNode;
  scope: VariableScope;
  source: SourceFile;
  self?: Value;
  binds?: "nothing" | "class";
  label?: string;
}

/** An object, a dictionary, a module or a class. */
export interface Struct {
  is: "struct";
  props: Bindings;
  parents: Value[];
  class?: { name: string; source: SourceFile; at: number; named: Map<string, Value>; annotations: Map<string, Value> };
  label?: string;
}

export interface ArrayValue {
  is: "list";
  items: Value[];
}

/** A boolean that follows from a credential being absent, or from a setting's likely value in production. */
export interface AssumedBoolean {
  is: "assumed";
  truthy: boolean;
  why: "absence" | "setting";
}

export interface VariableScope {
  vars: Bindings;
  parent?: VariableScope;
  /** Of its function. */
  name?: string;
  class?: Struct;
}

export const MAX_ITEMS = 5000;

export const ABSENT: AssumedBoolean = { is: "assumed", truthy: false, why: "absence" };

type Kinds = { term: Term; closure: Closure; struct: Struct; list: ArrayValue; assumed: AssumedBoolean };

export function is<Kind extends keyof Kinds>(kind: Kind, value: Value): value is Kinds[Kind] {
  return typeof value === "object" && value !== null && value.is === kind;
}

export function struct(entries: Iterable<[string, Value]> = [], parents: Value[] = []): Struct {
  return { is: "struct", props: new Map(entries), parents };
}

export function list(items: Value[]): ArrayValue {
  return { is: "list", items };
}

export function stringOf(value: Value): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function numberOf(value: Value): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

/** A list's items, however deeply nested, or else the value alone. */
export function flat(value: Value, depth = 6): Value[] {
  const found: Value[] = [];
  // A list may hold another many times over, so the inner lists count too.
  let left = 2 * MAX_ITEMS;
  const add = (one: Value, below: number) => {
    if (is("list", one))
      for (const item of below > 0 ? one.items : []) {
        if (left-- <= 0) return;
        add(item, below - 1);
      }
    else if (one !== undefined && one !== null) found.push(one);
  };
  add(value, depth);
  return found.slice(0, MAX_ITEMS);
}

export function strings(value: Value): string[] {
  return flat(value).filter((item) => typeof item === "string");
}

export function readBinding(table: Bindings | undefined, key: string): Value {
  const held = table?.get(key);
  return typeof held === "function" ? held() : held;
}

/** A struct, and then those that it inherits from, nearest first. */
export function ancestry(value: Value): Value[] {
  const seen = new Set([value]);
  for (const one of seen) for (const parent of is("struct", one) ? one.parents : []) seen.add(parent);
  return [...seen];
}

/** An own or inherited property of a struct, and then of that property, for each further key. */
export function prop(value: Value, key: string, ...keys: string[]): Value {
  const holder = ancestry(value).find((one) => is("struct", one) && one.props.has(key));
  const held = is("struct", holder) ? readBinding(holder.props, key) : undefined;
  return keys.reduce((inner: Value, next) => prop(inner, next), held);
}

export function structEntries(value: Value): [string, Value][] {
  return is("struct", value) ? [...value.props.keys()].map((key) => [key, readBinding(value.props, key)]) : [];
}
