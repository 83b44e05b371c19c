import type { InventoryResource } from "../../../generated/gcp/gcp-resource-inventory.ts";
import type { Field } from "../../../infra/field.ts";
import { REDACTED } from "../../../terraform/types.ts";
import type { Attributes } from "./reader.ts";

const NAME_ATTRIBUTES = ["name", "account_id", "secret_id", "repository_id", "instance_id", "service"];
const GENERIC_WORD = /^(module|this|main|default|primary|0)$/;

/** Text that is spelt out and is no secret. */
export function literalField(attributes: Attributes, path: string): Field<string> {
  return attributes.field(path, (text) => (text === REDACTED ? undefined : text));
}

/** Each item of a list. A list that is unknown as a whole has one item, which is unknown. */
export function literalFields(attributes: Attributes, path: string): Field<string>[] {
  const value = attributes.get(path);
  if (Array.isArray(value)) return value.map((_, index) => literalField(attributes, `${path}.${index}`));
  return value === undefined ? [] : [literalField(attributes, path)];
}

export function knownLiterals(attributes: Attributes, path: string): string[] {
  return literalFields(attributes, path).flatMap(({ value }) => value ?? []);
}

/** A number, or a duration such as `30s`. */
export function amountAt(attributes: Attributes, path: string): number | undefined {
  const amount = Number.parseFloat(String(attributes.get(path)));
  return Number.isFinite(amount) ? amount : undefined;
}

export function addressesOf(resources: InventoryResource[]): string[] {
  return resources.map(({ address }) => address);
}

export function readName(attributes: Attributes): string | undefined {
  const path = NAME_ATTRIBUTES.find((each) => ![undefined, REDACTED].includes(attributes.text(each)));
  // A state gives some names in full.
  return path && attributes.text(path)?.replace(/^projects\/[^/]+\/.*\//, "");
}

/** An address's modules, label and keys, less the words that say nothing. */
export function addressLabel(address: string): string {
  const words = address.replace(/(^|\.)google_\w+/, "").split(/[.[\]"]+/);
  return (
    [...new Set(words.filter((word) => word && !GENERIC_WORD.test(word)))].join("-") || address.replace("google_", "")
  );
}
