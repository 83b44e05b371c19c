import { createHash } from "node:crypto";
import { sortedBy } from "./lists.ts";
import { isObject } from "./values.ts";

export function sha256(data: string | Buffer): string {
  return createHash("sha256").update(data).digest("hex");
}

/** The same for equal values, whatever the order of their keys. */
export function digestOf(value: unknown): string {
  const sorted = (_key: string, part: unknown) =>
    isObject(part) ? Object.fromEntries(sortedBy(Object.entries(part), ([key]) => key)) : part;
  return sha256(JSON.stringify(value ?? null, sorted));
}
