import { compareText } from "../../data/lists.ts";
import type { Json } from "../types.ts";
import { Failure, marked, Pending, primitive, unknown, type Value } from "./value.ts";

// Each reader converts as Terraform does. It throws Pending on an unknown, and Failure on the wrong type.

export function stringOf(value: Value): string {
  const content = primitiveOf(value, "a string");
  return typeof content === "number" ? numberText(content) : String(content);
}

export function numberOf(value: Value): number {
  const content = primitiveOf(value, "a number");
  if (typeof content === "number") return content;
  if (typeof content === "string" && /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/.test(content)) return Number(content);
  throw mismatch(value, "a number");
}

export function integerOf(value: Value): number {
  const number = numberOf(value);
  if (!Number.isInteger(number)) throw new Failure("a whole number is required");
  return number;
}

export function booleanOf(value: Value): boolean {
  const content = primitiveOf(value, "a bool");
  if (content === true || content === "true" || content === "1") return true;
  if (content === false || content === "false" || content === "0") return false;
  throw mismatch(value, "a bool");
}

/** The elements, each with the marks of the list. */
export function itemsOf(value: Value): Value[] {
  if (value.kind !== "list") throw mismatch(value, "a list");
  return value.marks.size === 0 ? value.items : value.items.map((item) => marked(item, value.marks));
}

/** The entries in the order of their keys, each with the marks of the map. */
export function entriesOf(value: Value): [string, Value][] {
  if (value.kind === "lazy") {
    if (!value.names) throw new Pending(unknown("a resource's attributes are known only after apply", [], value.marks));
    return value.names.toSorted(compareText).map((name) => [name, marked(value.get(name), value.marks)]);
  }
  if (value.kind !== "map") throw mismatch(value, "a map");
  return [...value.entries]
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, item]) => [key, marked(item, value.marks)]);
}

/** The keys and values that a `for` sees. */
export function pairsOf(value: Value): [key: Value, value: Value][] {
  if (value.kind === "primitive") throw mismatch(value, "a collection");
  if (value.kind !== "list") return entriesOf(value).map(([key, item]) => [primitive(key, value.marks), item]);
  return itemsOf(value).map((item, index) => [value.form === "set" ? item : primitive(index), item]);
}

export function jsonOf(value: Value): Json {
  if (value.kind === "primitive") return value.value;
  if (value.kind === "list") return value.items.map(jsonOf);
  return Object.fromEntries(entriesOf(value).map(([key, item]) => [key, jsonOf(item)]));
}

/** Terraform never writes an exponent. */
function numberText(number: number): string {
  const [mantissa = "", exponent] = String(Math.abs(number)).split("e");
  if (exponent === undefined) return String(number);
  const [digits, power] = [mantissa.replace(".", ""), Number(exponent)];
  return (number < 0 ? "-" : "") + (power > 0 ? digits.padEnd(power + 1, "0") : `0.${"0".repeat(-power - 1)}${digits}`);
}

export function mismatch(value: Value, expected: string): Failure | Pending {
  if (value.kind === "unknown") return new Pending(value);
  return new Failure(`${expected} is required, not ${kindOf(value)}`);
}

function kindOf(value: Value): string {
  if (value.kind !== "primitive") return value.kind === "list" ? "a list" : "a map";
  return value.value === null ? "null" : `a ${typeof value.value}`;
}

function primitiveOf(value: Value, expected: string): string | number | boolean {
  if (value.kind !== "primitive" || value.value === null) throw mismatch(value, expected);
  return value.value;
}
