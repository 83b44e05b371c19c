import { LIMITS, overLimit } from "../limits.ts";
import type { Json } from "../types.ts";
import { type Marks, NO_MARKS, union } from "./marks.ts";

export type Value = Primitive | List | Dictionary | Unknown | Lazy;

export interface Primitive {
  kind: "primitive";
  marks: Marks;
  value: string | number | boolean | null;
}

export interface List {
  kind: "list";
  marks: Marks;
  items: Value[];
  size: number;
  /** Absent where nothing depends on which it is. */
  form?: "tuple" | "list" | "set";
}

export interface Dictionary {
  kind: "map";
  marks: Marks;
  /** In no order; `entriesOf` sorts. */
  entries: Map<string, Value>;
  size: number;
  form?: "object" | "map";
}

export interface Unknown {
  kind: "unknown";
  marks: Marks;
  /** The root variables that have no value, as `var.name`. */
  variables: string[];
  reason: string;
  /** Is a resource's computed attribute itself, and not something made from it. */
  computed?: boolean;
  /** Certain to be neither null nor empty. */
  present?: boolean;
}

/** A resource, nested block or module, whose attributes are evaluated one by one as they are asked for. */
export interface Lazy {
  kind: "lazy";
  marks: Marks;
  get: (name: string) => Value;
  /** Absent when a provider adds attributes of its own. */
  names?: string[];
  /** Of a nested block: what its code sets. */
  members?: () => [string, Value][];
  /** Of a module. */
  address?: string;
}

/** Terraform would reject the expression. It is no Error, as `try` throws many and none needs a stack. */
export class Failure {
  /** Never quotes a value, which could be a secret. */
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Thrown by whatever needs the content of an unknown. */
export class Pending {
  readonly on: Unknown;

  constructor(on: Unknown) {
    this.on = on;
  }
}

export const NULL = primitive(null);

export function primitive(value: Primitive["value"], marks = NO_MARKS): Primitive {
  if (typeof value === "string") checkLength(value.length);
  if (typeof value === "number" && !Number.isFinite(value)) throw new Failure("the result is not a finite number");
  return { kind: "primitive", marks, value: value === 0 ? 0 : value };
}

export function list(items: Value[], form?: List["form"]): List {
  return { kind: "list", marks: NO_MARKS, items, size: totalSize(items), form };
}

export function dictionary(pairs: Iterable<readonly [string, Value]>, form?: Dictionary["form"]): Dictionary {
  const entries = new Map(pairs);
  return { kind: "map", marks: NO_MARKS, entries, size: totalSize(entries.values()), form };
}

export function unknown(reason: string, variables: string[] = [], marks = NO_MARKS): Unknown {
  return { kind: "unknown", marks, variables, reason };
}

export function fromJson(json: Json): Value {
  if (Array.isArray(json)) return list(json.map(fromJson));
  if (json === null || typeof json !== "object") return primitive(json);
  return dictionary(Object.entries(json).map(([key, item]) => [key, fromJson(item)]));
}

export function marked<Kind extends Value>(value: Kind, marks: Marks): Kind {
  const all = union(value.marks, marks);
  return all === value.marks ? value : { ...value, marks: all };
}

export function isNull(value: Value): boolean {
  return value.kind === "primitive" && value.value === null;
}

export function sizeOf(value: Value): number {
  if (value.kind === "list" || value.kind === "map") return value.size;
  return value.kind === "primitive" && typeof value.value === "string" ? 1 + (value.value.length >> 4) : 1;
}

/** For use before a value is built, where building it is the danger. */
export function checkSize(size: number): void {
  if (size > LIMITS.valueSize) throw overLimit("A value has too many elements", LIMITS.valueSize);
}

export function checkLength(characters: number): void {
  if (characters > LIMITS.valueSize * 16) throw overLimit("A string has too many characters", LIMITS.valueSize * 16);
}

function totalSize(values: Iterable<Value>): number {
  let size = 1;
  for (const value of values) size += sizeOf(value);
  checkSize(size);
  return size;
}
