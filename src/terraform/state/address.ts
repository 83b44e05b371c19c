import { hasSecretShape } from "../../secrets/shapes.ts";
import { REDACTED } from "../types.ts";

const KEY = /\[(\d+|"[^"\\]*(?:\\.[^"\\]*)*")\]/g;

/** The address of the block that an instance comes from: the same without any instance key. */
export function blockAddress(address: string): string {
  return address.replace(KEY, "");
}

export function withoutSecretKeys(address: string, ordinal: number): string {
  return address.replace(KEY, (key) => (hasSecretShape(key) ? `["${REDACTED} ${ordinal}"]` : key));
}
