import { overLimit, TERRAFORM_LIMITS } from "../limits.ts";
import type { Json } from "../types.ts";
import { NO_MARKS, union, type ValueMarks } from "./marks.ts";

export type TfValue = PrimitiveValue | ListValue | MapValue | UnknownValue | LazyValue;

export interface PrimitiveValue {
  kind: "primitive";
  marks: ValueMarks;
  value: string | number | boolean | null;
}

export interface ListValue {
  kind: "list";
  marks: ValueMarks;
  items: TfValue[];
  size: number;
  /** Absent where nothing depends on which it is. */
  form?: "tuple" | "list" | "set";
}

export interface MapValue {
  kind: "map";
  marks: ValueMarks;
  /** In no order; `asEntries` sorts. */
  entries: Map<string, TfValue>;
  size: number;
  form?: "object" | "map";
}

export interface UnknownValue {
  kind: "unknown";
  marks: ValueMarks;
  /** The root variables that have no value, as `var.name`. */
  variables: string[];
  reason: string;
  /** Is a resource's computed attribute itself, and not something made from it. */
  computed?: boolean;
  /** Certain to be neither null nor empty. */
  present?: boolean;
  /** The attribute of a resource that it is. For a root variable with no value, the address ends in `var`. */
  origin?: { address: string; attribute: string };
  /** The origin of a secret, which only tells it from other secrets. */
  secretOrigin?: UnknownValue["origin"];
  /** What is known of it, as partial.ts explains. */
  partial?: TfValue;
}

/** A resource, nested block or module, whose attributes are evaluated one by one as they are asked for. */
export interface LazyValue {
  kind: "lazy";
  marks: ValueMarks;
  get: (name: string) => TfValue;
  /** Absent when a provider adds attributes of its own. */
  names?: string[];
  /** Of a nested block: what its code sets. */
  members?: () => [string, TfValue][];
  /** Of a module. */
  address?: string;
}

/** Terraform would reject the expression. Not an Error, because `try` throws many and none needs a stack. */
export class EvalFailure {
  /** Never quotes a value, which could be a secret. */
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Thrown by whatever needs the content of an unknown. */
export class NotKnown {
  readonly on: UnknownValue;

  constructor(on: UnknownValue) {
    this.on = on;
  }
}

export const NULL = primitive(null);

export function primitive(value: PrimitiveValue["value"], marks = NO_MARKS): PrimitiveValue {
  if (typeof value === "string") checkLength(value.length);
  if (typeof value === "number" && !Number.isFinite(value)) throw new EvalFailure("the result is not a finite number");
  return { kind: "primitive", marks, value: value === 0 ? 0 : value };
}

export function listValue(items: TfValue[], form?: ListValue["form"]): ListValue {
  return { kind: "list", marks: NO_MARKS, items, size: totalSize(items), form };
}

export function mapValue(pairs: Iterable<readonly [string, TfValue]>, form?: MapValue["form"]): MapValue {
  const entries = new Map(pairs);
  return { kind: "map", marks: NO_MARKS, entries, size: totalSize(entries.values()), form };
}

export function unknownValue(reason: string, variables: string[] = [], marks = NO_MARKS): UnknownValue {
  return { kind: "unknown", marks, variables, reason };
}

export function fromJson(json: Json): TfValue {
  if (Array.isArray(json)) return listValue(json.map(fromJson));
  if (json === null || typeof json !== "object") return primitive(json);
  return mapValue(Object.entries(json).map(([key, item]) => [key, fromJson(item)]));
}

export function marked<Kind extends TfValue>(value: Kind, marks: ValueMarks): Kind {
  const all = union(value.marks, marks);
  return all === value.marks ? value : { ...value, marks: all };
}

export function isNull(value: TfValue): boolean {
  return value.kind === "primitive" && value.value === null;
}

export function sizeOf(value: TfValue): number {
  if (value.kind === "list" || value.kind === "map") return value.size;
  return value.kind === "primitive" && typeof value.value === "string" ? 1 + (value.value.length >> 4) : 1;
}

/** For use before a value is built, where building it is the danger. */
export function checkSize(size: number): void {
  if (size > TERRAFORM_LIMITS.valueSize) throw overLimit("A value has too many elements", TERRAFORM_LIMITS.valueSize);
}

export function checkLength(characters: number): void {
  if (characters > TERRAFORM_LIMITS.valueSize * 16)
    throw overLimit("A string has too many characters", TERRAFORM_LIMITS.valueSize * 16);
}

function totalSize(values: Iterable<TfValue>): number {
  let size = 1;
  for (const value of values) size += sizeOf(value);
  checkSize(size);
  return size;
}
